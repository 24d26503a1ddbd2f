// A square of cloth, held by one edge, swings down for half a second: the C sample, to the same hash.
using System;
using System.Runtime.InteropServices;
using Crumple;
using static Crumple.Native;

internal static unsafe class Swing
{
    private static void Try(int result)
    {
        if (result != CRUMPLE_OK)
            throw new InvalidOperationException(Marshal.PtrToStringUTF8((IntPtr)crumple_last_error()));
    }

    private static void Main()
    {
        float* points = stackalloc float[] { 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1 };
        ushort* indices = stackalloc ushort[] { 0, 2, 1, 1, 2, 3 };
        ushort* pins = stackalloc ushort[] { 0, 1 };
        CrumpleClothCookDesc cook;
        CrumpleClothDesc desc;
        Try(crumple_cloth_cook_desc_init(&cook, (uint)sizeof(CrumpleClothCookDesc)));
        Try(crumple_cloth_desc_init(&desc, (uint)sizeof(CrumpleClothDesc)));
        cook.positions = new CrumpleInput { data = points, count = 4, format = CRUMPLE_FORMAT_F32X3 };
        cook.indices = new CrumpleInput { data = indices, count = 6, format = CRUMPLE_FORMAT_U16 };
        cook.pins = new CrumpleInput { data = pins, count = 2, format = CRUMPLE_FORMAT_U16 };
        Try(crumple_cloth_asset_cook(&cook, &desc.asset));

        CrumpleWorld world;
        var read = new CrumpleClothRead();
        read.positions = new CrumpleOutput { data = points, count = 4, format = CRUMPLE_FORMAT_F32X3 };
        Try(crumple_world_create(null, &world));
        Try(crumple_cloth_create(world, &desc, &read.cloth));
        for (int i = 0; i < 30; i++)
            Try(crumple_world_step(world, 1.0f / 60, CRUMPLE_STAGE_ALL));

        ulong hash;
        Try(crumple_cloth_read(world, &read, 1, (uint)sizeof(CrumpleClothRead), 1.0f));
        Try(crumple_world_get_hash(world, &hash));
        Console.WriteLine(FormattableString.Invariant($"corner: y {points[10]:F3}, z {points[11]:F3}"));
        Console.WriteLine($"hash: {hash:x16}");
        Try(crumple_shutdown());
    }
}
