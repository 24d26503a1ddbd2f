using System;
using System.Linq;
using System.Numerics;
using Crumple;
using static Check;

// A game that passes no function pointer, and reads all into buffers of its own.
internal static class FrameTests
{
    private sealed class Reader
    {
        public int Contacts, Births, Tears, Hits;

        private readonly Vector3[] positions = new Vector3[1024], normals = new Vector3[1024];
        private readonly BoneTransform[] pose = new BoneTransform[21];
        private readonly VisibleChunk[] chunks = new VisibleChunk[64];
        private readonly Filter filter = new Filter { Include = Include.Bodies | Include.Static };

        public void Read(Together scene)
        {
            World world = scene.World;
            foreach (ClothInstance cloth in scene.Cloths)
                ClothInstance.Read(
                    world, new ClothRead
                    {
                        Cloth = cloth, Positions = positions, Normals = normals,
                    });
            Soft.Read(world, new SoftRead { Soft = scene.Jelly, Positions = positions });
            Ragdoll.Read(world, new RagdollRead { Ragdoll = scene.Victim, Pose = pose });
            Chain.Read(world, new ChainRead { Chain = scene.Hair, Pose = pose });
            Destructible.ReadVisible(world, default, chunks);
            Body.ReadMoved(world, stackalloc BodyState[8]);
            Span<VehicleId> cars = stackalloc VehicleId[] { scene.Car };
            Vehicle.ReadWheels(world, cars, stackalloc WheelState[4]);

            var ray = new Query
            {
                Pose = RigidPose.At(9, 5, 9), Translation = new(0, -9, 0), Filter = filter,
            };
            Hits += Query.Cast(world, ray).Kind == HitKind.Body ? 1 : 0;
            Contacts += Math.Min(Contact.ReadEvents(world, stackalloc ContactEvent[16], out _), 16);
            Span<PieceEvent> pieces = stackalloc PieceEvent[128];
            foreach (PieceEvent piece in pieces.Slice(0, Piece.ReadEvents(world, pieces, out _)))
                Births += piece.Kind == PieceEventKind.Born ? 1 : 0;
            Span<ClothEvent> cloths = stackalloc ClothEvent[16];
            foreach (ClothEvent cloth in cloths.Slice(0,
                ClothInstance.ReadEvents(world, cloths, out _)))
                Tears += cloth.Kind == ClothEventKind.Torn ? 1 : 0;
        }
    }

    public static void EverySystemRunsFor600StepsAndItsFramesMakeNoGarbage()
    {
        var (scene, reader) = (new Together(), new Reader());
        Action frame = () =>
        {
            scene.Frame();
            reader.Read(scene);
        };
        // The second round's first frame creates its objects.
        That(Garbage(301, frame) > 0, "garbage can be measured");
        Equal(Garbage(299, frame), 0);
        Equal(reader.Hits, 600);
        That(reader.Contacts > 0 && reader.Births > 0 && reader.Tears > 0, "events were read");
    }

    public static void RoomForFourOfTenEventsReportsTenAndWritesFour()
    {
        using World world = World.Create();
        for (int i = 0; i < 10; i++) world.Step(1);
        var events = new WorldEvent[6];
        Equal(world.ReadEvents(events.AsSpan(1, 4), out int lost), 10);
        Equal(string.Join(" ", events.Select(found => found.Tick)), "0 1 2 3 4 0");
        Equal(events[1].Kind, WorldEventKind.TimeDropped);
        Equal((world.ReadEvents(events, out lost), events[0].Tick, lost), (6, 5ul, 0));
    }

    public static void RoomForFourOfTenHitsReportsTenAndWritesFour()
    {
        using World world = World.Create();
        for (int i = 0; i < 10; i++)
            Props.AddBox(world, BodyKind.Static, RigidPose.Identity, Vector3.One);
        var hits = new Hit[5];
        Equal(
            Query.Overlap(
                world, new[] { new Query { Pose = RigidPose.Identity } }, hits.AsSpan(0, 4)), 10);
        Equal(hits.Count(hit => hit.Kind == HitKind.Body), 4);
    }

    public static void ASnapshotRevivesTheHandlesOfItsTime()
    {
        var scene = new Together();
        scene.Frame();
        (byte[] saved, ulong hash) = (scene.World.Save(), scene.World.GetHash());
        scene.Jelly.Dispose();
        Throws<CrumpleException>(() => scene.Jelly.GetInfo());
        scene.World.Restore(saved);
        Equal(scene.World.GetHash(), hash);
        That(scene.Jelly.GetInfo().TetCount > 0, "the jelly is back");
    }
}
