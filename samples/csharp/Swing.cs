// A square of cloth, held by one edge, swings down for half a second: the C sample, to its hash.
using System;
using System.Numerics;
using Crumple;

Vector3[] points = { new(0, 0, 0), new(1, 0, 0), new(0, 0, 1), new(1, 0, 1) };
using ClothAsset asset = ClothAsset.Cook(new ClothCookDesc
{
    Positions = points,
    Indices = new[] { 0, 2, 1, 1, 2, 3 },
    Pins = new[] { 0, 1 },
});

using World world = World.Create();
using ClothInstance cloth = ClothInstance.Create(world, new ClothDesc { Asset = asset });
for (int i = 0; i < 30; i++) world.Step(1.0f / 60);

ClothInstance.Read(world, new ClothRead { Cloth = cloth, Positions = points });
Console.WriteLine(FormattableString.Invariant($"corner: y {points[3].Y:F3}, z {points[3].Z:F3}"));
Console.WriteLine($"hash: {world.GetHash():x16}");
