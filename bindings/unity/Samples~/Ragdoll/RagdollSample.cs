using Crumple.Unity;
using UnityEngine;

namespace Crumple.Samples
{
    // A figure goes limp, is shoved, and gets up once it has come to rest. With a model of your
    // own, add the component to its root: nothing else here is needed.
    public sealed class RagdollSample : MonoBehaviour
    {
        private CrumpleRagdoll ragdoll;
        private Transform chest;

        private void Start()
        {
            GameObject.CreatePrimitive(PrimitiveType.Plane).transform.localScale = 3 * Vector3.one;
            Transform model = new GameObject("Figure").transform;
            Transform hips = Bone(model, "Hips", new Vector3(0, 0.98f, 0), 0);
            Transform spine = Bone(hips, "Spine", new Vector3(0, 0.14f, 0), 0.22f);
            chest = Bone(spine, "Chest", new Vector3(0, 0.18f, 0), 0.24f);
            Transform head = Bone(chest, "Head", new Vector3(0, 0.25f, 0), 0.26f);
            Bone(head, "HeadTop", new Vector3(0, 0.25f, 0), 0.18f);
            foreach ((string side, float x) in new[] { ("Left", -1f), ("Right", 1f) })
            {
                Transform at =
                    Bone(chest, side + "UpperArm", new Vector3(0.19f * x, 0.16f, 0), 0.08f);
                at = Bone(at, side + "LowerArm", new Vector3(0.29f * x, 0, 0), 0.08f);
                at = Bone(at, side + "Hand", new Vector3(0.26f * x, 0, 0), 0.07f);
                Bone(at, side + "Fingers", new Vector3(0.16f * x, 0, 0), 0.05f);
                at = Bone(hips, side + "UpperLeg", new Vector3(0.1f * x, -0.06f, 0), 0.12f);
                at = Bone(at, side + "LowerLeg", new Vector3(0, -0.42f, 0.02f), 0.13f);
                at = Bone(at, side + "Foot", new Vector3(0, -0.42f, -0.02f), 0.1f);
                Bone(at, side + "Toes", new Vector3(0, -0.05f, 0.18f), 0.06f);
            }

            ragdoll = model.gameObject.AddComponent<CrumpleRagdoll>();
            ragdoll.Rested += () => ragdoll.GetUp(1);
            ragdoll.Rejoined += Shove;
            Shove();
        }

        private void Shove()
        {
            ragdoll.SetMode(RagdollMode.Dynamic);
            ragdoll.Hit(
                chest, ragdoll.transform.rotation * new Vector3(20, 0, -60), chest.position);
        }

        // A bone, with a box from its parent to it.
        private static Transform Bone(Transform parent, string name, Vector3 offset, float width)
        {
            Transform bone = new GameObject(name).transform;
            bone.SetParent(parent, false);
            bone.localPosition = offset;
            if (width == 0) return bone;
            GameObject box = GameObject.CreatePrimitive(PrimitiveType.Cube);
            Destroy(box.GetComponent<Collider>());
            box.transform.SetParent(parent, false);
            box.transform.SetLocalPositionAndRotation(
                offset / 2, Quaternion.FromToRotation(Vector3.up, offset));
            box.transform.localScale = new Vector3(width, offset.magnitude, width);
            return bone;
        }
    }
}
