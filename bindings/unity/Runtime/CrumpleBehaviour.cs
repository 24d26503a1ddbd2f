using System;
using System.Collections.Generic;
using UnityEngine;

namespace Crumple.Unity
{
    /// <summary>
    /// A component with an object in a <see cref="CrumpleWorld"/>. That is built in Start, or at
    /// its first use if that comes sooner, so a script can add the component and then set its
    /// fields. Disabling it destroys the object.
    /// </summary>
    public abstract class CrumpleBehaviour : MonoBehaviour
    {
        // Enabled again, or left by their world. Any world builds them at its next step, by when
        // all else that was enabled with them is ready.
        internal static readonly List<CrumpleBehaviour> Waiting = new List<CrumpleBehaviour>();

        [Tooltip(
            "The world that it is in. With none, it is the main one, which is made if need be.")]
        public CrumpleWorld world;

        private readonly Stack<Action> undo = new Stack<Action>();
        // A reload of scripts keeps this, and does not call Start again.
        private bool started;

        /// <summary>Whether its object exists.</summary>
        public bool IsBuilt => Simulation != null;

        internal Simulation Simulation { get; private set; }
        internal ulong Id { get; private set; }
        internal bool IsLive => this != null && enabled && gameObject.activeInHierarchy;

        // What its gizmo shows once it is built.
        internal abstract Systems Drawn { get; }

        /// <summary>Builds its object now, if it has none.</summary>
        public void Build()
        {
            if (IsBuilt) return;
            if (!Application.isPlaying) throw new InvalidOperationException("It is built in play.");
            if (!IsLive) throw new InvalidOperationException($"The {GetType().Name} is disabled.");
            Simulation = (world != null ? world : CrumpleWorld.Main).Simulation;
            Id = Simulation.Members.Add(this);
            try
            {
                Create();
            }
            catch
            {
                Release();
                throw;
            }
        }

        /// <summary>Starts afresh from its fields, as is needed after changing how it is cooked.
        /// </summary>
        public void Rebuild()
        {
            Release();
            Build();
        }

        /// <summary>Hands its settings over, after a script has changed them. The inspector does
        /// this by itself.</summary>
        public void Apply()
        {
            if (IsBuilt) Configure();
        }

        internal abstract void Create();
        internal virtual void Configure() { }
        internal virtual void Run(Moment moment) { }
        internal virtual void DrawAtRest() { }

        internal void OnRelease(Action action) => undo.Push(action);

        internal T Own<T>(T handle) where T : IDisposable
        {
            OnRelease(handle.Dispose);
            return handle;
        }

        // A field that is only set once it is built.
        internal T Built<T>(in T field)
        {
            Build();
            return field;
        }

        // Keeps the colliders on it and under it out of queries and mirrors.
        internal void IgnoreOwnColliders()
        {
            UnityScene scene = Simulation.Scene;
            Collider[] own = GetComponentsInChildren<Collider>(true);
            scene.Ignore(own, true);
            OnRelease(() => scene.Ignore(own, false));
        }

        internal void Release()
        {
            Simulation?.Members.Remove(this);
            Simulation = null;
            while (undo.Count > 0) undo.Pop()();
        }

        // One component's trouble is told once, and does not stop the rest.
        internal void Fail(Exception thrown)
        {
            Debug.LogException(thrown, this);
            enabled = false;
        }

        internal void TryBuild()
        {
            try { if (IsLive) Build(); }
            catch (Exception thrown) { Fail(thrown); }
        }

        /// <summary>A message from Unity.</summary>
        protected void Start()
        {
            started = true;
            TryBuild();
        }

        /// <summary>A message from Unity.</summary>
        protected void OnEnable()
        {
            if (!started) return;
            Waiting.Add(this);
            if (world == null) _ = CrumpleWorld.Main;
        }

        /// <summary>A message from Unity.</summary>
        protected void OnDisable() => Release();

        /// <summary>A message from Unity.</summary>
        protected void OnValidate() => Apply();

        /// <summary>A message from Unity.</summary>
        protected void OnDrawGizmosSelected()
        {
            Gizmos.color = Sketch.Colour;
            if (IsBuilt) Sketch.Draw(Simulation.World, Drawn, Sketch.Usual);
            else DrawAtRest();
        }
    }
}
