using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Crumple;
using Crumple.Engines;
using static Check;
using static Crumple.Engines.LeftHanded;

internal static class AxesTests
{
    private static readonly Quaternion Turn = Quaternion.CreateFromYawPitchRoll(0.7f, -0.4f, 1.1f);
    private static readonly Vector3 Arm = new(0.3f, -1.2f, 2);

    public static void TurningAndSpinningCommuteWithTheChangeOfAxes()
    {
        Near(Vector3.Transform(Flip(Arm), Flip(Turn)), Flip(Vector3.Transform(Arm, Turn)));
        var spin = new Vector3(1, 2, 3);
        Near(Vector3.Cross(FlipAxial(spin), Flip(Arm)), Flip(Vector3.Cross(spin, Arm)));
    }

    public static void AnInertiaHasItsMomentsAboutItsAxes()
    {
        Matrix3 inertia = Matrix3.FromMoments(new(2, 3, 4), Turn);
        Vector3 y = Vector3.Transform(Vector3.UnitY, Turn);
        Near(inertia.X * y.X + inertia.Y * y.Y + inertia.Z * y.Z, 3 * y);
    }

    // Unity's quad looks along -z, and is clockwise from there.
    public static void AQuadComesBackAsItWentOnAnyObject()
    {
        var quad = new MeshData
        {
            Positions = new Vector3[] { new(0, 0, 0), new(1, 0, 0), new(0, 1, 0), new(1, 1, 0) },
            Indices = new[] { 0, 3, 1, 3, 0, 2 },
        };
        foreach (Vector3 scale in new Vector3[] { new(1, 1, 1), new(2, 3, 0.5f), new(-2, 1, 1) })
        {
            using World world = World.Create();
            using ClothAsset asset = ClothAsset.Cook(quad.AsCloth(scale));
            RigidPose frame = Pose(new(5000, 2, -3), Turn);
            var cloth = ClothInstance.Create(world, new ClothDesc
            {
                Asset = asset, Anchor = frame,
            });
            var (local, normals, far) = (new Vector3[4], new Vector3[4], new Double3[4]);
            ClothInstance.Read(world, new ClothRead { Cloth = cloth, Positions = far });
            ClothInstance.Read(world, new ClothRead
            {
                Cloth = cloth,
                Positions = ((View)local).Through(ToLocal(frame, scale)),
                Normals = ((View)normals).Through(ToLocal(frame, scale)),
            });
            Near(
                Point(far[3] - frame.Position), Vector3.Transform(quad.Positions[3] * scale, Turn));
            Near(local[3], quad.Positions[3], 1e-3f);
            Near(normals[0], -Vector3.UnitZ);
            MeshData back = Meshes.Of(asset, scale);
            That(back.HasVerticesOf(quad), "the asset is known for the quad's");
            Near(FaceNormal(back, 0), -Vector3.UnitZ);
        }
    }

    public static void ChunksFaceOutwardsAndFillTheirMesh()
    {
        var box = new MeshData
        {
            Positions =
                Array.ConvertAll(Props.BoxCorners(1, 1, 1), corner => corner + 2 * Vector3.UnitX),
            Indices = Props.BoxFaces,
            SubmeshSizes = new[] { 6, 30 },
        };
        using DestructibleAsset asset = DestructibleAsset.Cook(box.AsDestructible(new(2, 1, 1)));
        var chunks = new Chunk[asset.GetInfo().ChunkCount];
        asset.ReadChunks(chunks);
        float volume = 0;
        for (uint i = 0; i < chunks.Length; i++)
        {
            if (chunks[i].LeafCount > 0) continue;
            MeshData mesh = Meshes.Of(asset, i, chunks[i]);
            That(mesh.Positions.All(point => point.X > 2.999f), "it is on the engine's right");
            Equal((mesh.SubmeshSizes.Length, mesh.SubmeshSizes.Sum()), (3, mesh.Indices.Length));
            for (int first = 0; first < mesh.Indices.Length; first += 3)
                volume += Vector3.Dot(mesh.Positions[mesh.Indices[first]], Area(mesh, first)) / 3;
        }
        Near(volume, 2, 1e-3);
    }

    public static void TerrainRisesAndHasHolesWhereTheEnginesDoes()
    {
        var heights = new float[,] { { 0, 0.5f, 1 }, { 0, 0.5f, 1 }, { 0, 0.5f, 1 } };
        var solid = new bool[,] { { true, true }, { false, true } };
        using World world = World.Create();
        using Shape shape =
            Shapes.FromTerrain(heights, solid, new(20, 4, 10), SurfaceMaterial.Default);
        Body.Create(world, new BodyDesc { Shape = shape, Kind = BodyKind.Static });
        Hit Drop(float x, float z) => Query.Cast(world, new Query
        {
            Pose = Pose(new(x, 9, z), Quaternion.Identity), Translation = new(0, -20, 0),
        });
        Near(Point(Drop(15, 2).Point), new(15, 3, 2), 1e-4f);
        Equal(
            (Drop(5, 2).Kind, Drop(5, 8).Kind, Drop(-5, 2).Kind),
            (HitKind.Body, HitKind.None, HitKind.None));
    }

    public static void ACapsuleIsScaledAsUnityScalesIt()
    {
        Primitive capsule = Primitive.Capsule(new(1, 0, 0), 0.5f, 4, 0, new(2, -3, 1));
        ShapeChild child =
            capsule.CreateChild(default, Quaternion.Identity, SurfaceMaterial.Default);
        using Shape shape = Shapes.Join(new List<ShapeChild> { child });
        // From x = -2 to 6 in the engine.
        Near(shape.GetInfo().BoundsMin, new(-6, -1.5f, -1.5f));
        Near(shape.GetInfo().BoundsMax, new(2, 1.5f, 1.5f));
        Near(Point(capsule.ToCollider(Vector3.UnitY, Quaternion.Identity).B), new(4.5f, 1, 0));
    }

    public static void WheelsGoToTheirCornersInAnyOrder()
    {
        Memory<Wheel> wheels = VehicleParts.Preset(VehiclePreset.Saloon).Wheels;
        Vector3[] centres = { new(1, 0, -3), new(-1, 0, 2), new(-1, 0, -3), new(1, 0, 2) };
        int[] matches = VehicleFit.MoveWheels(wheels.Span, centres, 0.5f);
        for (int i = 0; i < centres.Length; i++)
        {
            Wheel wheel = wheels.Span[matches[i]];
            Equal((wheel.Position.X, wheel.Position.Z), (centres[i].X, centres[i].Z));
            Equal(wheel.Steering > 0, centres[i].Z > 0);
        }
        Throws<ArgumentException>(() => VehicleFit.MoveWheels(wheels.Span, new Vector3[3], 0));
    }

    // In Unity's winding, this product points to the front.
    private static Vector3 Area(MeshData mesh, int first)
    {
        Vector3 Corner(int i) => mesh.Positions[mesh.Indices[first + i]];
        return Vector3.Cross(Corner(1) - Corner(0), Corner(2) - Corner(0)) / 2;
    }

    private static Vector3 FaceNormal(MeshData mesh, int first) =>
        Vector3.Normalize(Area(mesh, first));
}
