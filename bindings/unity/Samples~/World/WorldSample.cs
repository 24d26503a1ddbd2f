using Crumple.Unity;
using UnityEngine;

namespace Crumple.Samples
{
    // Below the components lies the whole API. This makes bodies of its own, saves the world, and
    // goes back to that every three seconds.
    public sealed class WorldSample : MonoBehaviour
    {
        private readonly Transform[] boxes = new Transform[6];
        private readonly BodyId[] bodies = new BodyId[6];
        private readonly BodyState[] states = new BodyState[6];
        private CrumpleWorld world;
        private byte[] snapshot;
        private float rewindTime;

        private void Start()
        {
            // With no Collider Mirror beside it, it knows nothing of Unity's colliders.
            world = gameObject.AddComponent<CrumpleWorld>();
            using Shape ground =
                Shape.CreatePlane(0, 1, 0, 0), box = Shape.CreateBox(0.5f, 0.5f, 0.5f);
            Body.Create(world.Handle, new BodyDesc { Shape = ground, Kind = BodyKind.Static });
            GameObject.CreatePrimitive(PrimitiveType.Plane).transform.localScale = 2 * Vector3.one;
            for (int i = 0; i < boxes.Length; i++)
            {
                boxes[i] = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
                boxes[i].position = new Vector3(0.3f * i - 1, 1 + 1.2f * i, 0);
                bodies[i] = Body.Create(world.Handle, new BodyDesc
                {
                    Shape = box, Pose = boxes[i].ToCrumple(),
                });
            }
            (snapshot, rewindTime) = (world.Handle.Save(), Time.time + 3);
        }

        private void Update()
        {
            if (Time.time > rewindTime)
            {
                world.Handle.Restore(snapshot);
                rewindTime += 3;
            }
            Body.Read(world.Handle, bodies, states);
            for (int i = 0; i < boxes.Length; i++) boxes[i].Place(states[i].Pose);
        }
    }
}
