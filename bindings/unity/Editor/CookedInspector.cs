using System;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace Crumple.Unity.Editing
{
    // Adds to a component's inspector what its asset is, and the button that cooks one.
    [CustomEditor(typeof(CookedBehaviour), true), CanEditMultipleObjects]
    internal sealed class CookedInspector : Editor
    {
        private const string Fabrics = "CONTEXT/" + nameof(CrumpleCloth) + "/Fabric: ";

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            if (targets.Length > 1) return;
            var component = (CookedBehaviour)target;
            CrumpleAsset asset = component.asset;
            if (asset != null && asset.Kind != component.Kind)
                EditorGUILayout.HelpBox(
                    $"It needs a {component.Kind}, not a {asset.Kind}.", MessageType.Error);
            else if (asset != null)
                EditorGUILayout.HelpBox(
                    $"{asset.Summary}. Cook again to change it.", MessageType.Info);

            if (component.IsBuilt)
            {
                if (GUILayout.Button("Rebuild")) component.Rebuild();
            }
            else if (GUILayout.Button("Cook to an Asset…"))
            {
                Cook(component);
                // A dialog has come between this frame's layout and its drawing.
                GUIUtility.ExitGUI();
            }
        }

        private static void Cook(CookedBehaviour component)
        {
            string path = EditorUtility.SaveFilePanelInProject(
                "Cook", component.name, component.Kind.ToString().ToLowerInvariant(),
                "Choose where the cooked asset goes.");
            if (string.IsNullOrEmpty(path)) return;
            try
            {
                Write(path, component.Cook());
            }
            catch (Exception thrown) when (thrown is CrumpleException or InvalidOperationException)
            {
                EditorUtility.DisplayDialog(
                    $"{component.name} cannot be cooked", thrown.Message, "OK");
                return;
            }
            AssetDatabase.ImportAsset(path);
            var asset = AssetDatabase.LoadAssetAtPath<CrumpleAsset>(path);
            Change(component, "Cook", () => component.asset = asset);
        }

        // Whole or not at all. Unity does not import a name that ends with a tilde.
        private static void Write(string path, byte[] bytes)
        {
            string draft = path + "~";
            File.WriteAllBytes(draft, bytes);
            if (File.Exists(path)) File.Replace(draft, path, null);
            else File.Move(draft, path);
        }

        private static void Change(Component component, string name, Action change)
        {
            Undo.RecordObject(component, name);
            change();
            PrefabUtility.RecordPrefabInstancePropertyModifications(component);
        }

        private static void SetFabric(MenuCommand command, Fabric fabric)
        {
            var cloth = (CrumpleCloth)command.context;
            Change(cloth, "Set Fabric", () => cloth.SetFabric(fabric));
        }

        [MenuItem(Fabrics + "Silk")]
        private static void Silk(MenuCommand command) => SetFabric(command, Fabric.Silk);

        [MenuItem(Fabrics + "Cotton")]
        private static void Cotton(MenuCommand command) => SetFabric(command, Fabric.Cotton);

        [MenuItem(Fabrics + "Denim")]
        private static void Denim(MenuCommand command) => SetFabric(command, Fabric.Denim);

        [MenuItem(Fabrics + "Leather")]
        private static void Leather(MenuCommand command) => SetFabric(command, Fabric.Leather);
    }
}
