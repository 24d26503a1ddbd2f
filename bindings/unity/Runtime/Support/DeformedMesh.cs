using System;
using Crumple.Engines;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace Crumple.Unity
{
    // What is drawn of a cloth or a soft body. Crumple writes straight into its arrays.
    internal sealed class DeformedMesh : IDisposable
    {
        private const MeshUpdateFlags Quick = MeshUpdateFlags.DontRecalculateBounds;
        // Bounds are of the particles at the step's end, and not of what they carry.
        private const float BoundsSlack = 0.2f;

        // As it was cooked.
        public readonly MeshData Whole;
        // Whether that is the object's own mesh.
        public readonly bool IsOwn;

        private readonly Understudy understudy;
        private readonly MeshRenderer renderer;
        private readonly MeshFilter filter;
        private Vector3[] positions, normals;
        private Vector4[] tangents;

        public DeformedMesh(Component owner, MeshData cooked)
        {
            Mesh source = UnityMeshes.Of(owner);
            MeshData own = UnityMeshes.CanRead(source) ? UnityMeshes.Read(source) : null;
            IsOwn = own != null && own.HasVerticesOf(cooked);
            Whole = IsOwn ? own : cooked;
            if (!IsOwn && source != null)
                Debug.LogWarning(
                    $"{owner.name} shows its asset's mesh, which has no UVs. To show its own, " +
                    "turn on Read/Write, and cook the asset from it at this scale.", owner);

            understudy = new Understudy(owner);
            Mesh mesh = IsOwn ? Object.Instantiate(source) : UnityMeshes.Create(cooked, owner.name);
            renderer = understudy.Add(mesh, understudy.Materials);
            filter = renderer.GetComponent<MeshFilter>();
            Adopt(mesh);
        }

        public Mesh Mesh => filter.sharedMesh;
        public int VertexCount => positions.Length;

        public void Replace(MeshData data)
        {
            understudy.Replace(filter, UnityMeshes.Create(data, Mesh.name));
            Adopt(Mesh);
        }

        // Each goes from Crumple's world to the object's own space.
        public (View positions, View normals, View tangents) Views()
        {
            Transform at = renderer.transform;
            ViewTransform local = LeftHanded.ToLocal(at.ToCrumple(), at.lossyScale.Plain());
            return (
                View.Of(positions, ViewFormat.F32X3).Through(local),
                View.Of(normals, ViewFormat.F32X3).Through(local),
                View.Of(tangents, ViewFormat.F32X3).Through(local));
        }

        public void Upload(Bounds inWorld, bool withTangents)
        {
            Mesh mesh = Mesh;
            mesh.SetVertices(positions, 0, positions.Length, Quick);
            mesh.SetNormals(normals, 0, normals.Length, Quick);
            if (withTangents && tangents.Length > 0)
                mesh.SetTangents(tangents, 0, tangents.Length, Quick);
            inWorld.Expand(BoundsSlack * (1 + inWorld.size.magnitude));
            renderer.bounds = inWorld;
        }

        public void Dispose() => understudy.Dispose();

        private void Adopt(Mesh mesh)
        {
            mesh.MarkDynamic();
            (positions, tangents) = (mesh.vertices, mesh.tangents);
            normals = new Vector3[positions.Length];
        }
    }
}
