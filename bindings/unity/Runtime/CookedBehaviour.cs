using System;
using UnityEngine;

namespace Crumple.Unity
{
    /// <summary>A component whose object is an instance of an asset.</summary>
    public abstract class CookedBehaviour : CrumpleBehaviour
    {
        [Tooltip(
            "What was cooked ahead of time. With none, it is cooked as it starts, which takes " +
            "longer and is not shared.")]
        public CrumpleAsset asset;

        /// <summary>The kind of asset that it takes.</summary>
        public abstract AssetKind Kind { get; }

        /// <summary>Cooks its mesh or its bones as they now are, and gives a file's
        /// bytes.</summary>
        public abstract byte[] Cook();

        internal T LoadOrCook<T>() where T : struct, IDisposable =>
            asset != null ? asset.Get<T>() : Own((T)CrumpleAsset.Load(Kind, Cook()));
    }
}
