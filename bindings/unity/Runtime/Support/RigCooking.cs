using System;
using System.Collections.Generic;
using System.Linq;
using Crumple.Engines;
using UnityEngine;

namespace Crumple.Unity
{
    // Skeletons and skins to cook, in the space of a model's root.
    internal static class RigCooking
    {
        // Each comes after its parent.
        public static Transform[] Under(Transform model) =>
            model.GetComponentsInChildren<Transform>(true).Where(bone => bone != model).ToArray();

        public static int[] ParentsOf(Transform[] bones) =>
            Array.ConvertAll(bones, bone => Array.IndexOf(bones, bone.parent));

        // Some bones, with all that lie between them and the root.
        public static Transform[] Reaching(Transform model, IEnumerable<Transform> wanted)
        {
            var kept = new HashSet<Transform>();
            foreach (Transform bone in wanted)
                for (Transform at = bone; at != null && kept.Add(at);) at = at.parent;
            return Under(model).Where(kept.Contains).ToArray();
        }

        // A bone that a skin has is where the mesh was bound to it, however it is now posed.
        public static SkeletonDesc Skeleton(
            Transform model, Transform[] bones, params SkinnedMeshRenderer[] skins)
        {
            var bound = new Dictionary<Transform, Matrix4x4>();
            foreach (SkinnedMeshRenderer skin in skins)
            {
                (Transform[] own, Matrix4x4[] poses) = (skin.bones, skin.sharedMesh.bindposes);
                for (int i = 0; i < Math.Min(own.Length, poses.Length); i++)
                    if (own[i] != null) bound[own[i]] = ToModel(model, skin) * poses[i].inverse;
            }

            int[] parents = ParentsOf(bones);
            var matrices = new Matrix4x4[bones.Length];
            for (int i = 0; i < bones.Length; i++)
            {
                if (bound.TryGetValue(bones[i], out matrices[i])) continue;
                Transform at = bones[i];
                Matrix4x4 local = Matrix4x4.TRS(at.localPosition, at.localRotation, at.localScale);
                matrices[i] = parents[i] < 0 ? local : matrices[parents[i]] * local;
            }
            return new SkeletonDesc
            {
                Parents = parents,
                Names = Array.ConvertAll(bones, bone => bone.name),
                BindPose =
                    LeftHanded.Bones(Array.ConvertAll(matrices, Axes.ToBone), BoneSpace.Model),
            };
        }

        // All that can be read of some skins, as one mesh that is bound to `bones`.
        public static MeshData Skin(Transform model, Transform[] bones, SkinnedMeshRenderer[] skins)
        {
            var whole = new MeshData();
            foreach (SkinnedMeshRenderer skin in skins)
            {
                if (!UnityMeshes.CanRead(skin.sharedMesh)) continue;
                MeshData part = UnityMeshes.ReadSkinned(skin.sharedMesh);
                int[] numbers = Array.ConvertAll(skin.bones, bone => Array.IndexOf(bones, bone));
                if (part.Bones.Length == 0 || part.Bones.Max() >= numbers.Length) continue;
                Matrix4x4 toModel = ToModel(model, skin);
                int first = whole.Positions.Length;
                whole.Indices = whole.Indices.Concat(part.Indices.Select(i => first + i)).ToArray();
                whole.Positions = whole.Positions
                    .Concat(part.Positions.Select(p => toModel.MultiplyPoint3x4(p.Typed()).Plain()))
                    .ToArray();
                whole.Bones =
                    whole.Bones.Concat(part.Bones.Select(b => Math.Max(numbers[b], 0))).ToArray();
                whole.Weights = whole.Weights.Concat(part.Weights).ToArray();
            }
            return whole;
        }

        private static Matrix4x4 ToModel(Transform model, Component part) =>
            model.worldToLocalMatrix * part.transform.localToWorldMatrix;
    }
}
