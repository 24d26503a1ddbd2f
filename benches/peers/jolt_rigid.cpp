// Rigid bodies in Jolt.
#include "jolt_bodies.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>

namespace bench {
namespace {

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

class JoltRigid final : public JoltBodies {
public:
    explicit JoltRigid(const RigidDesc& desc)
        : JoltBodies(desc.level.size + desc.bodies.size, desc.gravity, desc.frame_time) {
        for (const Solid& solid : desc.level) {
            add(desc, solid, JPH::EMotionType::Static, JoltWorld::collider_layer);
        }
        for (const Solid& solid : desc.bodies) {
            bodies_.push_back(add(desc, solid, JPH::EMotionType::Dynamic, JoltWorld::body_layer));
        }
        world_.system.OptimizeBroadPhase();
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
};

} // namespace

extern "C" RigidPeer* bench_jolt_rigid_create(const RigidDesc* desc) {
    return new JoltRigid(*desc);
}

} // namespace bench
