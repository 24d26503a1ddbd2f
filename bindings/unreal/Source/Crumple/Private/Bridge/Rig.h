// Skeletons, and poses between a mesh's bones and an asset's.
#pragma once

#include "Space.h"

#include <string>
#include <vector>

namespace Crumple {

struct Bone {
    std::string name;
    /// Negative for none.
    int32_t parent = -1;
    /// In component space.
    Transform bind{};
};

using Skeleton = std::vector<Bone>;

/// Makes binds that are relative to their parents, which come first, those of component space.
void bind_to_component(Skeleton &skeleton);

/// Whether `bone` is `ancestor`, or descends from it.
bool is_under(const Skeleton &skeleton, int32_t bone, int32_t ancestor);

/// The first bone of that name, or -1. Importers change case, punctuation and namespaces, so
/// those do not count unless they tell two bones apart.
int32_t find_bone(const Skeleton &skeleton, std::string_view name);

/// The hull of two spheres, in a bone's frame.
struct BoneCapsule {
    int32_t bone = 0;
    Vec a{}, b{};
    double radius = 0;
};

/// A mesh's bones in component space, by their indices in its reference skeleton.
struct Pose {
    std::vector<Transform> bones;
    /// 0 for a bone that the level of detail leaves out. It may be empty if none is.
    std::vector<uint8_t> present;

    bool has(std::size_t bone) const {
        return bone < bones.size() && (bone >= present.size() || present[bone]);
    }
};

Pose bind_pose(const Skeleton &skeleton);

/// A skeleton as Crumple takes it, in metres. It points into `skeleton`.
class SkeletonView {
public:
    explicit SkeletonView(const Skeleton &skeleton);
    SkeletonView(const SkeletonView &) = delete;
    const CrumpleSkeletonDesc *desc() const { return &desc_; }

private:
    std::vector<int32_t> parents_;
    std::vector<const char *> names_;
    Pose bind_;
    CrumpleSkeletonDesc desc_;
};

CrumpleBonesOutput bones_output(std::vector<Transform> &bones, const CrumpleTransform *transform);

/// Carries poses between a mesh and an asset whose bones have the same names and places. They may
/// differ in order, number, axes and unit, as they do when the two came from different files.
class BoneMap {
public:
    /// `unit` is the metres in one of the asset's units. It logs why the two do not fit.
    bool link(const Skeleton &asset, float unit, const Skeleton &mesh, std::string_view subject);

    /// The asset's pose, which lasts until the next call. Bones that the mesh lacks keep their
    /// bind pose under their parents.
    CrumpleBonesInput from_mesh(const Pose &pose);
    /// Where Crumple is to write the asset's pose, for `to_mesh`.
    CrumpleBonesOutput room();
    /// Sets the bones of `pose` that the asset has.
    void to_mesh(Pose &pose) const;

    /// The mesh's index of a bone of the asset, or -1.
    int32_t mesh_bone(uint32_t asset_bone) const { return links_[asset_bone].mesh; }
    /// The asset's index of a bone of the mesh, or of its nearest ancestor that has one.
    uint32_t asset_bone(std::string_view mesh_name) const;

private:
    struct Link {
        int32_t mesh = -1, parent = -1;
        /// The bind pose, in the parent's frame.
        Transform local{};
        /// The asset's bone in the unscaled frame of the mesh's, and the ratio of their scales.
        Transform offset{};
    };

    Skeleton mesh_;
    std::vector<Link> links_;
    std::vector<uint32_t> parents_first_;
    std::vector<Transform> bones_;
    CrumpleTransform into_asset_{}, out_of_asset_{};
};

} // namespace Crumple
