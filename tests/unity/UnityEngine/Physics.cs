using System;
using Crumple;
using StandIn;

namespace UnityEngine
{
    public enum QueryTriggerInteraction { UseGlobal = 0, Ignore = 1, Collide = 2 }

    public struct RaycastHit
    {
        public Collider collider { get; internal set; }
        public float distance { get; set; }
        public Vector3 point { get; set; }
        public Vector3 normal { get; set; }
    }

    // With the quirks that Unity documents: hits are unsorted, a full buffer loses the nearest, and
    // a shape that starts in a collider gets no point and a normal against its way.
    public class Physics
    {
        private static readonly BodyId[] Passed = new BodyId[1024];
        private static readonly RaycastHit[] Met = new RaycastHit[1024];
        private static readonly Hit[] Touched = new Hit[1024];
        private static readonly Query[] One = new Query[1];
        private static readonly Filter Filter = new Filter();

        internal static readonly bool[,] Ignored = new bool[32, 32];

        public static Vector3 gravity { get; set; }

        public static void SyncTransforms() => Solver.Sync();
        public static bool GetIgnoreLayerCollision(int layer1, int layer2) =>
            Ignored[layer1, layer2];

        public static void IgnoreLayerCollision(int layer1, int layer2) =>
            Ignored[layer1, layer2] = Ignored[layer2, layer1] = true;

        public static int RaycastNonAlloc(
            Vector3 origin, Vector3 direction, RaycastHit[] results, float maxDistance,
            int layerMask, QueryTriggerInteraction triggers)
        {
            Query query = Ask(default, origin, Quaternion.identity, layerMask, triggers);
            return Cast(query, direction, maxDistance, results);
        }

        public static int SphereCastNonAlloc(
            Vector3 origin, float radius, Vector3 direction, RaycastHit[] results,
            float maxDistance, int layerMask, QueryTriggerInteraction triggers)
        {
            Query query = Capsule(origin, origin, radius, layerMask, triggers);
            return Cast(query, direction, maxDistance, results);
        }

        public static int CapsuleCastNonAlloc(
            Vector3 point1, Vector3 point2, float radius, Vector3 direction, RaycastHit[] results,
            float maxDistance, int layerMask, QueryTriggerInteraction triggers)
        {
            Query query = Capsule(point1, point2, radius, layerMask, triggers);
            return Cast(query, direction, maxDistance, results);
        }

        public static int BoxCastNonAlloc(
            Vector3 center, Vector3 halfExtents, Vector3 direction, RaycastHit[] results,
            Quaternion orientation, float maxDistance, int layerMask,
            QueryTriggerInteraction triggers)
        {
            Query query = Ask(Solver.Box(halfExtents), center, orientation, layerMask, triggers);
            return Cast(query, direction, maxDistance, results);
        }

        public static int OverlapSphereNonAlloc(
            Vector3 position, float radius, Collider[] results, int layerMask,
            QueryTriggerInteraction triggers) =>
            Overlap(Capsule(position, position, radius, layerMask, triggers), results);

        public static int OverlapCapsuleNonAlloc(
            Vector3 point0, Vector3 point1, float radius, Collider[] results, int layerMask,
            QueryTriggerInteraction triggers) =>
            Overlap(Capsule(point0, point1, radius, layerMask, triggers), results);

        public static int OverlapBoxNonAlloc(
            Vector3 center, Vector3 halfExtents, Collider[] results, Quaternion orientation,
            int mask, QueryTriggerInteraction triggers) =>
            Overlap(Ask(Solver.Box(halfExtents), center, orientation, mask, triggers), results);

        public static bool ComputePenetration(
            Collider colliderA, Vector3 positionA, Quaternion rotationA,
            Collider colliderB, Vector3 positionB, Quaternion rotationB,
            out Vector3 direction, out float distance)
        {
            (direction, distance) = (default, 0);
            Shape shape = Solver.ShapeOf(colliderA);
            Query query = Ask(shape, positionA, rotationA, -1, QueryTriggerInteraction.Collide);
            foreach (Hit hit in Touch(query))
                if (Solver.ColliderOf(hit) == colliderB)
                    (direction, distance) = (Vector3.Of(hit.Normal), (float)-hit.Separation);
            return distance > 0;
        }

        private static Query Capsule(
            Vector3 a, Vector3 b, float radius, int mask, QueryTriggerInteraction triggers)
        {
            Quaternion turn =
                a == b ? Quaternion.identity : Quaternion.FromToRotation(Vector3.up, b - a);
            return Ask(
                Shape.CreateCapsule(radius, (b - a).magnitude / 2), (a + b) / 2, turn, mask,
                triggers);
        }

        private static Query Ask(
            Shape shape, Vector3 at, Quaternion turn, int mask, QueryTriggerInteraction triggers)
        {
            if (Solver.IsStale) Solver.Sync();
            (Filter.Mask, Filter.IgnoredBodies) = ((uint)mask, default);
            Filter.Include =
                Include.Solids | (triggers == QueryTriggerInteraction.Ignore ? 0 : Include.Sensors);
            return new Query
            {
                Shape = shape, Pose = new RigidPose(at.N, turn.Unit.N), Filter = Filter,
            };
        }

        private static int Cast(
            Query query, Vector3 direction, float distance, RaycastHit[] results)
        {
            using Shape shape = query.Shape;
            query.Translation = (direction * distance).N;
            query.Start = shape.IsNull ? CastStart.Ignore : CastStart.Report;
            int count = 0;
            while (Query.Cast(Solver.World, query) is { Kind: HitKind.Body } hit)
            {
                Met[count] = new RaycastHit
                {
                    collider = Solver.ColliderOf(hit),
                    distance = (float)hit.Fraction * distance,
                    point =
                        hit.Fraction > 0 ? Vector3.Of((System.Numerics.Vector3)hit.Point) : default,
                    normal = hit.Fraction > 0 ? Vector3.Of(hit.Normal) : -direction,
                };
                Passed[count++] = hit.Body;
                Filter.IgnoredBodies = Passed.AsMemory(0, count);
            }
            int kept = Math.Min(count, results.Length);
            for (int i = 0; i < kept; i++) results[i] = Met[count - 1 - i];
            return kept;
        }

        private static int Overlap(Query query, Collider[] results)
        {
            Span<Hit> hits = Touch(query);
            int kept = Math.Min(hits.Length, results.Length);
            for (int i = 0; i < kept; i++) results[i] = Solver.ColliderOf(hits[i]);
            return kept;
        }

        private static Span<Hit> Touch(Query query)
        {
            using Shape shape = (One[0] = query).Shape;
            return Touched.AsSpan(0, Query.Overlap(Solver.World, One, Touched));
        }
    }
}
