using System;
using UnityEngine;

namespace Crumple.Unity
{
    /// <summary>
    /// A character controller: a capsule that stands on its object's origin, along its y. Call
    /// <see cref="Drive"/> or <see cref="Move"/> once a frame. Setting its position teleports it.
    /// Give it a collider and a kinematic Rigidbody for Unity's triggers, rays and bodies to notice
    /// it.
    /// </summary>
    [AddComponentMenu("Crumple/Crumple Character"), DisallowMultipleComponent]
    public sealed class CrumpleCharacter : CrumpleBehaviour, IListener<CharacterEvent>
    {
        [Tooltip("From its feet to the top of its head, in metres, whatever its object's scale.")]
        [Min(0.01f)] public float height = 1.8f;
        [Tooltip("In metres.")]
        [Min(0.005f)] public float radius = 0.3f;
        [Tooltip("It pushes the Rigidbodies that it walks into, and weighs on those under it.")]
        public bool pushesRigidbodies = true;
        [Tooltip("How it meets its surroundings, and the motor that Drive uses.")]
        public CharacterOptions settings = new CharacterOptions();

        private Character handle;
        private CharacterState state;
        // As they were last given or taken, to notice when a script changes them.
        private Vector3 position, up;
        private (float height, float radius) size;

        /// <summary>Something has come through its skin, and it has nowhere to go.</summary>
        public event Action Crushed;

        /// <summary>For the whole API, in Crumple's axes.</summary>
        public Character Handle => Built(in handle);
        /// <summary>All about its last move, in Crumple's axes.</summary>
        public CharacterState State => Built(in state);
        /// <summary>Whether it can walk and jump.</summary>
        public bool IsGrounded => State.Footing == Footing.Ground;
        /// <summary>How fast its last move really went, without what its ground carried it by.
        /// </summary>
        public Vector3 Velocity => State.Velocity.ToUnity();
        /// <summary>Of the face that it stands on, or zero in the air.</summary>
        public Vector3 GroundNormal => State.GroundFaceNormal.ToUnity();
        /// <summary>What to add to a camera's height for it to glide over steps.</summary>
        public float CameraOffset => State.CameraOffset;

        /// <summary>The collider or dynamic Rigidbody of Unity's that it stands on, or
        /// null.</summary>
        public Component Ground => State.GroundKind == HitKind.Host
            ? Simulation.Things.Find(state.GroundUserData)
            : null;

        internal override Systems Drawn => Systems.Characters;

        /// <summary>Moves it for this frame by its motor, with gravity.</summary>
        /// <param name="velocity">What it is to reach over the ground, in m/s.</param>
        /// <param name="jump">Whether jump was pressed since the last call.</param>
        public CollisionFlags Drive(Vector3 velocity, bool jump = false)
        {
            MoveFlags flags = jump ? MoveFlags.Driven | MoveFlags.Jump : MoveFlags.Driven;
            return Go(
                new CharacterMove { Flags = flags, Velocity = velocity.ToCrumple() }, velocity);
        }

        /// <summary>Moves it as Unity's own controller would be: by so much, with no gravity.
        /// </summary>
        public CollisionFlags Move(Vector3 motion)
        {
            Vector3 velocity = Time.deltaTime > 0 ? motion / Time.deltaTime : Vector3.zero;
            return Go(new CharacterMove { Displacement = motion.ToCrumple() }, velocity);
        }

        /// <summary>Sets its motor's velocity: for a knock-back, or a jump cut short.</summary>
        public void Launch(Vector3 velocity) => Character.Write(Handle.World, new CharacterWrite
        {
            Character = handle, Flags = WriteFlags.Velocity, Velocity = velocity.ToCrumple(),
        });

        /// <summary>Crouches or stands, and says whether there was room.</summary>
        public bool TryResize(float newHeight)
        {
            using Shape shape = Capsule(newHeight);
            if (!Handle.Resize(shape, 0)) return false;
            size = (height = newHeight, radius);
            return true;
        }

        internal override void Create()
        {
            IgnoreOwnColliders();
            using Shape shape = Capsule(height);
            handle = Own(Character.Create(Simulation.World, new CharacterDesc
            {
                Shape = shape, Pose = transform.ToCrumple(), Settings = Settings(), UserData = Id,
                Name = name,
            }));
            (position, up, size) = (transform.position, transform.up, (height, radius));
            state = Character.Read(handle.World, handle);
        }

        internal override void Configure()
        {
            handle.SetSettings(Settings());
            if (size != (height, radius)) TryResize(height);
        }

        internal override void Run(Moment moment)
        {
            if (moment == Moment.BeforeCharacters) FollowTransform();
            if (moment == Moment.AfterCharacters) Show(Character.Read(handle.World, handle));
        }

        internal override void DrawAtRest()
        {
            Vector3 feet = transform.position, along = transform.up;
            Sketch.Capsule(
                feet + along * radius, feet + along * Mathf.Max(height - radius, radius), radius);
        }

        void IListener<CharacterEvent>.Hear(in CharacterEvent happened)
        {
            if (happened.Kind == CharacterEventKind.Crushed) Crushed?.Invoke();
        }

        private CollisionFlags Go(CharacterMove move, Vector3 wanted)
        {
            move.Character = Handle;
            FollowTransform();
            Show(Character.Move(handle.World, move, Time.deltaTime));
            // A right-handed turn is a negative one to Unity.
            if (state.Turned != 0)
                transform.rotation =
                    Quaternion.AngleAxis(-state.Turned * Mathf.Rad2Deg, up) * transform.rotation;
            if (pushesRigidbodies)
                Simulation.Host.PushAround(handle, wanted.ToCrumple(), Time.deltaTime);
            return (CollisionFlags)state.Sides;
        }

        private void FollowTransform()
        {
            var write = new CharacterWrite { Character = handle, Pose = transform.ToCrumple() };
            if (transform.position != position) write.Flags = WriteFlags.Pose;
            else if (transform.up != up) write.Flags = WriteFlags.Rotation;
            else return;
            Character.Write(handle.World, write);
            (position, up) = (transform.position, transform.up);
        }

        private void Show(in CharacterState now)
        {
            state = now;
            transform.position = now.Pose.Position.ToUnity();
            position = transform.position;
        }

        private Shape Capsule(float tall) =>
            Shape.CreateCapsule(radius, Mathf.Max(tall / 2 - radius, 0));

        private CharacterSettings Settings()
        {
            CharacterSettings own = settings.Get();
            own.Layers = Layers.Characters;
            own.Mask = Simulation.Scene.Layers.MaskOf(this) | Layers.Characters;
            return own;
        }
    }
}
