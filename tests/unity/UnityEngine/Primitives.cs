using System;
using System.Collections.Generic;
using UnityEngine;

namespace StandIn
{
    // Objects of the sizes of Unity's primitives, with split seams and clockwise faces.
    internal static class Primitives
    {
        public static GameObject Create(PrimitiveType type)
        {
            var made = new GameObject($"{type}");
            Mesh mesh = made.AddComponent<MeshFilter>().sharedMesh = type switch
            {
                PrimitiveType.Plane =>
                    Faces(1, 10, point => new Vector3(10 * point.x, 0, 10 * point.z)),
                PrimitiveType.Cube => Faces(6, 1, point => point),
                PrimitiveType.Sphere => Faces(6, 4, point => point.normalized / 2),
                _ => Faces(6, 4, point => Round(point) + Vector3.up * 2 * point.y),
            };
            made.AddComponent<MeshRenderer>().sharedMaterials = new[] { new Material() };
            if (type == PrimitiveType.Plane) made.AddComponent<MeshCollider>().sharedMesh = mesh;
            else if (type == PrimitiveType.Cube) made.AddComponent<BoxCollider>();
            else if (type == PrimitiveType.Sphere) made.AddComponent<SphereCollider>();
            else made.AddComponent<CapsuleCollider>();
            return made;
        }

        private static Vector3 Round(Vector3 point) =>
            new Vector3(point.x, 0, point.z).normalized * Math.Max(
                Math.Abs(point.x), Math.Abs(point.z));

        // Some faces of a unit cube, from its top, each cut into cells and then bent.
        private static Mesh Faces(int count, int cells, Func<Vector3, Vector3> bend)
        {
            var (points, normals, uvs) =
                (new List<Vector3>(), new List<Vector3>(), new List<Vector2>());
            var indices = new List<int>();
            Vector3[] sides = { Vector3.up, Vector3.right, Vector3.forward };
            for (int face = 0, row = cells + 1; face < count; face++)
            {
                Vector3 normal = sides[face % 3] * (face < 3 ? 1 : -1);
                Quaternion turn = Quaternion.FromToRotation(Vector3.up, normal);
                for (int i = 0; i < row * row; i++)
                {
                    var uv = new Vector2(i % row / (float)cells, i / row / (float)cells);
                    int at = points.Count;
                    points.Add(bend(turn * new Vector3(uv.x - 0.5f, 0.5f, uv.y - 0.5f)));
                    normals.Add(normal);
                    uvs.Add(uv);
                    if (i % row < cells && i / row < cells)
                        indices.AddRange(
                            new[] { at, at + row, at + 1, at + 1, at + row, at + row + 1 });
                }
            }
            var mesh = new Mesh
            {
                vertices = points.ToArray(), normals = normals.ToArray(), uv = uvs.ToArray(),
            };
            if (count == 1)
                mesh.tangents = points.ConvertAll(_ => new Vector4(1, 0, 0, -1)).ToArray();
            mesh.SetTriangles(indices.ToArray(), 0, indices.Count, 0);
            return mesh;
        }
    }
}
