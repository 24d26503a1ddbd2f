using System;
using System.IO;
using UnityEditor.AssetImporters;

namespace Crumple.Unity.Editing
{
    // Makes a CrumpleAsset of what `crumple cook` or a component's Cook button wrote.
    [ScriptedImporter(
        1, new[] { "cloth", "bake", "ragdoll", "chain", "soft", "destructible", "level", "field" })]
    internal sealed class CrumpleImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            string extension = Path.GetExtension(context.assetPath).TrimStart('.');
            var kind = (AssetKind)Enum.Parse(typeof(AssetKind), extension, true);
            try
            {
                CrumpleAsset asset =
                    CrumpleAsset.Create(kind, File.ReadAllBytes(context.assetPath));
                context.AddObjectToAsset("asset", asset);
                context.SetMainObject(asset);
            }
            catch (CrumpleException thrown)
            {
                context.LogImportError($"{context.assetPath} cannot be loaded: {thrown.Message}");
            }
        }
    }
}
