using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using Crumple;
using static Check;

internal static class CallbackTests
{
    private static readonly Query Down =
        new() { Pose = RigidPose.At(0, 4, 0), Translation = new(0, -8, 0) };

    private sealed class Floor : IHost
    {
        public Action Asked;

        public void Cast(in HostQuery query, ref HostAnswers answers)
        {
            Asked?.Invoke();
            ref HostHit hit = ref answers.Add(42);
            (hit.Fraction, hit.Normal) =
                (query.Pose.Position.Y / -query.Translation.Y, Vector3.UnitY);
        }

        // More than fit.
        public void Overlap(in HostQuery query, ref HostAnswers answers)
        {
            for (ulong id = 1; id <= 1000; id++)
            {
                ref HostHit hit = ref answers.Add(id);
                (hit.Depth, hit.Normal) = (0.5f, Vector3.UnitY);
            }
        }
    }

    private sealed class Tasks : JobSystem
    {
        public int Batches;
        public bool Fails;

        public Tasks() : base(3) { }

        protected override void Run(JobBatch batch)
        {
            Batches++;
            if (Fails) throw new TimeoutException();
            Parallel.For(0, batch.Count, batch.Run);
        }
    }

    private sealed class Zones : IProfiler
    {
        public int Open, Begun;

        public ulong Begin(string name)
        {
            Interlocked.Increment(ref Begun);
            Interlocked.Increment(ref Open);
            return (ulong)name.Length;
        }

        public void End(string name, ulong token)
        {
            if (token == (ulong)name.Length) Interlocked.Decrement(ref Open);
        }
    }

    // IL2CPP can only call a static method with this attribute, and the delegate must be kept.
    public static void EveryCallbackSuitsIl2Cpp()
    {
        const BindingFlags statics =
            BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
        MethodInfo[] callbacks = typeof(World).Assembly.GetTypes()
            .SelectMany(type => type.GetFields(statics))
            .Where(field => field.FieldType.Name.EndsWith("Fn") && field.IsInitOnly)
            .Select(field => ((Delegate)field.GetValue(null)).Method).ToArray();
        Equal(callbacks.Length, 6);
        foreach (MethodInfo method in callbacks)
        {
            var marks = method.CustomAttributes.Select(found => found.AttributeType.Name);
            That(method.IsStatic && marks.Contains("MonoPInvokeCallbackAttribute"), method.Name);
        }
    }

    public static void AHostAnswersAfterACollectionAndMakesNoGarbage()
    {
        using World world = World.Create();
        world.SetHost(new Floor());
        GC.Collect();
        Hit hit = Query.Cast(world, Down);
        Equal((hit.Kind, hit.UserData, hit.Fraction), (HitKind.Host, 42ul, 0.5));
        Equal(Garbage(100, () => Query.Cast(world, Down)), 0);
        world.SetHost(null);
        Equal(Query.Cast(world, Down).Kind, HitKind.None);
    }

    public static void AHostMayHaveMoreHitsThanFit()
    {
        using World world = World.Create();
        world.SetHost(new Floor());
        int count =
            Query.Overlap(world, new[] { new Query { Pose = RigidPose.Identity } }, default);
        That(count >= 64 && count < 1000, $"{count} were kept");
    }

    public static void WhatAHostThrowsComesOutOfTheCallThatAsked()
    {
        using World world = World.Create();
        var floor = new Floor { Asked = () => throw new TimeoutException("slow") };
        world.SetHost(floor);
        Equal(Throws<TimeoutException>(() => Query.Cast(world, Down)).Message, "slow");
        floor.Asked = () => world.Step(1);
        Equal(Throws<CrumpleException>(() => Query.Cast(world, Down)).Code, ResultCode.Busy);
        var own = new Filter { Include = Include.Bodies | Include.Static };
        floor.Asked = () => Query.Cast(world, new Query { Pose = Down.Pose, Filter = own });
        Equal(Query.Cast(world, Down).UserData, 42ul);
    }

    public static void ADisposedWorldLetsGoOfItsHost()
    {
        WeakReference host = null;
        // On a thread that ends, since Mono takes any old word on a stack for a reference.
        var thread = new Thread(() =>
        {
            using World world = World.Create();
            host = new WeakReference(new Floor());
            world.SetHost((IHost)host.Target);
        });
        thread.Start();
        thread.Join();
        GC.Collect();
        That(!host.IsAlive, "the host was collected");
    }

    public static void TasksPoolsAndOneThreadGiveOneHash()
    {
        using var tasks = new Tasks();
        using WorkerPool pool = WorkerPool.Create(2);
        var zones = new Zones();
        Library.SetProfiler(zones);
        var descs = new[] { null, new WorldDesc { JobSystem = tasks },
            new WorldDesc { ThreadPool = pool } };
        Equal(descs.Select(desc => Laundry(desc, _ => { })).Distinct().Count(), 1);
        That(tasks.Batches > 0 && zones.Begun > 0 && zones.Open == 0, "each was called in pairs");
    }

    public static void AStepIsWholeIfItsJobSystemThrowsOrHasGone()
    {
        var tasks = new Tasks { Fails = true };
        ulong hash = Laundry(new WorldDesc { JobSystem = tasks }, world =>
        {
            Throws<TimeoutException>(() => world.Step(Props.FrameTime));
            tasks.Dispose();
        });
        Equal(hash, Laundry(null, world => world.Step(Props.FrameTime)));
    }

    public static void TheLogHearsFailuresUntilAShutdown()
    {
        var heard = new List<(LogLevel, string)>();
        Library.SetLog((level, message) => heard.Add((level, message)));
        Throws<CrumpleException>(() => default(World).Step(1));
        Library.Shutdown();
        Throws<CrumpleException>(() => default(World).Step(1));
        Equal(heard.Single(), (LogLevel.Error, "the world handle is null"));
    }

    // Enough cloth to be shared out among threads.
    private static ulong Laundry(WorldDesc desc, Action<World> first)
    {
        using World world = World.Create(desc);
        using ClothAsset asset = Props.CookGrid(Props.Grid(16, 16, 1, 0, 1), 16, false);
        for (int i = 0; i < 32; i++) ClothInstance.Create(world, new ClothDesc { Asset = asset });
        first(world);
        for (int i = 0; i < 5; i++) world.Step(Props.FrameTime);
        return world.GetHash();
    }
}
