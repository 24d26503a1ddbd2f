using System;
using System.Runtime.InteropServices;

namespace Crumple
{
    internal static class Spans
    {
        // Debian's Mono declares the indexer of a read-only span otherwise than .NET Standard does,
        // and fails to find it.
        public static ref readonly T At<T>(this ReadOnlySpan<T> span, int index) =>
            ref MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length)[index];
    }
}
