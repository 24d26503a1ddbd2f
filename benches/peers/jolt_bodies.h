// What Jolt's adapters for bodies and for ragdolls share.
#pragma once

#include "jolt_world.h"
#include "rigid.h"

#include <vector>

namespace bench {

class JoltBodies : public RigidPeer {
public:
    JoltBodies(size_t bodies, Float3 gravity, float frame_time)
        : world_(JPH::uint(bodies), vector(gravity), JPH::uint(bodies * pairs_each)),
          frame_time_(frame_time) {}

    bool frame(Pose* poses) override {
        const bool complete = world_.step(frame_time_);
        for (const JPH::Body* body : bodies_) {
            const JPH::Quat q = body->GetRotation();
            const JPH::Vec3 p = body->GetPosition();
            *poses++ = {{q.GetX(), q.GetY(), q.GetZ(), q.GetW()}, {p.GetX(), p.GetY(), p.GetZ()}};
        }
        return complete;
    }

    float mass(size_t body) const override {
        return 1 / bodies_[body]->GetMotionProperties()->GetInverseMass();
    }

protected:
    JoltWorld world_;
    std::vector<JPH::Body*> bodies_; // the dynamic ones

private:
    static constexpr size_t pairs_each = 16; // room for a body's neighbours in a dense pile

    float frame_time_;
};

} // namespace bench
