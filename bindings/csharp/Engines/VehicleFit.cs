using System;
using System.Linq;
using System.Numerics;

namespace Crumple.Engines
{
    /// <summary>Fits a preset's parts to an artist's vehicle.</summary>
    public static class VehicleFit
    {
        /// <summary>Moves a preset's wheels so that they rest at some centres, which may come in
        /// any order: the front left goes to the front left. Gives the wheel of each centre.
        /// </summary>
        /// <param name="wheels">A preset's, as many as there are centres.</param>
        /// <param name="centres">In the vehicle's frame and Crumple's axes.</param>
        /// <param name="radius">Of every wheel, or 0 to leave them.</param>
        public static int[] MoveWheels(Span<Wheel> wheels, Vector3[] centres, float radius)
        {
            if (centres.Length != wheels.Length)
                throw new ArgumentException(
                    $"The preset has {wheels.Length} wheels, but {centres.Length} were given.");
            Vector3[] own = Spread(wheels.ToArray().Select(wheel => wheel.Position).ToArray());
            Vector3[] given = Spread(centres);
            var matches = new int[centres.Length];
            Array.Fill(matches, -1);
            var pairs =
                from centre in Enumerable.Range(0, given.Length)
                from wheel in Enumerable.Range(0, own.Length)
                orderby Vector3.Distance(given[centre], own[wheel])
                select (centre, wheel);
            foreach ((int centre, int index) in pairs)
            {
                if (matches[centre] >= 0 || matches.Contains(index)) continue;
                matches[centre] = index;
                // A preset rests on y = 0, so its wheels' centres are one radius up.
                ref Wheel wheel = ref wheels[index];
                wheel.Position =
                    centres[centre] + Vector3.UnitY * (wheel.Position.Y - wheel.Radius);
                if (radius > 0) wheel.Radius = radius;
            }
            return matches;
        }

        /// <summary>The mass of a preset's chassis, in a left-handed engine's axes.</summary>
        public static ThingMass MassOf(VehiclePreset preset)
        {
            using World world = World.Create();
            BodyInfo info = Body.CreateChassis(world, preset).GetInfo();
            Matrix3 inertia = info.Inertia;
            return new ThingMass
            {
                Mass = info.Mass,
                Centre = LeftHanded.Flip(info.Centre),
                Moments = new Vector3(inertia.X.X, inertia.Y.Y, inertia.Z.Z),
                Axes = Quaternion.Identity,
            };
        }

        // Seen from above, about their middle, and with a length of 1.
        private static Vector3[] Spread(Vector3[] points)
        {
            if (points.Length == 0) return points;
            Vector3 low = points.Aggregate(Vector3.Min), high = points.Aggregate(Vector3.Max);
            float length = Math.Max(high.Z - low.Z, 1e-3f);
            var flat = new Vector3(1, 0, 1);
            return Array.ConvertAll(points, point => (point - (low + high) / 2) * flat / length);
        }
    }
}
