using System;
using System.Linq;
using UnityEngine;

namespace Crumple.Unity
{
    /// <summary>A ragdoll, fitted to the bones and skins under its object. Put it on a model's
    /// root, beside any Animator, and leave that running: it gives the pose that muscles pull
    /// to.</summary>
    [AddComponentMenu("Crumple/Crumple Ragdoll"), DisallowMultipleComponent]
    public sealed class CrumpleRagdoll : CookedBehaviour, IListener<RagdollEvent>
    {
        [Header("Cooking")]
        [Tooltip("What to take the rig for. Auto finds a humanoid by its two arms and two legs.")]
        public BodyPlan plan;
        [Tooltip(
            "In kg. At 0, a humanoid of 1.8 m weighs 70, and a creature is as dense as water.")]
        [Min(0)] public float mass;
        [Tooltip("The most limbs that it gets. A humanoid takes at least 11.")]
        [Range(1, 256)] public int maxBodies = 19;

        [Header("Simulation")]
        [Tooltip("Kinematic follows the animation, Powered pulls towards it, and Dynamic is limp.")]
        public RagdollMode mode = RagdollMode.Kinematic;
        [Tooltip("Multiplies its muscles while it is powered.")]
        [Min(0)] public float strength = 1;
        [Tooltip("How each limb behaves.")]
        public BodyOptions limbs = new BodyOptions();

        private Ragdoll handle;
        private Rig rig;
        private (RagdollMode mode, float strength) applied;

        /// <summary>It has come to rest.</summary>
        public event Action Rested;
        /// <summary>It has blended all the way back into its animation.</summary>
        public event Action Rejoined;

        /// <summary>For the whole API, in Crumple's axes.</summary>
        public Ragdoll Handle => Built(in handle);
        /// <summary>Whether it lies on its back, to choose a clip to get up with.</summary>
        public bool IsFaceUp => Handle.GetInfo().FaceUp;
        /// <summary>Whether it is simulated, and has been still for a moment.</summary>
        public bool IsAtRest => Handle.GetInfo().AtRest;

        /// <inheritdoc/>
        public override AssetKind Kind => AssetKind.Ragdoll;

        internal override Systems Drawn => Systems.Ragdolls;

        /// <inheritdoc/>
        public override byte[] Cook()
        {
            SkinnedMeshRenderer[] skins = Skins();
            Transform[] bones = BonesOf(skins);
            if (bones.Length == 0) throw new InvalidOperationException("It needs bones under it.");
            RagdollCookDesc desc = RigCooking.Skin(transform, bones, skins).AsSkin();
            desc.Skeleton = RigCooking.Skeleton(transform, bones, skins);
            (desc.Plan, desc.Mass, desc.MaxBodies) = (plan, mass, (uint)maxBodies);
            using RagdollAsset cooked = RagdollAsset.Cook(desc, out _);
            return cooked.Save();
        }

        /// <summary>Changes what moves all of it, over some seconds. It keeps its
        /// velocity.</summary>
        public void SetMode(RagdollMode newMode, float seconds = 0)
        {
            Handle.SetMode(RagdollPart.Whole, 0, newMode, strength, seconds);
            applied = (mode = newMode, strength);
        }

        /// <summary>Changes what moves a bone and all below it, as to let an arm hang.</summary>
        public void SetMode(Transform bone, RagdollMode newMode, float seconds = 0) =>
            Handle.SetMode(RagdollPart.Below, IndexOf(bone), newMode, strength, seconds);

        /// <summary>Moves its object to where it lies, and blends into the animation. Call it once
        /// the Animator shows the first frame of the clip that gets up.</summary>
        public void GetUp(float seconds = 0.5f)
        {
            Build();
            Animate();
            transform.Place(handle.GetInfo().StandingRoot);
            // Its bones went along with it, and this puts them back.
            Run(Moment.Show);
            SetMode(RagdollMode.Kinematic, seconds);
        }

        /// <summary>Pushes a bone by an impulse in N·s at a point. It flinches even if kinematic.
        /// </summary>
        public void Hit(Transform bone, Vector3 impulse, Vector3 point)
        {
            RagdollBlow blow = RagdollBlow.Default;
            (blow.Bone, blow.Flags) = (IndexOf(bone), LoadFlags.AtPoint);
            (blow.Impulse, blow.Point) = (impulse.ToCrumple(), point.ToCrumple());
            handle.Hit(blow);
        }

        /// <summary>Cuts the joint above a bone. All that hangs from it goes limp.</summary>
        public void Sever(Transform bone) => Handle.Sever(IndexOf(bone));

        /// <summary>Brings its limbs along at once, after its object has been put elsewhere.
        /// </summary>
        public void Teleport(TeleportMode how = TeleportMode.Keep) =>
            Handle.Teleport(transform.ToCrumple(), how);

        /// <summary>The bone of one of its limbs, as from a hit, or null for any other
        /// body.</summary>
        public Transform BoneOf(Body limb) =>
            Ragdoll.FindBone(Handle.World, limb, out uint bone).Id == handle.Id
                ? rig.Transforms[bone]
                : null;

        internal override void Create()
        {
            var cooked = LoadOrCook<RagdollAsset>();
            rig = Own(new Rig(
                transform, cooked.GetInfo().BoneCount, cooked.GetBoneName, cooked.ReadSkeleton));
            IgnoreOwnColliders();
            handle = Own(Ragdoll.Create(Simulation.World, new RagdollDesc
            {
                Asset = cooked,
                Root = transform.ToCrumple(),
                Pose = rig.Animation,
                Scale = Mathf.Abs(transform.lossyScale.y),
                Mode = mode,
                Strength = strength,
                BodySettings = LimbSettings(),
                UserData = Id,
                Name = name,
            }));
            applied = (mode, strength);
        }

        internal override void Configure()
        {
            handle.SetBodySettings(RagdollPart.Whole, 0, LimbSettings());
            if (applied != (mode, strength)) SetMode(mode);
        }

        internal override void Run(Moment moment)
        {
            if (moment != Moment.Show) return;
            Animate();
            var read = new RagdollRead { Ragdoll = handle, Pose = rig.Shown };
            Ragdoll.Read(handle.World, read, Simulation.Blend);
            rig.Write();
        }

        internal override void DrawAtRest() => Sketch.Bones(BonesOf(Skins()));

        void IListener<RagdollEvent>.Hear(in RagdollEvent happened)
        {
            if (happened.Kind == RagdollEventKind.Rested) Rested?.Invoke();
            if (happened.Kind == RagdollEventKind.Rejoined) Rejoined?.Invoke();
        }

        private void Animate()
        {
            rig.Observe();
            Ragdoll.Animate(handle.World, new RagdollAnimation
            {
                Ragdoll = handle, Root = transform.ToCrumple(), Pose = rig.Animation,
            });
        }

        // What hangs from a bone, such as a hat, counts as that bone.
        private uint IndexOf(Transform bone)
        {
            Build();
            for (Transform at = bone; at != null; at = at.parent)
                if (Array.IndexOf(rig.Transforms, at) is int index and >= 0) return (uint)index;
            throw new ArgumentException($"That is no bone of {name}.", nameof(bone));
        }

        private BodySettings LimbSettings() =>
            Simulation.Scene.Layers.ForBody(this, limbs.Get(), Layers.Mirrors);

        // A cape is no part of the body.
        private SkinnedMeshRenderer[] Skins() => GetComponentsInChildren<SkinnedMeshRenderer>()
            .Where(skin => skin.sharedMesh != null && !skin.TryGetComponent(out CrumpleCloth _))
            .ToArray();

        private Transform[] BonesOf(SkinnedMeshRenderer[] skins) => RigCooking.Reaching(
            transform,
            skins.Length > 0
                ? skins.SelectMany(skin => skin.bones)
                : RigCooking.Under(transform).Where(bone => !bone.TryGetComponent(out Renderer _)));
    }
}
