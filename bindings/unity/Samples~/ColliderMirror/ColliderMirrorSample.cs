using Crumple.Unity;
using UnityEngine;

namespace Crumple.Samples
{
    // A Rigidbody of Unity's rolls into a loose crate of Crumple's, and each feels the other.
    public sealed class ColliderMirrorSample : MonoBehaviour
    {
        private void Start()
        {
            gameObject.AddComponent<CrumpleColliderMirror>().fastestBody = 10;
            GameObject.CreatePrimitive(PrimitiveType.Plane).transform.localScale = 3 * Vector3.one;

            GameObject crate = GameObject.CreatePrimitive(PrimitiveType.Cube);
            crate.transform.position = new Vector3(0, 0.5f, 0);
            var loose = crate.AddComponent<CrumpleDestructible>();
            (loose.anchoredSide, loose.density, loose.settings.hardness) = (Vector3.zero, 20, 1000);

            GameObject ball = GameObject.CreatePrimitive(PrimitiveType.Sphere);
            ball.transform.position = new Vector3(-4, 0.5f, 0);
            var body = ball.AddComponent<Rigidbody>();
            body.mass = 40;
            body.AddForce(new Vector3(8 * body.mass, 0, 0), ForceMode.Impulse);
        }
    }
}
