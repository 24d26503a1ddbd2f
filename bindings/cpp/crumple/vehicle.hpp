// Vehicles.
#pragma once

#include "body.hpp"
#include "joint.hpp"

namespace crumple {

using VehicleDesc = Defaults<CrumpleVehicleDesc, crumple_vehicle_desc_init>;
using VehicleSettings = Defaults<CrumpleVehicleSettings, crumple_vehicle_settings_init>;

/// The parts with their defaults. They are the C structs, so that arrays of them have their stride.
inline CrumpleWheel wheel() noexcept { return Defaults<CrumpleWheel, crumple_wheel_init>(); }
inline CrumpleWing wing() noexcept { return Defaults<CrumpleWing, crumple_wing_init>(); }
inline CrumplePropeller propeller() noexcept {
    return Defaults<CrumplePropeller, crumple_propeller_init>();
}

/// Borrows the caller's arrays of parts, to be read or to be filled.
struct VehicleParts : Defaults<CrumpleVehicleParts, crumple_vehicle_parts_init> {
    VehicleParts &with(Span<CrumpleWheel> all) noexcept {
        return lend(all, wheels, wheel_count, wheel_stride);
    }
    VehicleParts &with(Span<CrumpleAntiRollBar> all) noexcept {
        return lend(all, anti_roll_bars, anti_roll_bar_count, anti_roll_bar_stride);
    }
    VehicleParts &with(Span<CrumpleDifferential> all) noexcept {
        return lend(all, differentials, differential_count, differential_stride);
    }
    VehicleParts &with(Span<CrumpleWing> all) noexcept {
        return lend(all, wings, wing_count, wing_stride);
    }
    VehicleParts &with(Span<CrumplePropeller> all) noexcept {
        return lend(all, propellers, propeller_count, propeller_stride);
    }

private:
    template <class T>
    VehicleParts &lend(Span<T> all, T *&first, uint32_t &count, uint32_t &stride) noexcept {
        first = all.data();
        count = detail::count(all);
        stride = sizeof(T);
        return *this;
    }
};

/// The settings of a `CRUMPLE_VEHICLE_*`. `parts`, unless null, gets as many of its parts as fit.
inline Result<CrumpleVehicleSettings> vehicle_preset(uint32_t preset,
                                                     CrumpleVehicleParts *parts = nullptr) noexcept {
    return detail::preset(crumple_vehicle_settings_init_preset, preset, parts);
}

/// A body with the shape and the mass of a `CRUMPLE_VEHICLE_*`.
inline Result<Body> create_chassis(CrumpleWorld world, uint32_t preset,
                                   const CrumplePose &start) noexcept {
    CrumpleBody made = CrumpleBody();
    const CrumpleResult result = crumple_body_create_chassis(world, preset, &start, &made);
    return {result, Body(world, made)};
}

/// The fifth wheel between the chassis of the preset lorry and of its trailer.
inline Result<Joint> create_hitch(CrumpleWorld world, CrumpleBody lorry,
                                  CrumpleBody trailer) noexcept {
    CrumpleJoint made = CrumpleJoint();
    const CrumpleResult result = crumple_joint_create_hitch(world, lorry, trailer, &made);
    return {result, Joint(world, made)};
}

/// Sets the controls of many vehicles, or of none.
inline Result<> set_vehicle_inputs(CrumpleWorld world,
                                   Span<const CrumpleVehicleInput> inputs) noexcept {
    return detail::batch(crumple_vehicle_set_inputs, world, inputs);
}

/// Drives, brakes and steers many wheels, or none.
inline Result<> set_wheel_inputs(CrumpleWorld world,
                                 Span<const CrumpleWheelInput> inputs) noexcept {
    return detail::batch(crumple_vehicle_set_wheel_inputs, world, inputs);
}

/// Says where the water is at many vehicles, or at none.
inline Result<> set_waters(CrumpleWorld world, Span<const CrumpleWater> waters) noexcept {
    return detail::batch(crumple_vehicle_set_waters, world, waters);
}

/// Reads as many of the vehicles as there is room for, or none.
inline Result<> read_vehicles(CrumpleWorld world, Span<const CrumpleVehicle> vehicles,
                              Span<CrumpleVehicleState> states) noexcept {
    return crumple_vehicle_read(world, vehicles.data(), states.data(),
                                detail::fewer(vehicles, states), sizeof(CrumpleVehicleState));
}

/// Gives the number of wheels that the vehicles have, which may be more than fit.
inline Result<uint32_t> read_wheels(CrumpleWorld world, Span<const CrumpleVehicle> vehicles,
                                    Span<CrumpleWheelState> wheels) noexcept {
    return detail::get<uint32_t>(crumple_vehicle_read_wheels, world, vehicles.data(),
                                 detail::count(vehicles), wheels.data(), detail::count(wheels),
                                 uint32_t{sizeof(CrumpleWheelState)});
}

inline Result<EventCount> read_vehicle_events(CrumpleWorld world,
                                              Span<CrumpleVehicleEvent> events) noexcept {
    return detail::read_events(crumple_vehicle_read_events, world, events);
}

/// Wheels, tracks, a hull or wings on a body, and what drives and steers them.
class Vehicle : public ObjectOwner<CrumpleVehicle, crumple_vehicle_destroy> {
public:
    using ObjectOwner::ObjectOwner;

    static Result<Vehicle> create(CrumpleWorld world, const CrumpleVehicleDesc &desc) noexcept {
        return detail::create<Vehicle>(crumple_vehicle_create, world, desc);
    }
    /// `preset` is a `CRUMPLE_VEHICLE_*`.
    static Result<Vehicle> create(CrumpleWorld world, CrumpleBody chassis,
                                  uint32_t preset) noexcept {
        VehicleDesc desc;
        desc.chassis = chassis;
        desc.preset = preset;
        return create(world, desc);
    }

    Result<CrumpleVehicleInfo> info() const noexcept {
        return detail::get_sized<CrumpleVehicleInfo>(crumple_vehicle_get_info, world_, handle_);
    }
    /// `parts`, unless null, gets as many of its parts as fit.
    Result<CrumpleVehicleSettings> settings(CrumpleVehicleParts *parts = nullptr) const noexcept {
        CrumpleVehicleSettings found = CrumpleVehicleSettings();
        const CrumpleResult result =
            crumple_vehicle_get_settings(world_, handle_, &found, sizeof found, parts);
        return {result, found};
    }
    /// With null `parts`, it keeps those that it has.
    Result<> set_settings(const CrumpleVehicleSettings &changed,
                          const CrumpleVehicleParts *parts = nullptr) noexcept {
        return crumple_vehicle_set_settings(world_, handle_, &changed, parts);
    }
    Result<> set_sprung_masses(Span<const float> masses) noexcept {
        return crumple_vehicle_set_sprung_masses(world_, handle_, masses.data(),
                                                 detail::count(masses));
    }
    /// After its chassis was teleported, or given a velocity.
    Result<> reset() noexcept { return crumple_vehicle_reset(world_, handle_); }

    Result<CrumpleVehicleInput> input() const noexcept { return one(crumple_vehicle_get_inputs); }
    Result<CrumpleWater> water() const noexcept { return one(crumple_vehicle_get_waters); }
    /// Gives the number of its wheels, which may be more than fit.
    Result<uint32_t> wheel_inputs(Span<CrumpleWheelInput> inputs) const noexcept {
        return detail::get<uint32_t>(crumple_vehicle_get_wheel_inputs, world_, handle_,
                                     inputs.data(), detail::count(inputs),
                                     uint32_t{sizeof(CrumpleWheelInput)});
    }
    /// Sets all of its controls. The input's `vehicle` is ignored.
    Result<> set_input(CrumpleVehicleInput input) noexcept {
        input.vehicle = handle_;
        return set_vehicle_inputs(world_, {&input, 1});
    }
    /// Sets these controls, and the rest to zero.
    Result<> drive(float throttle, float steer, float brake = 0, float handbrake = 0) noexcept {
        return set_input({handle_, throttle, steer, brake, handbrake, 0, 0, 0, 0, 0, 0});
    }
    Result<> set_wheel_input(uint32_t index, float drive_torque, float brake_torque = 0,
                             float steer_angle = 0) noexcept {
        const CrumpleWheelInput only[] = {{handle_, index, drive_torque, brake_torque, steer_angle}};
        return set_wheel_inputs(world_, only);
    }
    /// The water's `vehicle` is ignored.
    Result<> set_water(CrumpleWater water) noexcept {
        water.vehicle = handle_;
        return set_waters(world_, {&water, 1});
    }

    Result<CrumpleVehicleState> state() const noexcept { return one(crumple_vehicle_read); }
    /// Gives the number that it has, which may be more than fit.
    Result<uint32_t> read_wheels(Span<CrumpleWheelState> wheels) const noexcept {
        return crumple::read_wheels(world_, {&handle_, 1}, wheels);
    }

private:
    template <class T>
    Result<T> one(CrumpleResult (*read)(CrumpleWorld, const CrumpleVehicle *, T *, uint32_t,
                                        uint32_t)) const noexcept {
        T found = T();
        const CrumpleResult result = read(world_, &handle_, &found, 1, sizeof found);
        return {result, found};
    }
};

} // namespace crumple
