using System;
using System.Collections.Generic;
using System.Threading;

namespace Crumple.Engines
{
    /// <summary>Numbers for objects, to serve as user data and as a host's ids. None is zero, and
    /// no two registries give the same one.</summary>
    public sealed class Registry<T> where T : class
    {
        private const int FirstSweep = 256;

        private readonly Dictionary<T, ulong> ids = new Dictionary<T, ulong>();
        private readonly Dictionary<ulong, T> objects = new Dictionary<ulong, T>();
        private readonly List<T> gone = new List<T>();
        private readonly Predicate<T> exists;
        private int nextSweep = FirstSweep;

        /// <param name="exists">Objects for which it is false are forgotten in time.</param>
        public Registry(Predicate<T> exists) => this.exists = exists;

        /// <summary>An object's number, which it keeps.</summary>
        public ulong IdOf(T item)
        {
            if (ids.TryGetValue(item, out ulong id)) return id;
            if (ids.Count >= nextSweep) Sweep();
            id = (ulong)Interlocked.Increment(ref Ids.Last);
            (ids[item], objects[id]) = (id, item);
            return id;
        }

        /// <summary>The object with a number, or null if there is none any longer.</summary>
        public T Find(ulong id) =>
            objects.TryGetValue(id, out T item) && exists(item) ? item : null;

        private void Sweep()
        {
            foreach (T item in ids.Keys)
                if (!exists(item)) gone.Add(item);
            foreach (T item in gone)
            {
                objects.Remove(ids[item]);
                ids.Remove(item);
            }
            gone.Clear();
            nextSweep = Math.Max(FirstSweep, 2 * ids.Count);
        }
    }

    internal static class Ids
    {
        public static long Last;
    }
}
