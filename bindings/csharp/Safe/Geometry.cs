using System;
using System.Numerics;

namespace Crumple
{
    /// <summary>A place in a world, or a way across it.</summary>
    public struct Double3 : IEquatable<Double3>
    {
        /// <summary>In metres.</summary>
        public double X, Y, Z;

        /// <summary>Sets all three.</summary>
        public Double3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

#pragma warning disable CS1591 // These are what they seem.
        public static implicit operator Double3(Vector3 v) => new Double3(v.X, v.Y, v.Z);
        public static explicit operator Vector3(Double3 v) =>
            new Vector3((float)v.X, (float)v.Y, (float)v.Z);
        public static Double3 operator +(Double3 a, Double3 b) =>
            new Double3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Double3 operator -(Double3 a, Double3 b) =>
            new Double3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Double3 operator *(Double3 v, double factor) =>
            new Double3(v.X * factor, v.Y * factor, v.Z * factor);

        public readonly bool Equals(Double3 other) => X == other.X && Y == other.Y && Z == other.Z;
        public override readonly bool Equals(object other) => other is Double3 v && Equals(v);
        public override readonly int GetHashCode() => (X, Y, Z).GetHashCode();
        public override readonly string ToString() =>
            FormattableString.Invariant($"({X}, {Y}, {Z})");
#pragma warning restore CS1591
    }

    /// <summary>An inertia tensor.</summary>
    public struct Matrix3
    {
        /// <summary>A column.</summary>
        public Vector3 X, Y, Z;

        /// <summary>From the principal moments, and the rotation of their axes.</summary>
        public static Matrix3 FromMoments(Vector3 moments, Quaternion axes)
        {
            Quaternion inverse = Quaternion.Conjugate(axes);
            Vector3 Column(Vector3 unit) =>
                Vector3.Transform(moments * Vector3.Transform(unit, inverse), axes);
            Vector3 x = Column(Vector3.UnitX), y = Column(Vector3.UnitY), z = Column(Vector3.UnitZ);
            // Rounding must not leave it lopsided.
            (y.X, z.X, z.Y) = (x.Y, x.Z, y.Z);
            return new Matrix3 { X = x, Y = y, Z = z };
        }
    }

    public partial struct RigidPose
    {
        /// <summary>Sets both.</summary>
        public RigidPose(Double3 position, Quaternion rotation) =>
            (Position, Rotation) = (position, rotation);

        /// <summary>At the origin, and not turned. The default pose is not valid.</summary>
        public static RigidPose Identity => At(0, 0, 0);

        /// <summary>At a place, and not turned.</summary>
        public static RigidPose At(double x, double y, double z) =>
            new RigidPose(new Double3(x, y, z), Quaternion.Identity);
    }
}
