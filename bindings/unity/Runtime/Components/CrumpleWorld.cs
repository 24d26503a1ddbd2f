using System.Collections;
using System.Collections.Generic;
using UnityEngine;

namespace Crumple.Unity
{
    /// <summary>Where a ray met one of Crumple's objects.</summary>
    public struct CrumpleHit
    {
        /// <summary>Whose it is. It is null for a body that a script made.</summary>
        public CrumpleBehaviour component;
        /// <summary>The limb, piece or other body. It is null for a soft body.</summary>
        public Body body;
        /// <summary>In world space.</summary>
        public Vector3 point, normal;
        /// <summary>From the ray's origin.</summary>
        public float distance;
    }

    /// <summary>
    /// Steps Crumple's objects: bodies just before Unity's own, characters just after, and cloth
    /// and chains once the frame is animated. It has Unity's gravity, and stands still while
    /// disabled.
    /// </summary>
    [AddComponentMenu("Crumple/Crumple World"), DisallowMultipleComponent]
    [DefaultExecutionOrder(10000)]
    public sealed class CrumpleWorld : MonoBehaviour
    {
        private static readonly List<CrumpleWorld> Open = new List<CrumpleWorld>();
        private static CrumpleWorld main;

        [Tooltip(
            "Characters, wheels and queries feel Unity's colliders, by asking Unity's physics.")]
        public bool askUnityPhysics = true;
        [Tooltip(
            "Threads of its own, started with the world. With 0, the main thread does the work.")]
        [Range(0, 16)] public int workers;
        [Tooltip("What its gizmo shows in play, even when it is not selected.")]
        public DrawDetails gizmo;
        [Tooltip("What all of its systems share.")]
        public WorldOptions settings = new WorldOptions();
        [Tooltip("The budget for the loose pieces of destructibles.")]
        public DebrisOptions debris = new DebrisOptions();

        private Simulation simulation;
        private Filter rayFilter;
        private bool isAutomatic;

        /// <summary>The world of components that name none. If the scenes have no world, one is
        /// made that mirrors colliders and outlasts them.</summary>
        public static CrumpleWorld Main
        {
            get
            {
                if (main == null) main = FindAnyObjectByType<CrumpleWorld>();
                if (main != null) return main;
                var holder = new GameObject("Crumple World");
                DontDestroyOnLoad(holder);
                main = holder.AddComponent<CrumpleWorld>();
                main.isAutomatic = true;
                holder.AddComponent<CrumpleColliderMirror>();
                return main;
            }
        }

        /// <summary>For the whole API, in Crumple's axes. Do not step it or dispose it.</summary>
        public World Handle => Simulation.World;

        internal Simulation Simulation
        {
            get
            {
                if (simulation != null) return simulation;
                simulation = new Simulation(workers);
                Open.Add(this);
                Apply();
                return simulation;
            }
        }

        internal bool IsOpen => simulation != null;

        /// <summary>Hands its settings over, after a script has changed them.</summary>
        public void Apply()
        {
            if (!IsOpen) return;
            Handle.SetHost(askUnityPhysics ? simulation.Host : null);
            simulation.Configure(settings.Get());
            Debris.SetSettings(Handle, debris.Get());
        }

        /// <summary>The collider or the dynamic Rigidbody that some user data names, in a hit on
        /// the host or on a mirror. It is null for any other.</summary>
        public Component FindUnityObject(ulong userData) => Simulation.Things.Find(userData);

        /// <summary>Finds the first limb, piece, soft body or level on a ray. Unity's own rays pass
        /// through those.</summary>
        public bool Raycast(
            Ray ray, out CrumpleHit hit, float maxDistance = 1000, int layerMask = -1)
        {
            rayFilter ??= new Filter { Include = Include.Solids & ~Include.Host };
            rayFilter.Mask = (uint)layerMask & ~(Layers.Mirrors | Layers.Characters);
            RigidPose from = Axes.Pose(ray.origin, Quaternion.identity);
            Double3 way = (ray.direction * maxDistance).ToCrumple();
            var query = new Query { Pose = from, Translation = way, Filter = rayFilter };
            Hit found = Query.Cast(Handle, query);
            bool isHit = found.Kind != HitKind.None;

            SoftHit soft = Soft.CastRay(Handle, from.Position, way, rayFilter.Mask);
            if (!soft.Soft.IsNull && (!isHit || soft.Fraction < found.Fraction))
            {
                found = new Hit
                {
                    Fraction = soft.Fraction, Point = soft.Point, Normal = soft.Normal,
                };
                (found.UserData, isHit) = (new Soft(Handle, soft.Soft).GetInfo().UserData, true);
            }
            hit = new CrumpleHit
            {
                component = simulation.Members.Find(found.UserData),
                body = new Body(Handle, found.Body),
                point = found.Point.ToUnity(),
                normal = found.Normal.ToUnity(),
                distance = (float)found.Fraction * maxDistance,
            };
            return isHit;
        }

        internal static void CloseAll()
        {
            while (Open.Count > 0) Open[0].Close();
            main = null;
        }

        private static void BuildWaiting()
        {
            List<CrumpleBehaviour> waiting = CrumpleBehaviour.Waiting;
            for (int i = 0; i < waiting.Count; i++) waiting[i].TryBuild();
            waiting.Clear();
        }

        private void Close()
        {
            Open.RemoveAll(other => ReferenceEquals(other, this));
            simulation?.Dispose();
            simulation = null;
        }

        private void Reset()
        {
            if (!TryGetComponent(out CrumpleColliderMirror _))
                gameObject.AddComponent<CrumpleColliderMirror>();
        }

        private void OnEnable()
        {
            if (main == null || main.isAutomatic) main = this;
            StartCoroutine(AfterUnityPhysics());
        }

        private void OnDisable() => StopAllCoroutines();

        private void OnDestroy() => Close();

        private void OnValidate() => Apply();

        private void FixedUpdate()
        {
            BuildWaiting();
            simulation?.StepBodies(Time.fixedDeltaTime);
        }

        private IEnumerator AfterUnityPhysics()
        {
            var stepped = new WaitForFixedUpdate();
            while (true)
            {
                yield return stepped;
                // Unity would end the coroutine at an exception.
                try { simulation?.StepCharacters(Time.fixedDeltaTime); }
                catch (System.Exception thrown) { Debug.LogException(thrown, this); }
            }
        }

        private void LateUpdate()
        {
            BuildWaiting();
            simulation?.StepFrame(Time.deltaTime);
        }

        private void OnDrawGizmos()
        {
            if (!IsOpen || gizmo == DrawDetails.None) return;
            Gizmos.color = Sketch.Colour;
            Sketch.Draw(Handle, Systems.All, gizmo);
        }
    }
}
