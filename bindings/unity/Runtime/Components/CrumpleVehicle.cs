using System;
using System.Linq;
using Crumple.Engines;
using UnityEngine;

namespace Crumple.Unity
{
    /// <summary>Wheels, an engine, a hull or wings on a Rigidbody, which faces along its z. The
    /// Rigidbody and its colliders stay Unity's, and Crumple gives it forces.</summary>
    [AddComponentMenu("Crumple/Crumple Vehicle"), DisallowMultipleComponent]
    [RequireComponent(typeof(Rigidbody))]
    public sealed class CrumpleVehicle : CrumpleBehaviour, IListener<VehicleEvent>
    {
        [Header("Build")]
        [Tooltip("Its suspension, tyres, engine and aids. A script can tune all of them.")]
        public VehiclePreset preset = VehiclePreset.Saloon;
        [Tooltip(
            "An object at the centre of each of the preset's wheels, in any order and with no " +
            "collider. They are moved. With none, the wheels are the preset's, on its origin.")]
        public Transform[] wheels = Array.Empty<Transform>();
        [Tooltip("Of those wheels, in metres. With 0, it is the preset's.")]
        [Min(0)] public float wheelRadius;
        [Tooltip("Gives the Rigidbody the mass, centre and inertia that the preset is tuned for.")]
        public bool usePresetMass = true;

        [Header("Controls")]
        [Tooltip("Against the way that it is going, an automatic brakes and then reverses.")]
        [Range(-1, 1)] public float throttle;
        [Tooltip("From full left to full right.")]
        [Range(-1, 1)] public float steer;
        [Tooltip("The pedal.")]
        [Range(0, 1)] public float brake;
        [Tooltip("It passes by the anti-lock brakes.")]
        [Range(0, 1)] public float handbrake;
        [Tooltip("Nose up, by elevators or in a jump.")]
        [Range(-1, 1)] public float pitch;
        [Tooltip("Right side down, by ailerons or in a jump.")]
        [Range(-1, 1)] public float roll;
        [Tooltip("Of an aeroplane.")]
        [Range(0, 1)] public float flaps;
        [Tooltip("Of a manual gearbox: -1 for reverse, and 0 for neutral.")]
        [Range(-1, 24)] public int gear;
        [Tooltip("It floats in fresh water under this object's origin, level with its x and z.")]
        public Transform water;

        private const float WaterDensity = 1000;

        private Vehicle handle;
        private WheelState[] states;
        // For each of `wheels`: its index, and its rotation at rest in the chassis.
        private (Transform shown, int index, Quaternion rest)[] mounts;

        /// <summary>It has begun to change to a gear.</summary>
        public event Action<int> Shifted;

        /// <summary>For the whole API, in Crumple's axes.</summary>
        public Vehicle Handle => Built(in handle);
        /// <summary>Its speed, its gear, its engine's rpm and more, in Crumple's axes.</summary>
        public VehicleState State => Vehicle.Read(Handle.World, handle);

        internal override Systems Drawn => Systems.Vehicles;

        /// <summary>The load, slip and ground of one of <see cref="wheels"/>, or with none of the
        /// preset's, in Crumple's axes.</summary>
        public WheelState GetWheel(int index) =>
            Built(in states)[mounts.Length > 0 ? mounts[index].index : index];

        /// <summary>Has it roll along as its Rigidbody now moves, after that was
        /// teleported.</summary>
        public void Teleport() => Handle.Reset();

        internal override void Create()
        {
            var body = GetComponent<Rigidbody>();
            if (body.isKinematic)
                throw new InvalidOperationException("Its Rigidbody is kinematic.");
            VehicleParts parts = VehicleParts.Preset(preset);
            float ground = Mount(parts.Wheels.Span);
            if (usePresetMass) GiveMass(body, ground);

            Physics.SyncTransforms();
            SceneMirror<Component> mirror = Simulation.Mirror;
            Body chassis = mirror.Hold(body, true);
            OnRelease(() => mirror.Release(body));
            if (chassis.IsNull)
                throw new InvalidOperationException("Its chassis needs a collider.");

            VehicleSettings settings = VehicleSettings.Preset(preset);
            (settings.HasHostId, settings.HostId) = (true, Simulation.Things.IdOf(body));
            settings.Mask = Simulation.Scene.Layers.MaskOf(this);
            handle = Own(Vehicle.Create(Simulation.World, new VehicleDesc
            {
                Chassis = chassis,
                Preset = preset,
                Settings = settings,
                Parts = parts,
                UserData = Id,
                Name = name,
            }));
            states = new WheelState[parts.Wheels.Length];
            ReadWheels();
        }

        internal override void Run(Moment moment)
        {
            if (moment == Moment.BeforeBodies) SendControls();
            if (moment == Moment.Show) ShowWheels();
            if (moment != Moment.AfterBodies) return;
            ReadWheels();
            Simulation.Host.BearWheels(states, Time.fixedDeltaTime);
        }

        internal override void DrawAtRest()
        {
            Wheel[] own = VehicleParts.Preset(preset).Wheels.ToArray();
            foreach (Transform wheel in wheels.Where(wheel => wheel != null && own.Length > 0))
                Gizmos.DrawWireSphere(
                    wheel.position, wheelRadius > 0 ? wheelRadius : own[0].Radius);
            foreach (Wheel wheel in own.Where(_ => wheels.Length == 0))
            {
                Vector3 centre = wheel.Position.ToUnity();
                centre.y = wheel.Radius;
                Gizmos.DrawWireSphere(
                    transform.position + transform.rotation * centre, wheel.Radius);
            }
        }

        void IListener<VehicleEvent>.Hear(in VehicleEvent happened)
        {
            if (happened.Kind == VehicleEventKind.Shifted) Shifted?.Invoke(happened.Gear);
        }

        // Moves the preset's wheels to the artist's, and gives the height of the ground under them.
        private float Mount(Span<Wheel> parts)
        {
            mounts = new (Transform, int, Quaternion)[wheels.Length];
            if (wheels.Length == 0) return 0;
            if (wheels.Any(wheel => wheel == null))
                throw new InvalidOperationException("A wheel is missing.");
            Quaternion inverse = Quaternion.Inverse(transform.rotation);
            var centres = Array.ConvertAll(
                wheels, w => (inverse * (w.position - transform.position)).ToCrumple());
            int[] indices = VehicleFit.MoveWheels(parts, centres, wheelRadius);
            for (int i = 0; i < wheels.Length; i++)
            {
                Transform wheel = wheels[i];
                mounts[i] = (wheel, indices[i], inverse * wheel.rotation);
                wheel.GetLocalPositionAndRotation(out Vector3 position, out Quaternion rotation);
                OnRelease(() =>
                {
                    if (wheel != null) wheel.SetLocalPositionAndRotation(position, rotation);
                });
            }
            return centres[0].Y - parts[indices[0]].Radius;
        }

        private void GiveMass(Rigidbody body, float ground)
        {
            ThingMass mass = VehicleFit.MassOf(preset);
            body.mass = mass.Mass;
            body.centerOfMass = mass.Centre.Typed() + Vector3.up * ground;
            (body.inertiaTensor, body.inertiaTensorRotation) =
                (mass.Moments.Typed(), mass.Axes.Typed());
        }

        private void SendControls()
        {
            Vehicle.SetInputs(handle.World, new VehicleInput
            {
                Vehicle = handle,
                Throttle = Mathf.Clamp(throttle, -1, 1),
                Steer = Mathf.Clamp(steer, -1, 1),
                Brake = Mathf.Clamp01(brake),
                Handbrake = Mathf.Clamp01(handbrake),
                Pitch = Mathf.Clamp(pitch, -1, 1),
                Roll = Mathf.Clamp(roll, -1, 1),
                Flaps = Mathf.Clamp01(flaps),
                Gear = gear,
            });
            var surface = new Water
            {
                Vehicle = handle, Dry = water == null, Density = WaterDensity,
            };
            if (water != null)
                (surface.Point, surface.Normal) =
                    (water.position.ToCrumple(), water.up.ToCrumple());
            Vehicle.SetWaters(handle.World, surface);
        }

        private void ReadWheels()
        {
            Span<VehicleId> one = stackalloc VehicleId[] { handle };
            int count = Vehicle.ReadWheels(handle.World, one, states);
            // A script has changed its parts.
            if (count != states.Length)
                Vehicle.ReadWheels(handle.World, one, states = new WheelState[count]);
        }

        // On the chassis as it is drawn, which Unity may have interpolated.
        private void ShowWheels()
        {
            foreach ((Transform shown, int index, Quaternion rest) in mounts)
            {
                if (shown == null || index >= states.Length) continue;
                shown.SetPositionAndRotation(
                    transform.position + transform.rotation * states[index].LocalPosition.ToUnity(),
                    transform.rotation * states[index].LocalRotation.ToUnity() * rest);
            }
        }
    }
}
