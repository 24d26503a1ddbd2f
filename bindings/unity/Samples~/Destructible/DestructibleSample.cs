using Crumple.Unity;
using UnityEngine;

namespace Crumple.Samples
{
    // A wall takes a blast after a second, where a ray meets it.
    public sealed class DestructibleSample : MonoBehaviour
    {
        private float blastTime;

        private void Start()
        {
            GameObject.CreatePrimitive(PrimitiveType.Plane).transform.localScale = 3 * Vector3.one;
            GameObject cube = GameObject.CreatePrimitive(PrimitiveType.Cube);
            cube.transform.position = new Vector3(0, 1.25f, 0);
            cube.transform.localScale = new Vector3(4, 2.5f, 0.2f);
            var wall = cube.AddComponent<CrumpleDestructible>();
            (wall.chunks, wall.flat) = (60, true);
            blastTime = Time.time + 1;
        }

        private void Update()
        {
            if (Time.time < blastTime) return;
            enabled = false;
            var ray = new Ray(new Vector3(0.8f, 1.6f, -5), Vector3.forward);
            if (CrumpleWorld.Main.Raycast(ray, out CrumpleHit hit) &&
                hit.component is CrumpleDestructible wall)
                wall.Blast(hit.point + 0.3f * hit.normal, radius: 1.2f, speed: 10);
        }
    }
}
