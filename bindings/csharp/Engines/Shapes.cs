using System;
using System.Collections.Generic;
using System.Numerics;

namespace Crumple.Engines
{
    /// <summary>Shapes from a left-handed engine's meshes and terrain. The caller disposes them.
    /// </summary>
    public static class Shapes
    {
        // Keys ignore changes under a millimetre, which is more than a transform's rounding.
        private const float KeySteps = 1000;

        /// <summary>The triangles of a scaled mesh, or its hull.</summary>
        public static Shape FromMesh(
            MeshData mesh, Vector3 scale, bool convex, SurfaceMaterial material)
        {
            View positions = mesh.PositionsAt(scale);
            return convex ? Shape.CreateHull(positions, material) : Shape.CreateMesh(new MeshDesc
            {
                Positions = positions, Indices = mesh.Indices, Materials = new[] { material },
            });
        }

        /// <summary>Terrain that runs along the engine's +x and +z.</summary>
        /// <param name="heights">From 0 to 1, by z and then x.</param>
        /// <param name="isSolid">For each cell likewise, false for a hole. It may be null.</param>
        /// <param name="size">Of all of it, in metres.</param>
        /// <param name="material">Of all of it.</param>
        public static Shape FromTerrain(
            float[,] heights, bool[,] isSolid, Vector3 size, SurfaceMaterial material)
        {
            int rows = heights.GetLength(0), columns = heights.GetLength(1), cell = 0;
            var samples = new float[heights.Length];
            Buffer.BlockCopy(heights, 0, samples, 0, sizeof(float) * samples.Length);
            var holes = new byte[isSolid?.Length ?? 0];
            if (isSolid != null)
                foreach (bool solid in isSolid) holes[cell++] = solid ? (byte)0 : (byte)1;

            var desc = new HeightFieldDesc
            {
                Columns = (uint)columns, Rows = (uint)rows, HeightScale = size.Y,
                Heights = samples, Holes = holes, Materials = new[] { material },
            };
            desc.Spacing[0] = size.X / (columns - 1);
            desc.Spacing[1] = size.Z / (rows - 1);
            using Shape field = Shape.CreateHeightField(desc);
            return field.CreateScaled(-1, 1, 1);
        }

        /// <summary>One shape of several, which it takes over. It is null if there are none.
        /// </summary>
        public static Shape Join(List<ShapeChild> children)
        {
            if (children.Count == 0) return default;
            ShapeChild first = children[0];
            if (children.Count == 1 && first.Position == Vector3.Zero && first.Rotation.IsIdentity)
                return first.Shape;
            try { return Shape.CreateCompound(children.ToArray()); }
            finally { children.ForEach(child => child.Shape.Dispose()); }
        }

        /// <summary>Folds a size or a place into a shape's key.</summary>
        public static int Mix(int key, Vector3 v)
        {
            // Off the half steps, on which round figures would lie and flicker.
            static int Step(float x) => (int)MathF.Floor(x * KeySteps + 0.37f);
            return HashCode.Combine(key, Step(v.X), Step(v.Y), Step(v.Z));
        }
    }
}
