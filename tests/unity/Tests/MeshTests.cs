using System.Linq;
using Crumple;
using Crumple.Samples;
using Crumple.Unity;
using StandIn;
using UnityEngine;
using static Check;
using static Stage;

// Cooking from meshes and rigs, and drawing what comes of it.
internal static class MeshTests
{
    public static void ASkinnedCapeFollowsItsBoneInTheSameFrame()
    {
        Transform model = new GameObject("Model").transform;
        model.SetPositionAndRotation(new(3, 0, 1), Quaternion.AngleAxis(70, Vector3.up));
        model.localScale = 2 * Vector3.one;
        Transform neck = Bone(model, "Neck", new(0.1f, 1, 0));
        Mesh mesh =
            GameObject.CreatePrimitive(PrimitiveType.Plane).GetComponent<MeshFilter>().sharedMesh;
        Vector3[] rest =
            mesh.vertices = mesh.vertices.Select(v => new Vector3(v.x, v.z + 5, 0) / 10).ToArray();
        SkinnedMeshRenderer skin = Skin(model, mesh, new[] { neck }, _ => 0);
        // It is cooked in another pose than it was bound in.
        neck.localRotation = Quaternion.AngleAxis(20, Vector3.up);
        var cloth = skin.gameObject.AddComponent<CrumpleCloth>();
        Player.Animate = () => neck.SetLocalPositionAndRotation(
            new(Time.time, 1, 0), Quaternion.AngleAxis(20 + 40 * Time.time, Vector3.up));
        Player.Run(1);

        Matrix4x4 skinning = neck.localToWorldMatrix * mesh.bindposes[0];
        Vector3[] drawn = Drawn(cloth);
        Near(drawn[120], skinning.MultiplyPoint3x4(rest[120]), 1e-4f);
        That((drawn[0] - skinning.MultiplyPoint3x4(rest[0])).magnitude > 0.02f, "its hem swings");
        That(skin.forceRenderingOff && cloth.Mesh.uv.Length == 121, "a copy with UVs is drawn");
        Equal(mesh.vertices[0], rest[0]);
    }

    public static void ARagdollIsFittedToItsSkinAsThatWasBound()
    {
        Transform model = new GameObject("Worm").transform;
        var bones = new Transform[4];
        for (int i = 0; i < bones.Length; i++)
            bones[i] = Bone(i == 0 ? model : bones[i - 1], $"Ring {i}", new(0.5f, 0, 0));
        bones[0].localPosition = Vector3.up;
        GameObject tube = GameObject.CreatePrimitive(PrimitiveType.Plane);
        Object.Destroy(tube);
        Mesh mesh = tube.GetComponent<MeshFilter>().sharedMesh;
        Vector3 Around(float z) => Quaternion.AngleAxis(36 * z, Vector3.right) * Vector3.up / 5;
        mesh.vertices =
            mesh.vertices.Select(v => new Vector3(v.x / 5 + 1, 1, 0) + Around(v.z)).ToArray();
        Skin(model, mesh, bones, vertex => Mathf.Min((int)(2 * vertex.x), 3));
        var ragdoll = model.gameObject.AddComponent<CrumpleRagdoll>();
        byte[] straight = ragdoll.Cook();
        bones[1].localRotation = Quaternion.AngleAxis(20, Vector3.up);
        That(straight.SequenceEqual(ragdoll.Cook()), "its pose does not matter");

        Floor();
        ragdoll.mode = RagdollMode.Dynamic;
        Player.Run(2);
        // It lies on its radius.
        foreach (Transform bone in bones.Take(3)) Near(bone.position.y, 0.2, 0.05);
        var down = new Ray(bones[0].TransformPoint(new(0.2f, 0, 0)) + Vector3.up, -Vector3.up);
        That(
            CrumpleWorld.Main.Raycast(down, out CrumpleHit hit) && hit.component == ragdoll,
            "a ray finds it");
        That(ragdoll.BoneOf(hit.body) == bones[0], "and names its bone");
    }

    public static void ARagdollDoesNotBlockTheCharacterThatItIsIn()
    {
        Add<RagdollSample>();
        Player.Frame();
        var ragdoll = Only<CrumpleRagdoll>();
        ragdoll.mode = RagdollMode.Kinematic;
        ragdoll.Rebuild();
        var walker = ragdoll.gameObject.AddComponent<CrumpleCharacter>();
        Player.Animate = () => walker.Move(new(0.05f, 0, 0));
        Player.Run(1);
        Near(Named("Hips").position, new(3, 0.98f, 0), 0.03f);
    }

    public static void AScaledRagdollLiesOnTheFloorAtItsSize()
    {
        Add<RagdollSample>();
        Player.Frame();
        var ragdoll = Only<CrumpleRagdoll>();
        ragdoll.transform.localScale = 3 * Vector3.one;
        ragdoll.Rebuild();
        Player.Run(0.1f);
        Near(Named("Head").position.y, 3 * 1.55, 0.1);
        ragdoll.Hit(Named("Head"), new(0, 0, -900), Named("Head").position);
        bool rested = false;
        ragdoll.Rested += () => rested = true;
        for (int i = 0; i < 900 && !rested; i++) Player.Frame();
        Near(Named("Hips").position.y, 0.4, 0.3);
        Near((Named("LeftFoot").position - Named("LeftLowerLeg").position).magnitude, 1.26, 0.02);
    }

    public static void LinksHoldASkirtTogetherAgainstAWind()
    {
        float Gap(CrumpleBoneChain.Linking links)
        {
            var chain = Add<CrumpleBoneChain>();
            Vector3[] waist = { new(0.2f, 0, 0), new(-0.2f, 0, 0), new(0, 0, 0.2f) };
            chain.roots = waist.Select(at => Bone(chain.transform, "Root", at)).ToArray();
            var hem = chain.roots.Select(root => Bone(root, "Hem", -Vector3.up)).ToArray();
            // A ball that only the first one meets holds it back.
            var set = Make(PrimitiveType.Sphere, new(0.3f, -0.9f, -0.2f), 0.38f * Vector3.one)
                .AddComponent<CrumpleColliderSet>();
            set.colliders = set.GetComponents<Collider>();
            (chain.links, chain.colliderSets) = (links, new[] { set });
            chain.settings.wind = new(20, 0, -40);
            Player.Run(2);
            return (hem[0].position - hem[2].position).magnitude;
        }
        float rest = new Vector3(0.2f, 0, -0.2f).magnitude;
        That(Mathf.Abs(Gap(CrumpleBoneChain.Linking.None) / rest - 0.8f) > 0.35f, "they part");
        Near(Gap(CrumpleBoneChain.Linking.Ring) / rest, 0.8, 0.35);
    }

    public static void PaintLimitsHowFarClothStrays()
    {
        GameObject sheet = Make(PrimitiveType.Plane, default, 0.1f * Vector3.one);
        Mesh mesh = sheet.GetComponent<MeshFilter>().sharedMesh;
        mesh.colors = mesh.vertices.Select(v => new Color(v.z < -4.5f ? 0 : 1, 0, 0)).ToArray();
        var cloth = sheet.AddComponent<CrumpleCloth>();
        cloth.paintedDistance = 0.1f;
        Player.Run(2);
        Near(Drawn(cloth)[5].y, 0, 1e-5);
        Near((Drawn(cloth)[115] - new Vector3(0, 0, 0.5f)).magnitude, 0.1, 0.005);
    }

    public static void AChainSagsAsFarWhetherOrNotAClipHoldsItsBones()
    {
        float Sag(bool isAnimated)
        {
            var chain = Add<CrumpleBoneChain>();
            Transform root = Bone(chain.transform, "Root", default);
            Transform tip = Bone(root, "Tip", Vector3.right);
            (chain.roots, chain.atRoot.stiffness, chain.atTip.stiffness) =
                (new[] { root }, 9.81f, 9.81f);
            Player.Animate = isAnimated ? () => root.localRotation = Quaternion.identity : null;
            Player.Run(4);
            float sag = tip.position.y;
            chain.enabled = false;
            Near(tip.position, Vector3.right, 1e-5f);
            return sag;
        }
        // At this stiffness, a level bone sags by 45 degrees.
        Near(Sag(true), -0.7071, 0.01);
        Near(Sag(false), -0.7071, 0.01);
    }

    public static void ClothMeetsABoxInItsSetAndKeepsItsUvsWhenItTears()
    {
        GameObject table = Box(new(0, -1, 0), Vector3.one);
        var set = table.AddComponent<CrumpleColliderSet>();
        set.colliders = table.transform.GetComponents<Collider>();
        var cloth =
            Make(PrimitiveType.Plane, default, 0.2f * Vector3.one).AddComponent<CrumpleCloth>();
        (cloth.pinRule, cloth.colliderSets) = (PinRule.None, new[] { set });
        Player.Run(1.5f);
        Near(Drawn(cloth)[60].y, -0.495, 0.01);
        Near(cloth.Mesh.normals[60], Vector3.up, 0.1f);

        int tears = 0;
        cloth.Torn += _ => tears++;
        (cloth.pins, cloth.settings.tearStrain, cloth.settings.gravityScale) =
            (new[] { 0 }, 0.01f, 30);
        cloth.Rebuild();
        Player.Run(0.5f);
        int count = cloth.Mesh.vertices.Length;
        That(tears > 0 && count > 121 && cloth.Mesh.uv.Length == count, $"it has {count} vertices");
    }

    public static void ACutSoftBodyIsDrawnInTwo()
    {
        Physics.gravity = Vector3.zero;
        var jelly = Box(new(2, 0, 0), Vector3.one).AddComponent<CrumpleSoftBody>();
        Equal(jelly.Cut(new(2.1f, 1, -1), new(2.1f, 1, 1), new(0, -2, 0)), 2);
        Player.Frame();
        int count = jelly.Mesh.vertices.Length;
        That(count > 24 && jelly.Mesh.uv.Length == count, $"it has {count} vertices");
        That(
            CrumpleWorld.Main.Raycast(new Ray(default, Vector3.right), out CrumpleHit hit),
            "a ray finds it");
        That(hit.component == jelly, "and names it");
        Near(hit.distance, 1.5, 0.05);
    }

    public static void AWholeDestructibleIsDrawnWhereItsMeshWas()
    {
        GameObject cube = Box(new(2, 3, 4), new(4, 2, 0.5f));
        cube.transform.rotation = Quaternion.AngleAxis(30, new Vector3(1, 2, 3));
        Vector3[] corners = Drawn(cube.transform);
        var wall = cube.AddComponent<CrumpleDestructible>();
        Player.Run(0.1f);
        cube.transform.position = default;
        Player.Frame();
        Vector3[] drawn = Drawn(wall);
        foreach (Vector3 corner in corners)
            Near(drawn.Min(point => (point - corner).magnitude), 0, 1e-4);
        That(!cube.GetComponent<Collider>().enabled, "its collider has stood down");
    }

    private static SkinnedMeshRenderer Skin(
        Transform model, Mesh mesh, Transform[] bones, System.Func<Vector3, int> boneOf)
    {
        var skin = Bone(model, "Skin", default).gameObject.AddComponent<SkinnedMeshRenderer>();
        mesh.boneWeights = mesh.vertices.Select(
            v => new BoneWeight { boneIndex0 = boneOf(v), weight0 = 1 }).ToArray();
        mesh.bindposes = bones.Select(
            bone => bone.worldToLocalMatrix * skin.transform.localToWorldMatrix).ToArray();
        (skin.sharedMesh, skin.bones) = (mesh, bones);
        return skin;
    }
}
