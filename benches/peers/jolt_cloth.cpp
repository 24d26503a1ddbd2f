// Cloth as Jolt soft bodies. Skinned constraints on one joint give the pins and the maximum
// distances, long-range attachments the tethers, and kinematic bodies the capsules.
#include "cloth.h"
#include "jolt_world.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

#include <vector>

namespace bench {
namespace {

using JPH::Quat;
using JPH::Vec3;
using Shared = JPH::SoftBodySharedSettings;

Float3 floats(Vec3 v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
Vec3 centre(const Capsule& capsule) { return 0.5f * (vector(capsule.start) + vector(capsule.end)); }
Vec3 axis(const Capsule& capsule) { return vector(capsule.start) - vector(capsule.end); }

JPH::SoftBodyMotionProperties& soft(JPH::Body& body) {
    return *static_cast<JPH::SoftBodyMotionProperties*>(body.GetMotionProperties());
}

// There are no faces: only queries, pressure and backstops would use them.
JPH::Ref<Shared> create_shared(const ClothDesc& desc) {
    JPH::Ref<Shared> shared = new Shared;
    for (size_t i = 0; i < desc.positions.size; ++i) {
        const Float3 p = desc.positions[i];
        shared->mVertices.emplace_back(JPH::Float3(p.x, p.y, p.z), JPH::Float3(0, 0, 0),
                                       desc.inverse_masses[i]);
    }
    for (const Link& link : desc.links) {
        shared->mEdgeConstraints.emplace_back(link.a, link.b, desc.jolt_compliance);
        shared->mEdgeConstraints.back().mRestLength = link.length;
    }
    for (const Link& tether : desc.tethers) {
        if (tether.a != tether.b) {
            shared->mLRAConstraints.emplace_back(tether.a, tether.b, tether.length);
        }
    }
    shared->mInvBindMatrices.emplace_back(0, JPH::Mat44::sIdentity());
    for (uint32_t i = 0; i < desc.max_distances.size; ++i) {
        Shared::Skinned skinned;
        skinned.mVertex = i;
        skinned.mMaxDistance = desc.max_distances[i];
        skinned.mWeights[0] = {0, 1.0f};
        shared->mSkinnedConstraints.push_back(skinned);
    }
    shared->Optimize();
    return shared;
}

class JoltCloth final : public ClothPeer {
public:
    JoltCloth(const ClothDesc& desc, const ClothInputs& start)
        : world_(JPH::uint(start.anchors.size + start.capsules.size), vector(desc.gravity)),
          frame_time_(desc.frame_time), skinned_(desc.max_distances.size > 0) {
        const JPH::Ref<Shared> shared = create_shared(desc);
        for (const Pose& anchor : start.anchors) {
            JPH::SoftBodyCreationSettings settings(shared, vector(anchor.position),
                                                   rotation(anchor), JoltWorld::cloth_layer);
            settings.mNumIterations = desc.substeps;
            settings.mLinearDamping = desc.damping;
            settings.mFriction = desc.friction;
            settings.mAllowSleeping = false;
            settings.mUpdatePosition = skinned_;
            cloths_.push_back(add(world_.bodies().CreateSoftBody(settings)));
            skin(*cloths_.back(), anchor, true);
        }
        for (const Capsule& capsule : start.capsules) {
            JPH::BodyCreationSettings settings(
                new JPH::CapsuleShape(0.5f * axis(capsule).Length(), capsule.radius),
                centre(capsule), Quat::sFromTo(Vec3::sAxisY(), axis(capsule)),
                JPH::EMotionType::Kinematic, JoltWorld::collider_layer);
            settings.mFriction = desc.friction;
            settings.mAllowSleeping = false;
            capsules_.push_back(add(world_.bodies().CreateBody(settings)));
        }
        world_.system.OptimizeBroadPhase();
    }

    void frame(const ClothInputs& inputs, Float3* positions, Pose* spaces) override {
        for (size_t i = 0; i < capsules_.size(); ++i) {
            const Capsule& capsule = inputs.capsules[i];
            const Quat turn = Quat::sFromTo(Vec3::sAxisY(), axis(capsule));
            capsules_[i]->MoveKinematic(centre(capsule), turn, frame_time_);
        }
        for (size_t i = 0; i < cloths_.size(); ++i) {
            skin(*cloths_[i], inputs.anchors[i], false);
        }
        world_.step(frame_time_);
        for (JPH::Body* cloth : cloths_) {
            // Jolt bakes a soft body's rotation into its vertices.
            *spaces++ = {{0, 0, 0, 1}, floats(cloth->GetCenterOfMassPosition())};
            for (const JPH::SoftBodyVertex& vertex : soft(*cloth).GetVertices()) {
                *positions++ = floats(vertex.mPosition);
            }
        }
    }

private:
    JPH::Body* add(JPH::Body* body) {
        world_.bodies().AddBody(body->GetID(), JPH::EActivation::Activate);
        return body;
    }

    void skin(JPH::Body& cloth, const Pose& anchor, bool snap) {
        if (skinned_) {
            const JPH::Mat44 body = cloth.GetCenterOfMassTransform();
            const JPH::Mat44 joint =
                body.InversedRotationTranslation() *
                JPH::Mat44::sRotationTranslation(rotation(anchor), vector(anchor.position));
            soft(cloth).SkinVertices(body, &joint, 1, snap, world_.scratch);
        }
    }

    JoltWorld world_;
    float frame_time_;
    bool skinned_;
    std::vector<JPH::Body*> cloths_, capsules_;
};

} // namespace

extern "C" ClothPeer* bench_jolt_cloth_create(const ClothDesc* desc, const ClothInputs* start) {
    return new JoltCloth(*desc, *start);
}

} // namespace bench
