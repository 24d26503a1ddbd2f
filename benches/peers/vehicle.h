// What a vehicle adapter is given, and what it must do. The structs mirror src/vehicle/peers.rs.
#pragma once

#include "types.h"

namespace bench {

struct CarBuild {
    Float3 half_extents;
    float mass;
    Float3 mount;
    float radius, travel, stiffness, damping, bar_stiffness, lock, torque;
};

struct CarDesc {
    Mesh level;
    Span<const Pose> starts;
    CarBuild build;
    Float3 gravity;
    float frame_time;
};

struct Controls {
    float throttle, steer;
};

struct Car {
    Pose chassis, wheels[4];
    float speed;
    uint32_t wheels_down;
};

class CarPeer {
public:
    virtual ~CarPeer() = default;

    // Sets each car's controls, steps, and writes where that left it. False if contacts were dropped.
    virtual bool frame(const Controls* controls, Car* cars) = 0;
};

} // namespace bench
