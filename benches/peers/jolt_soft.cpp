// A jelly as a Jolt soft body of edge and volume constraints, tuned to the same elastic constants.
#include "jolt_world.h"
#include "soft.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

namespace bench {
namespace {

// Springs in all directions give both of Lamé's parameters as Σ k l² / 15 V. The volumes add the rest.
JPH::Ref<JPH::SoftBodySharedSettings> create_shared(const JellyDesc& desc) {
    JPH::Ref<JPH::SoftBodySharedSettings> shared = new JPH::SoftBodySharedSettings;
    float volume = 0;
    for (size_t i = 0; i < desc.nodes.size; ++i) {
        const Float3 p = desc.nodes[i];
        shared->mVertices.emplace_back(JPH::Float3(p.x, p.y, p.z), JPH::Float3(0, 0, 0),
                                       1 / desc.masses[i]);
        volume += desc.masses[i] / desc.density;
    }
    // Jolt constrains six times a tet's volume.
    const float compliance = 36 * volume / float(desc.tets.size) / (desc.lambda() - desc.mu());
    for (const auto& tet : desc.tets) {
        shared->mVolumeConstraints.emplace_back(tet[0], tet[1], tet[2], tet[3], compliance);
    }
    const auto edges = desc.edges();
    for (const auto& [a, b] : edges) {
        const float square = (vector(desc.nodes[a]) - vector(desc.nodes[b])).LengthSq();
        shared->mEdgeConstraints.emplace_back(
            a, b, square * float(edges.size()) / (15 * desc.mu() * volume));
    }
    shared->CalculateEdgeLengths();
    shared->CalculateVolumeConstraintVolumes();
    shared->Optimize();
    return shared;
}

class JoltJelly final : public JellyPeer {
public:
    explicit JoltJelly(const JellyDesc& desc)
        : world_(2, vector(desc.gravity)), frame_time_(desc.frame_time) {
        JPH::BodyCreationSettings floor(new JPH::BoxShape({10, 1, 10}), {0, -1, 0},
                                        JPH::Quat::sIdentity(), JPH::EMotionType::Static,
                                        JoltWorld::collider_layer);
        floor.mFriction = desc.friction;
        world_.bodies().CreateAndAddBody(floor, JPH::EActivation::DontActivate);
        JPH::SoftBodyCreationSettings settings(create_shared(desc), JPH::RVec3::sZero(),
                                               JPH::Quat::sIdentity(), JoltWorld::cloth_layer);
        settings.mNumIterations = desc.substeps;
        settings.mFriction = desc.friction;
        settings.mAllowSleeping = false;
        settings.mUpdatePosition = false;
        body_ = world_.bodies().CreateSoftBody(settings);
        world_.bodies().AddBody(body_->GetID(), JPH::EActivation::Activate);
    }

    void frame(Float3* nodes) override {
        world_.step(frame_time_);
        const auto* soft = static_cast<JPH::SoftBodyMotionProperties*>(body_->GetMotionProperties());
        for (const JPH::SoftBodyVertex& vertex : soft->GetVertices()) {
            *nodes++ = {vertex.mPosition.GetX(), vertex.mPosition.GetY(), vertex.mPosition.GetZ()};
        }
    }

private:
    JoltWorld world_;
    float frame_time_;
    JPH::Body* body_;
};

} // namespace

extern "C" JellyPeer* bench_jolt_jelly_create(const JellyDesc* desc) { return new JoltJelly(*desc); }

} // namespace bench
