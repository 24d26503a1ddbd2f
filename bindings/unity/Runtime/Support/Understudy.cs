using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Crumple.Unity
{
    // Takes the place of an object's own renderer and colliders, and gives it back. The artist's
    // mesh is never changed.
    internal sealed class Understudy : IDisposable
    {
        public readonly Transform Holder;
        public readonly Material[] Materials;

        private readonly Renderer original;
        private readonly bool wasHidden;
        private readonly Collider[] colliders;
        private readonly List<Mesh> meshes = new List<Mesh>();

        public Understudy(Component owner)
        {
            if (!owner.TryGetComponent(out original))
                throw new InvalidOperationException("It needs a renderer, for its materials.");
            (Materials, wasHidden) = (original.sharedMaterials, original.forceRenderingOff);
            original.forceRenderingOff = true;
            colliders =
                owner.GetComponents<Collider>().Where(collider => collider.enabled).ToArray();
            foreach (Collider collider in colliders) collider.enabled = false;

            Holder = new GameObject($"{owner.name} (simulated)").transform;
            Holder.SetParent(owner.transform, false);
        }

        // The mesh goes when the understudy does.
        public MeshRenderer Add(Mesh mesh, Material[] materials)
        {
            var part = new GameObject(mesh.name) { layer = original.gameObject.layer };
            part.transform.SetParent(Holder, false);
            meshes.Add(part.AddComponent<MeshFilter>().sharedMesh = mesh);
            var renderer = part.AddComponent<MeshRenderer>();
            renderer.sharedMaterials = materials;
            renderer.shadowCastingMode = original.shadowCastingMode;
            renderer.receiveShadows = original.receiveShadows;
            return renderer;
        }

        public void Replace(MeshFilter part, Mesh mesh)
        {
            if (meshes.Remove(part.sharedMesh)) Object.Destroy(part.sharedMesh);
            meshes.Add(part.sharedMesh = mesh);
        }

        public void Dispose()
        {
            if (original != null) original.forceRenderingOff = wasHidden;
            foreach (Collider collider in colliders)
                if (collider != null) collider.enabled = true;
            meshes.ForEach(mesh => Object.Destroy(mesh));
            if (Holder != null) Object.Destroy(Holder.gameObject);
        }
    }
}
