using System;
using System.Numerics;
using Crumple.Interop;

namespace Crumple
{
    /// <summary>
    /// Elements in an array of yours, for Crumple to read or to write in place. An array of
    /// numbers or vectors converts to one by itself. The default is empty.
    /// </summary>
    public readonly unsafe struct View
    {
        private readonly Array array;
        // From the start of the array or, with none, an address.
        private readonly IntPtr offset;
        private readonly int stride;
        private readonly int group;
        private readonly ViewTransform? transform;

        private View(
            Array array, IntPtr offset, int count, int stride, int group, ViewFormat format,
            ViewTransform? transform)
        {
            (this.array, this.offset, this.stride, this.group) = (array, offset, stride, group);
            (Count, Format, this.transform) = (count, format, transform);
        }

        /// <summary>How many elements there are.</summary>
        public int Count { get; }

        /// <summary>What each is.</summary>
        public ViewFormat Format { get; }

        /// <summary>One field of each of some structs, such as your own vertices.</summary>
        /// <param name="items">Null gives an empty view.</param>
        /// <param name="format">What the field is.</param>
        /// <param name="offset">Where it lies in the struct, in bytes.</param>
        public static View Of<T>(T[] items, ViewFormat format, int offset = 0) where T : unmanaged
        {
            if (offset < 0 || offset > sizeof(T) - SizeOf(format))
                throw new ArgumentException($"A {typeof(T).Name} has no {format} at {offset}.");
            if (items == null || items.Length == 0) return default;
            return new View(items, (IntPtr)offset, items.Length, sizeof(T), 1, format, null);
        }

        /// <summary>Native memory, which must last for as long as the view is used.</summary>
        public static View Of(void* first, int count, int stride, ViewFormat format)
        {
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count));
            if (stride < SizeOf(format)) throw new ArgumentOutOfRangeException(nameof(stride));
            return new View(null, (IntPtr)first, count, stride, int.MaxValue, format, null);
        }

        /// <summary>Some of its elements.</summary>
        public View Slice(int start, int count)
        {
            if (start < 0 || count < 0 || count > Count - start)
                throw new ArgumentOutOfRangeException(nameof(count));
            var first = (IntPtr)((byte*)offset + (long)start * stride);
            return new View(array, first, count, stride, group, Format, transform);
        }

        /// <summary>The same, with a change of axes, units or space on the way.</summary>
        public View Through(in ViewTransform change) =>
            new View(array, offset, Count, stride, group, Format, change);

        /// <summary>Takes packed numbers so many at a time: a vertex's bones, or their weights.
        /// </summary>
        public View InGroupsOf(int size)
        {
            if (Count == 0) return this;
            if (size < 1 || Count % size != 0 || stride != SizeOf(Format))
                throw new ArgumentException($"These are not packed groups of {size}.");
            return new View(array, offset, Count / size, stride * size, size, Format, transform);
        }

#pragma warning disable CS1591 // Each is `Of`, with the format of the array's type.
        public static implicit operator View(Vector3[] items) => Of(items, ViewFormat.F32X3);
        public static implicit operator View(Double3[] items) => Of(items, ViewFormat.F64X3);
        public static implicit operator View(Vector2[] items) => Of(items, ViewFormat.F32X2);
        public static implicit operator View(float[] items) => Of(items, ViewFormat.F32);
        public static implicit operator View(int[] items) => Of(items, ViewFormat.U32);
        public static implicit operator View(uint[] items) => Of(items, ViewFormat.U32);
        public static implicit operator View(ushort[] items) => Of(items, ViewFormat.U16);
        public static implicit operator View(byte[] items) => Of(items, ViewFormat.U8);
#pragma warning restore CS1591

        internal void RequireGroupsOf(uint size)
        {
            if (Count > 0 && group < size)
                throw new ArgumentException($"Give bones and weights InGroupsOf({size}).");
        }

        internal CrumpleInput ToInput(Scratch scratch)
        {
            CrumpleOutput view = ToOutput(scratch);
            return *(CrumpleInput*)&view;
        }

        internal CrumpleOutput ToOutput(Scratch scratch) => Count == 0 ? default : new CrumpleOutput
        {
            data = array == null ? (byte*)offset : scratch.PinArray(array) + (long)offset,
            transform = scratch.PutOrNull(transform),
            count = Count,
            stride = (uint)stride,
            format = Format,
        };

        private static int SizeOf(ViewFormat format) => format switch
        {
            ViewFormat.U8 => 1,
            ViewFormat.U16 => 2,
            ViewFormat.Snorm8X3 => 3,
            ViewFormat.F32 or ViewFormat.U32 => 4,
            ViewFormat.Snorm16X3 => 6,
            ViewFormat.F32X2 => 8,
            ViewFormat.F32X3 => 12,
            ViewFormat.F64X3 => 24,
            _ => throw new ArgumentOutOfRangeException(nameof(format)),
        };
    }
}
