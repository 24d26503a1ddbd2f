using Crumple.Unity;
using UnityEngine;

namespace Crumple.Samples
{
    // A car drives in circles to its right.
    public sealed class VehicleSample : MonoBehaviour
    {
        private CrumpleVehicle car;

        private void Start()
        {
            GameObject.CreatePrimitive(PrimitiveType.Plane).transform.localScale = 10 * Vector3.one;
            car = new GameObject("Car").AddComponent<CrumpleVehicle>();
            car.GetComponent<Rigidbody>().interpolation = RigidbodyInterpolation.Interpolate;
            Part(PrimitiveType.Cube, new Vector3(0, 0.7f, 0), new Vector3(1.5f, 0.7f, 4.2f));

            car.wheelRadius = 0.35f;
            car.wheels = new Transform[4];
            for (int i = 0; i < 4; i++)
            {
                var centre =
                    new Vector3(i % 2 == 0 ? -0.85f : 0.85f, 0.35f, i < 2 ? 1.35f : -1.35f);
                car.wheels[i] =
                    Part(PrimitiveType.Cylinder, centre, new Vector3(0.7f, 0.11f, 0.7f));
                car.wheels[i].localRotation = Quaternion.AngleAxis(90, Vector3.forward);
                // Destroy would wait for the frame's end.
                car.wheels[i].GetComponent<Collider>().enabled = false;
            }
        }

        private void Update() => (car.throttle, car.steer) = (car.State.Speed < 7 ? 0.6f : 0, 0.5f);

        private Transform Part(PrimitiveType type, Vector3 position, Vector3 scale)
        {
            Transform part = GameObject.CreatePrimitive(type).transform;
            part.SetParent(car.transform, false);
            (part.localPosition, part.localScale) = (position, scale);
            return part;
        }
    }
}
