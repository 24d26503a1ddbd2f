using System;
using System.Collections.Generic;
using System.Numerics;

namespace Crumple.Engines
{
    // Finds the engine's things that Crumple's objects may meet in a step.
    internal sealed class Reach<T> where T : class
    {
        // Boxes grow to a grid of this size, in metres, so that a heap of debris is a few queries.
        private const float Cell = 2;

        private readonly HashSet<(Vector3, Vector3)> asked = new HashSet<(Vector3, Vector3)>();
        private SweptBounds[] bounds = new SweptBounds[64];
        private T[] colliders = new T[64];

        // A thing may be added more than once.
        public void Find(
            World world, IScene<T> scene, float dt, float margin, uint mask, List<T> found)
        {
            int count;
            while ((count = world.ReadSweptBounds(Systems.All, dt, bounds)) > bounds.Length)
                bounds = new SweptBounds[2 * count];

            asked.Clear();
            var spare = new Vector3(margin);
            foreach (ref SweptBounds box in bounds.AsSpan(0, count))
            {
                Vector3 low = Floor((Vector3)box.Min - spare);
                Vector3 high = -Floor(-(Vector3)box.Max - spare);
                if (!asked.Add((low, high))) continue;
                var probe = new Probe
                {
                    Kind = ShapeKind.Box,
                    Centre = LeftHanded.Flip((low + high) / 2),
                    Rotation = Quaternion.Identity,
                    HalfExtents = (high - low) / 2,
                    Mask = mask,
                };
                int near;
                while ((near = scene.Overlap(probe, colliders)) == colliders.Length)
                    colliders = new T[2 * near];
                for (int i = 0; i < near; i++)
                    if (scene.OwnerOf(colliders[i]) is T owner) found.Add(owner);
            }
        }

        private static Vector3 Floor(Vector3 v) => Cell * new Vector3(
            MathF.Floor(v.X / Cell), MathF.Floor(v.Y / Cell), MathF.Floor(v.Z / Cell));
    }
}
