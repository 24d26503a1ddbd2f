// Jolt's ragdolls.
#include "jolt_bodies.h"
#include "ragdoll.h"

#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/Ragdoll/Ragdoll.h>

#include <string>

namespace bench {
namespace {

const JPH::Shape* shape(const Capsule& capsule) {
    const JPH::Vec3 start = vector(capsule.start), axis = vector(capsule.end) - start;
    return new JPH::RotatedTranslatedShape(
        start + axis / 2, JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), axis),
        new JPH::CapsuleShape(axis.Length() / 2, capsule.radius));
}

JPH::TwoBodyConstraintSettings* joint(const Part& part) {
    const JPH::Quat frame(part.frame[0], part.frame[1], part.frame[2], part.frame[3]);
    if (part.cone == 0) {
        auto* hinge = new JPH::HingeConstraintSettings;
        hinge->mPoint1 = hinge->mPoint2 = vector(part.pivot);
        hinge->mHingeAxis1 = hinge->mHingeAxis2 = frame.RotateAxisX();
        hinge->mNormalAxis1 = hinge->mNormalAxis2 = frame.RotateAxisY();
        hinge->mLimitsMin = part.twist[0];
        hinge->mLimitsMax = part.twist[1];
        return hinge;
    }
    auto* cone = new JPH::SwingTwistConstraintSettings;
    cone->mPosition1 = cone->mPosition2 = vector(part.pivot);
    cone->mTwistAxis1 = cone->mTwistAxis2 = frame.RotateAxisX();
    cone->mPlaneAxis1 = cone->mPlaneAxis2 = frame.RotateAxisY();
    cone->mNormalHalfConeAngle = cone->mPlaneHalfConeAngle = part.cone;
    cone->mTwistMinAngle = part.twist[0];
    cone->mTwistMaxAngle = part.twist[1];
    return cone;
}

JPH::Ref<JPH::RagdollSettings> figure(const RagdollDesc& desc) {
    JPH::Ref<JPH::RagdollSettings> figure = new JPH::RagdollSettings;
    figure->mSkeleton = new JPH::Skeleton;
    for (const Part& part : desc.parts) {
        figure->mSkeleton->AddJoint(std::to_string(figure->mParts.size()), part.parent);
        JPH::RagdollSettings::Part& body = figure->mParts.emplace_back();
        body.SetShape(shape(part.capsule));
        body.mPosition = vector(part.pivot);
        body.mObjectLayer = JoltWorld::body_layer;
        body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        body.mMassPropertiesOverride.mMass = part.mass;
        // The other engines sweep fast bodies unasked. Without it, limbs fall through the ground.
        body.mMotionQuality = JPH::EMotionQuality::LinearCast;
        body.mFriction = desc.friction;
        body.mLinearDamping = body.mAngularDamping = 0;
        body.mAllowSleeping = false;
        body.mToParent = part.parent < 0 ? nullptr : joint(part);
    }
    figure->Stabilize();
    figure->CalculateConstraintPriorities();
    figure->DisableParentChildCollisions();
    return figure;
}

class JoltRagdolls final : public JoltBodies {
public:
    explicit JoltRagdolls(const RagdollDesc& desc)
        : JoltBodies(desc.poses.size + 1, desc.gravity, desc.frame_time) {
        world_.add_level(desc.level, desc.friction);
        const JPH::Ref<JPH::RagdollSettings> settings = figure(desc);
        while (bodies_.size() < desc.poses.size) {
            const auto group = JPH::CollisionGroup::GroupID(ragdolls_.size());
            ragdolls_.push_back(settings->CreateRagdoll(group, 0, &world_.system));
            ragdolls_.back()->AddToPhysicsSystem(JPH::EActivation::Activate);
            for (const JPH::BodyID& id : ragdolls_.back()->GetBodyIDs()) {
                const Pose& pose = desc.poses[bodies_.size()];
                world_.bodies().SetPositionAndRotation(id, vector(pose.position), rotation(pose),
                                                       JPH::EActivation::Activate);
                bodies_.push_back(world_.system.GetBodyLockInterfaceNoLock().TryGetBody(id));
            }
        }
        world_.system.OptimizeBroadPhase();
    }

    ~JoltRagdolls() override {
        for (JPH::Ragdoll* ragdoll : ragdolls_) {
            ragdoll->RemoveFromPhysicsSystem();
        }
    }

private:
    std::vector<JPH::Ref<JPH::Ragdoll>> ragdolls_;
};

} // namespace

extern "C" RigidPeer* bench_jolt_ragdolls_create(const RagdollDesc* desc) {
    return new JoltRagdolls(*desc);
}

} // namespace bench
