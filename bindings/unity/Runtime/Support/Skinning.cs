using System;
using System.Linq;
using Crumple.Engines;
using UnityEngine;

namespace Crumple.Unity
{
    // The bones that a cloth is skinned to: a flat list, in metres and in its renderer's frame.
    internal sealed class Skinning
    {
        private readonly Transform frame;
        private readonly Transform[] bones;
        private readonly BoneTransform[] pose;

        private Skinning(SkinnedMeshRenderer skin, Matrix4x4[] bindPoses)
        {
            (frame, bones) = (skin.transform, skin.bones);
            Matrix4x4 scale = Matrix4x4.Scale(frame.lossyScale);
            pose = Array.ConvertAll(bindPoses, bind => (scale * bind.inverse).ToBone());
            Skeleton = new SkeletonDesc
            {
                Parents = Enumerable.Repeat(-1, pose.Length).ToArray(),
                BindPose = LeftHanded.Bones((BoneTransform[])pose.Clone(), BoneSpace.Model),
            };
        }

        public SkeletonDesc Skeleton { get; }

        // Null if the object is not skinned.
        public static Skinning Of(Component owner)
        {
            if (!owner.TryGetComponent(out SkinnedMeshRenderer skin) || skin.sharedMesh == null)
                return null;
            Matrix4x4[] bindPoses = skin.sharedMesh.bindposes;
            return bindPoses.Length > 0 && skin.bones.Length > 0
                ? new Skinning(skin, bindPoses)
                : null;
        }

        public Bones Read()
        {
            Matrix4x4 toFrame = Matrix4x4.TRS(frame.position, frame.rotation, Vector3.one).inverse;
            for (int i = 0; i < Math.Min(pose.Length, bones.Length); i++)
                if (bones[i] != null) pose[i] = (toFrame * bones[i].localToWorldMatrix).ToBone();
            return LeftHanded.Bones(pose, BoneSpace.Model);
        }
    }
}
