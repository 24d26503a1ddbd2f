using Crumple.Engines;
using UnityEngine;

namespace Crumple.Unity
{
    /// <summary>Fills its object's mesh with elastic matter. The object stays where it is, and
    /// carries any pins: follow <see cref="Centre"/> to see where the body goes.</summary>
    [AddComponentMenu("Crumple/Crumple Soft Body"), DisallowMultipleComponent]
    public sealed class CrumpleSoftBody : CookedBehaviour
    {
        [Header("Cooking")]
        [Tooltip("About how many tetrahedra fill it. More follow the mesh better, and cost more.")]
        [Min(6)] public int tetrahedra = 400;
        [Tooltip("Pins the end that lies furthest this way, in its own axes. Zero pins nothing.")]
        public Vector3 pinnedSide;
        [Tooltip("What it is made of.")]
        public SoftMaterialOptions material = new SoftMaterialOptions();

        [Header("Simulation")]
        [Tooltip(
            "Keeps it out of snapshots and hashes, and lets the world's budget coarsen it. It " +
            "then pushes nothing.")]
        public bool cosmetic;
        [Tooltip("What can change as it runs.")]
        public SoftOptions settings = new SoftOptions();

        private Soft handle;
        private DeformedMesh shown;
        private System.Numerics.Vector3 scale;
        private int cutCount;

        /// <summary>For the whole API, in Crumple's axes.</summary>
        public Soft Handle => Built(in handle);
        /// <summary>What is drawn, in its object's space. A cut replaces it.</summary>
        public Mesh Mesh => Built(in shown).Mesh;
        /// <summary>Its centre of mass, from a pass over all its tetrahedra.</summary>
        public Vector3 Centre => Handle.GetTotals().Centre.ToUnity();

        /// <inheritdoc/>
        public override AssetKind Kind => AssetKind.Soft;

        internal override Systems Drawn => Systems.SoftBodies;

        /// <inheritdoc/>
        public override byte[] Cook()
        {
            SoftCookDesc desc =
                UnityMeshes.Read(UnityMeshes.Of(this)).AsSoft(transform.lossyScale.Plain());
            (desc.TetCount, desc.PinSide) = (tetrahedra, pinnedSide.ToCrumple());
            desc.Materials = new[] { material.Get() };
            using SoftAsset cooked = SoftAsset.Cook(desc);
            return cooked.Save();
        }

        /// <summary>Shares an impulse in N·s among all that is within a radius of a
        /// point.</summary>
        public void AddImpulse(
            Vector3 impulse, Vector3 point, float radius = float.PositiveInfinity) =>
            Handle.AddImpulse(impulse.ToCrumple(), point.ToCrumple(), radius);

        /// <summary>Takes hold of what is within a radius of a point, with at most so many newtons.
        /// </summary>
        public void Grab(Vector3 point, float radius, float strength = float.PositiveInfinity) =>
            Handle.Grab(Axes.Pose(point, Quaternion.identity), radius, strength);

        /// <summary>Says where the hand is at the end of the next fixed step.</summary>
        public void MoveGrab(Vector3 point) =>
            Handle.MoveGrab(Axes.Pose(point, Quaternion.identity));

        /// <summary>Lets go.</summary>
        public void ReleaseGrab() => Handle.ReleaseGrab();

        /// <summary>Cuts it with the edge from a heel to a tip as that moves by so much, and gives
        /// the number of pieces that it is then in.</summary>
        public int Cut(Vector3 heel, Vector3 tip, Vector3 stroke) => Handle.Cut(new SoftBlade
        {
            HeelBefore = heel.ToCrumple(),
            TipBefore = tip.ToCrumple(),
            HeelAfter = (heel + stroke).ToCrumple(),
            TipAfter = (tip + stroke).ToCrumple(),
        }).PieceCount;

        /// <summary>Brings it along at once, after its object has been put elsewhere.</summary>
        public void Teleport(TeleportMode how = TeleportMode.Keep) =>
            Handle.Teleport(transform.ToCrumple(), how);

        internal override void Create()
        {
            var cooked = LoadOrCook<SoftAsset>();
            (scale, cutCount) = (transform.lossyScale.Plain(), 0);
            shown = Own(new DeformedMesh(this, Meshes.Of(cooked, scale)));
            handle = Own(Soft.Create(Simulation.World, new SoftDesc
            {
                Asset = cooked,
                Pose = transform.ToCrumple(),
                Settings = Settings(),
                Flags = cosmetic ? ObjectFlags.Cosmetic : ObjectFlags.None,
                UserData = Id,
                Name = name,
            }));
        }

        internal override void Configure() => handle.SetSettings(Settings());

        internal override void Run(Moment moment)
        {
            if (moment == Moment.BeforeBodies)
            {
                Soft.SetAnchors(handle.World, new SoftAnchor
                {
                    Soft = handle, Pose = transform.ToCrumple(),
                });
            }
            // Not sooner, since a ragdoll or a chain may move its object.
            else if (moment == Moment.AfterCloth)
            {
                SoftInfo info = handle.GetInfo();
                if (info.CutCount != cutCount)
                    shown.Replace(Meshes.Cut(handle, shown.Whole, scale));
                cutCount = info.CutCount;
                var read = new SoftRead { Soft = handle };
                (read.Positions, read.Normals, _) = shown.Views();
                Soft.Read(handle.World, read, Simulation.Blend);
                shown.Upload(Axes.Box(info.BoundsMin, info.BoundsMax), false);
            }
        }

        internal override void DrawAtRest() => Sketch.Held(this, transform.rotation * pinnedSide);

        private SoftSettings Settings()
        {
            SoftSettings own = settings.Get();
            own.Layers = Layers.Of(this);
            own.Mask = Simulation.Scene.Layers.MaskOf(this) | Layers.Mirrors | Layers.Characters;
            return own;
        }
    }
}
