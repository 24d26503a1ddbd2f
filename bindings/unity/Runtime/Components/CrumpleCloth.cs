using System;
using Crumple.Engines;
using UnityEngine;

namespace Crumple.Unity
{
    /// <summary>Simulates the mesh of its object's Mesh Filter or Skinned Mesh Renderer as cloth.
    /// Its pins follow the object, or the bones that they are skinned to.</summary>
    [AddComponentMenu("Crumple/Crumple Cloth"), DisallowMultipleComponent]
    public sealed class CrumpleCloth : CookedBehaviour, IListener<ClothEvent>
    {
        [Header("Cooking")]
        [Tooltip(
            "What to pin. Auto takes each part's top rim, unless the two fields below pin any.")]
        public PinRule pinRule;
        [Tooltip("The indices of further vertices to pin.")]
        public int[] pins = Array.Empty<int>();
        [Tooltip(
            "Above 0, each vertex may stray from its animated place by its colour's red times " +
            "this, in metres. Black pins it.")]
        [Min(0)] public float paintedDistance;
        [Tooltip("The share of the vertices to simulate. The rest ride on those.")]
        [Range(0.01f, 1)] public float physicalShare = 1;
        [Tooltip("Edge is cheap. Dihedral keeps pleats, and costs more.")]
        public Bending bending;

        [Header("Simulation")]
        [Tooltip("What it collides with: up to 8.")]
        public CrumpleColliderSet[] colliderSets = Array.Empty<CrumpleColliderSet>();
        [Tooltip("It also meets mirrored colliders, ragdolls and debris, as its layer allows.")]
        public bool meetsScene;
        [Tooltip(
            "Keeps it out of snapshots and hashes, and lets the world's budget coarsen it. It " +
            "then pushes nothing.")]
        public bool cosmetic = true;
        [Tooltip("Its fabric and its solver. The component's menu has presets.")]
        public ClothOptions settings = Preset(Fabric.Cotton);

        private ClothInstance handle;
        private DeformedMesh shown;
        private Skinning skinning;
        private System.Numerics.Vector3 scale;

        /// <summary>It has torn at a point.</summary>
        public event Action<Vector3> Torn;

        /// <summary>For the whole API, in Crumple's axes.</summary>
        public ClothInstance Handle => Built(in handle);
        /// <summary>What is drawn, in its object's space. A tear replaces it.</summary>
        public Mesh Mesh => Built(in shown).Mesh;

        /// <inheritdoc/>
        public override AssetKind Kind => AssetKind.Cloth;

        internal override Systems Drawn => Systems.Cloth;

        /// <inheritdoc/>
        public override byte[] Cook()
        {
            Mesh mesh = UnityMeshes.Of(this);
            Skinning bones = Skinning.Of(this);
            MeshData data = bones == null ? UnityMeshes.Read(mesh) : UnityMeshes.ReadSkinned(mesh);
            ClothCookDesc desc = data.AsCloth(transform.lossyScale.Plain());
            (desc.PinRule, desc.Pins, desc.Skeleton) = (pinRule, pins, bones?.Skeleton);
            (desc.PhysicalShare, desc.Bending) = (physicalShare, bending);
            desc.Up = (Quaternion.Inverse(transform.rotation) * Vector3.up).ToCrumple();
            if (paintedDistance > 0)
            {
                float[] distances =
                    Array.ConvertAll(mesh.colors, colour => colour.r * paintedDistance);
                if (distances.Length == 0)
                    throw new InvalidOperationException(
                        $"The mesh {mesh.name} has no vertex colours.");
                desc.MaxDistances = distances;
            }
            using ClothAsset cooked = ClothAsset.Cook(desc);
            return cooked.Save();
        }

        /// <summary>Takes the weight and the stiffness of a fabric, in place of all its settings.
        /// </summary>
        public void SetFabric(Fabric fabric)
        {
            settings = Preset(fabric);
            Apply();
        }

        /// <summary>Brings it along at once, after its object has been put elsewhere.</summary>
        public void Teleport(TeleportMode how = TeleportMode.Keep)
        {
            Handle.Teleport(transform.ToCrumple(), TeleportMode.Keep);
            if (how != TeleportMode.Reset) return;
            Animate();
            handle.Teleport(transform.ToCrumple(), how);
        }

        internal override void Create()
        {
            var cooked = LoadOrCook<ClothAsset>();
            scale = transform.lossyScale.Plain();
            shown = Own(new DeformedMesh(this, Meshes.Of(cooked, scale)));
            // Another mesh's asset has other bones.
            skinning = shown.IsOwn ? Skinning.Of(this) : null;
            handle = Own(ClothInstance.Create(Simulation.World, new ClothDesc
            {
                Asset = cooked,
                Anchor = transform.ToCrumple(),
                Settings = Settings(),
                Flags = cosmetic ? ObjectFlags.Cosmetic : ObjectFlags.None,
                UserData = Id,
                Name = name,
            }));
            if (skinning != null) Teleport(TeleportMode.Reset);
        }

        internal override void Configure() => handle.SetSettings(Settings());

        internal override void Run(Moment moment)
        {
            if (moment == Moment.BeforeCloth)
            {
                Span<ColliderSetId> ids = stackalloc ColliderSetId[ColliderSetIdArray8.Length];
                handle.SetColliderSets(CrumpleColliderSet.Ids(colliderSets, ids));
                Animate();
            }
            else if (moment == Moment.AfterCloth)
            {
                ClothInfo info = handle.GetInfo();
                if (info.VertexCount != shown.VertexCount)
                    shown.Replace(Meshes.Torn(handle, shown.Whole, scale));
                var read = new ClothRead { Cloth = handle };
                (read.Positions, read.Normals, read.Tangents) = shown.Views();
                // Cloth that pushes bodies is stepped with them.
                ClothInstance.Read(
                    handle.World, read, settings.pushesBodies && !cosmetic ? Simulation.Blend : 1);
                shown.Upload(Axes.Box(info.BoundsMin, info.BoundsMax), true);
            }
        }

        internal override void DrawAtRest()
        {
            Sketch.Held(this, pinRule == PinRule.None ? Vector3.zero : Vector3.up);
            Mesh mesh = UnityMeshes.Of(this);
            if (pins.Length == 0 || !UnityMeshes.CanRead(mesh)) return;
            Vector3[] vertices = mesh.vertices;
            foreach (int pin in pins)
                if (pin >= 0 && pin < vertices.Length)
                    Gizmos.DrawWireSphere(transform.TransformPoint(vertices[pin]), 0.02f);
        }

        void IListener<ClothEvent>.Hear(in ClothEvent happened)
        {
            if (happened.Kind == ClothEventKind.Torn) Torn?.Invoke(happened.Position.ToUnity());
        }

        private static ClothOptions Preset(Fabric fabric)
        {
            var options = new ClothOptions();
            options.Set(ClothSettings.Preset(fabric));
            return options;
        }

        private void Animate() => ClothInstance.Animate(handle.World, new ClothAnimation
        {
            Cloth = handle, Anchor = transform.ToCrumple(), Pose = skinning?.Read() ?? default,
        });

        private ClothSettings Settings()
        {
            ClothSettings own = settings.Get();
            own.BodyMask = meetsScene ? Simulation.Scene.Layers.MaskOf(this) | Layers.Mirrors : 0;
            return own;
        }
    }
}
