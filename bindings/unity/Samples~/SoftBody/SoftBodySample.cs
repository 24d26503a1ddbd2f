using Crumple.Unity;
using UnityEngine;

namespace Crumple.Samples
{
    // A jelly falls on the ground, and is flicked every two seconds.
    public sealed class SoftBodySample : MonoBehaviour
    {
        private CrumpleSoftBody jelly;
        private float flickTime;

        private void Start()
        {
            GameObject.CreatePrimitive(PrimitiveType.Plane).transform.localScale = 3 * Vector3.one;
            GameObject ball = GameObject.CreatePrimitive(PrimitiveType.Sphere);
            ball.transform.position = new Vector3(0, 1.5f, 0);
            ball.transform.localScale = new Vector3(1, 0.7f, 1);
            jelly = ball.AddComponent<CrumpleSoftBody>();
            jelly.material.youngsModulus = 3e4f;
            flickTime = Time.time + 2;
        }

        private void FixedUpdate()
        {
            if (Time.time < flickTime) return;
            flickTime += 2;
            jelly.AddImpulse(new Vector3(0, 800, 0), jelly.Centre, 0.5f);
        }
    }
}
