using UnityEditor;

namespace Crumple.Unity.Editing
{
    // Ends the native library's work before the scripts that it calls are unloaded.
    internal static class Reloads
    {
        [InitializeOnLoadMethod]
        private static void Subscribe()
        {
            AssemblyReloadEvents.beforeAssemblyReload += Lifetime.Shutdown;
            EditorApplication.quitting += Lifetime.Shutdown;
            EditorApplication.playModeStateChanged += change =>
            {
                if (change == PlayModeStateChange.EnteredEditMode) Lifetime.Shutdown();
            };
        }
    }
}
