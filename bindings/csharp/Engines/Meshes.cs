using System;
using System.Numerics;

namespace Crumple.Engines
{
    /// <summary>The meshes of Crumple's assets and objects, for a left-handed engine to draw. Each
    /// is at rest, as the vertices of an object of some scale.</summary>
    public static class Meshes
    {
        /// <summary>A cloth asset's, which has no UVs.</summary>
        public static MeshData Of(ClothAsset asset, Vector3 scale)
        {
            ClothAssetInfo info = asset.GetInfo();
            MeshData mesh = Sized(info.VertexCount, info.IndexCount);
            asset.ReadMesh(Local(mesh.Positions, scale), mesh.Indices);
            return mesh;
        }

        /// <summary>A soft-body asset's, which has no UVs.</summary>
        public static MeshData Of(SoftAsset asset, Vector3 scale)
        {
            SoftAssetInfo info = asset.GetInfo();
            MeshData mesh = Sized(info.VertexCount, info.IndexCount);
            asset.ReadMesh(Local(mesh.Positions, scale), mesh.Indices);
            return mesh;
        }

        /// <summary>A cloth's after it has torn, with the UVs and submeshes that it had whole.
        /// </summary>
        public static MeshData Torn(ClothInstance cloth, MeshData whole, Vector3 scale)
        {
            ClothInfo info = cloth.GetInfo();
            MeshData mesh = Sized(info.VertexCount, info.IndexCount);
            var sources = new int[info.VertexCount];
            cloth.ReadMesh(Local(mesh.Positions, scale), mesh.Indices, sources);
            mesh.SubmeshSizes = whole.SubmeshSizes;
            if (whole.Uvs.Length > 0) mesh.Uvs = Array.ConvertAll(sources, i => whole.Uvs[i]);
            if (whole.Tangents.Length > 0)
                mesh.Tangents = Array.ConvertAll(sources, i => whole.Tangents[i]);
            return mesh;
        }

        /// <summary>A soft body's after it has been cut, as one submesh. The faces of a cut take
        /// their UVs from their x and y at rest.</summary>
        public static MeshData Cut(Soft soft, MeshData whole, Vector3 scale)
        {
            SoftInfo info = soft.GetInfo();
            MeshData mesh = Sized(info.VertexCount, info.IndexCount);
            soft.ReadMesh(Local(mesh.Positions, scale), mesh.Indices);
            if (whole.Uvs.Length == 0) return mesh;

            var sources = new SoftVertexSource[info.VertexCount - whole.Uvs.Length];
            soft.ReadVertexSources(sources);
            Vector2[] uvs = mesh.Uvs = new Vector2[info.VertexCount];
            whole.Uvs.CopyTo(uvs, 0);
            for (int i = whole.Uvs.Length; i < uvs.Length; i++)
            {
                SoftVertexSource source = sources[i - whole.Uvs.Length];
                uvs[i] = source.Vertices[0] == Constants.NoIndex
                    ? new Vector2(mesh.Positions[i].X, mesh.Positions[i].Y)
                    : Vector2.Lerp(uvs[source.Vertices[0]], uvs[source.Vertices[1]], source.Share);
            }
            return mesh;
        }

        /// <summary>A chunk's, in metres, with a submesh for each material up to its highest.
        /// </summary>
        /// <param name="asset">Whose it is.</param>
        /// <param name="index">Its index there.</param>
        /// <param name="chunk">What the asset says of it.</param>
        public static MeshData Of(DestructibleAsset asset, uint index, in Chunk chunk)
        {
            MeshData mesh = Sized(chunk.VertexCount, chunk.IndexCount);
            mesh.Tangents = new Vector4[chunk.VertexCount];
            mesh.Uvs = new Vector2[chunk.VertexCount];
            var materials = new int[chunk.IndexCount / 3];
            asset.ReadMesh(index, new ChunkMeshOutput
            {
                Positions = Local(mesh.Positions, Vector3.One),
                Normals = Local(mesh.Normals, Vector3.One),
                Tangents = Local(View.Of(mesh.Tangents, ViewFormat.F32X3), Vector3.One),
                TangentSigns = View.Of(mesh.Tangents, ViewFormat.F32, 3 * sizeof(float)),
                Uvs = mesh.Uvs,
                Indices = mesh.Indices,
                Materials = materials,
            });
            // They come in rising order.
            mesh.SubmeshSizes = new int[materials[materials.Length - 1] + 1];
            foreach (int material in materials) mesh.SubmeshSizes[material] += 3;
            return mesh;
        }

        private static MeshData Sized(int vertices, int indices) => new MeshData
        {
            Positions = new Vector3[vertices],
            Normals = new Vector3[vertices],
            Indices = new int[indices],
            SubmeshSizes = new[] { indices },
        };

        private static View Local(View view, Vector3 scale) =>
            view.Through(LeftHanded.ToLocal(RigidPose.Identity, scale));
    }
}
