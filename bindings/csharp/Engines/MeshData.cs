using System;
using System.Numerics;

namespace Crumple.Engines
{
    /// <summary>A mesh in a left-handed engine's axes and winding. Lists that it lacks are empty.
    /// </summary>
    public sealed class MeshData
    {
        /// <summary>One for each vertex.</summary>
        public Vector3[] Positions = Array.Empty<Vector3>(), Normals = Array.Empty<Vector3>();
        /// <summary>One for each vertex, with its handedness in w.</summary>
        public Vector4[] Tangents = Array.Empty<Vector4>();
        /// <summary>One for each vertex.</summary>
        public Vector2[] Uvs = Array.Empty<Vector2>();
        /// <summary>Three for each triangle, one submesh after another.</summary>
        public int[] Indices = Array.Empty<int>();
        /// <summary>How many indices each submesh has. Its number is that of its
        /// material.</summary>
        public int[] SubmeshSizes = Array.Empty<int>();
        /// <summary>Four for each vertex.</summary>
        public int[] Bones = Array.Empty<int>();
        /// <summary>Four for each vertex.</summary>
        public float[] Weights = Array.Empty<float>();

        /// <summary>Its positions at some scale, for Crumple.</summary>
        public View PositionsAt(Vector3 scale) => At(Positions, scale);

        /// <summary>Describes it as cloth. Add a skeleton if it has bones.</summary>
        public ClothCookDesc AsCloth(Vector3 scale) => new ClothCookDesc
        {
            Positions = PositionsAt(scale),
            Indices = Indices,
            RenderNormals = At(Normals, scale),
            RenderTangents = At(View.Of(Tangents, ViewFormat.F32X3), scale),
            Bones = ((View)Bones).InGroupsOf(4),
            Weights = ((View)Weights).InGroupsOf(4),
        };

        /// <summary>Describes it as the skin of a ragdoll. Add the skeleton.</summary>
        public RagdollCookDesc AsSkin() => new RagdollCookDesc
        {
            Positions = PositionsAt(Vector3.One),
            Indices = Indices,
            Bones = ((View)Bones).InGroupsOf(4),
            Weights = ((View)Weights).InGroupsOf(4),
        };

        /// <summary>Describes it as a surface to fill.</summary>
        public SoftCookDesc AsSoft(Vector3 scale) => new SoftCookDesc
        {
            Positions = PositionsAt(scale), Indices = Indices, Normals = At(Normals, scale),
        };

        /// <summary>Describes it as a solid to fracture, with a material for each submesh and the
        /// next for its cuts.</summary>
        public DestructibleCookDesc AsDestructible(Vector3 scale)
        {
            var materials = new int[Indices.Length / 3];
            for (int submesh = 0, start = 0; submesh < SubmeshSizes.Length; submesh++)
            {
                materials.AsSpan(start, SubmeshSizes[submesh] / 3).Fill(submesh);
                start += SubmeshSizes[submesh] / 3;
            }
            return new DestructibleCookDesc
            {
                Positions = PositionsAt(scale),
                Indices = Indices,
                Normals = At(Normals, scale),
                Uvs = Uvs,
                TriangleMaterials = materials,
                InteriorMaterial = (uint)SubmeshSizes.Length,
            };
        }

        /// <summary>Whether another has the same vertices in the same order, to a thousandth of its
        /// size: whether an asset was cooked from it.</summary>
        public bool HasVerticesOf(MeshData other)
        {
            if (Positions.Length != other.Positions.Length) return false;
            float size = 0, error = 0;
            for (int i = 0; i < Positions.Length; i++)
            {
                size = Math.Max(size, Vector3.Distance(Positions[i], Positions[0]));
                error = Math.Max(error, Vector3.Distance(Positions[i], other.Positions[i]));
            }
            return error <= size / 1000;
        }

        private static View At(View view, Vector3 scale) =>
            view.Through(LeftHanded.FromLocal(scale));
    }
}
