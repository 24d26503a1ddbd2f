using System.Linq;
using Crumple;
using Crumple.Samples;
using Crumple.Unity;
using StandIn;
using UnityEngine;
using static Check;
using static Stage;

// Each sample does what its comment says.
internal static class SampleTests
{
    public static void TheWorldRewinds()
    {
        Add<WorldSample>();
        Player.Run(2.9f);
        Near(Named("Cube").position.y, 0.5, 0.05);
        Player.Run(0.15f);
        Near(Named("Cube").position.y, 1, 0.05);
    }

    public static void TheBallPushesTheCrateAndIsSlowed()
    {
        Add<ColliderMirrorSample>();
        Player.Run(1.5f);
        float ball = Named("Sphere").position.x;
        float crate = Drawn(Only<CrumpleDestructible>()).Min(p => p.x);
        That(crate > 0.5f && ball < crate, $"the ball at {ball} is behind the crate at {crate}");
    }

    public static void TheCharacterClimbsAndJumps()
    {
        Add<CharacterSample>();
        Player.Run(3);
        var walker = Only<CrumpleCharacter>();
        That(walker.IsGrounded && walker.Ground is BoxCollider, "it is on a step");
        Near(walker.transform.position.y, 1.2, 0.005);
        Near(walker.Velocity, new(2, 0, 0), 0.01f);
        Player.Run(0.7f);
        That(!walker.IsGrounded && walker.transform.position.y > 2, "it has jumped");
    }

    public static void TheRagdollFallsAsItIsShovedAndGetsUp()
    {
        Add<RagdollSample>();
        Player.Run(1.5f);
        Vector3 head = Named("Head").position;
        That(head.y > 0 && head.y < 0.4f && head.z < -0.5f && head.x > 0, $"its head is at {head}");
        Vector3? stood = null;
        Only<CrumpleRagdoll>().Rejoined += () => stood = Named("Head").position;
        for (int i = 0; i < 900 && stood == null; i++) Player.Frame();
        Near(stood.Value.y, 1.55, 0.05);
    }

    public static void TheCurtainHangsByItsTopAndIsLiftedByTheBall()
    {
        Add<ClothSample>();
        Player.Run(1.8f);
        Vector3[] points = Drawn(Only<CrumpleCloth>());
        Equal(
            points.Count(point => Mathf.Abs(point.y - 2.5f) < 1e-4f && Mathf.Abs(point.z) < 1e-4f),
            11);
        Vector3 ball = Named("Sphere").position;
        Near(points.Min(point => (point - ball).magnitude), 0.53, 0.01);
    }

    public static void TheTailDroopsTrailsAndKeepsItsLength()
    {
        Add<BoneChainSample>();
        // The head is at its fastest, to the right.
        Player.Run(2.5f);
        Vector3 root = Named("Tail 0").position, tip = Named("Tail 7").position;
        That(tip.y < root.y - 0.3f && tip.x < root.x, $"it goes from {root} to {tip}");
        Near((tip - Named("Tail 6").position).magnitude, 0.18, 1e-4);
    }

    public static void TheJellyLandsAndIsFlicked()
    {
        Add<SoftBodySample>();
        Player.Run(1.9f);
        Near(Drawn(Only<CrumpleSoftBody>()).Min(point => point.y), 0, 0.05);
        Player.Run(0.3f);
        That(Only<CrumpleSoftBody>().Centre.y > 0.45f, "it is in the air");
    }

    public static void TheWallGetsAHoleWhereItIsHit()
    {
        Add<DestructibleSample>();
        Player.Frame();
        int breaks = 0;
        Only<CrumpleDestructible>().Broke += box => breaks += box.center.x > 0 ? 1 : 0;
        Player.Run(3);
        bool Blocks(float x) =>
            CrumpleWorld.Main.Raycast(new Ray(new(x, 1.6f, -1), Vector3.forward), out _, 2);
        That(breaks > 0 && !Blocks(0.8f) && Blocks(-1.5f), "only its right side is open");
        That(
            Drawn(Only<CrumpleDestructible>()).All(point => point.y > -0.05f),
            "all is above the ground");
    }

    public static void TheCarTurnsRightOnItsWheels()
    {
        Add<VehicleSample>();
        Player.Run(4);
        var car = Only<CrumpleVehicle>();
        That(
            car.transform.position.x > 3 && car.State.WheelsDown == 4,
            $"it is at {car.transform.position}");
        Near(Player.VelocityOf(car.GetComponent<Rigidbody>()).magnitude, 7, 0.7);
        foreach (Transform wheel in car.wheels) Near(wheel.position.y, 0.35, 0.02);
        Near(car.wheels[0].localPosition, new(-0.85f, 0.35f, 1.35f), 0.1f);
        That(car.GetWheel(0).Load > car.GetWheel(1).Load, "the outer wheel bears more");
        // The cylinder's axis lay along -x, and steering right swings that forwards.
        That((car.wheels[0].localRotation * Vector3.up).z > 0.1f, "the front wheel points right");
    }

    public static void ASettledFrameOfEveryComponentMakesNoGarbage()
    {
        Add<CharacterSample>();
        Add<ClothSample>();
        Add<BoneChainSample>();
        Add<SoftBodySample>();
        Add<RagdollSample>();
        Add<ColliderMirrorSample>();
        Add<VehicleSample>();
        Player.Frame();
        // One that is made or comes near takes memory once, so they are kept still and apart.
        Only<VehicleSample>().enabled = false;
        Only<CrumpleVehicle>().throttle = 0;
        Only<CrumpleVehicle>().transform.position = new(20, 0, 20);
        Only<CrumpleRagdoll>().SetMode(RagdollMode.Powered);
        Only<SoftBodySample>().enabled = false;
        Player.Run(6);
        Equal(Garbage(60, () => Player.Frame()), 0);
    }
}
