using System;
using System.Collections.Generic;

namespace Crumple.Engines
{
    /// <summary>
    /// Keeps copies in a world of the engine's things that are near its objects, and hands back
    /// what those are given. In each fixed step: <see cref="Send"/>, step the world's bodies,
    /// <see cref="Return"/>, and step the engine.
    /// </summary>
    public sealed class SceneMirror<T> : IDisposable where T : class
    {
        private const int FirstSweep = 256;

        private readonly World world;
        private readonly IScene<T> scene;
        private readonly Registry<T> things;
        private readonly uint layers;
        private readonly Reach<T> reach = new Reach<T>();
        private readonly Dictionary<T, Mirror<T>> known = new Dictionary<T, Mirror<T>>();
        // In the order in which they came near, so that each run makes bodies in the same order.
        private readonly List<Mirror<T>> near = new List<Mirror<T>>();
        private readonly List<T> found = new List<T>();
        private int nextSweep = FirstSweep;

        /// <param name="world">Where the copies go.</param>
        /// <param name="scene">The engine.</param>
        /// <param name="things">Gives copies their user data.</param>
        /// <param name="layers">What every copy is on. Leave it out of the masks of characters and
        /// wheels, or they find each thing twice.</param>
        public SceneMirror(World world, IScene<T> scene, Registry<T> things, uint layers) =>
            (this.world, this.scene, this.things, this.layers) = (world, scene, things, layers);

        /// <summary>The engine's layers that are copied when near.</summary>
        public uint Mask { get; set; } = uint.MaxValue;

        /// <summary>The most that the engine's things move in a step, in metres.</summary>
        public float Margin { get; set; } = 1;

        /// <summary>How many things have a copy.</summary>
        public int Count
        {
            get
            {
                int count = 0;
                foreach (Mirror<T> mirror in near) count += mirror.Body.IsNull ? 0 : 1;
                return count;
            }
        }

        /// <summary>Copies a thing until it is released, however far off it is: to join it, or to
        /// make a vehicle of it. The body is null if the thing has no shape.</summary>
        public Body Hold(T thing, bool isChassis = false)
        {
            Mirror<T> mirror = Want(thing);
            if (mirror.Body.IsNull) mirror.Update(world, scene, things.IdOf(thing), layers, 0);
            mirror.Holds++;
            mirror.IsChassis |= isChassis;
            return mirror.Body;
        }

        /// <summary>Ends one <see cref="Hold"/>.</summary>
        public void Release(T thing)
        {
            if (!known.TryGetValue(thing, out Mirror<T> mirror) || mirror.Holds == 0) return;
            mirror.IsChassis &= --mirror.Holds > 0;
        }

        /// <summary>Copies what may be met in a step of <c>dt</c> seconds, and nothing else.
        /// </summary>
        public void Send(float dt)
        {
            foreach (Mirror<T> mirror in near)
                mirror.IsWanted = mirror.Holds > 0 && scene.Exists(mirror.Thing);
            if (known.Count >= nextSweep) Sweep();
            found.Clear();
            if (Mask != 0) reach.Find(world, scene, dt, Margin, Mask, found);
            foreach (T thing in found) Want(thing);

            int kept = 0;
            for (int i = 0; i < near.Count; i++)
            {
                Mirror<T> mirror = near[i];
                mirror.IsListed = mirror.IsWanted;
                if (mirror.IsWanted) near[kept++] = mirror;
                else mirror.DropBody();
            }
            near.RemoveRange(kept, near.Count - kept);
            foreach (Mirror<T> mirror in near)
                mirror.Update(world, scene, things.IdOf(mirror.Thing), layers, dt);
        }

        /// <summary>Gives the engine's bodies what the step gave their copies.</summary>
        public void Return()
        {
            foreach (Mirror<T> mirror in near)
                if (mirror.Kind == BodyKind.Mirrored && !mirror.Body.IsNull)
                    mirror.ReturnImpulse(world, scene);
        }

        /// <summary>Converts a thing anew, after a change that its shape's key does not show.
        /// </summary>
        public void Refresh(T thing)
        {
            if (known.TryGetValue(thing, out Mirror<T> mirror)) mirror.DropShape();
        }

        /// <summary>Removes every copy.</summary>
        public void Dispose()
        {
            foreach (Mirror<T> mirror in known.Values)
            {
                mirror.DropBody();
                mirror.DropShape();
            }
            known.Clear();
            near.Clear();
        }

        private Mirror<T> Want(T thing)
        {
            if (!known.TryGetValue(thing, out Mirror<T> mirror))
                known[thing] = mirror = new Mirror<T>(thing);
            if (!mirror.IsListed) near.Add(mirror);
            mirror.IsWanted = mirror.IsListed = true;
            return mirror;
        }

        // Frees the shapes of what has been destroyed.
        private void Sweep()
        {
            found.Clear();
            foreach (T thing in known.Keys)
                if (!scene.Exists(thing)) found.Add(thing);
            foreach (T thing in found)
            {
                known[thing].DropShape();
                known.Remove(thing);
            }
            nextSweep = Math.Max(FirstSweep, 2 * known.Count);
        }
    }
}
