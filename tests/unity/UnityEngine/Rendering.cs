using System;
using UnityEngine.Rendering;

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16 = 0, UInt32 = 1 }

    [Flags]
    public enum MeshUpdateFlags { Default = 0, DontRecalculateBounds = 8 }

    public enum ShadowCastingMode { Off = 0, On = 1 }
}

namespace UnityEngine
{
    public class Material : Object { }

    public struct BoneWeight
    {
        public int boneIndex0 { get; set; }
        public int boneIndex1 { get; set; }
        public int boneIndex2 { get; set; }
        public int boneIndex3 { get; set; }
        public float weight0 { get; set; }
        public float weight1 { get; set; }
        public float weight2 { get; set; }
        public float weight3 { get; set; }
    }

    // As Unity's does, it gives and takes copies.
    public sealed class Mesh : Object
    {
        private Vector3[] points = { }, directions = { };
        private Vector4[] across = { };
        private int[][] submeshes = { new int[0] };
        // A clone shares its original's arrays until it is marked.
        private bool isDynamic;

        public bool isReadable { get; private set; } = true;
        public IndexFormat indexFormat { get; set; }
        public Vector3[] vertices { get => Copy(points); set => points = Copy(value); }
        public Vector3[] normals { get => Copy(directions); set => directions = Copy(value); }
        public Vector4[] tangents { get => Copy(across); set => across = Copy(value); }
        public Vector2[] uv { get; set; } = { };
        public Color[] colors { get; set; } = { };
        public BoneWeight[] boneWeights { get; set; } = { };
        public Matrix4x4[] bindposes { get; set; } = { };

        public int subMeshCount
        {
            get => submeshes.Length;
            set => Array.Resize(ref submeshes, value);
        }

        public int[] GetTriangles(int submesh) => Copy(submeshes[submesh]);
        public void UploadMeshData(bool markNoLongerReadable) =>
            isReadable &= !markNoLongerReadable;

        public void MarkDynamic()
        {
            if (!isDynamic) (points, directions, across) = (vertices, normals, tangents);
            isDynamic = true;
        }

        public void SetTriangles(
            int[] triangles, int trianglesStart, int trianglesLength, int submesh,
            bool calculateBounds = true, int baseVertex = 0)
        {
            submeshes[submesh] = triangles.AsSpan(trianglesStart, trianglesLength).ToArray();
            if (Array.Exists(submeshes[submesh], index => index < 0 || index >= points.Length))
                throw new ArgumentException("An index names no vertex.");
        }

        public void SetVertices(
            Vector3[] inVertices, int start, int length, MeshUpdateFlags flags) =>
            Set(ref points, inVertices.AsSpan(start, length));

        public void SetNormals(Vector3[] inNormals, int start, int length, MeshUpdateFlags flags) =>
            Set(ref directions, inNormals.AsSpan(start, length));

        public void SetTangents(
            Vector4[] inTangents, int start, int length, MeshUpdateFlags flags) =>
            Set(ref across, inTangents.AsSpan(start, length));

        private void Set<T>(ref T[] own, Span<T> given)
        {
            if (given.Length != points.Length) throw new ArgumentException("The lengths differ.");
            if (isDynamic && own.Length == given.Length) given.CopyTo(own);
            else own = given.ToArray();
        }

        private T[] Copy<T>(T[] items) => isReadable
            ? (T[])Alive(items).Clone()
            : throw new InvalidOperationException("It is not readable.");
    }

    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public class Renderer : Component
    {
        public bool enabled { get; set; } = true;
        public bool forceRenderingOff { get; set; }
        public bool receiveShadows { get; set; }
        public ShadowCastingMode shadowCastingMode { get; set; }
        public Material[] sharedMaterials { get; set; } = { };
        public Bounds bounds { get; set; }
    }

    public class MeshRenderer : Renderer { }

    public class SkinnedMeshRenderer : Renderer
    {
        public Mesh sharedMesh { get; set; }
        public Transform[] bones { get; set; } = { };
    }

    public sealed class Gizmos
    {
        public static Color color { get; set; }
        public static Matrix4x4 matrix { get; set; }

        public static void DrawLine(Vector3 from, Vector3 to) => StandIn.Player.Strokes++;
        public static void DrawWireSphere(Vector3 center, float radius) => StandIn.Player.Strokes++;
        public static void DrawWireCube(Vector3 center, Vector3 size) => StandIn.Player.Strokes++;
    }

    public sealed class GUILayoutOption { }

    public class GUILayout
    {
        public static bool Button(string text, params GUILayoutOption[] options) =>
            text.StartsWith(StandIn.Player.Pressed ?? "\0", StringComparison.Ordinal);
    }

    public class GUIUtility
    {
        public static void ExitGUI() { }
    }
}
