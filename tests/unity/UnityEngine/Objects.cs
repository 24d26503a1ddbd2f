using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIn;

namespace UnityEngine
{
    [Flags]
    public enum HideFlags { None = 0, HideInHierarchy = 1 }

    public enum PrimitiveType { Sphere = 0, Capsule = 1, Cylinder = 2, Cube = 3, Plane = 4 }

    public class Object
    {
        internal bool IsDestroyed;

        public string name { get => Name; set => Name = value; }
        public HideFlags hideFlags { get; set; }

        internal virtual string Name { get; set; } = "";

        public static void Destroy(Object obj) => Player.Doomed.Add(obj);
        public static void DontDestroyOnLoad(Object target) => ((GameObject)target).IsKept = true;
        public static T Instantiate<T>(T original) where T : Object =>
            (T)original.MemberwiseClone();

        public static T FindAnyObjectByType<T>() where T : Object =>
            Player.All<T>().FirstOrDefault(
                found => (found as Component).gameObject.activeInHierarchy);

        // What has been destroyed equals null.
        public static bool operator ==(Object x, Object y) =>
            x is null || y is null ? (x ?? y)?.IsDestroyed ?? true : ReferenceEquals(x, y);

        public static bool operator !=(Object x, Object y) => !(x == y);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();

        internal T Alive<T>(T value) => IsDestroyed
            ? throw new InvalidOperationException($"The {GetType().Name} is destroyed.")
            : value;

        internal virtual void End() => IsDestroyed = true;
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject =>
            Activator.CreateInstance<T>();
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new List<Component>();
        internal bool IsKept;

        private bool isActive = true;

        public GameObject(string name)
        {
            this.name = name;
            Player.Objects.Add(this);
            transform = (Transform)Add(typeof(Transform));
        }

        public Transform transform { get; }
        public int layer { get; set; }
        public bool activeInHierarchy =>
            isActive && (transform.parent?.gameObject.activeInHierarchy ?? true);

        public static GameObject CreatePrimitive(PrimitiveType type) => Primitives.Create(type);

        public T AddComponent<T>() where T : Component => (T)Add(typeof(T));
        public T GetComponent<T>() => transform.GetComponent<T>();

        public void SetActive(bool value)
        {
            isActive = value;
            foreach (Component component in transform.GetComponentsInChildren<Component>(true))
                component.Refresh();
        }

        internal override void End()
        {
            SetActive(false);
            foreach (Transform child in transform.Children.ToArray()) child.gameObject.End();
            foreach (Component component in Enumerable.Reverse(Components.ToArray()))
                component.End();
            Player.Objects.Remove(this);
            base.End();
        }

        private Component Add(Type type)
        {
            Type required = type.GetCustomAttribute<RequireComponent>()?.m_Type0;
            if (required != null && !Components.Any(required.IsInstanceOfType)) Add(required);
            var component = (Component)Activator.CreateInstance(type, true);
            component.Owner = this;
            Components.Add(component);
            component.Refresh();
            return component;
        }
    }

    public class Component : Object
    {
        internal GameObject Owner;

        public GameObject gameObject => Alive(Owner);
        public Transform transform => gameObject.transform;

        internal override string Name { get => gameObject.name; set => gameObject.name = value; }

        public T GetComponent<T>() => TryGetComponent(out T found) ? found : default;
        public T[] GetComponents<T>() => gameObject.Components.OfType<T>().ToArray();
        public T[] GetComponentsInChildren<T>() => GetComponentsInChildren<T>(false);

        public bool TryGetComponent<T>(out T component)
        {
            foreach (Component own in gameObject.Components)
            {
                if (own is not T found) continue;
                component = found;
                return true;
            }
            component = default;
            return false;
        }

        public T[] GetComponentsInChildren<T>(bool includeInactive)
        {
            var found = new List<T>();
            Gather(found, includeInactive);
            return found.ToArray();
        }

        public void GetComponentsInChildren<T>(List<T> results)
        {
            results.Clear();
            Gather(results, false);
        }

        // Its object, or its own flag, has been turned on or off.
        internal virtual void Refresh() { }

        internal override void End()
        {
            Owner.Components.Remove(this);
            base.End();
        }

        private void Gather<T>(List<T> results, bool includeInactive)
        {
            if (!includeInactive && !gameObject.activeInHierarchy) return;
            foreach (Component own in gameObject.Components)
                if (own is T found) results.Add(found);
            foreach (Transform child in transform.Children) child.Gather(results, includeInactive);
        }
    }

    public class Behaviour : Component
    {
        private bool isEnabled = true;

        public bool enabled
        {
            get => Alive(isEnabled);
            set
            {
                isEnabled = value;
                Refresh();
            }
        }
    }

    public sealed class Coroutine { }

    public sealed class WaitForFixedUpdate { }

    public class MonoBehaviour : Behaviour
    {
        // Each is waiting for a fixed update.
        internal readonly List<IEnumerator> Coroutines = new List<IEnumerator>();
        internal bool IsRunning, HasStarted;

        private readonly Dictionary<string, Action> messages = new Dictionary<string, Action>();

        public Coroutine StartCoroutine(IEnumerator routine)
        {
            if (routine.MoveNext()) Coroutines.Add(routine);
            return new Coroutine();
        }

        public void StopAllCoroutines() => Coroutines.Clear();

        internal void Send(string message)
        {
            if (!messages.TryGetValue(message, out Action method))
            {
                const BindingFlags any =
                    BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
                messages[message] = method = (Action)GetType().GetMethod(message, any)
                    ?.CreateDelegate(typeof(Action), this);
            }
            try { method?.Invoke(); }
            catch (Exception thrown) { Debug.LogException(thrown, this); }
        }

        internal override void Refresh()
        {
            if (IsRunning == (enabled && gameObject.activeInHierarchy)) return;
            IsRunning = !IsRunning;
            Player.Enlist(this);
            Send(IsRunning ? "OnEnable" : "OnDisable");
        }

        internal override void End()
        {
            enabled = false;
            Send("OnDestroy");
            base.End();
        }
    }
}
