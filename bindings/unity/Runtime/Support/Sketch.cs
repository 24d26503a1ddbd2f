using System.Collections.Generic;
using Crumple.Engines;
using UnityEngine;

namespace Crumple.Unity
{
    // What gizmos are drawn with.
    internal static class Sketch
    {
        public const DrawDetails Usual = DrawDetails.Surfaces | DrawDetails.Anchors;
        public static readonly Color Colour = new Color(1, 0.6f, 0.15f);

        // More would stall the editor.
        private const int MostVertices = 60000;
        private const float DotSize = 0.02f;

        private static Vector3[] vertices;

        public static void Draw(World world, Systems systems, DrawDetails details)
        {
            vertices ??= new Vector3[MostVertices];
            View view = View.Of(vertices, ViewFormat.F32X3).Through(LeftHanded.Mirror);
            int Read(DrawPrimitive primitive) =>
                Mathf.Min(world.Draw(systems, details, primitive, view), MostVertices);

            for (int i = 0, count = Read(DrawPrimitive.Points); i < count; i++)
                Gizmos.DrawWireCube(vertices[i], DotSize * Vector3.one);
            for (int i = 0, count = Read(DrawPrimitive.Lines); i < count; i += 2)
                Gizmos.DrawLine(vertices[i], vertices[i + 1]);
            for (int i = 0, count = Read(DrawPrimitive.Triangles); i < count; i++)
                Gizmos.DrawLine(vertices[i], vertices[i % 3 == 2 ? i - 2 : i + 1]);
        }

        public static void Capsule(Vector3 a, Vector3 b, float radius)
        {
            Gizmos.DrawWireSphere(a, radius);
            if (a == b) return;
            Gizmos.DrawWireSphere(b, radius);
            Quaternion turn = Quaternion.FromToRotation(Vector3.up, b - a);
            Vector3[] sides = { Vector3.right, -Vector3.right, Vector3.forward, -Vector3.forward };
            foreach (Vector3 side in sides)
                Gizmos.DrawLine(a + turn * side * radius, b + turn * side * radius);
        }

        public static void Bones(IEnumerable<Transform> bones)
        {
            foreach (Transform bone in bones) Gizmos.DrawLine(bone.parent.position, bone.position);
        }

        // The box around an object's mesh, and an arrow at the end that is held.
        public static void Held(Component owner, Vector3 side)
        {
            if (!owner.TryGetComponent(out Renderer renderer)) return;
            Bounds box = renderer.bounds;
            Gizmos.DrawWireCube(box.center, box.size);
            if (side == Vector3.zero) return;
            Vector3 end = box.center + Vector3.Scale(side.normalized, box.size / 2);
            Gizmos.DrawLine(box.center, end);
            Gizmos.DrawWireSphere(end, box.size.magnitude / 40);
        }
    }
}
