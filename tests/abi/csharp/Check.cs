using System;
using System.Linq;
using System.Numerics;
using System.Reflection;

// A test is a public static method of a class whose name ends in "Tests".
internal static class Check
{
    public static int RunAll(Assembly assembly, Action after)
    {
        MethodInfo[] tests = assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
        int failures = 0;
        foreach (MethodInfo test in tests)
        {
            try
            {
                try { test.Invoke(null, null); }
                finally { after(); }
            }
            catch (Exception thrown)
            {
                failures++;
                Exception cause =
                    thrown is TargetInvocationException ? thrown.InnerException : thrown;
                Console.WriteLine($"{test.DeclaringType.Name}.{test.Name} failed: {cause}");
            }
        }
        Console.WriteLine($"{tests.Length - failures} of {tests.Length} passed");
        return failures == 0 && tests.Length > 0 ? 0 : 1;
    }

    public static void That(bool holds, string what)
    {
        if (!holds) throw new InvalidOperationException($"untrue: {what}");
    }

    public static void Equal<T>(T found, T wanted) =>
        That(Equals(found, wanted), $"{found} is {wanted}");

    public static void Near(double found, double wanted, double tolerance) =>
        That(Math.Abs(found - wanted) <= tolerance, $"{found} is within {tolerance} of {wanted}");

    public static void Near(Vector3 found, Vector3 wanted, float tolerance = 1e-5f) => That(
        Vector3.Distance(found, wanted) <= tolerance, $"{found} is within {tolerance} of {wanted}");

    public static T Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T thrown) { return thrown; }
        throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
    }

    // The bytes that this thread takes from the managed heap in some frames.
    public static long Garbage(int frames, Action frame)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < frames; i++) frame();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
