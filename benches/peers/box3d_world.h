// A Box3D world on the calling thread, for the adapters to fill.
#pragma once

#include "rigid.h"

#include <box3d/box3d.h>

#include <vector>

namespace bench {

inline b3Vec3 vector(Float3 v) { return {v.x, v.y, v.z}; }

inline b3Quat rotation(const float (&q)[4]) { return {{q[0], q[1], q[2]}, q[3]}; }

class Box3dWorld : public RigidPeer {
public:
    Box3dWorld(Float3 gravity, float frame_time) : frame_time_(frame_time) {
        b3WorldDef world = b3DefaultWorldDef();
        world.gravity = vector(gravity);
        world.enableSleep = false;
        world_ = b3CreateWorld(&world);
    }

    ~Box3dWorld() override { b3DestroyWorld(world_); }

    bool frame(Pose* poses) override {
        b3World_Step(world_, frame_time_, substeps);
        // Move events are its quickest way to read poses.
        const b3BodyEvents events = b3World_GetBodyEvents(world_);
        for (int index = 0; index < events.moveCount; ++index) {
            const b3BodyMoveEvent& event = events.moveEvents[index];
            const auto& [p, q] = event.transform;
            poses[uintptr_t(event.userData)] = {{q.v.x, q.v.y, q.v.z, q.s}, {p.x, p.y, p.z}};
        }
        return size_t(events.moveCount) == bodies_.size();
    }

    float mass(size_t body) const override { return b3Body_GetMass(bodies_[body]); }

protected:
    // Poses are read in the order that dynamic bodies are added.
    b3BodyId add_body(const Pose& pose, b3BodyType type) {
        b3BodyDef def = b3DefaultBodyDef();
        def.type = type;
        def.position = vector(pose.position);
        def.rotation = rotation(pose.rotation);
        def.userData = reinterpret_cast<void*>(bodies_.size());
        const b3BodyId body = b3CreateBody(world_, &def);
        if (type == b3_dynamicBody) {
            bodies_.push_back(body);
        }
        return body;
    }

    b3WorldId world_;
    std::vector<b3BodyId> bodies_;

private:
    static constexpr int substeps = 4; // as its manual suggests

    float frame_time_;
};

} // namespace bench
