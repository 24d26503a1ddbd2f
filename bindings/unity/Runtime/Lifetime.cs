using System;
using UnityEngine;

namespace Crumple.Unity
{
    /// <summary>The editor never unloads a native library, so it would outlive the scripts that it
    /// calls back. This ends all of it together.</summary>
    public static class Lifetime
    {
        // Handles of an earlier one are stale.
        internal static int Generation { get; private set; }

        /// <summary>Closes every world, frees all native memory, joins the threads and clears the
        /// callbacks. The package calls it before each reload of scripts, and after play.</summary>
        public static void Shutdown()
        {
            Forget();
            Generation++;
            try { Library.Shutdown(); }
            catch (DllNotFoundException) { /* With no library, there is nothing to end. */ }
        }

        internal static void Start()
        {
            if (Library.Version() < Constants.Version)
                throw new InvalidOperationException(
                    "Crumple's native library is older than its scripts. Restart the editor.");
            // Failures are thrown, so only warnings are logged.
            Library.SetLog((level, message) =>
            {
                if (level == LogLevel.Warning) Debug.LogWarning($"Crumple: {message}");
            });
        }

        // With domain reloads turned off, statics last from one play to the next.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void Forget()
        {
            CrumpleWorld.CloseAll();
            CrumpleBehaviour.Waiting.Clear();
        }
    }
}
