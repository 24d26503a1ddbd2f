using System;
using Crumple.Interop;

namespace Crumple
{
    public sealed unsafe partial class VehicleParts
    {
        /// <summary>A preset's parts, to start from.</summary>
        /// <remarks>Threads: any. In C: <c>crumple_vehicle_settings_init_preset</c>.</remarks>
        public static VehicleParts Preset(VehiclePreset preset) => Read(parts =>
            Native.crumple_vehicle_settings_init_preset(null, 0, preset, parts));

        internal delegate ResultCode Reader(CrumpleVehicleParts* parts);

        internal static VehicleParts Read(Reader read)
        {
            const uint room = Constants.MaxVehicleParts;
            var parts = new VehicleParts
            {
                Wheels = new Wheel[room],
                AntiRollBars = new AntiRollBar[room],
                Differentials = new Differential[room],
                Wings = new Wing[room],
                Propellers = new Propeller[room],
            };
            using Scratch scratch = Scratch.Rent();
            CrumpleVehicleParts native = parts.ToNative(scratch);
            Errors.Check(read(&native));
            parts.Wheels = parts.Wheels.Slice(0, native.wheel_count);
            parts.AntiRollBars = parts.AntiRollBars.Slice(0, native.anti_roll_bar_count);
            parts.Differentials = parts.Differentials.Slice(0, native.differential_count);
            parts.Wings = parts.Wings.Slice(0, native.wing_count);
            parts.Propellers = parts.Propellers.Slice(0, native.propeller_count);
            return parts;
        }
    }

    public readonly unsafe partial struct Vehicle
    {
        /// <summary>Copies out its parts, into new memory.</summary>
        /// <remarks>Threads: shared. In C: <c>crumple_vehicle_get_settings</c>.</remarks>
        public VehicleParts GetParts()
        {
            (World world, VehicleId id) = (World, Id);
            return VehicleParts.Read(parts =>
                Native.crumple_vehicle_get_settings(world, id, null, 0, parts));
        }
    }
}
