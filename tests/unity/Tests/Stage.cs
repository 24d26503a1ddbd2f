using System.Linq;
using StandIn;
using UnityEngine;

// What the tests build their scenes with.
internal static class Stage
{
    public static T Add<T>() where T : Component =>
        new GameObject(typeof(T).Name).AddComponent<T>();
    public static T Only<T>() => Player.All<T>().Single();
    public static Transform Named(string name) =>
        Player.Objects.First(o => o.name == name).transform;

    public static GameObject Make(PrimitiveType type, Vector3 position, Vector3 scale)
    {
        GameObject made = GameObject.CreatePrimitive(type);
        (made.transform.position, made.transform.localScale) = (position, scale);
        return made;
    }

    public static GameObject Box(Vector3 position, Vector3 size) =>
        Make(PrimitiveType.Cube, position, size);
    public static GameObject Floor() => Box(new(0, -0.5f, 0), new(60, 1, 60));

    public static Transform Bone(Transform parent, string name, Vector3 offset)
    {
        Transform bone = new GameObject(name).transform;
        bone.SetParent(parent, false);
        bone.localPosition = offset;
        return bone;
    }

    public static Vector3[] Drawn(Component owner) => owner.GetComponentsInChildren<MeshRenderer>()
        .Where(renderer => renderer.enabled && !renderer.forceRenderingOff)
        .Select(renderer => renderer.GetComponent<MeshFilter>())
        .SelectMany(part => part.sharedMesh.vertices.Select(part.transform.TransformPoint))
        .ToArray();

    public static void Near(Vector3 found, Vector3 wanted, float tolerance) =>
        Check.That(
            (found - wanted).magnitude <= tolerance, $"{found} is within {tolerance} of {wanted}");

    // Takes the console's one line, which must have some words.
    public static void Logged(string words)
    {
        Check.That(
            Player.Log.Count == 1 && Player.Log[0].Contains(words),
            $"the console says \"{words}\"");
        Player.Log.Clear();
    }
}
