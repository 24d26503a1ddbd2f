using System;
using System.Numerics;
using Crumple;
using static Props;

// The scene of samples/scenes/c/together.h, call for call: every system in one world.
internal sealed class Together
{
    private const int RoundFrames = 300, Banner = 0, Awning = 1, Cape = 2;

    public readonly World World;
    public readonly ClothInstance[] Cloths = new ClothInstance[3];
    public Body Chassis;
    public Vehicle Car;
    public Character Rider;
    public Chain Hair;
    public Destructible Wall;
    public Ragdoll Victim;
    public Soft Jelly;

    private readonly ClothAsset[] clothAssets;
    private readonly DestructibleAsset wallAsset = CookSlab(new(4, 1.1f, 0.15f), 24, 500);
    private readonly DestructibleAsset signAsset = CookSlab(new(3.6f, 0.6f, 0.12f), 10, 200);
    private readonly SoftAsset jellyAsset = CookJelly(1.1f, 0.5f, 1.1f);
    private readonly RagdollAsset person = CookPerson();
    private readonly ChainAsset ponytail = MakePonytail(PonytailRig());
    private readonly Shape capsule = Shape.CreateCapsule(0.2f, 0.7f);
    private readonly ColliderPrimitive[] spine =
    {
        new()
        {
            Kind = ColliderKind.Capsule, RadiusA = 0.2f, RadiusB = 0.2f,
            A = new(0, 0.2, 0), B = new(0, 1.4, 0),
        },
    };
    private ColliderSet back;
    private Destructible sign;
    private BodyId chest;
    private int frame;
    private bool crashed, struck;

    public Together(WorldDesc desc = null)
    {
        Vector3[] cape = Array.ConvertAll(
            Grid(4, 6, 0.5f, -0.9f, 0), point => new Vector3(point.X, point.Y + 0.2f, -0.2f));
        clothAssets = new[]
        {
            CookGrid(Grid(7, 4, 3, -0.8f, 0), 7, true),
            CookGrid(Grid(7, 7, 2.4f, 0, 2.4f), 7, true),
            CookGrid(cape, 4, false),
        };
        World = World.Create(desc);
        AddBox(World, BodyKind.Static, RigidPose.At(0, -1, 10), new(40, 1, 60));
    }

    public static void PrintHashes()
    {
        var scene = new Together();
        for (int frame = 1; frame <= 600; frame++)
        {
            scene.Frame(frame < 40 ? 0.03125f : 0, frame < 20 ? 0.5f : 0);
            if (frame % 60 == 0) Console.WriteLine($"{frame} {scene.World.GetHash():x16}");
        }
    }

    public void Frame(float steer = 0, float walk = 0)
    {
        int time = frame % RoundFrames;
        if (time == 0 && frame > 0) EndRound();
        if (time == 0) BeginRound();

        Vehicle.SetInputs(World, new VehicleInput
        {
            Vehicle = Car,
            Steer = steer,
            Throttle = time < 80 ? 0.5f : 0,
            Brake = time < 80 ? 0 : 0.5f,
        });
        var move = new CharacterMove
        {
            Character = Rider, Flags = MoveFlags.Driven, Velocity = new(walk, 0, 0),
        };
        Character.Move(World, move, FrameTime);
        World.Step(FrameTime, Stages.Bodies | Stages.Characters);
        ApplyRules();
        Dress();
        World.Step(FrameTime, Stages.Cloth);
        frame++;
    }

    private void BeginRound()
    {
        // The first half of `swing`, which is all that two rounds reach.
        float phase = 0.382f * (frame / RoundFrames);
        float chance = (float)(16 * phase) * (float)(0.5f - phase);
        crashed = struck = false;
        AddCarAndRider(13 + chance);
        Wall = AddSlab(wallAsset, RigidPose.At(0.3 * chance, 0, 0));
        sign = AddSlab(signAsset, RigidPose.At(4.9, 2.3, 0.2 * chance));
        Jelly = Soft.Create(World, new SoftDesc
        {
            Asset = jellyAsset, Pose = RigidPose.At(6.1, 0.03, 0),
        });
        Victim = Ragdoll.Create(World, new RagdollDesc
        {
            Asset = person, Root = RigidPose.At(0.75, 0.01, 5), Mode = RagdollMode.Powered,
        });
        var limbs = new RagdollBodyState[21];
        Victim.ReadBodies(limbs);
        chest = Array.Find(limbs, limb => limb.Bone == ChestBone).Body;
        AddCloths();
    }

    private void AddCarAndRider(float speed)
    {
        Chassis = Body.CreateChassis(World, VehiclePreset.Saloon, RigidPose.At(0, 0, -9));
        Body.Write(World, new BodyWrite
        {
            Body = Chassis, Flags = WriteFlags.Velocity, Velocity = new(0, 0, speed),
        });
        Car = Vehicle.Create(World, new VehicleDesc
        {
            Chassis = Chassis, Preset = VehiclePreset.Saloon,
        });

        RigidPose roof = RigidPose.At(0, Chassis.GetInfo().BoundsMax.Y, -9.2);
        Rider = Character.Create(World, new CharacterDesc { Shape = capsule, Pose = roof });
        back = ColliderSet.Create(World);
        var hair = new ChainDesc { Asset = ponytail, Root = roof };
        hair.ColliderSets[0] = back;
        Hair = Chain.Create(World, hair);
    }

    private Destructible AddSlab(DestructibleAsset asset, RigidPose pose)
    {
        DestructibleSettings settings = DestructibleSettings.Default;
        (settings.MinRadius, settings.MaxRadius) = (1.3f, 1.7f);
        var desc = new DestructibleDesc { Asset = asset, Pose = pose, Settings = settings };
        return Destructible.Create(World, desc);
    }

    private void AddCloths()
    {
        RigidPose[] anchors =
        {
            RigidPose.At(0, 1.1, -4), RigidPose.At(4.2, 1.5, -1.2), Body.Read(World, chest).Pose,
        };
        for (int i = 0; i < Cloths.Length; i++)
        {
            ClothSettings settings = ClothSettings.Default;
            settings.SubstepRate = i == Awning ? 480u : 240u;
            (settings.Thickness, settings.BodyMask) = (0.02f, 1);
            if (i == Banner) (settings.TearStrain, settings.Drag) = (0.4f, 1.2f);
            if (i == Awning)
                (settings.PushesBodies, settings.Density, settings.Relaxation) =
                    (true, 1.5f, 0.03f);
            var desc = new ClothDesc
            {
                Asset = clothAssets[i], Anchor = anchors[i], Settings = settings,
            };
            Cloths[i] = ClothInstance.Create(World, desc);
        }
    }

    private void EndRound()
    {
        foreach (ClothInstance cloth in Cloths) cloth.Dispose();
        foreach (var part in new IDisposable[]
        {
            Jelly, Victim, sign, Wall, Hair, back, Rider, Car, Chassis,
        })
            part.Dispose();
    }

    private void ApplyRules()
    {
        if (Wall.GetInfo().PieceCount > 1 && !crashed)
        {
            Damage shock = Damage.Default;
            (shock.Kind, shock.MinRadius, shock.Radius, shock.Amount) =
                (DamageKind.Blast, 20, 20, 2);
            sign.Damage(shock);
            crashed = true;
        }
        if (Body.Read(World, Chassis).Pose.Position.Z > 2 && !struck)
        {
            Victim.SetMode(RagdollPart.Whole, 0, RagdollMode.Dynamic, 0, 0);
            struck = true;
        }
    }

    private void Dress()
    {
        RigidPose rider = Character.Read(World, Rider).Pose;
        var collar = new ClothAnchor { Cloth = Cloths[Cape], Pose = Body.Read(World, chest).Pose };
        ColliderSet.Write(World, new ColliderWrite
        {
            Set = back, Colliders = spine, Frame = rider,
        });
        Chain.Animate(World, new ChainAnimation { Chain = Hair, Root = rider });
        ClothInstance.SetAnchors(World, collar);
    }
}
