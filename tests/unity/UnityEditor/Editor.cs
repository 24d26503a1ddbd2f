using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor.AssetImporters;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum MessageType { None = 0, Info = 1, Warning = 2, Error = 3 }

    public enum PlayModeStateChange { EnteredEditMode = 0, ExitingEditMode = 1 }

    [AttributeUsage(AttributeTargets.Method)]
    public class InitializeOnLoadMethodAttribute : Attribute { }

    public sealed class CanEditMultipleObjects : Attribute { }

    public class CustomEditor : Attribute
    {
        public CustomEditor(Type inspectedType, bool editorForChildClasses) { }
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName) { }
    }

    public sealed class MenuCommand
    {
        public Object context;
    }

    public class AssetImporter : Object { }

    public class Editor : ScriptableObject
    {
        public Object target { get; set; }
        public Object[] targets => new[] { target };

        public virtual void OnInspectorGUI() { }
        public bool DrawDefaultInspector() => false;
    }

    public sealed class EditorGUILayout
    {
        public static void HelpBox(string message, MessageType type) =>
            StandIn.Desk.Shown.Add(message);
    }

    public class EditorUtility
    {
        public static string SaveFilePanelInProject(
            string title, string defaultName, string extension, string message) =>
            System.IO.Path.Combine(StandIn.Desk.Folder, $"{defaultName}.{extension}");

        public static bool DisplayDialog(string title, string message, string ok)
        {
            StandIn.Desk.Shown.Add(message);
            return true;
        }
    }

    public class Undo
    {
        public static void RecordObject(Object objectToUndo, string name) { }
    }

    public sealed class PrefabUtility
    {
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) { }
    }

    public sealed class AssetDatabase
    {
        private static readonly Dictionary<string, Object> Imported =
            new Dictionary<string, Object>();

        public static T LoadAssetAtPath<T>(string assetPath) where T : Object =>
            Imported[assetPath] as T;

        public static void ImportAsset(string path)
        {
            Type importer = StandIn.Desk.Scripts.GetTypes().Single(type =>
                type.GetCustomAttribute<ScriptedImporterAttribute>()?.fileExtensions
                    .Any(extension => path.EndsWith("." + extension)) ?? false);
            var context = new AssetImportContext { assetPath = path };
            ((ScriptedImporter)Activator.CreateInstance(importer)).OnImportAsset(context);
            Imported[path] = context.mainObject;
        }
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void Raise() => beforeAssemblyReload?.Invoke();
    }

    public sealed class EditorApplication
    {
        public static event Action quitting { add { } remove { } }
        public static event Action<PlayModeStateChange> playModeStateChanged;

        internal static void Raise(PlayModeStateChange change) =>
            playModeStateChanged?.Invoke(change);
    }
}

namespace UnityEditor.AssetImporters
{
    [AttributeUsage(AttributeTargets.Class)]
    public class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string[] exts) => fileExtensions = exts;

        public string[] fileExtensions { get; }
    }

    public abstract class ScriptedImporter : AssetImporter
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public class AssetImportContext
    {
        public string assetPath { get; internal set; }
        public Object mainObject { get; private set; }

        public void AddObjectToAsset(string identifier, Object obj) { }
        public void SetMainObject(Object obj) => mainObject = obj;
        public void LogImportError(string msg, Object obj = null) => StandIn.Desk.Shown.Add(msg);
    }
}

namespace StandIn
{
    // What tests drive in the editor's place.
    public static class Desk
    {
        // Boxes, dialogs and import errors.
        public static readonly List<string> Shown = new List<string>();
        // Where a panel saves to.
        public static string Folder;

        public static Assembly Scripts { get; private set; }

        public static void Load(Assembly editorScripts)
        {
            const BindingFlags statics = BindingFlags.Static | BindingFlags.NonPublic;
            Scripts = editorScripts;
            foreach (MethodInfo method in Scripts.GetTypes().SelectMany(t => t.GetMethods(statics)))
                if (method.IsDefined(typeof(UnityEditor.InitializeOnLoadMethodAttribute)))
                    method.Invoke(null, null);
        }

        public static void Inspect(Object target)
        {
            Type type = Scripts.GetTypes().Single(
                found => found.IsDefined(typeof(UnityEditor.CustomEditor)));
            var editor = (UnityEditor.Editor)Activator.CreateInstance(type);
            editor.target = target;
            editor.OnInspectorGUI();
        }

        public static void Reload() => Player.Reload(UnityEditor.AssemblyReloadEvents.Raise);

        public static void EndPlay()
        {
            Player.Stop();
            UnityEditor.EditorApplication.Raise(UnityEditor.PlayModeStateChange.EnteredEditMode);
        }
    }
}
