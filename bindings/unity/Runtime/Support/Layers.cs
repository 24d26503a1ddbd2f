using UnityEngine;

namespace Crumple.Unity
{
    // Crumple's layers are Unity's, under Unity's collision matrix, but for the last two.
    internal sealed class Layers
    {
        // Characters and wheels leave this out, since they ask Unity itself.
        public const uint Mirrors = 1u << 31;
        // Ragdolls and cloth leave this out, or they would meet the capsule that they are in.
        public const uint Characters = 1u << 30;

        private const int UnityLayers = 30;

        private readonly uint[] rows = new uint[32];
        private uint known;

        public static uint Of(Component component) => 1u << component.gameObject.layer;

        public void Refresh() => known = 0;

        // The layers of Unity's that an object collides with.
        public uint MaskOf(Component component)
        {
            int layer = component.gameObject.layer;
            if ((known & 1u << layer) != 0) return rows[layer];
            uint row = 0;
            for (int other = 0; other < UnityLayers; other++)
                if (!Physics.GetIgnoreLayerCollision(layer, other)) row |= 1u << other;
            known |= 1u << layer;
            return rows[layer] = row;
        }

        public BodySettings ForBody(Component component, BodySettings settings, uint alsoMeets)
        {
            (settings.Layers, settings.Mask) = (Of(component), MaskOf(component) | alsoMeets);
            return settings;
        }
    }
}
