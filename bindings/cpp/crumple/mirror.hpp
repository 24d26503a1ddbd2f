// Mirroring the engine's own bodies.
#pragma once

#include "owner.hpp"

namespace crumple {

/// Writes many mirrored bodies, or none.
inline Result<> mirror_bodies(CrumpleWorld world, Span<const CrumpleBodyMirror> mirrors) noexcept {
    return detail::batch(crumple_body_mirror, world, mirrors);
}

/// Takes the impulses of as many of the bodies as there is room for, or of none.
inline Result<> read_impulses(CrumpleWorld world, Span<const CrumpleBody> bodies,
                              Span<CrumpleBodyImpulse> impulses) noexcept {
    return crumple_body_read_impulses(world, bodies.data(), impulses.data(),
                                      detail::fewer(bodies, impulses), sizeof(CrumpleBodyImpulse));
}

/// Gives the number of boxes, which may be more than fit.
inline Result<uint32_t> read_swept_bounds(CrumpleWorld world, float dt,
                                          Span<CrumpleSweptBounds> bounds,
                                          uint32_t systems = CRUMPLE_SYSTEM_ALL) noexcept {
    return detail::get<uint32_t>(crumple_world_read_swept_bounds, world, systems, dt, bounds.data(),
                                 detail::count(bounds), uint32_t{sizeof(CrumpleSweptBounds)});
}

} // namespace crumple
