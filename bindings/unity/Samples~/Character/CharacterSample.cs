using Crumple.Unity;
using UnityEngine;

namespace Crumple.Samples
{
    // A character goes up and down stairs that only Unity knows of, and jumps as it turns round.
    public sealed class CharacterSample : MonoBehaviour
    {
        private CrumpleCharacter character;
        private float heading = 1;

        private void Start()
        {
            GameObject.CreatePrimitive(PrimitiveType.Plane).transform.localScale = 2 * Vector3.one;
            for (int i = 0; i < 6; i++)
            {
                Transform step = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
                step.position = new Vector3(2 + 0.2f * i, 0.1f + 0.2f * i, 0);
                step.localScale = new Vector3(6 - 0.4f * i, 0.2f, 2);
            }

            character = new GameObject("Walker").AddComponent<CrumpleCharacter>();
            character.transform.position = new Vector3(-3, 0, 0);
            // Its own colliders do not block it.
            Transform look = GameObject.CreatePrimitive(PrimitiveType.Capsule).transform;
            look.SetParent(character.transform, false);
            (look.localPosition, look.localScale) =
                (new Vector3(0, 0.9f, 0), new Vector3(0.6f, 0.9f, 0.6f));
        }

        private void Update()
        {
            bool turns = character.transform.position.x * heading > 3.5f;
            if (turns) heading = -heading;
            character.Drive(new Vector3(2 * heading, 0, 0), jump: turns);
        }
    }
}
