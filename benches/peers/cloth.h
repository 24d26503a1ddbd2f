// What a cloth adapter is given, and what it must do. The structs mirror src/cloth/peers.rs.
#pragma once

#include "types.h"

namespace bench {

struct Link {
    uint32_t a, b;
    float length;
};

struct ClothDesc {
    Span<const Float3> positions;     // at rest, in the anchor's frame
    Span<const float> inverse_masses; // zero for a pin
    Span<const float> max_distances;  // one for each particle, or none
    Span<const Link> links;           // distance constraints, a colour at a time
    Span<const uint32_t> colour_ends; // where each colour ends in `links`
    Span<const Link> tethers;         // from pin `a` to particle `b`, for each particle or none
    Float3 gravity;
    float frame_time;
    uint32_t substeps;
    float damping;
    float friction;
    float jolt_compliance; // of every link, in m/N; the other solvers need none
    float self_distance;   // between particles, or zero to let them pass
    uint32_t floor;        // whether there is one, at a height of 0
};

// In world space, at the end of the frame.
struct ClothInputs {
    Span<const Pose> anchors;     // one for each instance
    Span<const Capsule> capsules; // an instance at a time

    size_t capsules_each() const { return capsules.size / anchors.size; }
};

class ClothPeer {
public:
    virtual ~ClothPeer() = default;

    // Takes the inputs, steps, and writes the positions of each instance. They may be in whichever
    // space is cheapest, as a renderer takes a transform for free: it goes to `spaces`.
    virtual void frame(const ClothInputs& inputs, Float3* positions, Pose* spaces) = 0;
};

} // namespace bench
