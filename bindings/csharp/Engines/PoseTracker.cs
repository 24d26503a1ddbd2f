using System;
using System.Numerics;

namespace Crumple.Engines
{
    /// <summary>
    /// Tells a rig's animation from the simulation that was written over it. An engine keeps one
    /// pose, and an animator leaves alone the bones that no clip moves, or all of them while it is
    /// culled. Read back as they are, those would have a chain chase its own tail.
    /// </summary>
    public sealed class PoseTracker
    {
        // Well above the rounding of a pose that has been through Crumple, and too little to see.
        private const float Rounding = 1e-5f;

        private readonly BoneTransform[] current;

        /// <param name="rest">The local pose to start from, in the engine's axes.</param>
        public PoseTracker(BoneTransform[] rest)
        {
            current = (BoneTransform[])rest.Clone();
            Animation = (BoneTransform[])rest.Clone();
            Shown = (BoneTransform[])rest.Clone();
        }

        /// <summary>The local pose to give Crumple.</summary>
        public BoneTransform[] Animation { get; }

        /// <summary>Room for the local pose that Crumple gives.</summary>
        public BoneTransform[] Shown { get; }

        /// <summary>Takes a bone as the engine has it once the frame is animated. What differs from
        /// the last frame's end is animation.</summary>
        public void Observe(int bone, in BoneTransform now)
        {
            ref BoneTransform before = ref current[bone], animated = ref Animation[bone];
            if (now.Translation != before.Translation) animated.Translation = now.Translation;
            if (now.Rotation != before.Rotation) animated.Rotation = now.Rotation;
            animated.Scale = now.Scale;
            before = now;
        }

        /// <summary>Whether the engine's bone differs from the one shown. Leave it alone if not:
        /// something else may be simulating it.</summary>
        public bool NeedsWriting(int bone) => Differ(Shown[bone], current[bone]);

        /// <summary>Takes a bone as the engine has it after a write, which it may have rounded.
        /// </summary>
        public void Wrote(int bone, in BoneTransform now) => current[bone] = now;

        private static bool Differ(in BoneTransform a, in BoneTransform b)
        {
            float turn = Math.Min(
                (a.Rotation - b.Rotation).Length(), (a.Rotation + b.Rotation).Length());
            float move = Vector3.Distance(a.Translation, b.Translation);
            return turn > Rounding || move > Rounding * Math.Max(a.Translation.Length(), 0.01f);
        }
    }
}
