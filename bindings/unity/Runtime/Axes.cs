using System;
using Crumple.Engines;
using UnityEngine;
using Numerics = System.Numerics;

namespace Crumple.Unity
{
    /// <summary>Between Unity's vectors and Crumple's, for calls on a component's handle. The axes
    /// differ: see <see cref="LeftHanded"/>.</summary>
    public static class Axes
    {
        /// <summary>A point, a direction, a velocity or a force.</summary>
        public static Numerics.Vector3 ToCrumple(this Vector3 v) => LeftHanded.Flip(v.Plain());

        /// <summary>A point, a direction, a velocity or a force.</summary>
        public static Vector3 ToUnity(this Numerics.Vector3 v) => LeftHanded.Flip(v).Typed();

        /// <summary>A point.</summary>
        public static Vector3 ToUnity(this Double3 point) => LeftHanded.Point(point).Typed();

        /// <summary>A rotation.</summary>
        public static Quaternion ToUnity(this Numerics.Quaternion q) => LeftHanded.Flip(q).Typed();

        /// <summary>A position and a rotation.</summary>
        public static RigidPose Pose(Vector3 position, Quaternion rotation) =>
            LeftHanded.Pose(position.Plain(), rotation.Plain());

        /// <summary>Where an object is in the world.</summary>
        public static RigidPose ToCrumple(this Transform transform) =>
            Pose(transform.position, transform.rotation);

        /// <summary>Puts an object at one of Crumple's poses.</summary>
        public static void Place(this Transform transform, RigidPose pose) =>
            transform.SetPositionAndRotation(pose.Position.ToUnity(), pose.Rotation.ToUnity());

        // Half a turn is the end of several ranges, and must not round to more.
        internal static float Radians(float degrees) =>
            Math.Abs(degrees - 180) < 1e-3f ? MathF.PI : (float)(degrees * Math.PI / 180);

        internal static Bounds Box(Double3 min, Double3 max) =>
            new Bounds(((min + max) * 0.5).ToUnity(), ((Numerics.Vector3)(max - min)).Typed());

        // These change only the type, for the layer that knows Unity's axes and not its types.
        internal static Numerics.Vector3 Plain(this Vector3 v) => new(v.x, v.y, v.z);
        internal static Numerics.Quaternion Plain(this Quaternion q) => new(q.x, q.y, q.z, q.w);
        internal static Vector3 Typed(this Numerics.Vector3 v) => new(v.X, v.Y, v.Z);
        internal static Quaternion Typed(this Numerics.Quaternion q) => new(q.X, q.Y, q.Z, q.W);

        internal static BoneTransform ToBone(this Matrix4x4 m) => Skeletons.Decompose(new(
            m.m00, m.m10, m.m20, 0, m.m01, m.m11, m.m21, 0,
            m.m02, m.m12, m.m22, 0, m.m03, m.m13, m.m23, 1));
    }
}
