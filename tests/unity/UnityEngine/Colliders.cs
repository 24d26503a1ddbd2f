using StandIn;

namespace UnityEngine
{
    public enum ForceMode { Impulse = 1 }

    public enum RigidbodyInterpolation { None = 0, Interpolate = 1 }

    public enum CollisionFlags { None = 0, Sides = 1, Above = 2, Below = 4 }

#if UNITY_6000_0_OR_NEWER
    public class PhysicsMaterial : Object
#else
    public class PhysicMaterial : Object
#endif
    {
        public float dynamicFriction { get; set; }
        public float bounciness { get; set; }
    }

    public class Collider : Component
    {
        private bool isEnabled = true;

        public bool isTrigger { get; set; }
        public Bounds bounds => new Bounds(transform.position, transform.lossyScale);
#if UNITY_6000_0_OR_NEWER
        public PhysicsMaterial sharedMaterial { get; set; }
#else
        public PhysicMaterial sharedMaterial { get; set; }
#endif

        public bool enabled
        {
            get => Alive(isEnabled);
            set => (isEnabled, Solver.IsStale) = (value, true);
        }

        public Rigidbody attachedRigidbody
        {
            get
            {
                for (Transform at = transform; at != null; at = at.parent)
                    if (at.TryGetComponent(out Rigidbody body)) return body;
                return null;
            }
        }

        internal override void Refresh() => Solver.IsStale = true;

        internal override void End()
        {
            Refresh();
            base.End();
        }
    }

    public class SphereCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
    }

    public class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;
        public int direction { get; set; } = 1;
    }

    public class CharacterController : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;
    }

    public class BoxCollider : Collider
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;
    }

    public class MeshCollider : Collider
    {
        public Mesh sharedMesh { get; set; }
        public bool convex { get; set; }
    }

    public class TerrainCollider : Collider
    {
        public TerrainData terrainData { get; set; }
    }

    // It is flat, and has no holes.
    public sealed class TerrainData : Object
    {
        public Vector3 size { get; set; }
        public int heightmapResolution { get; set; } = 33;
        public int holesResolution => heightmapResolution - 1;

        public float[,] GetHeights(int xBase, int yBase, int width, int height) =>
            new float[height, width];

        public bool[,] GetHoles(int xBase, int yBase, int width, int height)
        {
            var isSolid = new bool[height, width];
            for (int i = 0; i < width * height; i++) isSolid[i / width, i % width] = true;
            return isSolid;
        }
    }

    public class Rigidbody : Component
    {
        internal Vector3 Velocity, Impulse, AngularImpulse;
        internal Vector3? Centre, Moments;
        internal Crumple.BodyInfo Info;

        private float kilograms = 1;

        public bool isKinematic { get; set; }
        public bool useGravity { get; set; } = true;
        public RigidbodyInterpolation interpolation { get; set; }
        public Vector3 position => transform.position;
        public Quaternion rotation => transform.rotation;
        public Vector3 angularVelocity { get; set; }
        public Vector3 worldCenterOfMass => position + rotation * centerOfMass;
        public Quaternion inertiaTensorRotation { get; set; } = Quaternion.identity;
#if UNITY_6000_0_OR_NEWER
        public Vector3 linearVelocity { get => Velocity; set => Velocity = value; }
#else
        public Vector3 velocity { get => Velocity; set => Velocity = value; }
#endif

        public float mass
        {
            get => kilograms;
            set => (kilograms, Solver.IsStale) = (value, true);
        }

        public Vector3 centerOfMass
        {
            get => Centre ?? Vector3.Of(Info.Centre);
            set => (Centre, Solver.IsStale) = (value, true);
        }

        public Vector3 inertiaTensor
        {
            get => Moments ?? new Vector3(Info.Inertia.X.X, Info.Inertia.Y.Y, Info.Inertia.Z.Z);
            set => (Moments, Solver.IsStale) = (value, true);
        }

        public void AddForce(Vector3 force, ForceMode mode) => Impulse += force;
        public void AddTorque(Vector3 torque, ForceMode mode) => AngularImpulse += torque;

        internal override void Refresh() => Solver.IsStale = true;
    }
}
