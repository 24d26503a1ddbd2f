#include "Rig.h"

#include "Calls.h"
#include "Hooks.h"

#include <numeric>

namespace Crumple {
namespace {

// How far a bone may lie from its namesake, as a share of the rig's size. Another file of the same
// model is far within it, and another scale or facing is far outside.
constexpr double max_bone_offset = 0.1;

char plain_letter(char letter) {
    if (letter >= 'A' && letter <= 'Z') return static_cast<char>(letter - 'A' + 'a');
    return letter == ' ' || letter == '-' || letter == '.' ? '_' : letter;
}

bool same_plain_name(std::string_view a, std::string_view b) {
    a.remove_prefix(a.rfind(':') + 1);
    b.remove_prefix(b.rfind(':') + 1);
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](char x, char y) { return plain_letter(x) == plain_letter(y); });
}

const Bone &bone_at(const Skeleton &skeleton, int32_t index) {
    return skeleton[static_cast<std::size_t>(index)];
}

int32_t depth_of(const Skeleton &skeleton, uint32_t bone) {
    int32_t depth = 0;
    for (int32_t at = skeleton[bone].parent; at >= 0; at = bone_at(skeleton, at).parent) depth++;
    return depth;
}

double extent_of(const Skeleton &skeleton) {
    Box bounds;
    for (const Bone &bone : skeleton)
        bounds = bounds.joined({bone.bind.position, bone.bind.position});
    return std::max(length(bounds.high - bounds.low), 1.0);
}

template <class View, class Bones> View view_of(Bones &bones, const CrumpleTransform *transform) {
    if (bones.empty()) return {};
    constexpr uint32_t stride = sizeof(Transform);
    return {&bones[0].position, &bones[0].rotation, &bones[0].scale, transform, count_of(bones),
            stride, stride, stride, CRUMPLE_FORMAT_F64X3, CRUMPLE_BONES_MODEL};
}

} // namespace

void bind_to_component(Skeleton &skeleton) {
    for (Bone &bone : skeleton)
        if (bone.parent >= 0) bone.bind = bone_at(skeleton, bone.parent).bind.apply(bone.bind);
}

bool is_under(const Skeleton &skeleton, int32_t bone, int32_t ancestor) {
    while (bone >= 0 && bone != ancestor) bone = bone_at(skeleton, bone).parent;
    return bone >= 0;
}

int32_t find_bone(const Skeleton &skeleton, std::string_view name) {
    auto found = std::find_if(skeleton.begin(), skeleton.end(),
                              [=](const Bone &bone) { return bone.name == name; });
    if (found == skeleton.end())
        found = std::find_if(skeleton.begin(), skeleton.end(),
                             [=](const Bone &bone) { return same_plain_name(bone.name, name); });
    return found == skeleton.end() ? -1 : static_cast<int32_t>(found - skeleton.begin());
}

Pose bind_pose(const Skeleton &skeleton) {
    Pose pose;
    for (const Bone &bone : skeleton) pose.bones.push_back(bone.bind);
    return pose;
}

SkeletonView::SkeletonView(const Skeleton &skeleton)
    : bind_(bind_pose(skeleton)), desc_(defaults(crumple_skeleton_desc_init)) {
    for (const Bone &bone : skeleton) {
        parents_.push_back(bone.parent);
        names_.push_back(bone.name.c_str());
    }
    desc_.parents = parents_.data();
    desc_.names = names_.data();
    desc_.bind_pose = view_of<CrumpleBonesInput>(bind_.bones, &to_crumple);
}

CrumpleBonesOutput bones_output(std::vector<Transform> &bones, const CrumpleTransform *transform) {
    return view_of<CrumpleBonesOutput>(bones, transform);
}

bool BoneMap::link(const Skeleton &asset, float unit, const Skeleton &mesh,
                   std::string_view subject) {
    mesh_ = mesh;
    links_.assign(asset.size(), {});
    bones_.assign(asset.size(), {});
    into_asset_ = swapped(units::cm.si / unit);
    out_of_asset_ = swapped(unit / units::cm.si);
    parents_first_.resize(asset.size());
    std::iota(parents_first_.begin(), parents_first_.end(), 0u);
    std::stable_sort(parents_first_.begin(), parents_first_.end(), [&](uint32_t a, uint32_t b) {
        return depth_of(asset, a) < depth_of(asset, b);
    });

    const double tolerance = max_bone_offset * extent_of(mesh);
    bool any = false;
    for (std::size_t i = 0; i < asset.size(); i++) {
        const Bone &bone = asset[i];
        Link &entry = links_[i];
        entry.parent = bone.parent;
        entry.local = bone.bind;
        if (bone.parent >= 0) entry.local = bone_at(asset, bone.parent).bind.undo(bone.bind);
        entry.mesh = find_bone(mesh, bone.name);
        if (entry.mesh < 0) continue;
        const Transform &namesake = bone_at(mesh, entry.mesh).bind;
        entry.offset = namesake.unscaled().undo(bone.bind);
        entry.offset.scale = bone.bind.scale * reciprocal(namesake.scale);
        if (length(entry.offset.position) > tolerance)
            return fail(subject, "the bone " + bone.name + " is not where the asset has it. Cook " +
                                     "the asset from this mesh, or at its scale and facing");
        any = true;
    }
    return any || fail(subject, "the mesh has none of the asset's bones");
}

CrumpleBonesInput BoneMap::from_mesh(const Pose &pose) {
    // Crumple refuses a bone of no size, which is how Unreal hides one.
    constexpr double least_scale = 1e-3;
    for (const uint32_t bone : parents_first_) {
        const Link &entry = links_[bone];
        const auto index = static_cast<std::size_t>(entry.mesh);
        if (pose.has(index) && smallest(absolute(pose.bones[index].scale)) >= least_scale) {
            bones_[bone] = pose.bones[index].unscaled().apply(entry.offset);
            bones_[bone].scale = entry.offset.scale * pose.bones[index].scale;
        } else if (entry.parent >= 0) {
            bones_[bone] = bones_[static_cast<std::size_t>(entry.parent)].apply(entry.local);
        } else {
            bones_[bone] = entry.local;
        }
    }
    return view_of<CrumpleBonesInput>(bones_, &into_asset_);
}

CrumpleBonesOutput BoneMap::room() { return bones_output(bones_, &out_of_asset_); }

void BoneMap::to_mesh(Pose &pose) const {
    for (std::size_t bone = 0; bone < links_.size(); bone++) {
        const Link &entry = links_[bone];
        const auto index = static_cast<std::size_t>(entry.mesh);
        if (!pose.has(index)) continue;
        Transform &shown = pose.bones[index];
        shown.rotation = bones_[bone].rotation * inverse(entry.offset.rotation);
        shown.position = bones_[bone].position - shown.rotation * entry.offset.position;
    }
}

uint32_t BoneMap::asset_bone(std::string_view mesh_name) const {
    for (int32_t at = find_bone(mesh_, mesh_name); at >= 0; at = bone_at(mesh_, at).parent)
        for (uint32_t bone = 0; bone < links_.size(); bone++)
            if (links_[bone].mesh == at) return bone;
    return CRUMPLE_NO_INDEX;
}

} // namespace Crumple
