using Crumple.Unity;
using UnityEngine;

namespace Crumple.Samples
{
    // A tail of beads swings behind a head that goes from side to side.
    public sealed class BoneChainSample : MonoBehaviour
    {
        private Transform head;

        private void Start()
        {
            GameObject sphere = GameObject.CreatePrimitive(PrimitiveType.Sphere);
            head = sphere.transform;
            Update();
            var set = sphere.AddComponent<CrumpleColliderSet>();
            set.colliders = new[] { sphere.GetComponent<Collider>() };

            var chain = sphere.AddComponent<CrumpleBoneChain>();
            chain.colliderSets = new[] { set };
            (chain.atRoot.stiffness, chain.atTip.stiffness) = (20, 1);
            chain.atRoot.radius = chain.atTip.radius = 0.07f;
            Transform parent = head;
            for (int i = 0; i < 8; i++)
            {
                Transform bone = new GameObject($"Tail {i}").transform;
                bone.SetParent(parent, false);
                bone.localPosition =
                    i == 0 ? new Vector3(0, 0.3f, -0.5f) : new Vector3(0, 0, -0.18f);
                GameObject bead = GameObject.CreatePrimitive(PrimitiveType.Sphere);
                Destroy(bead.GetComponent<Collider>());
                bead.transform.SetParent(bone, false);
                bead.transform.localScale = 0.14f * Vector3.one;
                if (i == 0) chain.roots = new[] { bone };
                parent = bone;
            }
        }

        private void Update() => head.position = new Vector3(Mathf.Sin(2.5f * Time.time), 2, 0);
    }
}
