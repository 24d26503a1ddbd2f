using System;
using System.Collections.Generic;
using Crumple.Engines;
using UnityEngine;
using Numerics = System.Numerics;

namespace Crumple.Unity
{
    // Crumple's shapes for Unity's colliders.
    internal sealed class ColliderShapes
    {
        // Past this, the cache starts afresh. Shapes that are in use live on.
        private const int MostMeshes = 256;

        // Unscaled, so that all the instances of a mesh share its triangles.
        private readonly Dictionary<(Mesh, bool, float, float), Shape> meshes = new();
        private readonly List<Collider> parts = new List<Collider>();

        public static Primitive? PrimitiveOf(Collider collider)
        {
            Numerics.Vector3 scale = collider.transform.lossyScale.Plain();
            return collider switch
            {
                SphereCollider c => Primitive.Sphere(c.center.Plain(), c.radius, scale),
                BoxCollider c => Primitive.Box(c.center.Plain(), c.size.Plain(), scale),
                CapsuleCollider c =>
                    Primitive.Capsule(c.center.Plain(), c.radius, c.height, c.direction, scale),
                CharacterController c =>
                    Primitive.Capsule(c.center.Plain(), c.radius, c.height, 1, scale),
                _ => null,
            };
        }

        // Unity's default surface is Crumple's too.
        public static SurfaceMaterial MaterialOf(Collider collider)
        {
            SurfaceMaterial surface = SurfaceMaterial.Default;
            var material = collider != null ? collider.sharedMaterial : null;
            if (material != null)
                (surface.Friction, surface.Restitution) =
                    (material.dynamicFriction, material.bounciness);
            return surface;
        }

        public int Key(Component thing)
        {
            int key = 0;
            foreach (Collider part in PartsOf(thing))
            {
                SurfaceMaterial surface = MaterialOf(part);
                key = HashCode.Combine(key, surface.Friction, surface.Restitution, FormKey(part));
                // Local figures, since far from the origin the world's flicker.
                for (Transform at = part.transform; at != thing.transform; at = at.parent)
                {
                    key = Shapes.Mix(key, at.localPosition.Plain());
                    key = Shapes.Mix(key, (at.localRotation * new Vector3(1, 2, 3)).Plain());
                }
            }
            return key;
        }

        // A collider that cannot be converted is told of and left out.
        public Shape Create(Component thing)
        {
            var children = new List<ShapeChild>();
            Quaternion inverse = Quaternion.Inverse(thing.transform.rotation);
            foreach (Collider part in PartsOf(thing))
            {
                Transform at = part.transform;
                bool isOwn = at == thing.transform;
                Vector3 position = inverse * (at.position - thing.transform.position);
                Quaternion rotation = isOwn ? Quaternion.identity : inverse * at.rotation;
                try
                {
                    if (CreateChild(part, position, rotation) is ShapeChild child)
                        children.Add(child);
                }
                catch (Exception thrown)
                    when (thrown is CrumpleException or InvalidOperationException)
                {
                    Debug.LogWarning($"Crumple passes through {part.name}. {thrown.Message}", part);
                }
            }
            return Shapes.Join(children);
        }

        public void Forget()
        {
            foreach (Shape shape in meshes.Values) shape.Dispose();
            meshes.Clear();
        }

        private List<Collider> PartsOf(Component thing)
        {
            parts.Clear();
            if (thing is Collider collider)
            {
                parts.Add(collider);
                return parts;
            }
            thing.GetComponentsInChildren(parts);
            for (int i = parts.Count - 1; i >= 0; i--)
                if (!parts[i].enabled || parts[i].isTrigger || parts[i].attachedRigidbody != thing)
                    parts.RemoveAt(i);
            return parts;
        }

        private static int FormKey(Collider part) => part switch
        {
            MeshCollider mesh => Shapes.Mix(
                HashCode.Combine(mesh.sharedMesh, mesh.convex), part.transform.lossyScale.Plain()),
            TerrainCollider terrain => HashCode.Combine(terrain.terrainData),
            _ => PrimitiveOf(part)?.Key ?? 0,
        };

        private ShapeChild? CreateChild(Collider part, Vector3 position, Quaternion rotation)
        {
            SurfaceMaterial surface = MaterialOf(part);
            if (PrimitiveOf(part) is Primitive primitive)
                return primitive.CreateChild(position.Plain(), rotation.Plain(), surface);
            Shape shape = part switch
            {
                MeshCollider mesh when mesh.sharedMesh != null => FromMesh(mesh, surface),
                TerrainCollider land when land.terrainData != null =>
                    FromTerrain(land.terrainData, surface),
                _ => default,
            };
            if (shape.IsNull) return null;
            Numerics.Quaternion turn = Axes.Pose(position, rotation).Rotation;
            return new ShapeChild
            {
                Shape = shape, Position = position.ToCrumple(), Rotation = turn,
            };
        }

        private Shape FromMesh(MeshCollider collider, SurfaceMaterial surface)
        {
            var key = (collider.sharedMesh, collider.convex, surface.Friction, surface.Restitution);
            if (!meshes.TryGetValue(key, out Shape shape))
            {
                if (meshes.Count >= MostMeshes) Forget();
                MeshData mesh = UnityMeshes.Read(collider.sharedMesh);
                shape = Shapes.FromMesh(mesh, Numerics.Vector3.One, collider.convex, surface);
                meshes[key] = shape;
            }
            Vector3 scale = collider.transform.lossyScale;
            return shape.CreateScaled(scale.x, scale.y, scale.z);
        }

        private static Shape FromTerrain(TerrainData land, SurfaceMaterial surface)
        {
            int samples = land.heightmapResolution, cells = land.holesResolution;
            float[,] heights = land.GetHeights(0, 0, samples, samples);
            bool[,] isSolid = land.GetHoles(0, 0, cells, cells);
            return Shapes.FromTerrain(heights, isSolid, land.size.Plain(), surface);
        }
    }
}
