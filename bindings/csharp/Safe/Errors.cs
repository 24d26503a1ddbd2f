using System;
using System.Runtime.ExceptionServices;

namespace Crumple
{
    /// <summary>A call failed, and changed nothing. The message names the field and the rule.
    /// </summary>
    public sealed class CrumpleException : Exception
    {
        /// <summary>What kind of failure it was.</summary>
        public ResultCode Code { get; }

        internal CrumpleException(ResultCode code, string message) : base(message) => Code = code;
    }

    internal static class Errors
    {
        // An exception must not unwind through native frames, so it waits here for the call's end.
        [ThreadStatic] private static ExceptionDispatchInfo deferred;

        public static void Defer(Exception thrown) =>
            deferred ??= ExceptionDispatchInfo.Capture(thrown);

        public static void Check(ResultCode code)
        {
            if (code != ResultCode.Ok || deferred != null) Throw(code);
        }

        // What went with its world, in a restore or in a shutdown is as good as disposed.
        public static void CheckDisposal(ResultCode code) =>
            Check(code == ResultCode.InvalidHandle ? ResultCode.Ok : code);

        public static int Index(int index, int length) =>
            (uint)index < (uint)length ? index : throw new IndexOutOfRangeException();

        public static void Room(int length, int needed, string name)
        {
            if (length < needed)
                throw new ArgumentException($"It has {length} elements, and needs {needed}.", name);
        }

        private static void Throw(ResultCode code)
        {
            ExceptionDispatchInfo thrown = deferred;
            deferred = null;
            thrown?.Throw();
            throw new CrumpleException(code, Library.LastError());
        }
    }
}
