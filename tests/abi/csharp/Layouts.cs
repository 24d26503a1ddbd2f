using System;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.InteropServices;
using Crumple;

// Prints each struct's C name, its size, and the offsets of its fields in order.
internal static class Layouts
{
    private const BindingFlags Fields =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    public static void Print()
    {
        foreach (Type type in typeof(World).Assembly.GetTypes())
        {
            CustomAttributeData mark = type.CustomAttributes
                .FirstOrDefault(found => found.AttributeType.Name == "LaidOutAsAttribute");
            if (mark == null) continue;
            // Only what holds no reference can be pinned.
            GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
            var offsets =
                type.GetFields(Fields).OrderBy(field => field.MetadataToken).Select(Offset);
            int size = Evaluate(code => code.Emit(OpCodes.Sizeof, type));
            Console.WriteLine(
                $"{mark.ConstructorArguments[0].Value} {size}: {string.Join(" ", offsets)}");
        }
    }

    // As the struct lies in memory, which is what C is given: nothing is marshalled.
    private static int Offset(FieldInfo field) => Evaluate(code =>
    {
        LocalBuilder value = code.DeclareLocal(field.DeclaringType);
        code.Emit(OpCodes.Ldloca, value);
        code.Emit(OpCodes.Ldflda, field);
        code.Emit(OpCodes.Ldloca, value);
        code.Emit(OpCodes.Sub);
    });

    private static int Evaluate(Action<ILGenerator> write)
    {
        var method =
            new DynamicMethod("Evaluate", typeof(int), Type.EmptyTypes, typeof(Layouts), true);
        ILGenerator code = method.GetILGenerator();
        write(code);
        code.Emit(OpCodes.Conv_I4);
        code.Emit(OpCodes.Ret);
        return (int)method.Invoke(null, null);
    }
}
