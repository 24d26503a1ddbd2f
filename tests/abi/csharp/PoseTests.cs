using System.Numerics;
using Crumple;
using Crumple.Engines;
using static Check;

internal static class PoseTests
{
    private static readonly BoneTransform Rest = new(Vector3.UnitY);
    private static readonly BoneTransform Bent =
        new(Vector3.UnitY, Quaternion.CreateFromAxisAngle(Vector3.UnitX, 0.5f), Vector3.One);

    public static void WhatWasWrittenIsNotTakenForAnimation()
    {
        var tracker = new PoseTracker(new[] { Rest });
        tracker.Shown[0] = Bent;
        That(tracker.NeedsWriting(0), "a bent bone is written");
        tracker.Wrote(0, Bent);
        tracker.Observe(0, Bent);
        Equal(tracker.Animation[0], Rest);

        // A clip that moves the bone and does not turn it.
        tracker.Observe(0, new BoneTransform(Vector3.UnitZ, Bent.Rotation, Vector3.One));
        Equal(tracker.Animation[0], new BoneTransform(Vector3.UnitZ));
    }

    public static void ABoneThatOnlyPassesThroughIsLeftAlone()
    {
        var tracker = new PoseTracker(new[] { Bent });
        tracker.Shown[0].Rotation = Bent.Rotation * -1.0000001f;
        That(!tracker.NeedsWriting(0), "the same rotation is not written");
    }

    public static void AMirroredMatrixComesApartAndGoesBackTogether()
    {
        static Matrix4x4 Compose(BoneTransform bone) => Matrix4x4.CreateScale(bone.Scale) *
            Matrix4x4.CreateFromQuaternion(bone.Rotation) * Matrix4x4.CreateTranslation(
                bone.Translation);
        Quaternion turn = Quaternion.CreateFromYawPitchRoll(2, 1, -3);
        Matrix4x4 matrix = Compose(new BoneTransform(new(1, 2, 3), turn, new(2, -3, 0.01f)));
        var point = new Vector3(0.5f, 1, -20);
        Matrix4x4 again = Compose(Skeletons.Decompose(matrix));
        Near(Vector3.Transform(point, again), Vector3.Transform(point, matrix));
    }

    public static void BonesOfOneNameAreToldApartByTheirParents()
    {
        int[] matches = Skeletons.Match(
            new[] { "tip", "left", "right", "tip", "lost" }, new[] { 2, -1, -1, 1, 1 },
            new[] { "left", "tip", "right", "tip" }, new[] { -1, 0, -1, 2 });
        Equal(string.Join(" ", matches), "3 0 2 1 -1");
    }
}
