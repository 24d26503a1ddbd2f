// Ragdoll assets, and their instances.
#pragma once

#include "skeleton.hpp"

namespace crumple {

using RagdollAssetDesc = Defaults<CrumpleRagdollAssetDesc, crumple_ragdoll_asset_desc_init>;
using RagdollBlow = Defaults<CrumpleRagdollBlow, crumple_ragdoll_blow_init>;
using RagdollDesc = Defaults<CrumpleRagdollDesc, crumple_ragdoll_desc_init>;

/// A body with the usual ranges of a `CRUMPLE_ANATOMY_*`.
inline Result<CrumpleRagdollBody> ragdoll_body(uint32_t joint) noexcept {
    CrumpleRagdollBody body = CrumpleRagdollBody();
    const CrumpleResult result = crumple_ragdoll_body_init_preset(&body, sizeof body, joint);
    return {result, body};
}

/// A ragdoll, ready to spawn. Its instances may outlive this owner.
class RagdollAsset : public Owner<CrumpleRagdollAsset, crumple_ragdoll_asset_destroy> {
public:
    using Owner::Owner;

    static Result<RagdollAsset> create(const CrumpleRagdollAssetDesc &desc) noexcept {
        return detail::get<RagdollAsset, CrumpleRagdollAsset>(crumple_ragdoll_asset_create, &desc);
    }
    static Result<RagdollAsset> load(const void *bytes, uint64_t size) noexcept {
        return detail::get<RagdollAsset, CrumpleRagdollAsset>(crumple_ragdoll_asset_load, bytes,
                                                              size);
    }
    /// Resizes a container of bytes to the asset, and fills it.
    template <class Bytes> Result<> save(Bytes &bytes) const {
        return detail::save(crumple_ragdoll_asset_save, handle_, bytes);
    }

    Result<CrumpleRagdollAssetInfo> info() const noexcept {
        return detail::get_sized<CrumpleRagdollAssetInfo>(crumple_ragdoll_asset_get_info, handle_);
    }
    /// The index of the first bone with a name, or `CRUMPLE_NO_INDEX`.
    Result<uint32_t> find_bone(const char *name) const noexcept {
        return detail::get<uint32_t>(crumple_ragdoll_asset_find_bone, handle_, name);
    }
    /// Gives the length of the name, with its zero.
    Result<uint64_t> bone_name(uint32_t bone, Span<char> name) const noexcept {
        return detail::get<uint64_t>(crumple_ragdoll_asset_get_bone_name, handle_, bone,
                                     name.data(), name.size());
    }
    Result<> read_parents(Span<int32_t> parents) const noexcept {
        return crumple_ragdoll_asset_read_skeleton(handle_, parents.data(), detail::count(parents),
                                                   nullptr);
    }
    Result<> read_bind_pose(const CrumpleBonesOutput &pose) const noexcept {
        return crumple_ragdoll_asset_read_skeleton(handle_, nullptr, 0, &pose);
    }
    /// Gives the number that there are.
    Result<uint32_t> read_bodies(Span<CrumpleRagdollBody> bodies) const noexcept {
        return detail::get<uint32_t>(crumple_ragdoll_asset_read_bodies, handle_, bodies.data(),
                                     detail::count(bodies), uint32_t{sizeof(CrumpleRagdollBody)});
    }
    /// Gives the number that there are.
    Result<uint32_t> read_shapes(Span<CrumpleRagdollShape> shapes) const noexcept {
        return detail::get<uint32_t>(crumple_ragdoll_asset_read_shapes, handle_, shapes.data(),
                                     detail::count(shapes), uint32_t{sizeof(CrumpleRagdollShape)});
    }
    Result<> read_lists(const CrumpleOutput &points, const CrumpleOutput &followers,
                        const CrumpleOutput &ignored_pairs) const noexcept {
        return crumple_ragdoll_asset_read_lists(handle_, &points, &followers, &ignored_pairs);
    }
};

/// Sets many animations, or none.
inline Result<> animate_ragdolls(CrumpleWorld world,
                                 Span<const CrumpleRagdollAnimation> animations) noexcept {
    return detail::batch(crumple_ragdoll_animate, world, animations);
}

/// Reads many poses, or none.
inline Result<> read_ragdolls(CrumpleWorld world, Span<const CrumpleRagdollRead> reads,
                              float blend = 1) noexcept {
    return crumple_ragdoll_read(world, reads.data(), detail::count(reads),
                                sizeof(CrumpleRagdollRead), blend);
}

inline Result<EventCount> read_ragdoll_events(CrumpleWorld world,
                                              Span<CrumpleRagdollEvent> events) noexcept {
    return detail::read_events(crumple_ragdoll_read_events, world, events);
}

/// A bone of a ragdoll, or with a null ragdoll none.
struct RagdollBone {
    CrumpleRagdoll ragdoll;
    uint32_t bone;
};

/// Names what a ray or a contact has hit.
inline Result<RagdollBone> find_ragdoll_bone(CrumpleWorld world, CrumpleBody body) noexcept {
    RagdollBone found = RagdollBone();
    const CrumpleResult result =
        crumple_ragdoll_find_bone(world, body, &found.ragdoll, &found.bone);
    return {result, found};
}

/// Some of a ragdoll's bodies.
struct RagdollPart {
    uint32_t part, bone;

    static RagdollPart whole() noexcept { return {CRUMPLE_PART_WHOLE, 0}; }
    static RagdollPart body(uint32_t carried) noexcept { return {CRUMPLE_PART_BODY, carried}; }
    static RagdollPart below(uint32_t top) noexcept { return {CRUMPLE_PART_BELOW, top}; }
};

/// An instance of a ragdoll asset.
class Ragdoll : public ObjectOwner<CrumpleRagdoll, crumple_ragdoll_destroy> {
public:
    using ObjectOwner::ObjectOwner;

    static Result<Ragdoll> create(CrumpleWorld world, const CrumpleRagdollDesc &desc) noexcept {
        return detail::create<Ragdoll>(crumple_ragdoll_create, world, desc);
    }

    Result<CrumpleRagdollInfo> info() const noexcept {
        return detail::get_sized<CrumpleRagdollInfo>(crumple_ragdoll_get_info, world_, handle_);
    }
    /// Gives the number that there are.
    Result<uint32_t> read_bodies(Span<CrumpleRagdollBodyState> states) const noexcept {
        return detail::get<uint32_t>(crumple_ragdoll_read_bodies, world_, handle_, states.data(),
                                     detail::count(states),
                                     uint32_t{sizeof(CrumpleRagdollBodyState)});
    }

    /// What the animation is at the end of the next step.
    Result<> animate(const CrumplePose &root,
                     const CrumpleBonesInput &bones = CrumpleBonesInput()) noexcept {
        const CrumpleRagdollAnimation one[] = {{handle_, root, bones}};
        return animate_ragdolls(world_, one);
    }
    Result<> read(const CrumpleBonesOutput &bones, float blend = 1) const noexcept {
        const CrumpleRagdollRead one[] = {{handle_, bones}};
        return read_ragdolls(world_, one, blend);
    }

    Result<> set_mode(RagdollPart of, uint32_t mode, float strength = 1,
                      float seconds = 0) noexcept {
        return crumple_ragdoll_set_mode(world_, handle_, of.part, of.bone, mode, strength, seconds);
    }
    Result<> set_weight(RagdollPart of, float weight, float seconds = 0) noexcept {
        return crumple_ragdoll_set_weight(world_, handle_, of.part, of.bone, weight, seconds);
    }
    Result<> set_body_settings(RagdollPart of, const CrumpleBodySettings &changed) noexcept {
        return crumple_ragdoll_set_body_settings(world_, handle_, of.part, of.bone, &changed);
    }
    Result<> hit(const CrumpleRagdollBlow &blow) noexcept {
        return crumple_ragdoll_hit(world_, handle_, &blow);
    }
    Result<> sever(uint32_t bone) noexcept { return crumple_ragdoll_sever(world_, handle_, bone); }

    Result<> set_velocity(const float (&linear)[3], const float (&angular)[3]) noexcept {
        return crumple_ragdoll_set_velocity(world_, handle_, linear, angular);
    }
    /// Takes its velocity from what the animation was `seconds` ago.
    Result<> set_velocity_from(const CrumplePose &root, const CrumpleBonesInput &bones,
                               float seconds) noexcept {
        return crumple_ragdoll_set_velocity_from(world_, handle_, &root, &bones, seconds);
    }
    Result<> teleport(const CrumplePose &root, uint32_t mode) noexcept {
        return crumple_ragdoll_teleport(world_, handle_, &root, mode);
    }
    Result<> wake() noexcept { return crumple_ragdoll_wake(world_, handle_); }
};

} // namespace crumple
