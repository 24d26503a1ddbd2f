using System;
using Numerics = System.Numerics;

namespace UnityEngine
{
    public struct Mathf
    {
        public const float Rad2Deg = 180 / MathF.PI;

        public static float Abs(float f) => Math.Abs(f);
        public static float Sin(float f) => MathF.Sin(f);
        public static float Cos(float f) => MathF.Cos(f);
        public static float Max(float a, float b) => Math.Max(a, b);
        public static int Min(int a, int b) => Math.Min(a, b);
        public static float Clamp(float value, float min, float max) => Math.Clamp(value, min, max);
        public static float Clamp01(float value) => Clamp(value, 0, 1);
    }

    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public struct Vector4
    {
        public float x, y, z, w;

        public Vector4(float x, float y, float z, float w) =>
            (this.x, this.y, this.z, this.w) = (x, y, z, w);
    }

    public struct Color
    {
        public float r, g, b, a;

        public Color(float r, float g, float b) => (this.r, this.g, this.b, a) = (r, g, b, 1);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 zero => default;
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 right => new Vector3(1, 0, 0);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);
        public float magnitude => N.Length();
        public Vector3 normalized => magnitude > 0 ? this / magnitude : zero;

        internal Numerics.Vector3 N => new Numerics.Vector3(x, y, z);

        public static Vector3 Scale(Vector3 a, Vector3 b) => Of(a.N * b.N);
        public static Vector3 operator +(Vector3 a, Vector3 b) => Of(a.N + b.N);
        public static Vector3 operator -(Vector3 a, Vector3 b) => Of(a.N - b.N);
        public static Vector3 operator -(Vector3 a) => Of(-a.N);
        public static Vector3 operator *(Vector3 a, float d) => Of(a.N * d);
        public static Vector3 operator *(float d, Vector3 a) => a * d;
        public static Vector3 operator /(Vector3 a, float d) => Of(a.N / d);
        // Unity documents these as approximate.
        public static bool operator ==(Vector3 lhs, Vector3 rhs) => (lhs - rhs).magnitude < 1e-5f;
        public static bool operator !=(Vector3 lhs, Vector3 rhs) => !(lhs == rhs);
        public override bool Equals(object other) => other is Vector3 v && v.N == N;
        public override int GetHashCode() => N.GetHashCode();
        public override string ToString() => N.ToString();

        internal static Vector3 Of(Numerics.Vector3 v) => new Vector3(v.X, v.Y, v.Z);
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) =>
            (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public static Quaternion identity => new Quaternion(0, 0, 0, 1);

        internal Numerics.Quaternion N => new Numerics.Quaternion(x, y, z, w);
        internal Quaternion Unit => Of(Numerics.Quaternion.Normalize(N));

        public static Quaternion Inverse(Quaternion rotation) =>
            Of(Numerics.Quaternion.Conjugate(rotation.N));

        public static Quaternion AngleAxis(float angle, Vector3 axis) =>
            Of(Numerics.Quaternion.CreateFromAxisAngle(axis.normalized.N, angle / Mathf.Rad2Deg));

        public static Quaternion FromToRotation(Vector3 fromDirection, Vector3 toDirection)
        {
            Numerics.Vector3 a = fromDirection.normalized.N, b = toDirection.normalized.N;
            var half = new Numerics.Quaternion(
                Numerics.Vector3.Cross(a, b), 1 + Numerics.Vector3.Dot(a, b));
            return half.Length() > 1e-6f
                ? Of(half).Unit
                : AngleAxis(180, new Vector3(a.Y, -a.X, 0));
        }

        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => Of(lhs.N * rhs.N);
        public static Vector3 operator *(Quaternion rotation, Vector3 point) =>
            Vector3.Of(Numerics.Vector3.Transform(point.N, rotation.N));

        internal static Quaternion Of(Numerics.Quaternion q) => new Quaternion(q.X, q.Y, q.Z, q.W);
    }

    // Its columns are the rows of a System.Numerics matrix.
    public struct Matrix4x4
    {
        public float m00, m10, m20, m30, m01, m11, m21, m31, m02, m12, m22, m32, m03, m13, m23, m33;

        public static Matrix4x4 identity => Of(Numerics.Matrix4x4.Identity);
        public Matrix4x4 inverse =>
            Numerics.Matrix4x4.Invert(N, out var found) ? Of(found) : default;

        private Numerics.Matrix4x4 N => new Numerics.Matrix4x4(
            m00, m10, m20, m30, m01, m11, m21, m31, m02, m12, m22, m32, m03, m13, m23, m33);

        public static Matrix4x4 Scale(Vector3 vector) =>
            Of(Numerics.Matrix4x4.CreateScale(vector.N));

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) => Of(
            Scale(s).N * Numerics.Matrix4x4.CreateFromQuaternion(q.N) *
            Numerics.Matrix4x4.CreateTranslation(pos.N));

        public static Matrix4x4 operator *(Matrix4x4 lhs, Matrix4x4 rhs) => Of(rhs.N * lhs.N);

        public Vector3 MultiplyPoint3x4(Vector3 point) =>
            Vector3.Of(Numerics.Vector3.Transform(point.N, N));

        private static Matrix4x4 Of(Numerics.Matrix4x4 m) => new Matrix4x4
        {
            m00 = m.M11, m10 = m.M12, m20 = m.M13, m30 = m.M14,
            m01 = m.M21, m11 = m.M22, m21 = m.M23, m31 = m.M24,
            m02 = m.M31, m12 = m.M32, m22 = m.M33, m32 = m.M34,
            m03 = m.M41, m13 = m.M42, m23 = m.M43, m33 = m.M44,
        };
    }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (this.center, this.size) = (center, size);

        public Vector3 center { get; set; }
        public Vector3 size { get; set; }

        public void Expand(float amount) => size += amount * Vector3.one;
    }

    public struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) =>
            (this.origin, this.direction) = (origin, direction.normalized);

        public Vector3 origin { get; }
        public Vector3 direction { get; }
    }

    public struct LayerMask
    {
        public int value { get; set; }

        public static implicit operator LayerMask(int intVal) => new LayerMask { value = intVal };
    }
}
