using System;
using UnityEngine;

namespace Crumple.Unity
{
    /// <summary>Static ground that only Crumple's objects meet, from <c>crumple cook level</c>. It
    /// needs no converting as they come near, and gives the same results on every device.</summary>
    [AddComponentMenu("Crumple/Crumple Level")]
    public sealed class CrumpleLevel : CrumpleBehaviour
    {
        [Tooltip("A cooked level. It stays where its object is when it starts.")]
        public CrumpleAsset asset;

        private Body handle;

        /// <summary>For the whole API, in Crumple's axes.</summary>
        public Body Handle => Built(in handle);

        internal override Systems Drawn => Systems.Bodies;

        internal override void Create()
        {
            if (asset == null) throw new InvalidOperationException("It needs an asset.");
            Vector3 scale = transform.lossyScale;
            using Shape shape = asset.Get<Shape>().CreateScaled(scale.x, scale.y, scale.z);
            handle = Own(Body.Create(Simulation.World, new BodyDesc
            {
                Shape = shape,
                Kind = BodyKind.Static,
                Pose = transform.ToCrumple(),
                UserData = Id,
                Settings =
                    Simulation.Scene.Layers.ForBody(this, BodySettings.Default, Layers.Characters),
            }));
        }

        internal override void DrawAtRest()
        {
            if (asset == null || asset.Kind != AssetKind.Level) return;
            ShapeInfo info = asset.Get<Shape>().GetInfo();
            Bounds box = Axes.Box(info.BoundsMin, info.BoundsMax);
            Gizmos.matrix = transform.localToWorldMatrix;
            Gizmos.DrawWireCube(box.center, box.size);
            Gizmos.matrix = Matrix4x4.identity;
        }
    }
}
