using System.Collections.Generic;
using System.Linq;
using Crumple;
using UnityEngine;

namespace StandIn
{
    // In the place of Unity's physics, a world of Crumple's that is given Unity's figures as they
    // are. It shares no conversion with the package. Colliders are centred on their objects here,
    // and a capsule lies along y.
    internal static class Solver
    {
        public static bool IsStale = true;

        private static readonly List<Entry> Entries = new List<Entry>();

        private sealed class Entry
        {
            public Body Body;
            public Transform Frame;
            public Rigidbody Dynamic;
            public Collider[] Parts;
            public RigidPose Pose;
        }

        public static World World { get; private set; }

        public static Shape Box(Vector3 half) => Shape.CreateBox(half.x, half.y, half.z);

        public static Collider ColliderOf(in Hit hit)
        {
            Entry entry = Entries[(int)hit.UserData];
            return entry.Parts[entry.Dynamic is null ? 0 : hit.Part];
        }

        public static Shape ShapeOf(Collider collider)
        {
            Vector3 scale = collider.transform.lossyScale;
            return collider switch
            {
                SphereCollider c => Shape.CreateSphere(c.radius * scale.x),
                BoxCollider c => Box(Vector3.Scale(c.size, scale) / 2),
                CapsuleCollider c => Shape.CreateCapsule(
                    c.radius * scale.x, Mathf.Max(c.height * scale.y / 2 - c.radius * scale.x, 0)),
                MeshCollider { sharedMesh: { isReadable: true } } c =>
                    FromMesh(c.sharedMesh, scale),
                TerrainCollider _ => Shape.CreatePlane(0, 1, 0, 0),
                _ => Box(scale / 2),
            };
        }

        public static void Reset()
        {
            World.Dispose();
            (World, IsStale) = (default, true);
        }

        public static void Sync()
        {
            if (IsStale) Rebuild();
            foreach (Entry entry in Entries)
            {
                RigidPose pose = PoseOf(entry.Frame);
                if (pose.Position.Equals(entry.Pose.Position) &&
                    pose.Rotation == entry.Pose.Rotation)
                    continue;
                Body.Write(World, new BodyWrite
                {
                    Body = entry.Body, Flags = WriteFlags.Pose, Pose = pose,
                });
                entry.Pose = pose;
            }
        }

        public static void Step(float dt)
        {
            Sync();
            WorldSettings settings = World.GetSettings();
            settings.Gravity = Physics.gravity.N;
            World.SetSettings(settings);
            foreach (Entry entry in Entries)
            {
                if (entry.Dynamic is not Rigidbody body) continue;
                Body.Write(World, new BodyWrite
                {
                    Body = entry.Body, Flags = WriteFlags.Velocity | WriteFlags.AngularVelocity,
                    Velocity = body.Velocity.N, AngularVelocity = body.angularVelocity.N,
                });
                Body.AddImpulses(World, new BodyLoad
                {
                    Body = entry.Body, Linear = body.Impulse.N, Angular = body.AngularImpulse.N,
                });
                body.Impulse = body.AngularImpulse = default;
            }
            World.Step(dt, Stages.Bodies);
            foreach (Entry entry in Entries)
            {
                if (entry.Dynamic is not Rigidbody body) continue;
                BodyState state = Body.Read(World, entry.Body);
                body.transform.SetPositionAndRotation(
                    Vector3.Of((System.Numerics.Vector3)state.Pose.Position),
                    Quaternion.Of(state.Pose.Rotation));
                entry.Pose = PoseOf(body.transform);
                (body.Velocity, body.angularVelocity) =
                    (Vector3.Of(state.Velocity), Vector3.Of(state.AngularVelocity));
            }
        }

        private static RigidPose PoseOf(Transform at) =>
            new RigidPose(at.position.N, at.rotation.Unit.N);

        private static Shape FromMesh(Mesh mesh, Vector3 scale) => Shape.CreateMesh(new MeshDesc
        {
            Positions = mesh.vertices.Select(vertex => Vector3.Scale(vertex, scale).N).ToArray(),
            Indices = mesh.GetTriangles(0),
        });

        private static void Rebuild()
        {
            Reset();
            (World, IsStale) = (World.Create(), false);
            Entries.Clear();
            var live =
                Player.All<Collider>().Where(c => c.enabled && c.gameObject.activeInHierarchy);
            Component OwnerOf(Collider c) =>
                c.attachedRigidbody is { isKinematic: false } body ? body : c;
            foreach (IGrouping<Component, Collider> parts in live.GroupBy(OwnerOf))
            {
                var entry = new Entry
                {
                    Frame = parts.Key.transform,
                    Dynamic = parts.Key as Rigidbody,
                    Parts = parts.ToArray(),
                    Pose = PoseOf(parts.Key.transform),
                };
                entry.Body = Body.Create(World, Describe(entry));
                if (entry.Dynamic is not null) entry.Dynamic.Info = entry.Body.GetInfo();
                Entries.Add(entry);
            }
        }

        private static BodyDesc Describe(Entry entry)
        {
            BodySettings settings = BodySettings.Default;
            (settings.Layers, settings.Sensor) =
                (1u << entry.Frame.gameObject.layer, entry.Parts[0].isTrigger);
            var desc = new BodyDesc
            {
                Pose = entry.Pose, UserData = (ulong)Entries.Count, Settings = settings,
            };
            if (entry.Dynamic is not Rigidbody body)
            {
                (desc.Kind, desc.Shape) = (BodyKind.Static, ShapeOf(entry.Parts[0]));
                return desc;
            }

            Quaternion inverse = Quaternion.Inverse(body.rotation);
            desc.Shape = Shape.CreateCompound(entry.Parts.Select(part => new ShapeChild
            {
                Shape = ShapeOf(part),
                Position = (inverse * (part.transform.position - body.position)).N,
                Rotation = (inverse * part.transform.rotation).Unit.N,
            }).ToArray());
            MassDesc mass = MassDesc.Default;
            (mass.Mass, mass.Centre) = (body.mass, body.centerOfMass.N);
            mass.Inertia = Matrix3.FromMoments(body.inertiaTensor.N, body.inertiaTensorRotation.N);
            mass.Given = MassGiven.Mass | (body.Centre.HasValue ? MassGiven.Centre : 0) |
                (body.Moments.HasValue ? MassGiven.Inertia : 0);
            settings.GravityScale = body.useGravity ? 1 : 0;
            (desc.Mass, desc.Settings) = (mass, settings);
            return desc;
        }
    }
}
