// Worlds: the step, the hash and snapshots.
#pragma once

#include "owner.hpp"

namespace crumple {

using WorldDesc = Defaults<CrumpleWorldDesc, crumple_world_desc_init>;
using WorldSettings = Defaults<CrumpleWorldSettings, crumple_world_settings_init>;

/// Objects that are stepped, saved and hashed together. Declare it before them, so that it is
/// destroyed after them.
class World : public Owner<CrumpleWorld, crumple_world_destroy> {
public:
    using Owner::Owner;

    static Result<World> create(const CrumpleWorldDesc &desc = WorldDesc()) noexcept {
        return detail::get<World, CrumpleWorld>(crumple_world_create, &desc);
    }

    Result<CrumpleWorldInfo> info() const noexcept {
        return detail::get_sized<CrumpleWorldInfo>(crumple_world_get_info, handle_);
    }
    Result<CrumpleWorldSettings> settings() const noexcept {
        return detail::get_sized<CrumpleWorldSettings>(crumple_world_get_settings, handle_);
    }
    Result<> set_settings(const CrumpleWorldSettings &changed) noexcept {
        return crumple_world_set_settings(handle_, &changed);
    }

    Result<> step(float dt, uint32_t stages = CRUMPLE_STAGE_ALL) noexcept {
        return crumple_world_step(handle_, dt, stages);
    }
    Result<> shift_origin(double x, double y, double z) noexcept {
        return crumple_world_shift_origin(handle_, x, y, z);
    }
    Result<EventCount> read_events(Span<CrumpleWorldEvent> events) noexcept {
        return detail::read_events(crumple_world_read_events, handle_, events);
    }

    Result<uint64_t> hash() const noexcept {
        return detail::get<uint64_t>(crumple_world_get_hash, handle_);
    }
    /// Of some `CRUMPLE_SYSTEM_*`.
    Result<uint64_t> hash(uint32_t systems) const noexcept {
        return detail::get<uint64_t>(crumple_world_get_systems_hash, handle_, systems);
    }
    /// Resizes a container of bytes to the snapshot, and fills it.
    template <class Bytes> Result<> save(Bytes &snapshot) const {
        return detail::save(crumple_world_save, handle_, snapshot);
    }
    /// Saves in one pass, as rollback wants. Gives the snapshot's size, also if it does not fit.
    Result<uint64_t> save(void *buffer, uint64_t capacity) const noexcept {
        return detail::get<uint64_t>(crumple_world_save, handle_, buffer, capacity);
    }
    Result<uint64_t> save(uint32_t systems, void *buffer, uint64_t capacity) const noexcept {
        return detail::get<uint64_t>(crumple_world_save_systems, handle_, systems, buffer, capacity);
    }
    Result<> restore(const void *snapshot, uint64_t size) noexcept {
        return crumple_world_restore(handle_, snapshot, size);
    }
};

} // namespace crumple
