using System;
using Crumple.Engines;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Crumple.Unity
{
    // Unity's queries. They run only on the main thread.
    internal sealed class Probes : IDisposable
    {
        private const int IgnoreRaycastLayer = 2;
        // Where the stand-ins are out of everything's way.
        private static readonly Vector3 Parking = new Vector3(0, -50000, 0);

        private RaycastHit[] met = Array.Empty<RaycastHit>();
        private Collider[] found = Array.Empty<Collider>();
        // Unity measures an overlap only between two live colliders, so these stand in for a probe.
        private CapsuleCollider capsule;
        private BoxCollider box;

        public int Cast(in Probe probe, Vector3 way, float distance, SceneHit<Component>[] hits)
        {
            if (met.Length != hits.Length) met = new RaycastHit[hits.Length];
            Vector3 centre = probe.Centre.Typed(), half = probe.HalfAxis.Typed();
            (int mask, QueryTriggerInteraction triggers) = FilterOf(probe);
            int count = probe.Kind switch
            {
                ShapeKind.Sphere => Physics.SphereCastNonAlloc(
                    centre, probe.Radius, way, met, distance, mask, triggers),
                ShapeKind.Capsule => Physics.CapsuleCastNonAlloc(
                    centre - half, centre + half, probe.Radius, way, met, distance, mask, triggers),
                ShapeKind.Box => Physics.BoxCastNonAlloc(
                    centre, probe.HalfExtents.Typed(), way, met, probe.Rotation.Typed(), distance,
                    mask, triggers),
                _ => Physics.RaycastNonAlloc(centre, way, met, distance, mask, triggers),
            };
            for (int i = 0; i < count; i++)
                hits[i] = new SceneHit<Component>
                {
                    Collider = met[i].collider,
                    Distance = met[i].distance,
                    Point = met[i].point.Plain(),
                    Normal = met[i].normal.Plain(),
                };
            return count;
        }

        public int Overlap(in Probe probe, Component[] colliders)
        {
            if (found.Length < colliders.Length) found = new Collider[colliders.Length];
            Vector3 centre = probe.Centre.Typed(), half = probe.HalfAxis.Typed();
            (int mask, QueryTriggerInteraction triggers) = FilterOf(probe);
            int count = probe.Kind switch
            {
                ShapeKind.Capsule => Physics.OverlapCapsuleNonAlloc(
                    centre - half, centre + half, probe.Radius, found, mask, triggers),
                ShapeKind.Box => Physics.OverlapBoxNonAlloc(
                    centre, probe.HalfExtents.Typed(), found, probe.Rotation.Typed(), mask,
                    triggers),
                _ => Physics.OverlapSphereNonAlloc(centre, probe.Radius, found, mask, triggers),
            };
            count = Math.Min(count, colliders.Length);
            Array.Copy(found, colliders, count);
            return count;
        }

        public bool Penetrate(in Probe probe, Collider other, out Vector3 way, out float depth)
        {
            if (capsule == null) MakeStandIns();
            if (probe.Kind == ShapeKind.Box)
            {
                box.size = 2 * probe.HalfExtents.Typed();
            }
            else
            {
                float half = probe.Kind == ShapeKind.Capsule ? probe.HalfExtents.Y : 0;
                (capsule.radius, capsule.height) = (probe.Radius, 2 * (half + probe.Radius));
            }
            Collider own = probe.Kind == ShapeKind.Box ? (Collider)box : capsule;
            return Physics.ComputePenetration(
                own, probe.Centre.Typed(), probe.Rotation.Typed(),
                other, other.transform.position, other.transform.rotation, out way, out depth);
        }

        public void Dispose()
        {
            if (capsule != null) Object.Destroy(capsule.gameObject);
        }

        private static (int, QueryTriggerInteraction) FilterOf(in Probe probe) => (
            (int)probe.Mask,
            probe.Sensors ? QueryTriggerInteraction.Collide : QueryTriggerInteraction.Ignore);

        private void MakeStandIns()
        {
            var holder = new GameObject("Crumple Probes")
            {
                hideFlags = HideFlags.HideInHierarchy, layer = IgnoreRaycastLayer,
            };
            Object.DontDestroyOnLoad(holder);
            holder.transform.position = Parking;
            capsule = holder.AddComponent<CapsuleCollider>();
            box = holder.AddComponent<BoxCollider>();
            capsule.isTrigger = box.isTrigger = true;
        }
    }
}
