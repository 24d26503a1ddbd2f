// Finds every function in the library, takes a callback from it, and prints each struct's layout.
using System;
using System.Linq;
using System.Runtime.InteropServices;
using Crumple;

internal static unsafe class Layouts
{
    private static void Main()
    {
        Marshal.PrelinkAll(typeof(Native));

        string heard = null;
        CrumpleLogFn log = (user, level, message) => heard = Marshal.PtrToStringUTF8((IntPtr)message);
        Native.crumple_set_log(Marshal.GetFunctionPointerForDelegate(log), null);
        Native.crumple_world_destroy(default);
        Native.crumple_shutdown();
        GC.KeepAlive(log);
        if (heard != "the world handle is null")
            throw new InvalidOperationException($"the log heard: {heard}");

        foreach (Type type in typeof(Native).Assembly.GetExportedTypes().Where(t => t.IsValueType && !t.IsNested))
        {
            // Only what holds no reference can be pinned.
            GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
            Console.WriteLine($"{type.Name} {Marshal.SizeOf(type)}");
            foreach (var field in type.GetFields())
                Console.WriteLine($"{type.Name}.{field.Name} {Marshal.OffsetOf(type, field.Name)}");
        }
    }
}
