// Wheels, a hull or wings on one of the host's simulated bodies, which faces along its X.
#pragma once

#include "Scene.h"

namespace Crumple {

struct WheelPlace {
    /// At rest, in the chassis's unscaled frame.
    Vec centre{};
    double radius = 33, width = 22;
};

struct VehicleRecipe {
    /// A `CRUMPLE_VEHICLE_*`.
    uint32_t preset = CRUMPLE_VEHICLE_SALOON;
    /// Where the preset's origin is in the chassis's unscaled frame: on the ground, or the water.
    Vec origin{};
    /// As many as the preset has, in any order, or none for the preset's own.
    std::vector<WheelPlace> wheels{};
    float torque_scale = 1;
    bool is_automatic = true;
};

/// As in `CrumpleVehicleInput`. What is out of range is clamped.
struct VehicleControls {
    float throttle = 0, steer = 0, brake = 0, handbrake = 0, pitch = 0, roll = 0, flaps = 0;
    int32_t gear = 0;
};

struct VehicleState {
    /// Forwards, in cm/s.
    double speed = 0;
    float rpm = 0;
    int32_t gear = 0;
};

struct WheelState {
    /// In the chassis's unscaled frame. Straight and unrolled, it has no rotation.
    Transform frame{};
    bool on_ground = false;
    Vec ground_point{};
    /// In N.
    float load = 0;
    /// In cm/s.
    double slip_speed = 0;
};

class Vehicle : public Driver {
public:
    static std::shared_ptr<Vehicle> create(std::shared_ptr<Scene> scene, std::string name,
                                           BodyId chassis, const VehicleRecipe &recipe);
    /// What a preset is tuned for, in kg. It is 0 if there is no such preset.
    static float preset_mass(uint32_t preset);
    using Driver::Driver;
    ~Vehicle() override;

    void control(const VehicleControls &controls);
    /// Level water at a height, or none.
    void set_water(std::optional<double> height);
    /// Call it after the chassis is teleported.
    void reset() { needs_reset_ = true; }

    VehicleState state() const;
    /// In the order of the recipe's.
    std::span<const WheelState> wheels() const { return wheels_; }

private:
    bool place_wheels(const VehicleRecipe &recipe, std::span<CrumpleWheel> preset);
    void before_bodies() override;
    void after_bodies() override;

    CrumpleVehicle handle_{};
    BodyId chassis_ = 0;
    /// For each of `wheels_`, its index in Crumple.
    std::vector<std::size_t> order_;
    std::vector<CrumpleWheelState> read_;
    std::vector<WheelState> wheels_;
    bool needs_reset_ = true, is_simulated_ = false;
};

} // namespace Crumple
