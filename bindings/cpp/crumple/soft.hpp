// Soft bodies in a world.
#pragma once

#include "colliders.hpp"
#include "soft_asset.hpp"

namespace crumple {

using SoftDesc = Defaults<CrumpleSoftDesc, crumple_soft_desc_init>;
using SoftProbe = Defaults<CrumpleSoftProbe, crumple_soft_probe_init>;
using SoftSettings = Defaults<CrumpleSoftSettings, crumple_soft_settings_init>;

/// Sets many anchors, or none.
inline Result<> set_soft_anchors(CrumpleWorld world,
                                 Span<const CrumpleSoftAnchor> anchors) noexcept {
    return detail::batch(crumple_soft_set_anchors, world, anchors);
}

/// Reads many meshes, or none.
inline Result<> read_softs(CrumpleWorld world, Span<const CrumpleSoftRead> reads,
                           float blend = 1) noexcept {
    return crumple_soft_read(world, reads.data(), detail::count(reads), sizeof(CrumpleSoftRead),
                             blend);
}

/// The hit's `soft` is null if the ray met none.
inline Result<CrumpleSoftHit> cast_ray_at_softs(CrumpleWorld world, Double3 origin,
                                                Double3 translation, uint32_t mask = ~0u) noexcept {
    const double from[] = {origin.x, origin.y, origin.z};
    const double way[] = {translation.x, translation.y, translation.z};
    return detail::get_sized<CrumpleSoftHit>(crumple_soft_cast_ray, world, &from[0], &way[0], mask);
}

inline Result<EventCount> read_soft_events(CrumpleWorld world,
                                           Span<CrumpleSoftEvent> events) noexcept {
    return detail::read_events(crumple_soft_read_events, world, events);
}

/// An instance of a soft-body asset.
class Soft : public ObjectOwner<CrumpleSoft, crumple_soft_destroy> {
public:
    using ObjectOwner::ObjectOwner;

    static Result<Soft> create(CrumpleWorld world, const CrumpleSoftDesc &desc) noexcept {
        return detail::create<Soft>(crumple_soft_create, world, desc);
    }

    Result<CrumpleSoftInfo> info() const noexcept {
        return detail::get_sized<CrumpleSoftInfo>(crumple_soft_get_info, world_, handle_);
    }
    Result<CrumpleSoftTotals> totals() const noexcept {
        return detail::get_sized<CrumpleSoftTotals>(crumple_soft_get_totals, world_, handle_);
    }
    Result<CrumpleSoftSettings> settings() const noexcept {
        return detail::get_sized<CrumpleSoftSettings>(crumple_soft_get_settings, world_, handle_);
    }
    Result<> set_settings(const CrumpleSoftSettings &changed) noexcept {
        return crumple_soft_set_settings(world_, handle_, &changed);
    }
    Result<> teleport(const CrumplePose &anchor, uint32_t mode) noexcept {
        return crumple_soft_teleport(world_, handle_, &anchor, mode);
    }
    Result<> add_impulse(const float (&impulse)[3], Double3 point, float radius) noexcept {
        const double at[] = {point.x, point.y, point.z};
        return crumple_soft_add_impulse(world_, handle_, impulse, at, radius);
    }

    Result<> read(const CrumpleOutput &positions, const CrumpleOutput &normals = CrumpleOutput(),
                  const CrumpleOutput &stresses = CrumpleOutput(), float blend = 1) const noexcept {
        const CrumpleSoftRead one[] = {{handle_, positions, normals, stresses}};
        return read_softs(world_, one, blend);
    }
    /// At rest, with its cuts.
    Result<> read_mesh(const CrumpleOutput &positions,
                       const CrumpleOutput &indices = CrumpleOutput()) const noexcept {
        return crumple_soft_read_mesh(world_, handle_, &positions, &indices);
    }
    /// Gives the number of vertices that cuts have added.
    Result<uint32_t> read_vertex_sources(Span<CrumpleSoftVertexSource> sources) const noexcept {
        return detail::get<uint32_t>(crumple_soft_read_vertex_sources, world_, handle_,
                                     sources.data(), detail::count(sources),
                                     uint32_t{sizeof(CrumpleSoftVertexSource)});
    }
    Result<> read_tets(const CrumpleOutput &nodes, const CrumpleOutput &indices = CrumpleOutput(),
                       const CrumpleOutput &stresses = CrumpleOutput()) const noexcept {
        return crumple_soft_read_tets(world_, handle_, &nodes, &indices, &stresses);
    }
    Result<> read_nodes(const CrumpleOutput &positions,
                        const CrumpleOutput &velocities = CrumpleOutput()) const noexcept {
        return crumple_soft_read_nodes(world_, handle_, &positions, &velocities);
    }
    Result<> write_nodes(const CrumpleInput &positions,
                         const CrumpleInput &velocities = CrumpleInput()) noexcept {
        return crumple_soft_write_nodes(world_, handle_, &positions, &velocities);
    }

    /// Where its pins are at the end of the next step.
    Result<> set_anchor(const CrumplePose &anchor) noexcept {
        const CrumpleSoftAnchor one[] = {{handle_, anchor}};
        return set_soft_anchors(world_, one);
    }
    /// Gives the number that it has.
    Result<uint32_t> bones(Span<CrumplePose> poses) const noexcept {
        return detail::get<uint32_t>(crumple_soft_get_bones, world_, handle_, poses.data(),
                                     detail::count(poses));
    }
    Result<> set_bones(Span<const CrumplePose> poses) noexcept {
        return crumple_soft_set_bones(world_, handle_, poses.data(), detail::count(poses));
    }
    Result<> attach_to_bone(const CrumpleInput &nodes, uint32_t bone) noexcept {
        return crumple_soft_attach_to_bone(world_, handle_, &nodes, bone);
    }
    Result<> attach(const CrumpleInput &nodes, CrumpleBody body) noexcept {
        return crumple_soft_attach(world_, handle_, &nodes, body);
    }
    Result<> detach(const CrumpleInput &nodes) noexcept { return attach(nodes, CrumpleBody()); }

    Result<> grab(const CrumplePose &hand, float radius, float strength) noexcept {
        return crumple_soft_grab(world_, handle_, &hand, radius, strength);
    }
    Result<> move_grab(const CrumplePose &hand) noexcept {
        return crumple_soft_move_grab(world_, handle_, &hand);
    }
    Result<> release_grab() noexcept { return crumple_soft_release_grab(world_, handle_); }
    Result<CrumpleSoftGrabInfo> grab_info() const noexcept {
        return detail::get_sized<CrumpleSoftGrabInfo>(crumple_soft_get_grab, world_, handle_);
    }

    Result<> set_probe(uint32_t index, const CrumpleSoftProbe &rod) noexcept {
        return crumple_soft_set_probe(world_, handle_, index, &rod);
    }
    Result<> remove_probe(uint32_t index) noexcept {
        return crumple_soft_set_probe(world_, handle_, index, nullptr);
    }
    Result<CrumpleSoftProbeInfo> probe(uint32_t index) const noexcept {
        return detail::get_sized<CrumpleSoftProbeInfo>(crumple_soft_get_probe, world_, handle_,
                                                       index);
    }
    Result<CrumpleSoftCutOutcome> cut(const CrumpleSoftBlade &blade) noexcept {
        return detail::get_sized<CrumpleSoftCutOutcome>(crumple_soft_cut, world_, handle_, &blade);
    }
};

} // namespace crumple
