using Crumple.Unity;
using UnityEngine;

namespace Crumple.Samples
{
    // A curtain hangs in a breeze, and a ball goes back and forth through it.
    public sealed class ClothSample : MonoBehaviour
    {
        private Transform ball;

        private void Start()
        {
            GameObject sphere = GameObject.CreatePrimitive(PrimitiveType.Sphere);
            ball = sphere.transform;
            var set = sphere.AddComponent<CrumpleColliderSet>();
            set.colliders = new[] { sphere.GetComponent<Collider>() };
            Update();

            GameObject curtain = GameObject.CreatePrimitive(PrimitiveType.Plane);
            curtain.transform.SetPositionAndRotation(
                new Vector3(0, 1.5f, 0), Quaternion.AngleAxis(-90, Vector3.right));
            curtain.transform.localScale = 0.2f * Vector3.one;
            var cloth = curtain.AddComponent<CrumpleCloth>();
            cloth.colliderSets = new[] { set };
            (cloth.settings.wind, cloth.settings.gust) = (new Vector3(0.5f, 0, 1), 0.5f);
            // Its vertices are 20 cm apart, and the ball should not show between them.
            (cloth.settings.thickness, cloth.settings.friction) = (0.03f, 0.05f);
        }

        private void Update() => ball.position = new Vector3(0, 1, -1.5f * Mathf.Cos(Time.time));
    }
}
