using System;
using System.Text;

namespace Crumple
{
    // C's strings, which end with a zero.
    internal static unsafe class Utf8
    {
        public static string Read(byte* text)
        {
            if (text == null) return null;
            int length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }

        public static string Read(byte[] text) =>
            Encoding.UTF8.GetString(text, 0, Array.IndexOf(text, (byte)0));
    }
}
