using System;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;
using Crumple;
using Crumple.Interop;
using static Check;

internal static class SafetyTests
{
    public static void TheLibraryHasEveryFunction()
    {
        Marshal.PrelinkAll(typeof(Native));
        Equal(Library.Version(), Constants.Version);
    }

    public static void AFailureHasTheNativeCodeAndMessage()
    {
        using World world = World.Create();
        ClothSettings settings = ClothSettings.Default;
        settings.Density = -1;
        using ClothAsset asset = Props.CookGrid(Props.Grid(2, 2, 1, -1, 0), 2, false);
        var thrown = Throws<CrumpleException>(
            () =>
                ClothInstance.Create(world, new ClothDesc { Asset = asset, Settings = settings }));
        Equal(thrown.Code, ResultCode.InvalidArgument);
        That(thrown.Message.Contains("density") && thrown.Message.Contains("-1"), thrown.Message);
        Equal(Throws<CrumpleException>(() => Shape.Load(new byte[9])).Code, ResultCode.InvalidData);
        Throws<CrumpleException>(() => ClothInstance.Create(world, null));
    }

    public static void DisposingTwiceOrAfterTheWorldDoesNothing()
    {
        World world = World.Create();
        Body first = Props.AddBox(world, BodyKind.Dynamic, RigidPose.Identity, Vector3.One);
        first.Dispose();
        Body second = Props.AddBox(world, BodyKind.Dynamic, RigidPose.Identity, Vector3.One);
        first.Dispose();
        Near(second.GetInfo().Mass, 8000, 0.01);
        world.Dispose();
        second.Dispose();
        default(Shape).Dispose();
        Equal(Throws<CrumpleException>(second.Wake).Code, ResultCode.InvalidHandle);
    }

    public static void WhatIsTooShortIsRefusedBeforeCSeesIt()
    {
        using World world = World.Create();
        Throws<ArgumentException>(() => Body.Read(world, new BodyId[2], new BodyState[1]));
        Throws<ArgumentException>(() => Query.Cast(world, new Query[2], new Hit[1]));
        Throws<ArgumentException>(() => View.Of(new float[3], ViewFormat.F32X3));
        Throws<ArgumentException>(() => View.Of(new Vector4[3], ViewFormat.F32X3, 8));
        Throws<ArgumentException>(() => ((View)new int[3]).Slice(2, 2));
        Throws<ArgumentException>(() => ClothAsset.Cook(new ClothCookDesc { Bones = new int[4] }));
        Throws<ArgumentException>(
            () => Props.MakePonytail(Props.Rig(new[] { -1 }, default, default)));
        Throws<IndexOutOfRangeException>(() => new ClothDesc().ColliderSets[8] = default);
    }

    public static void AViewFillsOneFieldOfSomeOfTheCallersVertices()
    {
        Vector3[] points = Props.Grid(2, 2, 1, -1, 0);
        using ClothAsset asset = Props.CookGrid(points, 2, false);
        Vector4[] vertices = Enumerable.Repeat(new Vector4(7), 6).ToArray();
        asset.ReadMesh(View.Of(vertices, ViewFormat.F32X3, 4).Slice(1, 4));
        Equal((vertices[0], vertices[5]), (new Vector4(7), new Vector4(7)));
        Equal(vertices[4], new Vector4(7, 0.5f, -1, 0));
    }

    public static void ABatchMayOutgrowItsScratchMemory()
    {
        using World world = World.Create();
        Props.AddBox(world, BodyKind.Static, RigidPose.Identity, Vector3.One);
        Query[] rays = Enumerable.Range(0, 1000).Select(i => new Query
        {
            Pose = RigidPose.At(0, 2 + i, 0), Translation = new(0, -2000, 0), Filter = new Filter(),
        }).ToArray();
        var hits = new Hit[rays.Length];
        Query.Cast(world, rays, hits);
        for (int i = 0; i < hits.Length; i++) Near(2000 * hits[i].Fraction, 1 + i, 1e-3);
    }

    public static void NamesAndBytesComeBackAsTheyWent()
    {
        SkeletonDesc rig = Props.PonytailRig();
        rig.Names = new[] { "tête", null, "尾", "c", "d", "e" };
        using ChainAsset made = Props.MakePonytail(rig), loaded = ChainAsset.Load(made.Save());
        Equal((loaded.GetBoneName(0), loaded.FindBone("尾")), ("tête", 2u));
        Equal(loaded.FindBone("none"), Constants.NoIndex);
        Equal(
            Throws<CrumpleException>(() => made.Save(new byte[4])).Code, ResultCode.BufferTooSmall);
    }

    public static void ArraysInStructsAreIndexed()
    {
        JointSettings hinge = JointSettings.Hinge(-1, 2);
        Equal(
            (hinge.Freedom[JointAxis.AngularX], hinge.Max[JointAxis.AngularX]),
            (Freedom.Limited, 2f));
        Equal(hinge.Freedom[JointAxis.Distance], Freedom.Free);
    }

    public static void AVehiclesPartsAreEditedAndReadBack()
    {
        using World world = World.Create();
        VehicleParts parts = VehicleParts.Preset(VehiclePreset.Lorry);
        parts.Wheels.Span[5].Radius = 0.625f;
        Body chassis = Body.CreateChassis(world, VehiclePreset.Lorry);
        var desc = new VehicleDesc
        {
            Chassis = chassis, Preset = VehiclePreset.Lorry, Parts = parts,
        };
        Memory<Wheel> wheels = Vehicle.Create(world, desc).GetParts().Wheels;
        Equal((wheels.Length, wheels.Span[5].Radius), (6, 0.625f));
    }

    public static void NestedDescriptorsReachTheCooker()
    {
        var slices = new FractureLevel { Pattern = FracturePattern.Slices, Jitter = 0 };
        (slices.Slices[0], slices.Slices[1], slices.Slices[2]) = (3, 1, 1);
        using DestructibleAsset asset = DestructibleAsset.Cook(new DestructibleCookDesc
        {
            Positions = Props.BoxCorners(3, 1, 1),
            Indices = Props.BoxFaces,
            Levels = new[] { slices, new FractureLevel { Pattern = FracturePattern.Slices } },
        });
        Equal(asset.GetInfo().LeafCount, 3 * 8);
    }
}
