using System;
using System.Collections.Generic;
using Crumple.Engines;
using UnityEngine;
using Numerics = System.Numerics;

namespace Crumple.Unity
{
    // Unity's physics, as Crumple asks for it. A thing is a dynamic Rigidbody or any other
    // Collider.
    internal sealed class UnityScene : IScene<Component>, IDisposable
    {
        public readonly Layers Layers = new Layers();
        public readonly ColliderShapes Shapes = new ColliderShapes();

        private readonly Probes probes = new Probes();
        // How many components have asked for each to be passed over.
        private readonly Dictionary<Collider, int> ignored = new Dictionary<Collider, int>();

        public void Ignore(Collider[] colliders, bool ignore)
        {
            foreach (Collider collider in colliders)
            {
                ignored.TryGetValue(collider, out int count);
                ignored[collider] = count += ignore ? 1 : -1;
                if (count <= 0) ignored.Remove(collider);
            }
        }

        public int Cast(
            in Probe probe, Numerics.Vector3 direction, float distance,
            SceneHit<Component>[] hits) =>
            probes.Cast(probe, direction.Typed(), distance, hits);

        public int Overlap(in Probe probe, Component[] colliders) =>
            probes.Overlap(probe, colliders);

        public bool Penetrate(
            in Probe probe, Component collider, out Numerics.Vector3 direction, out float depth)
        {
            bool inside = probes.Penetrate(probe, (Collider)collider, out Vector3 way, out depth);
            direction = way.Plain();
            return inside;
        }

        public Component OwnerOf(Component part)
        {
            var collider = (Collider)part;
            if (ignored.ContainsKey(collider)) return null;
            Rigidbody body = collider.attachedRigidbody;
            return body != null && !body.isKinematic ? body : part;
        }

        public bool Exists(Component thing) => thing != null;

        public ThingState Describe(Component thing)
        {
            var collider = thing as Collider;
            Rigidbody body = thing is Collider ? collider.attachedRigidbody : (Rigidbody)thing;
            SurfaceMaterial surface = ColliderShapes.MaterialOf(collider);
            var state = new ThingState
            {
                Kind = BodyKind.Static,
                IsSensor = thing is Collider && collider.isTrigger,
                Position = thing.transform.position.Plain(),
                // Terrain does not turn with its object.
                Rotation =
                    (thing is TerrainCollider ? Quaternion.identity : thing.transform.rotation)
                    .Plain(),
                Friction = surface.Friction,
                Restitution = surface.Restitution,
            };
            if (body == null) return state;

            state.Kind = body.isKinematic ? BodyKind.Kinematic : BodyKind.Dynamic;
            state.Centre = body.worldCenterOfMass.Plain();
#if UNITY_6000_0_OR_NEWER
            state.Velocity = body.linearVelocity.Plain();
#else
            state.Velocity = body.velocity.Plain();
#endif
            state.AngularVelocity = body.angularVelocity.Plain();
            // Its transform may be interpolated.
            if (!body.isKinematic)
                (state.Position, state.Rotation) = (body.position.Plain(), body.rotation.Plain());
            return state;
        }

        public ThingMass MassOf(Component thing)
        {
            var body = (Rigidbody)thing;
            return new ThingMass
            {
                Mass = body.mass,
                Centre = body.centerOfMass.Plain(),
                Moments = body.inertiaTensor.Plain(),
                Axes = body.inertiaTensorRotation.Plain(),
            };
        }

        public uint MaskOf(Component thing) => Layers.MaskOf(thing);

        public int ShapeKey(Component thing) => Shapes.Key(thing);

        public Shape CreateShape(Component thing) => Shapes.Create(thing);

        public void Push(Component thing, Numerics.Vector3 linear, Numerics.Vector3 angular)
        {
            var body = (Rigidbody)thing;
            body.AddForce(linear.Typed(), ForceMode.Impulse);
            body.AddTorque(angular.Typed(), ForceMode.Impulse);
        }

        public void Dispose()
        {
            Shapes.Forget();
            probes.Dispose();
        }
    }
}
