// A ragdoll that takes a skeletal mesh's animation, and gives the pose to show.
#pragma once

#include "Scene.h"

namespace Crumple {

enum class RagdollMode : uint32_t {
    Animated = CRUMPLE_RAGDOLL_KINEMATIC,
    Powered = CRUMPLE_RAGDOLL_POWERED,
    Limp = CRUMPLE_RAGDOLL_DYNAMIC,
};

struct RagdollState {
    bool at_rest = false, face_up = false;
    /// Where to put the mesh for it to get up.
    Transform standing{};
    Box bounds{};
    /// Whether each happened in the last step.
    bool came_to_rest = false, rejoined = false;
};

/// Bones go by the mesh's names. An empty name is the whole ragdoll.
class Ragdoll : public Driver {
public:
    static std::shared_ptr<Ragdoll> create(std::shared_ptr<Scene> scene, std::string name,
                                           const Asset *asset, const Skeleton &mesh,
                                           const Transform &component, RagdollMode mode,
                                           float strength);
    using Driver::Driver;
    ~Ragdoll() override;

    /// Takes this frame's animation, and turns it into what is shown. Any thread may call it.
    bool evaluate(const Transform &component, Pose &pose, Jump jump = Jump::None);

    /// These act on a bone and all below it.
    bool set_mode(std::string_view bone, RagdollMode mode, float strength, float seconds);
    bool set_weight(std::string_view bone, float weight, float seconds);
    bool sever(std::string_view bone);
    /// `impulse` is in kg*cm/s.
    bool hit(std::string_view bone, Vec impulse, Vec point, float recovery);
    RagdollState state() const;

private:
    std::optional<uint32_t> find(std::string_view bone) const;

    CrumpleRagdoll handle_{};
    BoneMap map_;
    float size_ = 1;
    bool has_posed_ = false;
};

} // namespace Crumple
