using System.Linq;
using Crumple;
using Crumple.Unity;
using StandIn;
using UnityEngine;
using static Check;
using static Stage;

// Mirrors and host queries.
internal static class SceneTests
{
    private static World World => CrumpleWorld.Main.Handle;

    public static void MomentumAndSpinCrossBetweenTheEngines()
    {
        Physics.gravity = Vector3.zero;
        var theirs = Box(new(3, 0, 0), Vector3.one).AddComponent<Rigidbody>();
        theirs.mass = 20;
        Body ours = Ball(new(0, 0, 0.3f), 10, new(4, 0, 0));
        Player.Run(1);
        Vector3 left = ours.GetInfo().Velocity.ToUnity(), given = Player.VelocityOf(theirs);
        That(given.x > 0.5f, "it was hit");
        Near(10 * left + 20 * given, new(40, 0, 0), 0.05f);
        // A push along +x on its +z side is a positive turn to Unity.
        That(theirs.angularVelocity.y > 0.5f, $"it spins at {theirs.angularVelocity}");
    }

    public static void ALoadRestsOnARigidbodyThatStandsOnTheFloor()
    {
        Floor();
        Box(new(0, 0.5f, 0), Vector3.one).AddComponent<Rigidbody>().mass = 10;
        Body load = Crate(new(0, 1.25f, 0), 5);
        Player.Run(3);
        Near(PlaceOf(load).y, 1.25, 0.02);
    }

    public static void OnlyWhatIsNearSolidAndThereIsMirrored()
    {
        GameObject floor = Floor();
        Box(new(200, 0, 0), Vector3.one);
        Box(new(0, 1, 0), Vector3.one).GetComponent<Collider>().isTrigger = true;
        Body crate = Crate(new(0, 2, 0), 1);
        Player.Run(1.5f);
        Near(PlaceOf(crate).y, 0.25, 0.01);
        Equal(Only<CrumpleColliderMirror>().Count, 1);
        Object.Destroy(floor);
        Player.Run(0.5f);
        Equal(Only<CrumpleColliderMirror>().Count, 0);
        That(PlaceOf(crate).y < -0.5f, "it has woken and fallen");
    }

    public static void AColliderThatIsMovedOrResizedPushes()
    {
        Transform lift = Box(new(0, -0.5f, 0), new(4, 1, 4)).transform;
        Body crate = Crate(new(0, 0.25f, 0), 1);
        Player.Animate = () => lift.position = new(0, Mathf.Clamp(Time.time / 2, 0, 1) - 0.5f, 0);
        Player.Run(3);
        Near(PlaceOf(crate).y, 1.25, 0.01);
        lift.localScale = new(4, 0.5f, 4);
        Player.Run(1);
        Near(PlaceOf(crate).y, 1, 0.01);
    }

    public static void TerrainBearsBodiesOnItsOwnSide()
    {
        Add<TerrainCollider>().terrainData = new TerrainData { size = new(32, 1, 32) };
        Body on = Crate(new(5, 1, 5), 1), off = Crate(new(-5, 1, 5), 1);
        Player.Run(1);
        That(PlaceOf(on).y > 0.24f && PlaceOf(off).y < -1, "only one has landed");
    }

    public static void AMeshThatCannotBeReadIsToldOfOnce()
    {
        GameObject.CreatePrimitive(PrimitiveType.Plane).GetComponent<MeshCollider>()
            .sharedMesh.UploadMeshData(true);
        Crate(new(0, 1, 0), 1);
        Player.Run(0.5f);
        Logged("Read/Write");
    }

    public static void TheCollisionMatrixHolds()
    {
        Floor().layer = 8;
        Box(new(0, -5, 0), new(9, 2, 9));
        Physics.IgnoreLayerCollision(0, 8);
        Body crate = Crate(new(3, 1, 0), 1);
        var walker = Add<CrumpleCharacter>();
        Player.Animate = () => walker.Drive(Vector3.zero);
        Player.Run(2);
        Near(PlaceOf(crate).y, -3.75, 0.01);
        Near(walker.transform.position.y, -4, 0.01);
    }

    public static void TheNearestOfMoreHitsThanFitIsFound()
    {
        GameObject[] slats =
            Enumerable.Range(1, 100).Select(i => Box(new(i, 0, 0), Vector3.one / 2)).ToArray();
        var ray = new Query
        {
            Pose = RigidPose.Identity, Translation = new Vector3(200, 0, 0).ToCrumple(),
        };
        Hit hit = Query.Cast(World, ray);
        Near(hit.Point.ToUnity(), new(0.75f, 0, 0), 1e-3f);
        Near(hit.Normal.ToUnity(), -Vector3.right, 1e-5f);
        That(
            CrumpleWorld.Main.FindUnityObject(hit.UserData) == slats[0].GetComponent<Collider>(),
            "it is the first");
    }

    public static void ACharacterGetsOutOfAWallAndIsStoppedByIt()
    {
        Floor();
        Box(new(1, 1, 0), new(1.6f, 2, 9));
        var walker = Add<CrumpleCharacter>();
        CollisionFlags flags = default;
        Player.Animate = () => flags = walker.Move(new(0.05f, -0.01f, 0));
        Player.Run(0.5f);
        // Its radius and its skin from the wall.
        Near(walker.transform.position, new(0.2f - 0.32f, 0, 0), 0.005f);
        Equal(flags, CollisionFlags.Sides | CollisionFlags.Below);
        walker.transform.position = new(5, 0, 0);
        Player.Frame();
        Near(walker.transform.position.x, 5.05, 1e-3);
    }

    public static void ACharacterRidesAndTurnsWithATurntable()
    {
        Transform table = Box(new(0, -0.5f, 0), new(9, 1, 9)).transform;
        table.gameObject.AddComponent<Rigidbody>().isKinematic = true;
        var walker = Add<CrumpleCharacter>();
        walker.transform.position = new(0, 0, 2);
        Player.Animate = () =>
        {
            table.rotation =
                Quaternion.AngleAxis(Mathf.Clamp(45 * Time.time - 10, 0, 90), Vector3.up);
            walker.Drive(Vector3.zero);
        };
        Player.Run(2.5f);
        Near(walker.transform.position, new(2, 0, 0), 0.03f);
        Near(walker.transform.rotation * Vector3.forward, Vector3.right, 0.03f);
    }

    public static void ACharacterPushesALightBoxAndCrouchesUnderABeam()
    {
        Floor();
        Transform box =
            Box(new(1, 0.4f, 0), 0.8f * Vector3.one).AddComponent<Rigidbody>().transform;
        box.GetComponent<Rigidbody>().mass = 10;
        Box(new(3, 1.7f, 0), new(4, 1, 4));
        var walker = Add<CrumpleCharacter>();
        That(walker.TryResize(1), "it crouches");
        Player.Animate = () => walker.Drive(Vector3.right);
        Player.Run(3);
        That(
            walker.transform.position.x > 2 && box.position.x > 2.7f,
            $"the box is at {box.position}");
        That(!walker.TryResize(1.8f), "it cannot stand");
    }

    public static void ABoatFloatsOnItsWaterAndIsDrivenAhead()
    {
        var boat = Add<CrumpleVehicle>();
        boat.gameObject.AddComponent<BoxCollider>().size = new(2, 1, 5);
        (boat.preset, boat.water) = (VehiclePreset.Boat, new GameObject("Lake").transform);
        boat.water.position = new(0, -1, 0);
        Player.Run(6);
        // 900 kg displaces 9 cm over 10 m².
        Near(boat.transform.position.y, -1 + 0.5 - 0.09, 0.03);
        boat.throttle = 1;
        Player.Run(2);
        That(boat.transform.position.z > 1, $"it is at {boat.transform.position}");
    }

    private static Vector3 PlaceOf(Body body) => body.GetInfo().Pose.Position.ToUnity();

    private static Body Crate(Vector3 at, float mass) =>
        Own(Shape.CreateBox(0.25f, 0.25f, 0.25f), at, mass, default);
    private static Body Ball(Vector3 at, float mass, Vector3 velocity) =>
        Own(Shape.CreateSphere(0.25f), at, mass, velocity);

    private static Body Own(Shape shape, Vector3 at, float kilograms, Vector3 velocity)
    {
        MassDesc mass = MassDesc.Default;
        (mass.Given, mass.Mass) = (MassGiven.Mass, kilograms);
        return Body.Create(World, new BodyDesc
        {
            Shape = shape,
            Pose = Axes.Pose(at, Quaternion.identity),
            Mass = mass,
            Velocity = velocity.ToCrumple(),
        });
    }
}
