// Rigid bodies in Jolt.
#include "jolt_world.h"
#include "rigid.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>

#include <vector>

namespace bench {
namespace {

constexpr size_t pairs_each = 16; // room for a body's neighbours in a dense pile

JPH::Ref<JPH::ConvexShapeSettings> shape(const Solid& solid) {
    if (solid.kind == ShapeKind::cuboid) {
        return new JPH::BoxShapeSettings(vector(solid.points[0]));
    }
    JPH::Array<JPH::Vec3> points;
    for (Float3 point : solid.points) {
        points.push_back(vector(point));
    }
    return new JPH::ConvexHullShapeSettings(points);
}

class JoltRigid final : public RigidPeer {
public:
    explicit JoltRigid(const RigidDesc& desc)
        : world_(JPH::uint(desc.level.size + desc.bodies.size), vector(desc.gravity),
                 JPH::uint(desc.bodies.size * pairs_each)),
          frame_time_(desc.frame_time) {
        for (const Solid& solid : desc.level) {
            add(desc, solid, JPH::EMotionType::Static, JoltWorld::collider_layer);
        }
        for (const Solid& solid : desc.bodies) {
            bodies_.push_back(add(desc, solid, JPH::EMotionType::Dynamic, JoltWorld::body_layer));
        }
        world_.system.OptimizeBroadPhase();
    }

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

private:
    JPH::Body* add(const RigidDesc& desc, const Solid& solid, JPH::EMotionType motion,
                   JPH::ObjectLayer layer) {
        const JPH::Ref<JPH::ConvexShapeSettings> convex = shape(solid);
        convex->SetDensity(desc.density);
        JPH::BodyCreationSettings settings(convex.GetPtr(), vector(solid.pose.position),
                                           rotation(solid.pose), motion, layer);
        settings.mFriction = desc.friction;
        settings.mLinearDamping = settings.mAngularDamping = 0;
        settings.mAllowSleeping = false;
        JPH::Body* body = world_.bodies().CreateBody(settings);
        world_.bodies().AddBody(body->GetID(), JPH::EActivation::Activate);
        return body;
    }

    JoltWorld world_;
    float frame_time_;
    std::vector<JPH::Body*> bodies_;
};

} // namespace

extern "C" RigidPeer* bench_jolt_rigid_create(const RigidDesc* desc) {
    return new JoltRigid(*desc);
}

} // namespace bench
