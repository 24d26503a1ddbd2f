using System;
using System.Collections.Generic;
using Crumple.Engines;
using UnityEngine;

namespace Crumple.Unity
{
    /// <summary>Colliders that cloth and bone chains meet as they are animated, such as those on a
    /// character's limbs. Any number of them can share one.</summary>
    [AddComponentMenu("Crumple/Crumple Collider Set")]
    public sealed class CrumpleColliderSet : CrumpleBehaviour
    {
        [Tooltip(
            "Cloth meets all kinds, and chains only spheres and capsules. They may be triggers " +
            "or disabled, so that Unity leaves them alone. Those on inactive objects are left " +
            "out.")]
        public Collider[] colliders = Array.Empty<Collider>();

        private readonly Dictionary<Collider, (int key, Shape shape)> shapes = new();
        private ColliderPrimitive[] round = Array.Empty<ColliderPrimitive>();
        private Solid[] solids = Array.Empty<Solid>();
        private ColliderSet handle;

        /// <summary>For the whole API, in Crumple's axes.</summary>
        public ColliderSet Handle => Built(in handle);

        internal override Systems Drawn => Systems.Colliders;

        // The ids of those that are enabled, as a cloth or a chain takes them.
        internal static Span<ColliderSetId> Ids(CrumpleColliderSet[] sets, Span<ColliderSetId> ids)
        {
            if (sets.Length > ids.Length)
                throw new InvalidOperationException(
                    $"It can have {ids.Length} collider sets at most.");
            for (int i = 0; i < sets.Length; i++)
                ids[i] = sets[i] != null && sets[i].IsLive ? sets[i].Handle.Id : default;
            return ids.Slice(0, sets.Length);
        }

        internal override void Create()
        {
            var desc = new ColliderSetDesc { UserData = Id, Name = name };
            handle = Own(ColliderSet.Create(Simulation.World, desc));
            OnRelease(() =>
            {
                foreach ((_, Shape shape) in shapes.Values) shape.Dispose();
                shapes.Clear();
            });
            Run(Moment.BeforeCloth);
        }

        internal override void Run(Moment moment)
        {
            if (moment != Moment.BeforeCloth) return;
            if (round.Length < colliders.Length)
                (round, solids) =
                    (new ColliderPrimitive[colliders.Length], new Solid[colliders.Length]);
            int roundCount = 0, solidCount = 0;
            foreach (Collider collider in colliders)
            {
                if (collider == null || !collider.gameObject.activeInHierarchy) continue;
                Transform at = collider.transform;
                if (IfRound(collider) is Primitive primitive)
                    round[roundCount++] =
                        primitive.ToCollider(at.position.Plain(), at.rotation.Plain());
                else if (ShapeOf(collider) is { IsNull: false } shape)
                    solids[solidCount++] = new Solid { Shape = shape, Pose = at.ToCrumple() };
            }
            var write = new ColliderWrite
            {
                Set = handle, Colliders = round.AsMemory(0, roundCount),
            };
            ColliderSet.Write(handle.World, write);
            handle.WriteSolids(solids.AsSpan(0, solidCount));
        }

        internal override void DrawAtRest()
        {
            foreach (Collider collider in colliders)
            {
                if (collider == null) continue;
                Transform at = collider.transform;
                if (IfRound(collider) is not Primitive primitive)
                {
                    Gizmos.DrawWireCube(collider.bounds.center, collider.bounds.size);
                    continue;
                }
                ColliderPrimitive ends =
                    primitive.ToCollider(at.position.Plain(), at.rotation.Plain());
                Sketch.Capsule(ends.A.ToUnity(), ends.B.ToUnity(), ends.RadiusA);
            }
        }

        private static Primitive? IfRound(Collider collider) =>
            ColliderShapes.PrimitiveOf(collider) is { Kind: not ShapeKind.Box } own ? own : null;

        private Shape ShapeOf(Collider collider)
        {
            ColliderShapes converter = Simulation.Scene.Shapes;
            int key = converter.Key(collider);
            if (shapes.TryGetValue(collider, out var known) && known.key == key) return known.shape;
            known.shape.Dispose();
            return (shapes[collider] = (key, converter.Create(collider))).shape;
        }
    }
}
