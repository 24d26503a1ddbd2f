using System;
using System.Buffers;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Crumple
{
    // Holds the C form of one call's arguments, and pins the arrays that they point into. Each
    // thread keeps those that it has used, so a call makes no garbage.
    internal sealed unsafe class Scratch : IDisposable
    {
        private const int Alignment = 8;

        // A list, since a callback may make calls of its own.
        [ThreadStatic] private static Scratch spare;

        private readonly List<MemoryHandle> pins = new List<MemoryHandle>();
        private Scratch next;
        private byte[] block = new byte[4096];
        private byte* start;
        private int used;

        public static Scratch Rent()
        {
            Scratch scratch = spare ?? new Scratch();
            spare = scratch.next;
            return scratch;
        }

        public void Dispose()
        {
            foreach (MemoryHandle pin in pins) pin.Dispose();
            pins.Clear();
            start = null;
            used = 0;
            next = spare;
            spare = this;
        }

        public T* Take<T>(int count) where T : unmanaged
        {
            if (count == 0) return null;
            int size = checked(count * sizeof(T) + Alignment - 1) / Alignment * Alignment;
            if (size > block.Length - used)
            {
                // The old block stays pinned, and so alive, until the call ends.
                block = new byte[checked(2 * block.Length + size)];
                start = null;
                used = 0;
            }
            if (start == null) start = PinArray(block);
            used += size;
            return (T*)(start + used - size);
        }

        public T* Put<T>(T value) where T : unmanaged
        {
            T* place = Take<T>(1);
            *place = value;
            return place;
        }

        public T* PutOrNull<T>(T? value) where T : unmanaged =>
            value.HasValue ? Put(value.GetValueOrDefault()) : null;

        public byte* Text(string text)
        {
            if (text == null) return null;
            int length = Encoding.UTF8.GetByteCount(text);
            byte* bytes = Take<byte>(length + 1);
            fixed (char* characters = text)
                Encoding.UTF8.GetBytes(characters, text.Length, bytes, length);
            bytes[length] = 0;
            return bytes;
        }

        public T* Pin<T>(ReadOnlyMemory<T> memory) where T : unmanaged
        {
            if (memory.IsEmpty) return null;
            MemoryHandle pin = memory.Pin();
            pins.Add(pin);
            return (T*)pin.Pointer;
        }

        public byte* PinArray(Array array)
        {
            GCHandle pin = GCHandle.Alloc(array, GCHandleType.Pinned);
            var first = (byte*)pin.AddrOfPinnedObject();
            pins.Add(new MemoryHandle(first, pin));
            return first;
        }
    }
}
