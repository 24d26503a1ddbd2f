// What a rigid-body adapter is given, and what it must do. The structs mirror src/rigid/peers.rs.
#pragma once

#include "types.h"

namespace bench {

enum class ShapeKind : uint32_t { cuboid, hull };

struct Solid {
    Pose pose;
    ShapeKind kind;
    Span<const Float3> points; // a hull's points, or a cuboid's half extents
};

struct RigidDesc {
    Span<const Solid> level;
    Span<const Solid> bodies;
    Float3 gravity;
    float frame_time;
    float density;
    float friction;
};

class RigidPeer {
public:
    virtual ~RigidPeer() = default;

    // Steps, and writes each body's pose. False if the engine left some of the work undone.
    virtual bool frame(Pose* poses) = 0;

    virtual float mass(size_t body) const = 0;
};

} // namespace bench
