#include "Vehicle.h"

#include <array>
#include <numeric>

namespace Crumple {
namespace {

// Crumple's vehicles face along what is Unreal's Y, so theirs is turned to face along X.
Quat vehicle_frame() { return turn({0, 0, 1}, -half_turn / 2); }

// Room for any preset's parts.
struct VehicleParts {
    template <class T> using Room = std::array<T, CRUMPLE_MAX_VEHICLE_PARTS>;

    VehicleParts() {
        const auto offer = [](auto &room, auto *&data, uint32_t &count, uint32_t &stride) {
            data = room.data();
            count = count_of(room);
            stride = sizeof room[0];
        };
        offer(wheels, lists.wheels, lists.wheel_count, lists.wheel_stride);
        offer(bars, lists.anti_roll_bars, lists.anti_roll_bar_count, lists.anti_roll_bar_stride);
        offer(differentials, lists.differentials, lists.differential_count,
              lists.differential_stride);
        offer(wings, lists.wings, lists.wing_count, lists.wing_stride);
        offer(propellers, lists.propellers, lists.propeller_count, lists.propeller_stride);
    }
    VehicleParts(const VehicleParts &) = delete;

    CrumpleVehicleParts lists = defaults(crumple_vehicle_parts_init);
    Room<CrumpleWheel> wheels{};
    Room<CrumpleAntiRollBar> bars{};
    Room<CrumpleDifferential> differentials{};
    Room<CrumpleWing> wings{};
    Room<CrumplePropeller> propellers{};
};

// Places as seen from above, each axis stretched to run from -1 to 1.
std::vector<Vec> plan_of(std::vector<Vec> places) {
    Box bounds{places[0], places[0]};
    for (const Vec place : places) bounds = bounds.joined({place, place});
    // In cm: a motorcycle has no width to stretch.
    const Vec half = bounds.half_size() + splat(1);
    for (Vec &place : places) place = (place - bounds.centre()) * reciprocal(half) * Vec{1, 1, 0};
    return places;
}

} // namespace

std::shared_ptr<Vehicle> Vehicle::create(std::shared_ptr<Scene> scene, std::string name,
                                         BodyId chassis, const VehicleRecipe &recipe) {
    auto made = std::make_shared<Vehicle>(std::move(scene), std::move(name));
    const LockedWorld locked = made->world();
    const std::optional<BodyState> body = made->scene_->host().state(chassis);
    CrumpleVehicleDesc desc = defaults(crumple_vehicle_desc_init);
    if (body && body->motion == Motion::Dynamic) {
        made->chassis_ = chassis;
        desc.chassis = made->scene_->mirrors().hold(chassis);
    }
    if (!desc.chassis.id) {
        fail(made->name_, "its chassis must simulate physics, and have simple collision");
        return nullptr;
    }

    const auto parts = std::make_unique<VehicleParts>();
    CrumpleVehicleSettings settings{};
    if (!made->ok(crumple_vehicle_settings_init_preset(&settings, sizeof settings, recipe.preset,
                                                       &parts->lists)) ||
        !made->place_wheels(recipe, {parts->lists.wheels, parts->lists.wheel_count}))
        return nullptr;
    put(settings.frame_position, recipe.origin, units::cm);
    put(settings.frame_rotation, vehicle_frame());
    settings.mask = layers::own;
    settings.has_host_id = 1;
    settings.host_id = chassis;
    settings.automatic = recipe.is_automatic;
    for (uint32_t point = 0; point < settings.torque_point_count; point++)
        settings.torque[2 * point + 1] *= recipe.torque_scale;
    for (CrumplePropeller &propeller : parts->propellers) propeller.thrust *= recipe.torque_scale;

    desc.preset = recipe.preset;
    desc.settings = &settings;
    desc.parts = &parts->lists;
    return made->ok(crumple_vehicle_create(locked, &desc, &made->handle_)) ? made : nullptr;
}

// Each place gets the preset's wheel that lies most like it, so that steering, drive, bars and
// differentials stay where they belong.
bool Vehicle::place_wheels(const VehicleRecipe &recipe, std::span<CrumpleWheel> preset) {
    order_.resize(preset.size());
    std::iota(order_.begin(), order_.end(), std::size_t{0});
    if (recipe.wheels.empty()) return true;
    if (recipe.wheels.size() != preset.size())
        return fail(name_, "its preset has " + std::to_string(preset.size()) + " wheels, and " +
                               std::to_string(recipe.wheels.size()) + " are listed");

    std::vector<Vec> centres, mounts;
    for (const WheelPlace &place : recipe.wheels)
        centres.push_back(inverse(vehicle_frame()) * (place.centre - recipe.origin));
    for (const CrumpleWheel &wheel : preset) mounts.push_back(get(wheel.position, units::cm));
    const std::vector<Vec> wanted = plan_of(centres), offered = plan_of(mounts);

    for (std::size_t i = 0; i < order_.size(); i++) {
        const auto nearer = [&](std::size_t a, std::size_t b) {
            return length(offered[a] - wanted[i]) < length(offered[b] - wanted[i]);
        };
        const auto rest = order_.begin() + static_cast<std::ptrdiff_t>(i);
        std::iter_swap(rest, std::min_element(rest, order_.end(), nearer));

        // The preset rests on its origin, which tells how long its spring then is.
        CrumpleWheel &wheel = preset[order_[i]];
        const Vec up = get_rotation(wheel.rotation) * Vec{0, 0, 1};
        const double spring = (mounts[order_[i]].z - centimetres(wheel.radius)) / up.z;
        put(wheel.position, centres[i] + up * spring, units::cm);
        wheel.radius = metres(recipe.wheels[i].radius);
        wheel.width = metres(recipe.wheels[i].width);
    }
    return true;
}

float Vehicle::preset_mass(uint32_t preset) {
    OwnedWorld scratch;
    CrumpleBody body{};
    CrumpleBodyInfo info{};
    if (succeeded(crumple_world_create(nullptr, scratch.out()), "Vehicle") &&
        succeeded(crumple_body_create_chassis(*scratch, preset, nullptr, &body), "Vehicle"))
        crumple_body_get_info(*scratch, body, &info, sizeof info);
    return info.mass;
}

Vehicle::~Vehicle() {
    if (handle_.id) crumple_vehicle_destroy(world(), handle_);
    if (chassis_) scene_->mirrors().release(chassis_);
}

void Vehicle::control(const VehicleControls &controls) {
    CrumpleVehicleInput inputs{};
    inputs.vehicle = handle_;
    inputs.throttle = std::clamp(controls.throttle, -1.0f, 1.0f);
    inputs.steer = std::clamp(controls.steer, -1.0f, 1.0f);
    inputs.brake = std::clamp(controls.brake, 0.0f, 1.0f);
    inputs.handbrake = std::clamp(controls.handbrake, 0.0f, 1.0f);
    inputs.pitch = std::clamp(controls.pitch, -1.0f, 1.0f);
    inputs.roll = std::clamp(controls.roll, -1.0f, 1.0f);
    inputs.flaps = std::clamp(controls.flaps, 0.0f, 1.0f);
    inputs.gear = std::clamp<int32_t>(controls.gear, -1, CRUMPLE_MAX_GEARS);
    ok(crumple_vehicle_set_inputs(world(), &inputs, 1, sizeof inputs));
}

void Vehicle::set_water(std::optional<double> height) {
    CrumpleWater water{};
    water.vehicle = handle_;
    put(water.point, Vec{0, 0, height.value_or(0)}, units::cm);
    put(water.normal, Vec{0, 0, 1}, units::ratio);
    water.density = 1000;
    water.dry = !height;
    ok(crumple_vehicle_set_waters(world(), &water, 1, sizeof water));
}

// A reset takes the wheels' speed from the mirror, which does not yet have the chassis's.
void Vehicle::before_bodies() {
    const std::optional<BodyState> body = scene_->host().state(chassis_);
    is_simulated_ = body && body->motion == Motion::Dynamic;
    if (!is_simulated_ || !std::exchange(needs_reset_, false)) return;
    CrumpleVehicleInfo info{};
    if (!ok(crumple_vehicle_get_info(world(), handle_, &info, sizeof info))) return;
    CrumpleBodyWrite write{
        info.chassis, CRUMPLE_SET_POSE | CRUMPLE_SET_VELOCITY, 0, pose_of(body->frame), {}, {}};
    put(write.velocity, body->velocity, units::cm);
    if (ok(crumple_body_write(world(), &write, 1, sizeof write)))
        ok(crumple_vehicle_reset(world(), handle_));
}

void Vehicle::after_bodies() {
    if (!is_simulated_) return;
    ok(read_all(read_, [&](CrumpleWheelState *to, uint32_t room, uint32_t *count) {
        return crumple_vehicle_read_wheels(world(), &handle_, 1, to, room, sizeof *to, count);
    }));
    wheels_.resize(read_.size());
    for (std::size_t i = 0; i < wheels_.size(); i++) {
        const CrumpleWheelState &wheel = read_[order_[i]];
        WheelState &shown = wheels_[i];
        shown.frame = {get(wheel.local_position, units::cm),
                       get_rotation(wheel.local_rotation) * inverse(vehicle_frame())};
        shown.on_ground = wheel.ground_kind != CRUMPLE_HIT_NONE;
        shown.ground_point = get(wheel.ground_point, units::cm);
        shown.load = wheel.load;
        shown.slip_speed = centimetres(wheel.slip_speed);
        // Crumple cannot push ground that only the host knows.
        if (wheel.ground_kind == CRUMPLE_HIT_HOST)
            push_at(scene_->host(), wheel.ground_user_data, -get(wheel.force, units::cm),
                    shown.ground_point);
    }
}

VehicleState Vehicle::state() const {
    CrumpleVehicleState read{};
    ok(crumple_vehicle_read(world(), &handle_, &read, 1, sizeof read));
    return {centimetres(read.speed), read.rpm, read.gear};
}

} // namespace Crumple
