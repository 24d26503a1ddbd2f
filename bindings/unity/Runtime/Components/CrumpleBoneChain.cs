using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Crumple.Unity
{
    /// <summary>Hair, tails and skirts of bones that swing over the animation. Put it on a model's
    /// root, and name the first bone of each chain.</summary>
    [AddComponentMenu("Crumple/Crumple Bone Chain")]
    public sealed class CrumpleBoneChain : CookedBehaviour
    {
        /// <summary>Which chains are tied to each other.</summary>
        public enum Linking
        {
            /// <summary>None, as in hair.</summary>
            None,
            /// <summary>Each to the next, as in a cape.</summary>
            Row,
            /// <summary>And the last to the first, as in a skirt.</summary>
            Ring,
        }

        // A thread's length, as a share of what the animation gives it.
        private const float ShortestThread = 0.5f, LongestThread = 1.1f;

        [Header("Cooking")]
        [Tooltip("The first bone of each chain. It and all below it swing.")]
        public Transform[] roots = Array.Empty<Transform>();
        [Tooltip(
            "How far the last bone of a chain goes on, in metres. With 0 it only marks an end.")]
        [Min(0)] public float extension;
        [Tooltip(
            "Ties each chain to its neighbours in the list, so that nothing slips between them.")]
        public Linking links;
        [Tooltip("How the first bone of each chain behaves.")]
        public ChainBoneOptions atRoot = new ChainBoneOptions();
        [Tooltip("How the furthest behaves. Those between go from the one to the other.")]
        public ChainBoneOptions atTip = new ChainBoneOptions();

        [Header("Simulation")]
        [Tooltip("What it collides with: up to 8.")]
        public CrumpleColliderSet[] colliderSets = Array.Empty<CrumpleColliderSet>();
        [Tooltip("Keeps it out of snapshots and hashes, and lets the world's budget coarsen it.")]
        public bool cosmetic = true;
        [Tooltip("What can change as it runs.")]
        public ChainOptions settings = new ChainOptions();

        private Chain handle;
        private Rig rig;

        /// <summary>For the whole API, in Crumple's axes.</summary>
        public Chain Handle => Built(in handle);

        /// <inheritdoc/>
        public override AssetKind Kind => AssetKind.Chain;

        internal override Systems Drawn => Systems.Chains;

        /// <inheritdoc/>
        public override byte[] Cook()
        {
            if (roots.Length == 0 || !roots.All(IsBelow))
                throw new InvalidOperationException("It needs roots, and each must lie under it.");
            Transform[] bones = RigCooking.Reaching(transform, Swinging());
            SkeletonDesc skeleton = RigCooking.Skeleton(transform, bones);
            uint[] firsts = Array.ConvertAll(roots, root => (uint)Array.IndexOf(bones, root));
            ChainBone[] Grow(uint first)
            {
                ChainBone root = atRoot.Get();
                root.Bone = first;
                return Chain.Grow(skeleton, root, atTip.Get(), extension);
            }
            using ChainAsset cooked = ChainAsset.Create(new ChainAssetDesc
            {
                Skeleton = skeleton,
                Bones = firsts.SelectMany(Grow).ToArray(),
                Links = Links(firsts),
            });
            return cooked.Save();
        }

        /// <summary>Brings it along at once, after its object has been put elsewhere. It notices a
        /// long jump by itself.</summary>
        public void Teleport(TeleportMode how = TeleportMode.Keep) =>
            Handle.Teleport(transform.ToCrumple(), how);

        internal override void Create()
        {
            var cooked = LoadOrCook<ChainAsset>();
            rig = Own(new Rig(
                transform, cooked.GetInfo().BoneCount, cooked.GetBoneName, cooked.ReadSkeleton));
            handle = Own(Chain.Create(Simulation.World, new ChainDesc
            {
                Asset = cooked,
                Root = transform.ToCrumple(),
                Pose = rig.Animation,
                Settings = Settings(),
                Flags = cosmetic ? ObjectFlags.Cosmetic : ObjectFlags.None,
                UserData = Id,
                Name = name,
            }));
        }

        internal override void Configure() => handle.SetSettings(Settings());

        internal override void Run(Moment moment)
        {
            if (moment == Moment.BeforeCloth)
            {
                Span<ColliderSetId> ids = stackalloc ColliderSetId[ColliderSetIdArray8.Length];
                handle.SetColliderSets(CrumpleColliderSet.Ids(colliderSets, ids));
                rig.Observe();
                Chain.Animate(handle.World, new ChainAnimation
                {
                    Chain = handle, Root = transform.ToCrumple(), Pose = rig.Animation,
                });
            }
            else if (moment == Moment.AfterCloth)
            {
                Chain.Read(handle.World, new ChainRead { Chain = handle, Pose = rig.Shown });
                rig.Write();
            }
        }

        internal override void DrawAtRest()
        {
            Sketch.Bones(Swinging().Except(roots));
            foreach (Transform bone in Swinging())
                Gizmos.DrawWireSphere(bone.position, atRoot.radius);
        }

        private bool IsBelow(Transform bone) =>
            bone != null && bone != transform && bone.IsChildOf(transform);

        // What is only drawn, such as a bead, rides along and is no bone.
        private IEnumerable<Transform> Swinging() => roots.Where(IsBelow).SelectMany(root =>
            RigCooking.Under(root).Where(bone => !bone.TryGetComponent(out Renderer _))
                .Prepend(root));

        private ChainLink[] Links(uint[] firsts)
        {
            bool closes = links == Linking.Ring && firsts.Length > 2;
            var made = new ChainLink[links == Linking.None ? 0 : firsts.Length - (closes ? 0 : 1)];
            for (int i = 0; i < made.Length; i++)
            {
                (made[i].Rows, made[i].Shortest, made[i].Longest) =
                    (uint.MaxValue, ShortestThread, LongestThread);
                (made[i].Bones[0], made[i].Bones[1]) = (firsts[i], firsts[(i + 1) % firsts.Length]);
            }
            return made;
        }

        private ChainSettings Settings()
        {
            ChainSettings own = settings.Get();
            own.Scale = Mathf.Abs(transform.lossyScale.y);
            return own;
        }
    }
}
