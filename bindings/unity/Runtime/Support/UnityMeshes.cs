using System;
using System.Linq;
using System.Runtime.InteropServices;
using Crumple.Engines;
using UnityEngine;
using UnityEngine.Rendering;
using Numerics = System.Numerics;

namespace Crumple.Unity
{
    // Between Unity's meshes and the arrays that Crumple cooks from and gives.
    internal static class UnityMeshes
    {
        // Outside play, the editor can read any mesh.
        public static bool CanRead(Mesh mesh) =>
            mesh != null && (mesh.isReadable || !Application.isPlaying);

        // What an object draws, or null.
        public static Mesh Of(Component owner)
        {
            if (owner.TryGetComponent(out SkinnedMeshRenderer skin)) return skin.sharedMesh;
            return owner.TryGetComponent(out MeshFilter filter) ? filter.sharedMesh : null;
        }

        public static MeshData Read(Mesh mesh)
        {
            if (mesh == null)
                throw new InvalidOperationException(
                    "It needs a mesh, in a Mesh Filter or a Skinned Mesh Renderer.");
            if (!CanRead(mesh))
                throw new InvalidOperationException(
                    $"Turn on Read/Write in the import settings of the mesh {mesh.name}.");
            int[][] submeshes = Enumerable.Range(0, mesh.subMeshCount)
                .Select(submesh => mesh.GetTriangles(submesh)).ToArray();
            return new MeshData
            {
                Positions = Cast<Vector3, Numerics.Vector3>(mesh.vertices),
                Normals = Cast<Vector3, Numerics.Vector3>(mesh.normals),
                Tangents = Cast<Vector4, Numerics.Vector4>(mesh.tangents),
                Uvs = Cast<Vector2, Numerics.Vector2>(mesh.uv),
                Indices = submeshes.SelectMany(indices => indices).ToArray(),
                SubmeshSizes = Array.ConvertAll(submeshes, indices => indices.Length),
            };
        }

        // With its bones, which are numbered as its renderer's are.
        public static MeshData ReadSkinned(Mesh mesh)
        {
            MeshData data = Read(mesh);
            BoneWeight[] skin = mesh.boneWeights;
            data.Bones = skin
                .SelectMany(w => new[] { w.boneIndex0, w.boneIndex1, w.boneIndex2, w.boneIndex3 })
                .ToArray();
            data.Weights =
                skin.SelectMany(w => new[] { w.weight0, w.weight1, w.weight2, w.weight3 })
                    .ToArray();
            return data;
        }

        public static Mesh Create(MeshData data, string name)
        {
            var mesh = new Mesh { name = name };
            if (data.Positions.Length > ushort.MaxValue) mesh.indexFormat = IndexFormat.UInt32;
            mesh.vertices = Cast<Numerics.Vector3, Vector3>(data.Positions);
            mesh.normals = Cast<Numerics.Vector3, Vector3>(data.Normals);
            if (data.Tangents.Length > 0)
                mesh.tangents = Cast<Numerics.Vector4, Vector4>(data.Tangents);
            if (data.Uvs.Length > 0) mesh.uv = Cast<Numerics.Vector2, Vector2>(data.Uvs);
            mesh.subMeshCount = data.SubmeshSizes.Length;
            for (int submesh = 0, start = 0; submesh < data.SubmeshSizes.Length; submesh++)
            {
                mesh.SetTriangles(data.Indices, start, data.SubmeshSizes[submesh], submesh);
                start += data.SubmeshSizes[submesh];
            }
            return mesh;
        }

        private static TTo[] Cast<TFrom, TTo>(TFrom[] items)
            where TFrom : struct where TTo : struct =>
            MemoryMarshal.Cast<TFrom, TTo>(items.AsSpan()).ToArray();
    }
}
