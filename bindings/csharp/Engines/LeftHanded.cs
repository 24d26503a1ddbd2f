using System.Numerics;

namespace Crumple.Engines
{
    /// <summary>
    /// Between Crumple's axes and a left-handed engine's, such as Unity's: x is negated. That keeps
    /// y up and z ahead, and is what Unity's glTF importers do. Triangles need no change: views
    /// through these transforms keep the same side in front.
    /// </summary>
    public static class LeftHanded
    {
        /// <summary>For a view, either way.</summary>
        public static ViewTransform Mirror => FromLocal(Vector3.One);

        /// <summary>A point, a direction, a velocity or a force, either way.</summary>
        public static Vector3 Flip(Vector3 v) => new Vector3(-v.X, v.Y, v.Z);

        /// <summary>A rotation, either way.</summary>
        public static Quaternion Flip(Quaternion q) => new Quaternion(q.X, -q.Y, -q.Z, q.W);

        /// <summary>An angular velocity or a torque, either way.</summary>
        public static Vector3 FlipAxial(Vector3 v) => new Vector3(v.X, -v.Y, -v.Z);

        /// <summary>One of Crumple's points, for the engine.</summary>
        public static Vector3 Point(Double3 point) => Flip((Vector3)point);

        /// <summary>One of the engine's poses, for Crumple.</summary>
        public static RigidPose Pose(Vector3 position, Quaternion rotation) =>
            new RigidPose(Flip(position), Quaternion.Normalize(Flip(rotation)));

        /// <summary>A pose that lies in the engine's axes.</summary>
        public static Bones Bones(BoneTransform[] bones, BoneSpace space) =>
            new Bones(bones, space, Mirror);

        /// <summary>From the vertices of a scaled object to Crumple's axes and metres.</summary>
        public static ViewTransform FromLocal(Vector3 scale) => new ViewTransform
        {
            XAxis = new Double3(-scale.X, 0, 0),
            YAxis = new Double3(0, scale.Y, 0),
            ZAxis = new Double3(0, 0, scale.Z),
        };

        /// <summary>From Crumple's world to the vertices of a scaled object.</summary>
        /// <param name="frame">Where the object is, as Crumple has it.</param>
        /// <param name="scale">The object's.</param>
        public static ViewTransform ToLocal(RigidPose frame, Vector3 scale)
        {
            Quaternion inverse = Quaternion.Conjugate(frame.Rotation);
            Double3 Axis(Vector3 unit) => Flip(Vector3.Transform(unit, inverse)) / scale;
            Double3 x = Axis(Vector3.UnitX), y = Axis(Vector3.UnitY), z = Axis(Vector3.UnitZ);
            Double3 at = frame.Position, origin = x * -at.X + y * -at.Y + z * -at.Z;
            return new ViewTransform { XAxis = x, YAxis = y, ZAxis = z, Origin = origin };
        }
    }
}
