// Cloth assets, and their instances.
#pragma once

#include "owner.hpp"

namespace crumple {

using ClothCookDesc = Defaults<CrumpleClothCookDesc, crumple_cloth_cook_desc_init>;
using ClothDesc = Defaults<CrumpleClothDesc, crumple_cloth_desc_init>;
using ClothSettings = Defaults<CrumpleClothSettings, crumple_cloth_settings_init>;

/// The settings of a `CRUMPLE_FABRIC_*`.
inline Result<CrumpleClothSettings> fabric(uint32_t which) noexcept {
    return detail::preset(crumple_cloth_settings_init_preset, which);
}

/// A cooked cloth. Its instances may outlive this owner.
class ClothAsset : public Owner<CrumpleClothAsset, crumple_cloth_asset_destroy> {
public:
    using Owner::Owner;

    static Result<ClothAsset> cook(const CrumpleClothCookDesc &desc) noexcept {
        return detail::get<ClothAsset, CrumpleClothAsset>(crumple_cloth_asset_cook, &desc);
    }
    static Result<ClothAsset> load(const void *bytes, uint64_t size) noexcept {
        return detail::get<ClothAsset, CrumpleClothAsset>(crumple_cloth_asset_load, bytes, size);
    }
    /// Resizes a container of bytes to the asset, and fills it.
    template <class Bytes> Result<> save(Bytes &bytes) const {
        return detail::save(crumple_cloth_asset_save, handle_, bytes);
    }

    Result<CrumpleClothAssetInfo> info() const noexcept {
        return detail::get_sized<CrumpleClothAssetInfo>(crumple_cloth_asset_get_info, handle_);
    }
    Result<> read_mesh(const CrumpleOutput &positions,
                       const CrumpleOutput &indices = CrumpleOutput()) const noexcept {
        return crumple_cloth_asset_read_mesh(handle_, &positions, &indices);
    }
};

/// Cloth that was recorded. Cloths that play it may outlive this owner.
class ClothBake : public Owner<CrumpleClothBake, crumple_cloth_bake_destroy> {
public:
    using Owner::Owner;

    static Result<ClothBake> load(const void *bytes, uint64_t size) noexcept {
        return detail::get<ClothBake, CrumpleClothBake>(crumple_cloth_bake_load, bytes, size);
    }
    /// Resizes a container of bytes to the bake, and fills it.
    template <class Bytes> Result<> save(Bytes &bytes) const {
        return detail::save(crumple_cloth_bake_save, handle_, bytes);
    }
    Result<CrumpleClothBakeInfo> info() const noexcept {
        return detail::get_sized<CrumpleClothBakeInfo>(crumple_cloth_bake_get_info, handle_);
    }
};

/// Sets many anchors, or none.
inline Result<> set_cloth_anchors(CrumpleWorld world,
                                  Span<const CrumpleClothAnchor> anchors) noexcept {
    return crumple_cloth_set_anchors(world, anchors.data(), detail::count(anchors),
                                     sizeof(CrumpleClothAnchor));
}

/// Animates many cloths, or none.
inline Result<> animate_cloths(CrumpleWorld world,
                               Span<const CrumpleClothAnimation> animations) noexcept {
    return crumple_cloth_animate(world, animations.data(), detail::count(animations),
                                 sizeof(CrumpleClothAnimation));
}

/// Reads many cloths, or none.
inline Result<> read_cloths(CrumpleWorld world, Span<const CrumpleClothRead> reads,
                            float blend = 1) noexcept {
    return crumple_cloth_read(world, reads.data(), detail::count(reads), sizeof(CrumpleClothRead),
                              blend);
}

inline Result<EventCount> read_cloth_events(CrumpleWorld world,
                                            Span<CrumpleClothEvent> events) noexcept {
    return detail::read_events(crumple_cloth_read_events, world, events);
}

/// An instance of a cloth asset.
class Cloth : public ObjectOwner<CrumpleCloth, crumple_cloth_destroy> {
public:
    using ObjectOwner::ObjectOwner;

    static Result<Cloth> create(CrumpleWorld world, const CrumpleClothDesc &desc) noexcept {
        return detail::create<Cloth>(crumple_cloth_create, world, desc);
    }

    Result<CrumpleClothInfo> info() const noexcept {
        return detail::get_sized<CrumpleClothInfo>(crumple_cloth_get_info, world_, handle_);
    }
    Result<CrumpleClothSettings> settings() const noexcept {
        return detail::get_sized<CrumpleClothSettings>(crumple_cloth_get_settings, world_, handle_);
    }
    Result<> set_settings(const CrumpleClothSettings &changed) noexcept {
        return crumple_cloth_set_settings(world_, handle_, &changed);
    }
    /// Gives the number that it has.
    Result<uint32_t> collider_sets(Span<CrumpleColliderSet> sets) const noexcept {
        return detail::get<uint32_t>(crumple_cloth_get_collider_sets, world_, handle_, sets.data(),
                                     detail::count(sets));
    }
    Result<> set_collider_sets(Span<const CrumpleColliderSet> sets) noexcept {
        return crumple_cloth_set_collider_sets(world_, handle_, sets.data(), detail::count(sets));
    }

    /// Where the anchor is at the end of the next step.
    Result<> set_anchor(const CrumplePose &anchor) noexcept {
        const CrumpleClothAnchor one[] = {{handle_, anchor}};
        return set_cloth_anchors(world_, one);
    }
    /// The same, with the pose of its skeleton.
    Result<> animate(const CrumplePose &anchor, const CrumpleBonesInput &bones) noexcept {
        const CrumpleClothAnimation one[] = {{handle_, anchor, bones, CrumpleInput()}};
        return animate_cloths(world_, one);
    }
    /// The same, with its vertices as the engine has skinned them.
    Result<> animate(const CrumplePose &anchor, const CrumpleInput &positions) noexcept {
        const CrumpleClothAnimation one[] = {{handle_, anchor, CrumpleBonesInput(), positions}};
        return animate_cloths(world_, one);
    }
    Result<> teleport(const CrumplePose &anchor, uint32_t mode) noexcept {
        return crumple_cloth_teleport(world_, handle_, &anchor, mode);
    }
    Result<> read(const CrumpleOutput &positions, const CrumpleOutput &normals = CrumpleOutput(),
                  float blend = 1) const noexcept {
        const CrumpleClothRead one[] = {{handle_, positions, normals, CrumpleOutput()}};
        return read_cloths(world_, one, blend);
    }
    /// Its mesh as tears have left it, and the asset's vertex that each vertex stems from.
    Result<> read_mesh(const CrumpleOutput &indices, const CrumpleOutput &sources,
                       const CrumpleOutput &rest_positions = CrumpleOutput()) const noexcept {
        return crumple_cloth_read_mesh(world_, handle_, &rest_positions, &indices, &sources);
    }

    Result<> attach(const CrumpleInput &vertices, CrumpleBody body) noexcept {
        return crumple_cloth_attach(world_, handle_, &vertices, body);
    }
    Result<> detach(const CrumpleInput &vertices) noexcept { return attach(vertices, {}); }

    Result<> start_recording() noexcept { return crumple_cloth_start_recording(world_, handle_); }
    Result<ClothBake> stop_recording(float tolerance = 0.003f) noexcept {
        return detail::get<ClothBake, CrumpleClothBake>(crumple_cloth_stop_recording, world_,
                                                        handle_, tolerance);
    }
    Result<CrumpleClothPlayback> playback() const noexcept {
        return detail::get_sized<CrumpleClothPlayback>(crumple_cloth_get_playback, world_, handle_);
    }
    /// A null bake stops.
    Result<> play(CrumpleClothBake bake, float time = 0, float weight = 1) noexcept {
        return crumple_cloth_play(world_, handle_, bake, time, weight);
    }
};

} // namespace crumple
