// Chain assets, and their instances.
#pragma once

#include "ragdoll.hpp"

namespace crumple {

using ChainAssetDesc = Defaults<CrumpleChainAssetDesc, crumple_chain_asset_desc_init>;
using ChainBone = Defaults<CrumpleChainBone, crumple_chain_bone_init>;
using ChainDesc = Defaults<CrumpleChainDesc, crumple_chain_desc_init>;
using ChainSettings = Defaults<CrumpleChainSettings, crumple_chain_settings_init>;
using RigidChainCookDesc = Defaults<CrumpleRigidChainCookDesc, crumple_rigid_chain_cook_desc_init>;

/// Describes `root.bone` and all below it. Gives the number of bones that there are.
inline Result<uint32_t> grow_chain(const CrumpleSkeletonDesc &skeleton, float unit,
                                   const CrumpleChainBone &root, const CrumpleChainBone &tip,
                                   float extension, Span<CrumpleChainBone> bones) noexcept {
    const CrumpleChainBone ends[] = {root, tip};
    return detail::get<uint32_t>(crumple_chain_grow, &skeleton, unit, &ends[0], extension,
                                 bones.data(), detail::count(bones),
                                 uint32_t{sizeof(CrumpleChainBone)});
}

/// The chains of one skeleton. Its instances may outlive this owner.
class ChainAsset : public Owner<CrumpleChainAsset, crumple_chain_asset_destroy> {
public:
    using Owner::Owner;

    static Result<ChainAsset> create(const CrumpleChainAssetDesc &desc) noexcept {
        return detail::get<ChainAsset, CrumpleChainAsset>(crumple_chain_asset_create, &desc);
    }
    static Result<ChainAsset> load(const void *bytes, uint64_t size) noexcept {
        return detail::get<ChainAsset, CrumpleChainAsset>(crumple_chain_asset_load, bytes, size);
    }
    /// Resizes a container of bytes to the asset, and fills it.
    template <class Bytes> Result<> save(Bytes &bytes) const {
        return detail::save(crumple_chain_asset_save, handle_, bytes);
    }

    Result<CrumpleChainAssetInfo> info() const noexcept {
        return detail::get_sized<CrumpleChainAssetInfo>(crumple_chain_asset_get_info, handle_);
    }
    /// The index of the first bone with a name, or `CRUMPLE_NO_INDEX`.
    Result<uint32_t> find_bone(const char *name) const noexcept {
        return detail::get<uint32_t>(crumple_chain_asset_find_bone, handle_, name);
    }
    /// Gives the length of the name, with its zero.
    Result<uint64_t> bone_name(uint32_t bone, Span<char> name) const noexcept {
        return detail::get<uint64_t>(crumple_chain_asset_get_bone_name, handle_, bone, name.data(),
                                     name.size());
    }
    Result<> read_parents(Span<int32_t> parents) const noexcept {
        return crumple_chain_asset_read_skeleton(handle_, parents.data(), detail::count(parents),
                                                 nullptr);
    }
    Result<> read_bind_pose(const CrumpleBonesOutput &pose) const noexcept {
        return crumple_chain_asset_read_skeleton(handle_, nullptr, 0, &pose);
    }
    /// Gives the number that swing.
    Result<uint32_t> read_bones(Span<CrumpleChainBone> bones) const noexcept {
        return detail::get<uint32_t>(crumple_chain_asset_read_bones, handle_, bones.data(),
                                     detail::count(bones), uint32_t{sizeof(CrumpleChainBone)});
    }
    /// The same bones, as the bodies of a ragdoll.
    Result<RagdollAsset> rigid(const CrumpleRigidChainCookDesc &desc) const noexcept {
        return detail::get<RagdollAsset, CrumpleRagdollAsset>(crumple_rigid_chain_cook, handle_,
                                                              &desc);
    }
};

/// Sets many animations, or none.
inline Result<> animate_chains(CrumpleWorld world,
                               Span<const CrumpleChainAnimation> animations) noexcept {
    return detail::batch(crumple_chain_animate, world, animations);
}

/// Reads many poses, or none.
inline Result<> read_chains(CrumpleWorld world, Span<const CrumpleChainRead> reads) noexcept {
    return detail::batch(crumple_chain_read, world, reads);
}

inline Result<EventCount> read_chain_events(CrumpleWorld world,
                                            Span<CrumpleChainEvent> events) noexcept {
    return detail::read_events(crumple_chain_read_events, world, events);
}

/// An instance of a chain asset.
class Chain : public ObjectOwner<CrumpleChain, crumple_chain_destroy> {
public:
    using ObjectOwner::ObjectOwner;

    static Result<Chain> create(CrumpleWorld world, const CrumpleChainDesc &desc) noexcept {
        return detail::create<Chain>(crumple_chain_create, world, desc);
    }

    Result<CrumpleChainInfo> info() const noexcept {
        return detail::get_sized<CrumpleChainInfo>(crumple_chain_get_info, world_, handle_);
    }
    Result<CrumpleChainSettings> settings() const noexcept {
        return detail::get_sized<CrumpleChainSettings>(crumple_chain_get_settings, world_, handle_);
    }
    Result<> set_settings(const CrumpleChainSettings &changed) noexcept {
        return crumple_chain_set_settings(world_, handle_, &changed);
    }
    /// Gives the number that it has.
    Result<uint32_t> collider_sets(Span<CrumpleColliderSet> sets) const noexcept {
        return detail::get<uint32_t>(crumple_chain_get_collider_sets, world_, handle_, sets.data(),
                                     detail::count(sets));
    }
    Result<> set_collider_sets(Span<const CrumpleColliderSet> sets) noexcept {
        return crumple_chain_set_collider_sets(world_, handle_, sets.data(), detail::count(sets));
    }

    /// What the animation is at the end of the next step.
    Result<> animate(const CrumplePose &root,
                     const CrumpleBonesInput &bones = CrumpleBonesInput()) noexcept {
        const CrumpleChainAnimation one[] = {{handle_, root, bones}};
        return animate_chains(world_, one);
    }
    Result<> teleport(const CrumplePose &root, uint32_t mode) noexcept {
        return crumple_chain_teleport(world_, handle_, &root, mode);
    }
    Result<> read(const CrumpleBonesOutput &bones) const noexcept {
        const CrumpleChainRead one[] = {{handle_, bones}};
        return read_chains(world_, one);
    }
};

} // namespace crumple
