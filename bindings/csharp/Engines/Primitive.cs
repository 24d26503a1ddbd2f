using System;
using System.Numerics;
using static Crumple.Engines.LeftHanded;

namespace Crumple.Engines
{
    /// <summary>An engine's sphere, capsule or box, once it is scaled as Unity scales them: what is
    /// round stays round, and takes the greatest factor. It is in the engine's axes.</summary>
    public readonly struct Primitive
    {
        // Crumple's least size, in metres.
        private const float Least = 1e-5f;

        private Primitive(ShapeKind kind, Vector3 centre, float radius, Vector3 half) =>
            (Kind, Centre, Radius, Half) = (kind, centre, Math.Max(radius, Least), half);

        /// <summary>A sphere, a capsule or a box.</summary>
        public ShapeKind Kind { get; }
        /// <summary>In its object's frame, in metres.</summary>
        public Vector3 Centre { get; }
        /// <summary>Of a sphere or a capsule.</summary>
        public float Radius { get; }
        /// <summary>A box's half extents, or from a capsule's middle to the centre of a cap.
        /// </summary>
        public Vector3 Half { get; }

        /// <summary>A sphere, on an object of some scale.</summary>
        public static Primitive Sphere(Vector3 centre, float radius, Vector3 scale) =>
            new Primitive(ShapeKind.Sphere, centre * scale, radius * Greatest(scale), Vector3.Zero);

        /// <summary>A capsule along axis 0, 1 or 2, whose height includes its caps.</summary>
        public static Primitive Capsule(
            Vector3 centre, float radius, float height, int axis, Vector3 scale)
        {
            Vector3 along = axis == 0 ? Vector3.UnitX : axis == 1 ? Vector3.UnitY : Vector3.UnitZ;
            radius *= Greatest(scale * (Vector3.One - along));
            float half = Math.Max(height * Greatest(scale * along) / 2 - radius, 0);
            return new Primitive(ShapeKind.Capsule, centre * scale, radius, along * half);
        }

        /// <summary>A box, from its whole size.</summary>
        public static Primitive Box(Vector3 centre, Vector3 size, Vector3 scale)
        {
            Vector3 half = Vector3.Max(Vector3.Abs(size * scale) / 2, new Vector3(Least));
            return new Primitive(ShapeKind.Box, centre * scale, 0, half);
        }

        /// <summary>A new shape and its place in a compound, given its object's place there.
        /// </summary>
        public ShapeChild CreateChild(
            Vector3 position, Quaternion rotation, SurfaceMaterial material)
        {
            // Crumple's capsules lie along y.
            bool lies = Kind == ShapeKind.Capsule && Half.Y == 0;
            Vector3 about = Half.X > 0 ? Vector3.UnitZ : Vector3.UnitX;
            Quaternion turn = Quaternion.CreateFromAxisAngle(about, lies ? MathF.PI / 2 : 0);
            return new ShapeChild
            {
                Shape = Kind switch
                {
                    ShapeKind.Sphere => Shape.CreateSphere(Radius, material),
                    ShapeKind.Capsule => Shape.CreateCapsule(Radius, Half.Length(), material),
                    _ => Shape.CreateBox(Half.X, Half.Y, Half.Z, material),
                },
                Position = Flip(position + Vector3.Transform(Centre, rotation)),
                Rotation = Quaternion.Normalize(Flip(rotation * turn)),
            };
        }

        /// <summary>A sphere or a capsule for a collider set, given its object's place.</summary>
        public ColliderPrimitive ToCollider(Vector3 position, Quaternion rotation) =>
            new ColliderPrimitive
            {
                Kind = Kind == ShapeKind.Sphere ? ColliderKind.Sphere : ColliderKind.Capsule,
                RadiusA = Radius,
                RadiusB = Radius,
                A = Flip(position + Vector3.Transform(Centre - Half, rotation)),
                B = Flip(position + Vector3.Transform(Centre + Half, rotation)),
            };

        /// <summary>Changes with its size and place, for <see
        /// cref="IScene{T}.ShapeKey"/>.</summary>
        public int Key =>
            Shapes.Mix(Shapes.Mix(Shapes.Mix((int)Kind, Centre), Half), new Vector3(Radius));

        private static float Greatest(Vector3 v) =>
            Math.Max(Math.Abs(v.X), Math.Max(Math.Abs(v.Y), Math.Abs(v.Z)));
    }
}
