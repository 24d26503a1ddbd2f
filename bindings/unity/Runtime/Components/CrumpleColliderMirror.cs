using Crumple.Engines;
using UnityEngine;

namespace Crumple.Unity
{
    /// <summary>Copies the Unity colliders that are near a world's ragdolls, debris, soft bodies
    /// and cloth into it, and gives Rigidbodies the impulses that their copies take.</summary>
    [AddComponentMenu("Crumple/Crumple Collider Mirror"), DisallowMultipleComponent]
    [RequireComponent(typeof(CrumpleWorld))]
    public sealed class CrumpleColliderMirror : MonoBehaviour
    {
        [Tooltip("The layers whose colliders are copied. Triggers never are.")]
        public LayerMask layers = -1;
        [Tooltip(
            "The speed of the fastest Rigidbody that must not be missed, in m/s. With more, " +
            "colliders are copied from further off.")]
        [Min(0)] public float fastestBody = 50;

        /// <summary>How many colliders and Rigidbodies have a copy.</summary>
        public int Count => Mirror.Count;

        private SceneMirror<Component> Mirror => GetComponent<CrumpleWorld>().Simulation.Mirror;

        /// <summary>Copies a Rigidbody until it is released, however far off it is, and gives the
        /// copy: to attach cloth to, or to join.</summary>
        public Body Hold(Rigidbody body) => Mirror.Hold(body);

        /// <summary>Ends one <see cref="Hold"/>.</summary>
        public void Release(Rigidbody body) => Mirror.Release(body);

        /// <summary>Converts a collider anew, after its mesh's vertices or its terrain's heights
        /// have changed. Other changes are noticed unasked.</summary>
        public void Refresh(Collider collider)
        {
            UnityScene scene = GetComponent<CrumpleWorld>().Simulation.Scene;
            scene.Shapes.Forget();
            if (scene.OwnerOf(collider) is Component thing) Mirror.Refresh(thing);
        }

        // Before the world's, which comes last.
        private void FixedUpdate()
        {
            SceneMirror<Component> mirror = Mirror;
            mirror.Mask = (uint)layers.value;
            mirror.Margin = Mathf.Max(fastestBody, 0) * Time.fixedDeltaTime;
        }

        private void OnDisable()
        {
            if (TryGetComponent(out CrumpleWorld world) && world.IsOpen) Mirror.Mask = 0;
        }

        private void OnDrawGizmosSelected()
        {
            if (!TryGetComponent(out CrumpleWorld world) || !world.IsOpen) return;
            Gizmos.color = Sketch.Colour;
            Sketch.Draw(world.Handle, Systems.Bodies, DrawDetails.Bounds);
        }
    }
}
