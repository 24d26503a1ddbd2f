using System;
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

        public Understudy(Component owner)
        {
            if (!owner.TryGetComponent(out original))
                throw new InvalidOperationException("It needs a renderer, for its materials.");
            (Materials, wasHidden) = (original.sharedMaterials, original.forceRenderingOff);
            original.forceRenderingOff = true;
            colliders = owner.GetComponents<Collider>().Where(collider => collider.enabled).ToArray();
            foreach (Collider collider in colliders) collider.enabled = false;

            Holder = new GameObject($"{owner.name} (simulated)").transform;
            Holder.SetParent(owner.transform, false);
        }

        // The mesh goes when the understudy does.
        public MeshRenderer Add(Mesh mesh, Material[] materials)
        {
            var part = new GameObject(mesh.name) { layer = original.gameObject.layer };
            part.transform.SetParent(Holder, false);
            part.AddComponent<MeshFilter>().sharedMesh = mesh;
            var renderer = part.AddComponent<MeshRenderer>();
            renderer.sharedMaterials = materials;
            renderer.shadowCastingMode = original.shadowCastingMode;
            renderer.receiveShadows = original.receiveShadows;
            return renderer;
        }

        public void Dispose()
        {
            if (original != null) original.forceRenderingOff = wasHidden;
            foreach (Collider collider in colliders)
                if (collider != null) collider.enabled = true;
            if (Holder == null) return;
            foreach (MeshFilter part in Holder.GetComponentsInChildren<MeshFilter>(true))
                Object.Destroy(part.sharedMesh);
            Object.Destroy(Holder.gameObject);
        }
    }
}
