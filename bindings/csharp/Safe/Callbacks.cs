using System.Collections.Concurrent;
using System.Threading;

namespace Crumple
{
    // The objects that C calls back. C holds a number for each and never an address, so a callback
    // for one that has been let go finds nothing, and does no harm.
    internal static unsafe class Callbacks
    {
        private static readonly ConcurrentDictionary<int, object> Targets =
            new ConcurrentDictionary<int, object>();
        private static readonly ConcurrentDictionary<ulong, int> Hosts =
            new ConcurrentDictionary<ulong, int>();
        private static int last;

        public static int Add(object target)
        {
            int token = Interlocked.Increment(ref last);
            Targets[token] = target;
            return token;
        }

        public static T Find<T>(void* token) where T : class =>
            Targets.TryGetValue((int)token, out object target) ? target as T : null;

        public static void Remove(int token) => Targets.TryRemove(token, out _);

        // Lets go of a world's last host.
        public static void SetHost(World world, int? token)
        {
            if (Hosts.TryRemove(world.Value, out int old)) Remove(old);
            if (token.HasValue) Hosts[world.Value] = token.Value;
        }

        public static void Clear()
        {
            Targets.Clear();
            Hosts.Clear();
        }
    }
}
