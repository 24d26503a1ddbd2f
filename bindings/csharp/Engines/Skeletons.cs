using System;
using System.Numerics;

namespace Crumple.Engines
{
    /// <summary>Between an engine's rigs and Crumple's skeletons.</summary>
    public static class Skeletons
    {
        /// <summary>A bone from its matrix, whose rows are its axes and its origin. Any shear is
        /// lost, and a mirror is put in x.</summary>
        public static BoneTransform Decompose(in Matrix4x4 m)
        {
            var x = new Vector3(m.M11, m.M12, m.M13);
            var y = new Vector3(m.M21, m.M22, m.M23);
            var z = new Vector3(m.M31, m.M32, m.M33);
            float side = Vector3.Dot(x, Vector3.Cross(y, z)) < 0 ? -1 : 1;
            var scale = new Vector3(side * x.Length(), y.Length(), z.Length());
            if (scale.X * scale.Y * scale.Z == 0)
                return new BoneTransform(m.Translation, Quaternion.Identity, scale);
            // A world matrix's forward is its -z.
            Matrix4x4 axes = Matrix4x4.CreateWorld(Vector3.Zero, -z / scale.Z, y / scale.Y);
            Quaternion rotation = Quaternion.Normalize(Quaternion.CreateFromRotationMatrix(axes));
            return new BoneTransform(m.Translation, rotation, scale);
        }

        /// <summary>For each bone of an asset, the index of the engine's with its name, or -1.
        /// Where several have it, the one under the same parent is taken, and none is taken twice.
        /// </summary>
        public static int[] Match(
            string[] assetNames, int[] assetParents, string[] names, int[] parents)
        {
            var matches = new int[assetNames.Length];
            var taken = new bool[names.Length];
            const int unknown = -2;
            Array.Fill(matches, unknown);

            int Find(int bone)
            {
                if (bone < 0) return -1;
                if (matches[bone] != unknown) return matches[bone];
                int parent = Find(assetParents[bone]), best = -1;
                for (int i = 0; i < names.Length; i++)
                {
                    if (taken[i] || names[i] != assetNames[bone]) continue;
                    if (best < 0 || (parents[i] == parent && parents[best] != parent)) best = i;
                }
                if (best >= 0) taken[best] = true;
                return matches[bone] = best;
            }
            for (int bone = 0; bone < matches.Length; bone++) Find(bone);
            return matches;
        }
    }
}
