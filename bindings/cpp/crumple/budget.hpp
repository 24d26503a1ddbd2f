// The budget, and the levels of detail of cosmetic objects.
#pragma once

#include "owner.hpp"

namespace crumple {

inline Result<CrumpleBudget> budget(CrumpleWorld world) noexcept {
    return detail::get_sized<CrumpleBudget>(crumple_world_get_budget, world);
}

inline Result<> set_budget(CrumpleWorld world, float limit) noexcept {
    return crumple_world_set_budget(world, limit);
}

/// The limit to set next, from the milliseconds that a frame took and should take.
inline Result<float> suggest_budget(CrumpleWorld world, float measured, float target) noexcept {
    return detail::get<float>(crumple_world_suggest_budget, world, measured, target);
}

/// Says what many objects ask of the budget, or none.
inline Result<> set_lods(CrumpleWorld world, Span<const CrumpleLod> lods) noexcept {
    return detail::batch(crumple_world_set_lods, world, lods);
}

/// Reads as many of the objects as there is room for, or none.
inline Result<> get_lods(CrumpleWorld world, Span<const uint64_t> ids,
                         Span<CrumpleLod> lods) noexcept {
    return crumple_world_get_lods(world, ids.data(), lods.data(), detail::fewer(ids, lods),
                                  sizeof(CrumpleLod));
}

} // namespace crumple
