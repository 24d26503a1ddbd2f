using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Crumple;

// What samples/scenes/c/props.h makes, figure for figure.
internal static class Props
{
    public const float FrameTime = 1.0f / 60;
    public const uint ChestBone = 2;

    public static readonly int[] BoxFaces =
    {
        0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
        2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
    };

    public static Vector3[] Grid(int columns, int rows, float width, float y, float z) =>
        Enumerable.Range(0, columns * rows).Select(i =>
        {
            float down = (float)(i / columns) / (rows - 1);
            float across = (float)(i % columns) / (columns - 1);
            return new Vector3(width * (across - 0.5f), y * down, z * down);
        }).ToArray();

    // It is pinned by its first row, and by its last if it is slung.
    public static ClothAsset CookGrid(Vector3[] points, int columns, bool slung)
    {
        var (indices, pins) = (new List<int>(), new List<int>());
        for (int i = 0; i < points.Length; i++)
        {
            bool isLast = i >= points.Length - columns;
            if (i < columns || (slung && isLast)) pins.Add(i);
            if (isLast || i % columns == columns - 1) continue;
            indices.AddRange(new[] { i, i + columns, i + 1, i + 1, i + columns, i + columns + 1 });
        }
        return ClothAsset.Cook(
            new ClothCookDesc
            {
                Positions = points, Indices = indices.ToArray(), Pins = pins.ToArray(),
            });
    }

    // Of a box that stands on the origin.
    public static Vector3[] BoxCorners(float width, float height, float depth) =>
        Enumerable.Range(0, 8).Select(i => new Vector3(
            ((i & 1) != 0 ? width : -width) / 2,
            (i & 2) != 0 ? height : 0,
            ((i & 4) != 0 ? depth : -depth) / 2)).ToArray();

    public static SoftAsset CookJelly(float width, float height, float depth)
    {
        SoftMaterial material = SoftMaterial.Default;
        (material.Density, material.YoungsModulus, material.Damping) = (150, 5e3f, 0.01f);
        var desc = new SoftCookDesc
        {
            Positions = BoxCorners(width, height, depth),
            Indices = BoxFaces,
            TetCount = 250,
            Materials = new[] { material },
        };
        using SoftAsset filled = SoftAsset.Cook(desc);
        SoftAssetInfo info = filled.GetInfo();
        (desc.Nodes, desc.Tets) = (new Vector3[info.NodeCount], new int[4 * info.TetCount]);
        filled.ReadTets(desc.Nodes, desc.Tets);
        desc.Positions = desc.Indices = default;
        return SoftAsset.Cook(desc);
    }

    public static DestructibleAsset CookSlab(Vector3 size, uint chunks, float density) =>
        DestructibleAsset.Cook(new DestructibleCookDesc
        {
            Positions = BoxCorners(size.X, size.Y, size.Z),
            Indices = BoxFaces,
            Anchors =
                new[] { new FractureAnchor { Kind = AnchorKind.Side, Direction = new(0, -1, 0) } },
            AnchorHealth = 1,
            Chunks = chunks,
            Density = density,
        });

    public static Body AddBox(World world, BodyKind kind, RigidPose pose, Vector3 half)
    {
        using Shape shape = Shape.CreateBox(half.X, half.Y, half.Z);
        return Body.Create(world, new BodyDesc { Shape = shape, Kind = kind, Pose = pose });
    }

    public static SkeletonDesc Rig(int[] parents, params Vector3[] places) => new SkeletonDesc
    {
        Parents = parents,
        BindPose = new Bones(places.Select(at => new BoneTransform(at)).ToArray(), BoneSpace.Model),
    };

    public static RagdollAsset CookPerson()
    {
        SkeletonDesc rig = Rig(
            new[] { -1, 0, 1, 2, 3, 2, 5, 6, 7, 2, 9, 10, 11, 0, 13, 14, 15, 0, 17, 18, 19 },
            new(0, 0.98f, 0), new(0, 1.12f, 0), new(0, 1.3f, 0), new(0, 1.55f, 0), new(0, 1.8f, 0),
            new(0.19f, 1.46f, 0), new(0.48f, 1.46f, 0), new(0.74f, 1.46f, 0), new(0.9f, 1.46f, 0),
            new(-0.19f, 1.46f, 0), new(-0.48f, 1.46f, 0), new(-0.74f, 1.46f, 0),
            new(-0.9f, 1.46f, 0),
            new(0.1f, 0.92f, 0), new(0.1f, 0.5f, 0.02f), new(0.1f, 0.08f, 0),
            new(0.1f, 0.03f, 0.18f),
            new(-0.1f, 0.92f, 0), new(-0.1f, 0.5f, 0.02f), new(-0.1f, 0.08f, 0),
            new(-0.1f, 0.03f, 0.18f));
        return RagdollAsset.Cook(new RagdollCookDesc { Skeleton = rig }, out _);
    }

    public static SkeletonDesc PonytailRig() => Rig(
        new[] { -1, 0, 1, 2, 3, 4 },
        new(0, 1.72f, -0.1f), new(0, 1.7f, -0.2f), new(0, 1.63f, -0.27f), new(0, 1.54f, -0.31f),
        new(0, 1.44f, -0.33f), new(0, 1.34f, -0.34f));

    public static ChainAsset MakePonytail(SkeletonDesc rig)
    {
        ChainBone bone = ChainBone.Default;
        bone.Radius = 0.025f;
        return ChainAsset.Create(
            new ChainAssetDesc { Skeleton = rig, Bones = Chain.Grow(rig, bone, bone) });
    }
}
