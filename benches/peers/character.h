// What a character adapter is given, and what it must do. The structs mirror src/character/peers.rs.
#pragma once

#include "types.h"

namespace bench {

struct Build {
    float radius, height, skin, step_height, snap_distance, slope_limit;
};

struct WalkerDesc {
    Mesh level;
    Span<const Float3> feet;
    Build build;
    Float3 gravity;
    float frame_time;
};

struct Stance {
    Float3 feet;
    bool grounded;
};

class WalkerPeer {
public:
    virtual ~WalkerPeer() = default;

    // Moves each walker at its velocity for a frame, and writes where that left it.
    virtual void frame(const Float3* velocities, Stance* stances) = 0;
};

} // namespace bench
