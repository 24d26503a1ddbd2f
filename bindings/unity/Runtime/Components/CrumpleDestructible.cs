using System;
using UnityEngine;

namespace Crumple.Unity
{
    /// <summary>Fractures its object's mesh, and breaks it under blows. Its pieces are Crumple's
    /// bodies, which take the place of the object's renderer and colliders.</summary>
    [AddComponentMenu("Crumple/Crumple Destructible"), DisallowMultipleComponent]
    public sealed class CrumpleDestructible : CookedBehaviour, IListener<PieceEvent>
    {
        [Header("Cooking")]
        [Tooltip("How many pieces it can break into.")]
        [Range(2, 2000)] public int chunks = 30;
        [Tooltip("Another seed gives other pieces.")]
        [Min(0)] public int seed;
        [Tooltip("Cuts go right through its thinnest way, as in a pane or a wall.")]
        public bool flat;
        [Tooltip("In kg/m³. Concrete has 2400, and wood 600.")]
        [Min(0.001f)] public float density = 2400;
        [Tooltip(
            "The world holds the end that lies furthest this way, in its own axes. With zero, it " +
            "is loose.")]
        public Vector3 anchoredSide = new Vector3(0, -1, 0);

        [Header("Simulation")]
        [Tooltip("Of the faces that cuts make. With none, they have its renderer's last.")]
        public Material interior;
        [Tooltip("How it breaks.")]
        public DestructibleOptions settings = new DestructibleOptions();
        [Tooltip("How each piece behaves. Changing this needs a rebuild.")]
        public BodyOptions pieces = new BodyOptions { reportsContacts = false };

        private Destructible handle;
        private Chunks shown;

        /// <summary>A piece has broken up. The box is around all that came loose.</summary>
        public event Action<Bounds> Broke;

        /// <summary>For the whole API, in Crumple's axes.</summary>
        public Destructible Handle => Built(in handle);
        /// <summary>How many pieces it is in.</summary>
        public int PieceCount => Handle.GetInfo().PieceCount;

        /// <inheritdoc/>
        public override AssetKind Kind => AssetKind.Destructible;

        internal override Systems Drawn => Systems.Destruction;

        /// <inheritdoc/>
        public override byte[] Cook()
        {
            DestructibleCookDesc desc =
                UnityMeshes.Read(UnityMeshes.Of(this)).AsDestructible(transform.lossyScale.Plain());
            (desc.Seed, desc.Density) = ((ulong)seed, density);
            desc.Levels = new[] { new FractureLevel { Chunks = (uint)chunks, Flat = flat } };
            var anchor = new FractureAnchor
            {
                Kind = AnchorKind.Side, Direction = anchoredSide.ToCrumple(),
            };
            if (anchoredSide != Vector3.zero) desc.Anchors = new[] { anchor };
            using DestructibleAsset cooked = DestructibleAsset.Cook(desc);
            return cooked.Save();
        }

        /// <summary>Damages what is within a radius, the nearest most, and throws loose pieces
        /// outwards at up to a speed. A bond breaks at a damage of 1. Gives how many did.</summary>
        public int Blast(Vector3 point, float radius, float damage = 10, float speed = 5) =>
            Hurt(DamageKind.Blast, point, Vector3.zero, radius, damage, speed);

        /// <summary>Damages what lies within a radius of a shot's path, likewise.</summary>
        public int Shoot(
            Vector3 from, Vector3 to, float radius = 0, float damage = 1, float speed = 5) =>
            Hurt(DamageKind.Bullet, from, to - from, radius, damage, speed);

        /// <summary>Damages it as a blow of an impulse in N·s would, and moves nothing.</summary>
        public int Strike(Vector3 point, Vector3 impulse) =>
            Hurt(DamageKind.Impact, point, impulse, 0, 0, 0);

        internal override void Create()
        {
            var cooked = LoadOrCook<DestructibleAsset>();
            shown = Own(new Chunks(this, cooked, interior));
            handle = Own(Destructible.Create(Simulation.World, new DestructibleDesc
            {
                Asset = cooked,
                Pose = transform.ToCrumple(),
                Settings = settings.Get(),
                BodySettings =
                    Simulation.Scene.Layers.ForBody(
                        this, pieces.Get(), Layers.Mirrors | Layers.Characters),
                UserData = Id,
                Name = name,
            }));
            shown.Show(handle, 1);
        }

        internal override void Configure() => handle.SetSettings(settings.Get());

        internal override void Run(Moment moment)
        {
            if (moment == Moment.Show) shown.Show(handle, Simulation.Blend);
        }

        internal override void DrawAtRest() => Sketch.Held(this, transform.rotation * anchoredSide);

        void IListener<PieceEvent>.Hear(in PieceEvent happened)
        {
            if (happened.Kind == PieceEventKind.Split)
                Broke?.Invoke(Axes.Box(happened.BoundsMin, happened.BoundsMax));
        }

        private int Hurt(
            DamageKind kind, Vector3 point, Vector3 vector, float radius, float amount, float speed)
        {
            Damage damage = Damage.Default;
            (damage.Kind, damage.Point, damage.Vector) =
                (kind, point.ToCrumple(), vector.ToCrumple());
            (damage.Radius, damage.Amount, damage.Speed) = (radius, amount, speed);
            return Handle.Damage(damage).BrokenBondCount;
        }
    }
}
