using System;

namespace Crumple
{
    // IL2CPP and Mono's AOT compiler know a callback by this name, in any namespace.
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) { }
    }

    // Names the struct of crumple.h that this one is, byte for byte.
    [AttributeUsage(AttributeTargets.Struct)]
    internal sealed class LaidOutAsAttribute : Attribute
    {
        public LaidOutAsAttribute(string name) { }
    }
}
