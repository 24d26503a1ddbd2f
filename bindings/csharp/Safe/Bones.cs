using System;
using System.Numerics;
using Crumple.Interop;

namespace Crumple
{
    /// <summary>Where one bone is: a scale, then a rotation, then a translation.</summary>
    public struct BoneTransform
    {
        /// <summary>In the rig's unit.</summary>
        public Vector3 Translation;
        /// <summary>A unit quaternion.</summary>
        public Quaternion Rotation;
        /// <summary>Along the bone's own axes. Negative mirrors.</summary>
        public Vector3 Scale;

        /// <summary>Sets all three.</summary>
        public BoneTransform(Vector3 translation, Quaternion rotation, Vector3 scale) =>
            (Translation, Rotation, Scale) = (translation, rotation, scale);

        /// <summary>One that is only moved.</summary>
        public BoneTransform(Vector3 translation)
            : this(translation, Quaternion.Identity, Vector3.One) { }
    }

    /// <summary>A pose in an array of yours, for Crumple to read or to write in place. An array
    /// converts to a local one by itself. The default is no pose.</summary>
    public readonly unsafe struct Bones
    {
        private readonly BoneTransform[] bones;
        private readonly BoneSpace space;
        private readonly ViewTransform? transform;

        /// <param name="bones">One for each bone of the skeleton.</param>
        /// <param name="space">What each is relative to.</param>
        /// <param name="transform">A change of axes and unit on the way, with no origin.</param>
        public Bones(BoneTransform[] bones, BoneSpace space, ViewTransform? transform = null) =>
            (this.bones, this.space, this.transform) = (bones, space, transform);

        /// <summary>How many bones there are.</summary>
        public int Count => bones?.Length ?? 0;

        /// <summary>Each is relative to its parent.</summary>
        public static implicit operator Bones(BoneTransform[] bones) =>
            new Bones(bones, BoneSpace.Local);

        internal CrumpleBonesInput ToInput(Scratch scratch)
        {
            CrumpleBonesOutput pose = ToOutput(scratch);
            return *(CrumpleBonesInput*)&pose;
        }

        internal CrumpleBonesOutput ToOutput(Scratch scratch)
        {
            if (Count == 0) return default;
            var first = (BoneTransform*)scratch.PinArray(bones);
            return new CrumpleBonesOutput
            {
                translations = &first->Translation,
                rotations = &first->Rotation,
                scales = &first->Scale,
                transform = scratch.PutOrNull(transform),
                count = Count,
                translation_stride = (uint)sizeof(BoneTransform),
                rotation_stride = (uint)sizeof(BoneTransform),
                scale_stride = (uint)sizeof(BoneTransform),
                format = ViewFormat.F32X3,
                space = space,
            };
        }
    }

    /// <summary>A rig's bones, in any order. They keep their indices in every pose.</summary>
    public sealed unsafe class SkeletonDesc
    {
        /// <summary>For each bone, the index of its parent, or -1.</summary>
        public ReadOnlyMemory<int> Parents;
        /// <summary>For each bone, its name or null. It may be empty.</summary>
        public ReadOnlyMemory<string> Names;
        /// <summary>Its count, from 1 to 16384, is the number of bones.</summary>
        public Bones BindPose;

        internal CrumpleSkeletonDesc ToNative(Scratch scratch)
        {
            Errors.Room(Parents.Length, BindPose.Count, nameof(Parents));
            if (!Names.IsEmpty) Errors.Room(Names.Length, BindPose.Count, nameof(Names));
            CrumpleSkeletonDesc native;
            uint size = (uint)sizeof(CrumpleSkeletonDesc);
            Errors.Check(Native.crumple_skeleton_desc_init(&native, size));
            native.parents = scratch.Pin(Parents);
            native.bind_pose = BindPose.ToInput(scratch);
            native.names = (byte**)scratch.Take<IntPtr>(Names.Length);
            for (int i = 0; i < Names.Length; i++)
                native.names[i] = scratch.Text(Names.Span.At(i));
            return native;
        }
    }

    public readonly unsafe partial struct Chain
    {
        /// <summary>Describes <c>root.Bone</c> and all below it, with figures that go from those of
        /// <c>root</c> there to those of <c>tip</c> at the furthest end. A bone with no child goes
        /// on straight for <c>extension</c> metres. <c>unit</c> is the asset's.</summary>
        /// <remarks>Threads: any. In C: <c>crumple_chain_grow</c>.</remarks>
        public static ChainBone[] Grow(
            SkeletonDesc skeleton, ChainBone root, ChainBone tip, float extension = 0,
            float unit = 1)
        {
            if (skeleton == null) throw new ArgumentNullException(nameof(skeleton));
            using Scratch scratch = Scratch.Rent();
            ChainBone* ends = stackalloc ChainBone[] { root, tip };
            var bones = new ChainBone[skeleton.BindPose.Count];
            int count;
            fixed (ChainBone* first = bones)
                Errors.Check(Native.crumple_chain_grow(
                    scratch.Put(skeleton.ToNative(scratch)), unit, ends, extension, first,
                    (uint)bones.Length, (uint)sizeof(ChainBone), &count));
            Array.Resize(ref bones, count);
            return bones;
        }
    }
}
