// What a ragdoll adapter is given. It is a RigidPeer whose bodies are the parts, a ragdoll at a
// time. The structs mirror src/ragdoll/peers.rs.
#pragma once

#include "rigid.h"

namespace bench {

struct Part {
    Float3 pivot;    // in the figure's space; the part's frame is there, with the figure's axes
    Capsule capsule; // in the part's frame
    float mass;
    int32_t parent; // -1 for none, and then no joint
    float frame[4]; // takes +X to the axis that it twists or hinges about
    float twist[2];
    float cone; // zero for a hinge
};

struct RagdollDesc {
    Mesh level;
    Span<const Part> parts;
    Span<const Pose> poses; // of every part of every ragdoll
    Float3 gravity;
    float frame_time;
    float friction;
};

} // namespace bench
