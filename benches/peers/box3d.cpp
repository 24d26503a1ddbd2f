// Rigid bodies in Box3D.
#include "rigid.h"

#include <box3d/box3d.h>

#include <string>
#include <vector>

namespace bench {
namespace {

constexpr int substeps = 4; // as its manual suggests

b3Vec3 vector(Float3 v) { return {v.x, v.y, v.z}; }

class Box3dRigid final : public RigidPeer {
public:
    explicit Box3dRigid(const RigidDesc& desc) : frame_time_(desc.frame_time) {
        b3WorldDef world = b3DefaultWorldDef();
        world.gravity = vector(desc.gravity);
        world.enableSleep = false;
        world_ = b3CreateWorld(&world);

        b3ShapeDef shape = b3DefaultShapeDef();
        shape.density = desc.density;
        shape.baseMaterial.friction = desc.friction;
        for (const Solid& solid : desc.level) {
            add(solid, b3_staticBody, shape);
        }
        for (const Solid& solid : desc.bodies) {
            bodies_.push_back(add(solid, b3_dynamicBody, shape));
        }
    }

    ~Box3dRigid() override { b3DestroyWorld(world_); }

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

private:
    b3BodyId add(const Solid& solid, b3BodyType type, const b3ShapeDef& shape) {
        const float* q = solid.pose.rotation;
        b3BodyDef def = b3DefaultBodyDef();
        def.type = type;
        def.position = vector(solid.pose.position);
        def.rotation = {{q[0], q[1], q[2]}, q[3]};
        def.userData = reinterpret_cast<void*>(bodies_.size());
        const b3BodyId body = b3CreateBody(world_, &def);

        switch (solid.kind) {
        case ShapeKind::cuboid: {
            const Float3 half = solid.points[0];
            const b3BoxHull box = b3MakeBoxHull(half.x, half.y, half.z);
            b3CreateHullShape(body, &shape, &box.base);
            break;
        }
        case ShapeKind::hull: {
            std::vector<b3Vec3> points;
            for (Float3 point : solid.points) {
                points.push_back(vector(point));
            }
            // A refused hull leaves the body without mass, which the runner reports.
            if (b3HullData* hull = b3CreateHull(points.data(), points.size(), points.size())) {
                b3CreateHullShape(body, &shape, hull);
                b3DestroyHull(hull);
            }
            break;
        }
        }
        return body;
    }

    b3WorldId world_;
    float frame_time_;
    std::vector<b3BodyId> bodies_;
};

} // namespace

extern "C" const char* bench_box3d_version() {
    const auto [major, minor, revision] = b3GetVersion();
    static const std::string version =
        std::to_string(major) + "." + std::to_string(minor) + "." + std::to_string(revision);
    return version.c_str();
}

extern "C" RigidPeer* bench_box3d_create(const RigidDesc* desc) { return new Box3dRigid(*desc); }

} // namespace bench
