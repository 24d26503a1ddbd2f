using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Crumple;
using Crumple.Samples;
using Crumple.Unity;
using StandIn;
using UnityEditor;
using UnityEngine;
using static Check;
using static Stage;

// Assets, the inspector, and the comings and goings of scripts and scenes.
internal static class EditorTests
{
    public static void EachKindIsCookedToAFileAndRunsFromIt()
    {
        AddSamples();
        Player.Pressed = "Cook";
        Equal(
            Player.All<CookedBehaviour>().Select(component => component.Kind).Distinct().Count(),
            5);
        foreach (CookedBehaviour component in Player.All<CookedBehaviour>())
        {
            component.enabled = false;
            Desk.Inspect(component);
            Equal(component.asset.Kind, component.Kind);
            That(component.asset.Summary.Any(char.IsDigit), "it is described");
            component.enabled = true;
        }
        Player.Run(0.1f);
        That(Player.All<CookedBehaviour>().All(component => component.IsBuilt), "each is built");
    }

    public static void ALevelIsImportedAndStoodOn()
    {
        string path = Path.Combine(Desk.Folder, "slab.level");
        File.WriteAllBytes(path, Shape.CreateBox(5, 1, 5).Save());
        AssetDatabase.ImportAsset(path);
        Add<CrumpleLevel>().asset = AssetDatabase.LoadAssetAtPath<CrumpleAsset>(path);
        var walker = Add<CrumpleCharacter>();
        walker.transform.position = new(0, 2, 0);
        Player.Animate = () => walker.Drive(Vector3.zero);
        Player.Run(1);
        Near(walker.transform.position.y, 1, 0.005);
    }

    public static void ADamagedFileIsAnImportError()
    {
        string path = Path.Combine(Desk.Folder, "damaged.cloth");
        File.WriteAllBytes(path, Shape.CreateSphere(1).Save());
        AssetDatabase.ImportAsset(path);
        That(AssetDatabase.LoadAssetAtPath<CrumpleAsset>(path) == null, "there is no asset");
        That(Desk.Shown.Single().Contains("damaged.cloth"), "the error names the file");
    }

    public static void AnAssetOfAnotherMeshIsShownWithAWarning()
    {
        var cloth = GameObject.CreatePrimitive(PrimitiveType.Plane).AddComponent<CrumpleCloth>();
        var other = Box(default, Vector3.one).AddComponent<CrumpleCloth>();
        other.asset = CrumpleAsset.Create(AssetKind.Cloth, cloth.Cook());
        Equal(other.Mesh.vertices.Length, 121);
        Logged("no UVs");
    }

    public static void OneBadComponentIsToldOfOnceAndLeavesNoTrace()
    {
        var good = GameObject.CreatePrimitive(PrimitiveType.Plane).AddComponent<CrumpleCloth>();
        var bad = GameObject.CreatePrimitive(PrimitiveType.Plane).AddComponent<CrumpleCloth>();
        bad.settings.density = -1;
        Player.Run(0.2f);
        Logged("density");
        That(good.IsBuilt && !bad.enabled && !bad.IsBuilt, "only the bad one has stopped");
        That(!bad.GetComponent<Renderer>().forceRenderingOff, "its own mesh shows");
        Equal(bad.GetComponentsInChildren<Transform>().Length, 1);
    }

    public static void TheInspectorsChangesAreApplied()
    {
        var walker = Add<CrumpleCharacter>();
        Near(walker.settings.slopeLimit, 45, 1e-4);
        walker.Build();
        walker.settings.slopeLimit = 90;
        Player.Send(walker, "OnValidate");
        Near(walker.Handle.GetSettings().SlopeLimit, Math.PI / 2, 1e-6);
    }

    public static void AReloadEndsAllThatIsNativeAndPlayGoesOn()
    {
        Add<CrumpleColliderMirror>().GetComponent<CrumpleWorld>().workers = 2;
        AddSamples();
        var cloth = Only<CrumpleCloth>();
        cloth.asset = CrumpleAsset.Create(AssetKind.Cloth, cloth.Cook());
        cloth.Rebuild();
        Player.Run(0.1f);
        int objects = Player.Objects.Count;
        for (int round = 0; round < 3; round++)
        {
            (World world, ClothAsset asset) =
                (CrumpleWorld.Main.Handle, cloth.asset.Get<ClothAsset>());
            Desk.Reload();
            Equal(Throws<CrumpleException>(() => world.GetInfo()).Code, ResultCode.InvalidHandle);
            Throws<CrumpleException>(() => asset.GetInfo());
            Player.Run(0.1f);
            That(
                Player.All<CrumpleBehaviour>().All(component => component.IsBuilt),
                "each is built again");
            That(Player.Objects.Count <= objects, "nothing is left behind");
        }
    }

    public static void WhatOutlastsItsScenesWorldMovesToTheNext()
    {
        Add<CrumpleWorld>();
        var cloth = GameObject.CreatePrimitive(PrimitiveType.Plane).AddComponent<CrumpleCloth>();
        UnityEngine.Object.DontDestroyOnLoad(cloth.gameObject);
        Player.Frame();
        Player.Unload();
        That(!cloth.IsBuilt, "it went with its world");
        var next = Add<CrumpleWorld>();
        Player.Frame();
        That(cloth.IsBuilt && cloth.Handle.World == next.Handle, "it is in the next");
    }

    public static void EachComponentHasAGizmoAtRestAndInPlay()
    {
        AddSamples();
        foreach (CrumpleBehaviour component in Player.All<CrumpleBehaviour>())
            foreach (bool isBuilt in new[] { true, false })
            {
                (component.enabled, Player.Strokes) = (isBuilt, 0);
                Player.Send(component, "OnDrawGizmosSelected");
                That(
                    Player.Strokes > 0,
                    $"{component.GetType().Name} draws when built is {isBuilt}");
            }
    }

    public static void EachFieldThatTheInspectorShowsHasATooltip()
    {
        FieldInfo[] fields = typeof(CrumpleWorld).Assembly.GetExportedTypes()
            .Where(
                type => type.IsSubclassOf(typeof(MonoBehaviour)) || type.Name.EndsWith("Options"))
            .SelectMany(type => type.GetFields(BindingFlags.Public | BindingFlags.Instance))
                .ToArray();
        That(fields.Length > 100, "the fields were found");
        foreach (FieldInfo field in fields)
            That(field.IsDefined(typeof(TooltipAttribute)), field.Name);
    }

    private static void AddSamples()
    {
        Add<CharacterSample>();
        Add<RagdollSample>();
        Add<ClothSample>();
        Add<BoneChainSample>();
        Add<SoftBodySample>();
        Add<DestructibleSample>();
        Add<VehicleSample>();
        Player.Frame();
    }
}
