using System;
using System.Runtime.InteropServices;
using System.Threading;
using Crumple.Interop;

namespace Crumple
{
    /// <summary>Part of a step, as jobs that may run at once. It lasts for one call of
    /// <see cref="JobSystem.Run"/>.</summary>
    public readonly unsafe struct JobBatch
    {
        private readonly IntPtr job, data;
        private readonly int* started;

        internal JobBatch(int count, IntPtr job, void* data, int* started)
        {
            (Count, this.job, this.data) = (count, job, (IntPtr)data);
            this.started = started;
        }

        /// <summary>How many jobs there are.</summary>
        public int Count { get; }

        /// <summary>Does one, on any thread, unless it has been begun already.</summary>
        public void Run(int index)
        {
            if (Interlocked.Exchange(ref started[Errors.Index(index, Count)], 1) == 0)
                ((delegate* unmanaged[Cdecl]<IntPtr, uint, void>)job)(data, (uint)index);
        }
    }

    /// <summary>Your own threads, for worlds to step on. Once it is disposed, they do their work
    /// on the thread that steps them.</summary>
    public abstract unsafe class JobSystem : IDisposable
    {
        private static readonly CrumpleParallelForFn Callback = OnParallelFor;

        private readonly int workers, token;

        /// <param name="workers">How many jobs it can run at once, from 1 to 256.</param>
        protected JobSystem(int workers) => (this.workers, token) = (workers, Callbacks.Add(this));

        /// <summary>Runs each job, in any order and on any threads. It must not return or throw
        /// while one is running. Any that it leaves out are then run on this thread.</summary>
        protected abstract void Run(JobBatch batch);

        /// <summary>Lets go of it.</summary>
        public virtual void Dispose() => Callbacks.Remove(token);

        internal CrumpleJobSystem ToNative(Scratch scratch) => new CrumpleJobSystem
        {
            parallel_for = Marshal.GetFunctionPointerForDelegate(Callback),
            user = (void*)token,
            workers = (uint)workers,
        };

        [MonoPInvokeCallback(typeof(CrumpleParallelForFn))]
        private static void OnParallelFor(void* user, int count, IntPtr job, void* data)
        {
            int* started = stackalloc int[count];
            new Span<int>(started, count).Clear();
            var batch = new JobBatch(count, job, data, started);
            try { Callbacks.Find<JobSystem>(user)?.Run(batch); }
            catch (Exception thrown) { Errors.Defer(thrown); }
            for (int i = 0; i < count; i++) batch.Run(i);
        }
    }
}
