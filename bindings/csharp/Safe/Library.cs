using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;
using Crumple.Interop;

namespace Crumple
{
    /// <summary>Times the phases of a step. It is called on every thread that does their work.
    /// </summary>
    public interface IProfiler
    {
        /// <summary>Begins a zone. What it returns is handed to the zone's end.</summary>
        ulong Begin(string name);

        /// <summary>Ends this thread's innermost zone.</summary>
        void End(string name, ulong token);
    }

    public static unsafe partial class Library
    {
        private static readonly CrumpleLogFn LogCallback = OnLog;
        private static readonly CrumpleBeginZoneFn BeginCallback = OnBegin;
        private static readonly CrumpleEndZoneFn EndCallback = OnEnd;
        // C's names are static, so each is decoded once.
        private static readonly ConcurrentDictionary<long, string> ZoneNames =
            new ConcurrentDictionary<long, string>();

        private static volatile Action<LogLevel, string> currentLog;
        private static volatile IProfiler currentProfiler;

        /// <summary>Sends warnings and the messages of failed calls to <c>log</c>, on any thread,
        /// or nowhere if it is null.</summary>
        /// <remarks>Threads: any. In C: <c>crumple_set_log</c>.</remarks>
        public static void SetLog(Action<LogLevel, string> log)
        {
            currentLog = log;
            Native.crumple_set_log(PointerIf(log, LogCallback), null);
        }

        /// <summary>Marks the phases of each step as zones, or with null no longer.</summary>
        /// <remarks>Threads: any, while no world steps. In C: <c>crumple_set_profiler</c>.
        /// </remarks>
        public static void SetProfiler(IProfiler profiler)
        {
            Errors.Check(Native.crumple_set_profiler(
                PointerIf(profiler, BeginCallback), PointerIf(profiler, EndCallback), null));
            currentProfiler = profiler;
        }

        /// <summary>Takes later allocations from two native functions, which must last until
        /// <c>Shutdown</c>: a <see cref="CrumpleAllocateFn"/> and a <see cref="CrumpleFreeFn"/>.
        /// Zeros go back to the system's.</summary>
        /// <remarks>Threads: any. In C: <c>crumple_set_allocator</c>.</remarks>
        public static void SetAllocator(IntPtr allocate, IntPtr free, IntPtr user) =>
            Errors.Check(Native.crumple_set_allocator(allocate, free, (void*)user));

        /// <summary>Destroys every world, asset, shape and pool, joins all threads, and lets go of
        /// every callback. The library can then be used afresh.</summary>
        /// <remarks>Threads: alone. In C: <c>crumple_shutdown</c>.</remarks>
        public static void Shutdown()
        {
            Errors.Check(Native.crumple_shutdown());
            Callbacks.Clear();
            (currentLog, currentProfiler) = (null, null);
        }

        private static IntPtr PointerIf<T>(object target, T callback) =>
            target == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(callback);

        private static string ZoneName(byte* name)
        {
            if (!ZoneNames.TryGetValue((long)name, out string text))
                ZoneNames[(long)name] = text = Utf8.Read(name);
            return text;
        }

        [MonoPInvokeCallback(typeof(CrumpleLogFn))]
        private static void OnLog(void* user, LogLevel level, byte* message)
        {
            try { currentLog?.Invoke(level, Utf8.Read(message)); }
            catch (Exception thrown) { Errors.Defer(thrown); }
        }

        [MonoPInvokeCallback(typeof(CrumpleBeginZoneFn))]
        private static ulong OnBegin(void* user, byte* name)
        {
            try { return currentProfiler?.Begin(ZoneName(name)) ?? 0; }
            catch (Exception thrown) { Errors.Defer(thrown); }
            return 0;
        }

        [MonoPInvokeCallback(typeof(CrumpleEndZoneFn))]
        private static void OnEnd(void* user, byte* name, ulong token)
        {
            try { currentProfiler?.End(ZoneName(name), token); }
            catch (Exception thrown) { Errors.Defer(thrown); }
        }
    }
}
