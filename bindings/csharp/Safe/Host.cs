using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Crumple.Interop;

namespace Crumple
{
    /// <summary>An engine's own scene, which answers a world's queries on the thread that makes
    /// them. What it throws comes out of the call that asked, once that has ended.</summary>
    public interface IHost
    {
        /// <summary>Reports what a shape hits as it moves: all of it, or at least the first thing.
        /// What it begins inside is a hit at fraction 0, which needs no point or normal.</summary>
        void Cast(in HostQuery query, ref HostAnswers answers);

        /// <summary>Reports each thing that a shape overlaps, with a depth and the way out.
        /// </summary>
        void Overlap(in HostQuery query, ref HostAnswers answers);
    }

    /// <summary>A question to the host, in the world's coordinates.</summary>
    public readonly unsafe ref struct HostQuery
    {
        private readonly CrumpleHostQuery* native;

        internal HostQuery(CrumpleHostQuery* native) => this.native = native;

        /// <summary>Where its middle is, or starts.</summary>
        public RigidPose Pose => native->pose;
        /// <summary>The whole way that a cast moves. Zero in an overlap.</summary>
        public Double3 Translation => native->translation;
        /// <summary>The filter's.</summary>
        public ulong UserData => native->user_data;
        /// <summary>Ids to pass over. Crumple drops any hit on one.</summary>
        public ReadOnlySpan<ulong> IgnoredIds =>
            new ReadOnlySpan<ulong>(native->ignored_ids, native->ignored_id_count);
        /// <summary>The filter's layers, for the host to apply.</summary>
        public uint Mask => native->mask;
        /// <summary>The filter's kinds, for the host to apply.</summary>
        public Include Include => native->include;
        /// <summary>A sphere, a capsule or a box; or, in a cast, 0 for a ray.</summary>
        public ShapeKind Shape => native->shape;
        /// <summary>Of a sphere or a capsule.</summary>
        public float Radius => native->radius;
        /// <summary>Of a box. For a capsule, y is from its middle to the centre of a cap.</summary>
        public Vector3 HalfExtents => native->half_extents;
    }

    /// <summary>Takes the hits of one query.</summary>
    public unsafe ref struct HostAnswers
    {
        internal HostHit* Hits;
        internal uint Capacity, Count, Query;

        /// <summary>Adds a hit on the thing with an id. Set what you know of it.</summary>
        public ref HostHit Add(ulong id)
        {
            // Those that do not fit go in a spare one, and are only counted.
            ref HostHit hit = ref Count < Capacity ? ref Hits[Count] : ref Spare.Hit;
            Count++;
            (hit.Query, hit.Id) = (Query, id);
            return ref hit;
        }

        private static class Spare
        {
            [ThreadStatic] public static HostHit Hit;
        }
    }

    public readonly unsafe partial struct World
    {
        /// <summary>Has an engine answer queries beside the world's bodies, or with null no longer.
        /// The nearer answer wins.</summary>
        /// <remarks>Threads: exclusive. In C: <c>crumple_world_set_host</c>.</remarks>
        public void SetHost(IHost host)
        {
            CrumpleHost native;
            Errors.Check(Native.crumple_host_init(&native, (uint)sizeof(CrumpleHost)));
            int token = host == null ? 0 : Callbacks.Add(host);
            native.query_stride = (uint)sizeof(CrumpleHostQuery);
            native.hit_stride = (uint)sizeof(HostHit);
            native.cast = Marshal.GetFunctionPointerForDelegate(HostCallbacks.Cast);
            native.overlap = Marshal.GetFunctionPointerForDelegate(HostCallbacks.Overlap);
            native.user = (void*)token;

            ResultCode code = Native.crumple_world_set_host(this, host == null ? null : &native);
            if (code == ResultCode.Ok) Callbacks.SetHost(this, token);
            else Callbacks.Remove(token);
            Errors.Check(code);
        }
    }

    internal static unsafe class HostCallbacks
    {
        public static readonly CrumpleHostQueryFn Cast = OnCast, Overlap = OnOverlap;

        [MonoPInvokeCallback(typeof(CrumpleHostQueryFn))]
        private static uint OnCast(
            void* user, CrumpleHostQuery* queries, int count, HostHit* hits, uint capacity) =>
            Ask(true, user, queries, count, new HostAnswers { Hits = hits, Capacity = capacity });

        [MonoPInvokeCallback(typeof(CrumpleHostQueryFn))]
        private static uint OnOverlap(
            void* user, CrumpleHostQuery* queries, int count, HostHit* hits, uint capacity) =>
            Ask(false, user, queries, count, new HostAnswers { Hits = hits, Capacity = capacity });

        private static uint Ask(
            bool casts, void* user, CrumpleHostQuery* queries, int count, HostAnswers answers)
        {
            try
            {
                IHost host = Callbacks.Find<IHost>(user);
                for (; host != null && answers.Query < count; answers.Query++)
                {
                    var query = new HostQuery(queries + answers.Query);
                    if (casts) host.Cast(query, ref answers);
                    else host.Overlap(query, ref answers);
                }
                return answers.Count;
            }
            catch (Exception thrown)
            {
                Errors.Defer(thrown);
                return 0;
            }
        }
    }
}
