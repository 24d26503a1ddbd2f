using System;
using System.Linq;
using Crumple.Engines;
using UnityEngine;

namespace Crumple.Unity
{
    // The transforms that an asset's bones are, found by their names under a model's root.
    internal sealed class Rig : IDisposable
    {
        // Null where the model has no such bone, which then keeps its bind pose.
        public readonly Transform[] Transforms;

        private readonly PoseTracker tracker;

        public delegate void SkeletonReader(Span<int> parents, Bones bindPose);

        public Rig(Transform model, int count, Func<uint, string> nameOf, SkeletonReader read)
        {
            var (parents, rest) = (new int[count], new BoneTransform[count]);
            read(parents, LeftHanded.Bones(rest, BoneSpace.Local));
            string[] names =
                Enumerable.Range(0, count).Select(bone => nameOf((uint)bone)).ToArray();
            Transform[] all = RigCooking.Under(model);
            int[] matches = Skeletons.Match(
                names, parents, Array.ConvertAll(all, bone => bone.name),
                RigCooking.ParentsOf(all));
            Transforms = Array.ConvertAll(matches, match => match < 0 ? null : all[match]);
            if (matches.All(match => match < 0))
                throw new InvalidOperationException($"{model.name} has none of its asset's bones.");

            for (int i = 0; i < count; i++)
            {
                if (Transforms[i] == null) continue;
                Transform parent = parents[i] < 0 ? model : Transforms[parents[i]];
                if (parent != null && Transforms[i].parent != parent)
                    throw new InvalidOperationException(
                        $"Its asset has {names[i]} as a child of {parent.name}, and it does not.");
                rest[i] = Local(Transforms[i]);
            }
            tracker = new PoseTracker(rest);
        }

        public Bones Animation => LeftHanded.Bones(tracker.Animation, BoneSpace.Local);
        public Bones Shown => LeftHanded.Bones(tracker.Shown, BoneSpace.Local);

        public void Observe()
        {
            for (int i = 0; i < Transforms.Length; i++)
                if (Transforms[i] != null) tracker.Observe(i, Local(Transforms[i]));
        }

        public void Write()
        {
            for (int i = 0; i < Transforms.Length; i++)
            {
                if (Transforms[i] == null || !tracker.NeedsWriting(i)) continue;
                BoneTransform bone = tracker.Shown[i];
                Transforms[i].SetLocalPositionAndRotation(
                    bone.Translation.Typed(), bone.Rotation.Typed());
                tracker.Wrote(i, Local(Transforms[i]));
            }
        }

        // Puts the animation back, so that a later build does not take this pose for the rest.
        public void Dispose()
        {
            Observe();
            tracker.Animation.CopyTo(tracker.Shown, 0);
            Write();
        }

        private static BoneTransform Local(Transform bone)
        {
            bone.GetLocalPositionAndRotation(out Vector3 position, out Quaternion rotation);
            return new BoneTransform(position.Plain(), rotation.Plain(), bone.localScale.Plain());
        }
    }
}
