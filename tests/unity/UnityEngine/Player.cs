using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEngine
{
    public class Time
    {
        public static float time => (float)timeAsDouble;
        public static double timeAsDouble { get; internal set; }
        public static double fixedTimeAsDouble { get; internal set; }
        public static float deltaTime { get; internal set; }
        public static float fixedDeltaTime => 0.02f;
    }

    public class Application
    {
        public static bool isPlaying => true;
    }

    public class Debug
    {
        public static void LogWarning(object message) => StandIn.Player.Log.Add($"{message}");
        public static void LogWarning(object message, Object context) => LogWarning(message);
        public static void LogException(Exception exception, Object context) =>
            LogWarning(exception);
    }
}

namespace StandIn
{
    // What tests drive in Unity's place: its frame, in the order that its manual gives.
    public static class Player
    {
        public static readonly List<string> Log = new List<string>();
        public static readonly List<GameObject> Objects = new List<GameObject>();
        // Runs where Animators do.
        public static Action Animate;
        // How the label of the button that is down begins.
        public static string Pressed;
        // Calls on Gizmos.
        public static int Strokes;

        internal static readonly List<Object> Doomed = new List<Object>();

        private static MonoBehaviour[] scripts = { };

        public static IEnumerable<T> All<T>() =>
            Objects.SelectMany(found => found.Components).OfType<T>().ToArray();
        public static void Send(MonoBehaviour script, string message) => script.Send(message);
        public static Vector3 VelocityOf(Rigidbody body) => body.Velocity;

        public static void Run(float seconds, float frameTime = 1.0f / 60)
        {
            for (int i = 0; i < Math.Round(seconds / frameTime); i++) Frame(frameTime);
        }

        public static void Frame(float frameTime = 1.0f / 60)
        {
            double end = Time.timeAsDouble + frameTime;
            while (Time.fixedTimeAsDouble + Time.fixedDeltaTime <= end)
            {
                Time.timeAsDouble = Time.fixedTimeAsDouble += Time.deltaTime = Time.fixedDeltaTime;
                SendAll("FixedUpdate");
                Solver.Step(Time.fixedDeltaTime);
                foreach (MonoBehaviour script in scripts)
                    foreach (var routine in script.Coroutines) routine.MoveNext();
            }
            (Time.timeAsDouble, Time.deltaTime) = (end, frameTime);
            SendAll("Update");
            Animate?.Invoke();
            SendAll("LateUpdate");
            Reap();
        }

        // As when another scene is loaded.
        public static void Unload()
        {
            Doomed.AddRange(
                Objects.Where(found => !found.IsKept && found.transform.parent == null));
            Reap();
        }

        // As when play ends.
        public static void Stop()
        {
            Objects.ForEach(found => found.IsKept = false);
            Unload();
            Solver.Reset();
            Array.Clear(Physics.Ignored, 0, Physics.Ignored.Length);
            (Time.timeAsDouble, Time.fixedTimeAsDouble, Animate, Pressed) = (0, 0, null, null);
            Physics.gravity = new Vector3(0, -9.81f, 0);
        }

        // As when scripts are compiled in play. The native library is shut down, so the solver's
        // world goes too.
        public static void Reload(Action before)
        {
            before();
            Solver.Reset();
            MonoBehaviour[] running = scripts;
            foreach (MonoBehaviour script in running) script.enabled = false;
            foreach (MonoBehaviour script in running) script.enabled = true;
        }

        internal static void Enlist(MonoBehaviour script)
        {
            static int Order(MonoBehaviour of) =>
                of.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;
            var running = scripts.Append(script).Distinct().Where(found => found.IsRunning);
            scripts = running.OrderBy(Order).ToArray();
        }

        private static void SendAll(string message)
        {
            for (MonoBehaviour[] known = null; known != scripts;)
                foreach (MonoBehaviour script in known = scripts)
                {
                    if (script.HasStarted || !script.IsRunning) continue;
                    script.HasStarted = true;
                    script.Send("Start");
                }
            foreach (MonoBehaviour script in scripts)
                if (script.IsRunning) script.Send(message);
        }

        private static void Reap()
        {
            for (int i = 0; i < Doomed.Count; i++)
                if (Doomed[i] != null) Doomed[i].End();
            Doomed.Clear();
        }
    }
}
