using System;
using System.Numerics;
using static Crumple.Engines.LeftHanded;

namespace Crumple.Engines
{
    // One of the engine's things, and Crumple's copy. The shape outlasts the body, so that a level
    // is converted once.
    internal sealed class Mirror<T> where T : class
    {
        // A thing that went faster than this, in m/s, was put there, and sweeps nothing along.
        private const float JumpSpeed = 100;
        // A locked axis gets this many times the greatest moment.
        private const float Locked = 1e4f;

        public readonly T Thing;
        public Body Body;
        public BodyKind Kind;
        public bool IsWanted, IsListed, IsChassis;
        public int Holds;

        // Kept, so that coming near again makes no garbage.
        private readonly BodyDesc desc = new BodyDesc();
        private Shape shape;
        private int? shapeKey;
        private uint mask;
        private RigidPose pose;
        private Brace linear, angular;
        private ThingMass mass;

        public Mirror(T thing) => Thing = thing;

        // Makes the body, or brings it up to date.
        public void Update(World world, IScene<T> scene, ulong id, uint layers, float dt)
        {
            ThingState state = scene.Describe(Thing);
            RigidPose now = Pose(state.Position, state.Rotation);
            bool moved = !Body.IsNull &&
                !(now.Position.Equals(pose.Position) && now.Rotation.Equals(pose.Rotation));
            // Engines let a static collider be moved, and it should push as it goes.
            BodyKind kind = state.Kind == BodyKind.Dynamic ? BodyKind.Mirrored
                : moved || Kind == BodyKind.Kinematic ? BodyKind.Kinematic : state.Kind;

            UpdateShape(scene);
            if (shape.IsNull) return;
            uint wantedMask = scene.MaskOf(Thing);
            BodySettings Settings()
            {
                BodySettings settings = BodySettings.Default;
                (settings.Layers, settings.Mask) = (layers, wantedMask);
                return settings;
            }
            if (Body.IsNull)
            {
                (linear, angular, moved) = (default, default, false);
                (desc.Shape, desc.Pose, desc.Kind) = (shape, now, kind);
                (desc.UserData, desc.Settings) = (id, Settings());
                Body = Body.Create(world, desc);
            }
            else
            {
                if (kind != Kind) Body.SetKind(kind);
                if (wantedMask != mask) Body.SetSettings(Settings());
            }

            if (kind == BodyKind.Mirrored)
            {
                Body.Mirror(world, Motion(scene, state, now));
            }
            else if (moved)
            {
                bool jumped = ((Vector3)(now.Position - pose.Position)).Length() > JumpSpeed * dt;
                WriteFlags how = jumped ? WriteFlags.Pose : WriteFlags.Target;
                Body.Write(world, new BodyWrite { Body = Body, Flags = how, Pose = now });
            }
            (Kind, mask, pose) = (kind, wantedMask, now);
        }

        public void ReturnImpulse(World world, IScene<T> scene)
        {
            BodyImpulse impulse = Body.ReadImpulses(world, Body);
            // Crumple knows what bears a chassis, so that needs no brace.
            if (!IsChassis)
            {
                Quaternion axes = pose.Rotation * Flip(mass.Axes);
                Vector3 local = Vector3.Transform(impulse.Angular, Quaternion.Conjugate(axes));
                linear.Change = impulse.Linear / mass.Mass;
                angular.Change = Vector3.Transform(local / mass.Moments, axes);
            }
            if (impulse.Linear != Vector3.Zero || impulse.Angular != Vector3.Zero)
                scene.Push(Thing, Flip(impulse.Linear), FlipAxial(impulse.Angular));
        }

        public void DropBody()
        {
            Body.Dispose();
            Body = default;
        }

        public void DropShape()
        {
            shape.Dispose();
            (shape, shapeKey) = (default, null);
        }

        private void UpdateShape(IScene<T> scene)
        {
            int key = scene.ShapeKey(Thing);
            if (key == shapeKey) return;
            DropShape();
            shapeKey = key;
            shape = scene.CreateShape(Thing);
            if (shape.IsNull) DropBody();
            else if (!Body.IsNull) Body.SetShape(shape);
        }

        private BodyMirror Motion(IScene<T> scene, in ThingState state, RigidPose now)
        {
            mass = scene.MassOf(Thing);
            Vector3 given = mass.Moments;
            float locked =
                Locked * Math.Max(Math.Max(given.X, given.Y), Math.Max(given.Z, mass.Mass));
            float Moment(float moment) => moment > 0 ? moment : locked;
            mass.Moments = new Vector3(Moment(given.X), Moment(given.Y), Moment(given.Z));
            return new BodyMirror
            {
                Body = Body,
                Pose = now,
                Velocity = linear.Apply(Flip(state.Velocity)),
                AngularVelocity = angular.Apply(FlipAxial(state.AngularVelocity)),
                Mass = mass.Mass,
                Centre = Flip(mass.Centre),
                Inertia = Matrix3.FromMoments(mass.Moments, Flip(mass.Axes)),
            };
        }

        // A mirror knows nothing of the floor under its body, so a load would sink into it. As much
        // of Crumple's last push as the engine undid, it is expected to undo again.
        private struct Brace
        {
            public Vector3 Change;
            private Vector3 before;

            public Vector3 Apply(Vector3 now)
            {
                float undone = Vector3.Dot(Change, before + Change - now);
                float share = undone > 0 ? Math.Min(undone / Change.LengthSquared(), 1) : 0;
                before = now;
                return now - Change * share;
            }
        }
    }
}
