using System;
using UnityEngine;

namespace Crumple.Unity
{
    /// <summary>What a cooked file holds. In lower case, it is the file's extension.</summary>
    public enum AssetKind
    {
        /// <summary>A <see cref="ClothAsset"/>.</summary>
        Cloth,
        /// <summary>A <see cref="ClothBake"/>.</summary>
        Bake,
        /// <summary>A <see cref="RagdollAsset"/>.</summary>
        Ragdoll,
        /// <summary>A <see cref="ChainAsset"/>.</summary>
        Chain,
        /// <summary>A <see cref="SoftAsset"/>.</summary>
        Soft,
        /// <summary>A <see cref="DestructibleAsset"/>.</summary>
        Destructible,
        /// <summary>A <see cref="Shape"/>.</summary>
        Level,
        /// <summary>A <see cref="DistanceField"/>.</summary>
        Field,
    }

    /// <summary>A cooked file. It is loaded once, and shared by all that use it.</summary>
    [PreferBinarySerialization]
    public sealed class CrumpleAsset : ScriptableObject
    {
        [SerializeField, Tooltip("What it holds.")] private AssetKind kind;
        [SerializeField, Tooltip("What it is made of.")] private string summary;
        [SerializeField, HideInInspector] private byte[] bytes;

        [NonSerialized] private IDisposable loaded;
        [NonSerialized] private int generation;

        /// <summary>What it holds.</summary>
        public AssetKind Kind => kind;

        /// <summary>What it is made of, in a line.</summary>
        public string Summary => summary;

        /// <summary>Checks all of some cooked bytes, and keeps them.</summary>
        public static CrumpleAsset Create(AssetKind kind, byte[] bytes)
        {
            using IDisposable handle = Load(kind, bytes);
            var asset = CreateInstance<CrumpleAsset>();
            (asset.kind, asset.bytes, asset.summary) = (kind, bytes, Describe(handle));
            return asset;
        }

        /// <summary>Its handle, of the type that its kind names. Do not dispose it.</summary>
        public T Get<T>() where T : struct, IDisposable
        {
            if (loaded == null || generation != Lifetime.Generation)
                (loaded, generation) = (Load(kind, bytes), Lifetime.Generation);
            return loaded is T handle ? handle : throw new InvalidOperationException(
                $"The asset {name} is a {kind}, where a {typeof(T).Name} is needed.");
        }

        internal static IDisposable Load(AssetKind kind, byte[] bytes) => kind switch
        {
            AssetKind.Cloth => ClothAsset.Load(bytes),
            AssetKind.Bake => ClothBake.Load(bytes),
            AssetKind.Ragdoll => RagdollAsset.Load(bytes),
            AssetKind.Chain => ChainAsset.Load(bytes),
            AssetKind.Soft => SoftAsset.Load(bytes),
            AssetKind.Destructible => DestructibleAsset.Load(bytes),
            AssetKind.Level => Shape.Load(bytes),
            AssetKind.Field => DistanceField.Load(bytes),
            _ => throw new ArgumentOutOfRangeException(nameof(kind)),
        };

        private static string Describe(IDisposable handle) => handle switch
        {
            ClothAsset cloth when cloth.GetInfo() is var info =>
                $"{info.ParticleCount} particles, {info.PinCount} pinned",
            ClothBake bake => $"A loop of {bake.GetInfo().Duration:0.##} s",
            RagdollAsset ragdoll when ragdoll.GetInfo() is var info =>
                $"{info.BodyCount} bodies, {info.Mass:0.#} kg",
            ChainAsset chain => $"{chain.GetInfo().SwingingCount} swinging bones",
            SoftAsset soft when soft.GetInfo() is var info =>
                $"{info.TetCount} tets, {info.Mass:0.##} kg",
            DestructibleAsset solid when solid.GetInfo() is var info =>
                $"{info.LeafCount} pieces, {info.Mass:0.#} kg",
            Shape shape => $"{shape.GetInfo().PartCount} parts",
            DistanceField field => $"Cells of {field.GetInfo().Spacing:0.###} m",
            _ => "",
        };

        private void OnDisable()
        {
            loaded?.Dispose();
            loaded = null;
        }
    }
}
