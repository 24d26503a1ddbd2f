using System;
using Crumple.Engines;
using UnityEngine;

namespace Crumple.Unity
{
    // A native world, with all that joins it to Unity's.
    internal sealed class Simulation : IDisposable
    {
        public readonly World World;
        public readonly Members Members = new Members();
        public readonly UnityScene Scene = new UnityScene();
        public readonly Registry<Component> Things =
            new Registry<Component>(thing => thing != null);
        public readonly SceneHost<Component> Host;
        public readonly SceneMirror<Component> Mirror;

        private readonly Events events = new Events();
        private Vector3 gravity;

        public Simulation(int workers)
        {
            Lifetime.Start();
            // The world keeps its threads alive.
            using WorkerPool pool = workers > 0 ? WorkerPool.Create((uint)workers) : default;
            World = World.Create(new WorldDesc { ThreadPool = pool });
            Host = new SceneHost<Component>(Scene, Things);
            Mirror = new SceneMirror<Component>(World, Scene, Things, Layers.Mirrors) { Mask = 0 };
        }

        // How far the frame is from the last fixed step to the next, as Unity interpolates.
        public static float Blend =>
            Mathf.Clamp01(
                (float)(Time.timeAsDouble - Time.fixedTimeAsDouble) / Time.fixedDeltaTime);

        public void Configure(WorldSettings settings)
        {
            settings.Gravity = (gravity = Physics.gravity).ToCrumple();
            World.SetSettings(settings);
        }

        // Just before Unity steps its own bodies, which then take the impulses.
        public void StepBodies(float dt)
        {
            if (Physics.gravity != gravity) Configure(World.GetSettings());
            Scene.Layers.Refresh();
            Physics.SyncTransforms();
            Members.Run(Moment.BeforeBodies);
            Mirror.Send(dt);
            World.Step(dt, Stages.Bodies);
            Mirror.Return();
            Members.Run(Moment.AfterBodies);
            events.Deliver(World, Members);
        }

        // Just after, once Unity has moved the platforms.
        public void StepCharacters(float dt)
        {
            Members.Run(Moment.BeforeCharacters);
            World.Step(dt, Stages.Characters);
            Members.Run(Moment.AfterCharacters);
        }

        public void StepFrame(float dt)
        {
            Members.Run(Moment.Show);
            Members.Run(Moment.BeforeCloth);
            World.Step(dt, Stages.Cloth);
            Members.Run(Moment.AfterCloth);
            events.Deliver(World, Members);
        }

        public void Dispose()
        {
            Members.ReleaseAll();
            Mirror.Dispose();
            Scene.Dispose();
            World.Dispose();
        }
    }
}
