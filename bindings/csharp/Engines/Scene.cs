using System.Numerics;

namespace Crumple.Engines
{
    /// <summary>
    /// What Crumple needs of a left-handed engine's physics, all in the engine's axes. It asks no
    /// more than Unity offers. A <i>thing</i> is a dynamic body with all of its colliders, or any
    /// other collider by itself.
    /// </summary>
    /// <typeparam name="T">The engine's type for both colliders and bodies.</typeparam>
    public interface IScene<T> where T : class
    {
        /// <summary>Writes hits in any order, as many as fit, and returns how many it wrote. What
        /// the probe begins inside has a distance of 0, and no point or normal.</summary>
        int Cast(in Probe probe, Vector3 direction, float distance, SceneHit<T>[] hits);

        /// <summary>Writes the colliders that a probe overlaps, likewise.</summary>
        int Overlap(in Probe probe, T[] colliders);

        /// <summary>Finds the shortest way for a probe to leave a collider, if it is in it.
        /// </summary>
        bool Penetrate(in Probe probe, T collider, out Vector3 direction, out float depth);

        /// <summary>The thing that a collider belongs to, or null to pass over it.</summary>
        T OwnerOf(T collider);

        /// <summary>Whether a thing has not been destroyed.</summary>
        bool Exists(T thing);

        /// <summary>A thing, or a collider with the motion of its thing.</summary>
        ThingState Describe(T thing);

        /// <summary>The mass of a dynamic thing.</summary>
        ThingMass MassOf(T thing);

        /// <summary>The layers of Crumple's objects that a thing collides with.</summary>
        uint MaskOf(T thing);

        /// <summary>Any number that changes when a thing's shape does.</summary>
        int ShapeKey(T thing);

        /// <summary>A thing's shape in its own frame and Crumple's axes, which the caller disposes.
        /// It is null if there is none.</summary>
        Shape CreateShape(T thing);

        /// <summary>Gives a dynamic thing impulses, through and about its centre of mass.</summary>
        void Push(T thing, Vector3 linear, Vector3 angular);
    }

    /// <summary>A ray or a shape to ask an engine about.</summary>
    public struct Probe
    {
        /// <summary>A sphere, a capsule or a box, or 0 for a ray.</summary>
        public ShapeKind Kind;
        /// <summary>Its middle.</summary>
        public Vector3 Centre;
        /// <summary>A capsule lies along its y.</summary>
        public Quaternion Rotation;
        /// <summary>Of a sphere or a capsule.</summary>
        public float Radius;
        /// <summary>Of a box. For a capsule, y is from its middle to the centre of a cap.</summary>
        public Vector3 HalfExtents;
        /// <summary>The engine's layers to look in.</summary>
        public uint Mask;
        /// <summary>Whether triggers count.</summary>
        public bool Sensors;

        /// <summary>From a capsule's middle to the centre of a cap.</summary>
        public readonly Vector3 HalfAxis =>
            Vector3.Transform(new Vector3(0, HalfExtents.Y, 0), Rotation);
    }

    /// <summary>Where a cast met a collider.</summary>
    public struct SceneHit<T>
    {
        /// <summary>What it met.</summary>
        public T Collider;
        /// <summary>How far it went.</summary>
        public float Distance;
        /// <summary>On the collider.</summary>
        public Vector3 Point;
        /// <summary>Out of the collider.</summary>
        public Vector3 Normal;
    }

    /// <summary>Where one of the engine's things is, and how it moves.</summary>
    public struct ThingState
    {
        /// <summary>Dynamic, kinematic or static.</summary>
        public BodyKind Kind;
        /// <summary>Whether it is a trigger.</summary>
        public bool IsSensor;
        /// <summary>Of its frame.</summary>
        public Vector3 Position;
        /// <summary>Of its frame.</summary>
        public Quaternion Rotation;
        /// <summary>Its centre of mass, in world space.</summary>
        public Vector3 Centre;
        /// <summary>Of that centre.</summary>
        public Vector3 Velocity;
        /// <summary>In rad/s.</summary>
        public Vector3 AngularVelocity;
        /// <summary>Of its surface.</summary>
        public float Friction, Restitution;
    }

    /// <summary>The mass of one of the engine's bodies, in its own frame.</summary>
    public struct ThingMass
    {
        /// <summary>In kg.</summary>
        public float Mass;
        /// <summary>Its centre of mass.</summary>
        public Vector3 Centre;
        /// <summary>The principal moments. Zero locks an axis.</summary>
        public Vector3 Moments;
        /// <summary>The rotation of their axes.</summary>
        public Quaternion Axes;
    }
}
