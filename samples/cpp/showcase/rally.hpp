// The vehicles: four presets lap a circle and its hump, while a tank pivots in the middle.
#pragma once

#include "figures.hpp"

#include <algorithm>

class Rally {
public:
    explicit Rally(CrumpleWorld world) : world_(world) {
        add_hump();
        enter("off-roader", CRUMPLE_VEHICLE_OFF_ROADER, on_circle(0));
        enter("kart", CRUMPLE_VEHICLE_KART, on_circle(0.27));
        enter("sports car", CRUMPLE_VEHICLE_SPORTS_CAR, on_circle(0.5));
        enter("motorcycle", CRUMPLE_VEHICLE_MOTORCYCLE, on_circle(0.75));
        enter("tank", CRUMPLE_VEHICLE_TANK, crumple::pose(0, 0, middle_z));
        must(vehicles_.back().drive(0, 1));
    }

    std::size_t vehicle_count() const { return vehicles_.size(); }

    // Each driver keeps to a speed, and steers for a point a little way round.
    void drive() {
        for (std::size_t i = 0; i + 1 < vehicles_.size(); i++) {
            const CrumpleVehicleState state = must(vehicles_[i].state());
            const double x = state.pose.position[0], z = state.pose.position[2] - middle_z;
            const float *q = state.pose.rotation;
            const double heading = std::atan2(2 * (q[0] * q[2] + q[3] * q[1]),
                                              1 - 2 * (q[0] * q[0] + q[1] * q[1]));
            const double ahead = std::atan2(x, z) + 0.7;
            const double wanted = std::atan2(radius * std::sin(ahead) - x, radius * std::cos(ahead) - z);
            must(vehicles_[i].drive(within_one(0.5 * std::max(speed - state.speed, 0.0)),
                                    within_one(2.5 * std::remainder(heading - wanted, 2 * pi))));
        }
    }

private:
    static constexpr double middle_z = -16, radius = 7, speed = 5.5;

    static float within_one(double value) {
        return static_cast<float>(std::min(std::max(value, -1.0), 1.0));
    }

    static CrumplePose on_circle(double laps) {
        const double angle = 2 * pi * laps;
        return stance({radius * std::sin(angle), 0, middle_z + radius * std::cos(angle)}, angle + pi / 2);
    }

    void add_hump() {
        std::vector<crumple::Double3> points;
        for (const double x : {-1.8, 1.8})
            points.insert(points.end(), {{x, 0, -2}, {x, 0.2, -0.3}, {x, 0.2, 0.3}, {x, 0, 2}});
        const crumple::Shape hump = must(crumple::Shape::hull(crumple::input(points, CRUMPLE_FORMAT_F64X3)));
        crumple::BodyDesc desc;
        desc.name = "hump";
        desc.shape = hump;
        desc.kind = CRUMPLE_BODY_STATIC;
        desc.pose = on_circle(0.135);
        bodies_.push_back(must(crumple::Body::create(world_, desc)));
    }

    void enter(const char *name, uint32_t preset, const CrumplePose &start) {
        bodies_.push_back(must(crumple::create_chassis(world_, preset, start)));
        crumple::VehicleDesc desc;
        desc.name = name;
        desc.chassis = bodies_.back();
        desc.preset = preset;
        vehicles_.push_back(must(crumple::Vehicle::create(world_, desc)));
    }

    CrumpleWorld world_;
    std::vector<crumple::Body> bodies_;
    std::vector<crumple::Vehicle> vehicles_;
};
