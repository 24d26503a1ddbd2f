using System;
using System.Collections.Generic;
using Crumple.Engines;
using UnityEngine;

namespace Crumple.Unity
{
    // What is drawn of a destructible: an object for each chunk, made when it first shows.
    internal sealed class Chunks : IDisposable
    {
        private readonly DestructibleAsset asset;
        private readonly Understudy understudy;
        private readonly Material interior;
        private readonly uint interiorNumber;
        private readonly Chunk[] facts;
        private readonly MeshRenderer[] renderers;
        private readonly VisibleChunk[] visible;
        private readonly bool[] isVisible;
        private readonly List<uint> shown = new List<uint>();
        private readonly RigidPose[] placed;
        private RigidPose holderPose;

        public Chunks(Component owner, DestructibleAsset asset, Material interior)
        {
            DestructibleAssetInfo info = asset.GetInfo();
            (this.asset, this.interior, interiorNumber) = (asset, interior, info.InteriorMaterial);
            asset.ReadChunks(facts = new Chunk[info.ChunkCount]);
            renderers = new MeshRenderer[info.ChunkCount];
            visible = new VisibleChunk[info.ChunkCount];
            placed = new RigidPose[info.ChunkCount];
            isVisible = new bool[info.ChunkCount];

            // Chunks are in metres, whatever the object's scale.
            understudy = new Understudy(owner);
            Vector3 scale = owner.transform.lossyScale;
            understudy.Holder.localScale = new Vector3(1 / scale.x, 1 / scale.y, 1 / scale.z);
        }

        public void Show(Destructible destructible, float blend)
        {
            Span<DestructibleId> one = stackalloc DestructibleId[] { destructible };
            int count = Destructible.ReadVisible(destructible.World, one, visible, blend);
            // Chunks at rest are left alone, unless their object has moved and taken them along.
            RigidPose holder = understudy.Holder.ToCrumple();
            if (!Same(holder, holderPose)) Array.Clear(placed, 0, placed.Length);
            holderPose = holder;
            foreach (uint chunk in shown) isVisible[chunk] = false;
            for (int i = 0; i < count; i++)
            {
                uint chunk = visible[i].Chunk;
                if (renderers[chunk] == null) renderers[chunk] = Make(chunk);
                renderers[chunk].enabled = isVisible[chunk] = true;
                if (Same(visible[i].Pose, placed[chunk])) continue;
                renderers[chunk].transform.Place(placed[chunk] = visible[i].Pose);
            }
            foreach (uint chunk in shown)
                if (!isVisible[chunk]) renderers[chunk].enabled = false;
            shown.Clear();
            for (int i = 0; i < count; i++) shown.Add(visible[i].Chunk);
        }

        public void Dispose() => understudy.Dispose();

        private static bool Same(in RigidPose a, in RigidPose b) =>
            a.Position.Equals(b.Position) && a.Rotation == b.Rotation;

        private MeshRenderer Make(uint chunk)
        {
            MeshData mesh = Meshes.Of(asset, chunk, facts[chunk]);
            Material[] own = understudy.Materials;
            Material[] materials = new Material[mesh.SubmeshSizes.Length];
            for (int i = 0; i < materials.Length; i++)
            {
                if (i == interiorNumber && interior != null) materials[i] = interior;
                else if (own.Length > 0) materials[i] = own[Math.Min(i, own.Length - 1)];
            }
            return understudy.Add(UnityMeshes.Create(mesh, $"Chunk {chunk}"), materials);
        }
    }
}
