// Destructibles, their pieces, and damage.
#pragma once

#include "view.hpp"

namespace crumple {

using Damage = Defaults<CrumpleDamage, crumple_damage_init>;
using DebrisSettings = Defaults<CrumpleDebrisSettings, crumple_debris_settings_init>;
using DestructibleDesc = Defaults<CrumpleDestructibleDesc, crumple_destructible_desc_init>;
using DestructibleSettings =
    Defaults<CrumpleDestructibleSettings, crumple_destructible_settings_init>;

/// What a body is a piece of. For any other body, the destructible is null.
struct PieceOwner {
    CrumpleDestructible destructible;
    uint32_t piece;
};

inline Result<PieceOwner> find_piece(CrumpleWorld world, CrumpleBody body) noexcept {
    PieceOwner found = PieceOwner();
    const CrumpleResult result =
        crumple_destructible_find_piece(world, body, &found.destructible, &found.piece);
    return {result, found};
}

inline Result<CrumpleDebrisSettings> debris_settings(CrumpleWorld world) noexcept {
    return detail::get_sized<CrumpleDebrisSettings>(crumple_debris_get_settings, world);
}

inline Result<> set_debris_settings(CrumpleWorld world,
                                    const CrumpleDebrisSettings &changed) noexcept {
    return crumple_debris_set_settings(world, &changed);
}

/// The chunks of all of a world's destructibles. Gives the number that there are.
inline Result<uint32_t> read_visible_chunks(CrumpleWorld world, Span<CrumpleVisibleChunk> chunks,
                                            float blend = 1) noexcept {
    return detail::get<uint32_t>(crumple_destructible_read_visible, world, nullptr, 0u,
                                 chunks.data(), detail::count(chunks),
                                 uint32_t{sizeof(CrumpleVisibleChunk)}, blend);
}

/// Says where many of the host's bodies are, or none.
inline Result<> write_piece_motions(CrumpleWorld world,
                                    Span<const CrumplePieceMotion> motions) noexcept {
    return detail::batch(crumple_destructible_write_motions, world, motions);
}

inline Result<EventCount> read_piece_events(CrumpleWorld world,
                                            Span<CrumplePieceEvent> events) noexcept {
    return detail::read_events(crumple_piece_read_events, world, events);
}

inline Result<EventCount> read_damage_events(CrumpleWorld world,
                                             Span<CrumpleDamageEvent> events) noexcept {
    return detail::read_events(crumple_damage_read_events, world, events);
}

/// An instance of a destructible asset. Each read gives the number that there are.
class Destructible : public ObjectOwner<CrumpleDestructible, crumple_destructible_destroy> {
public:
    using ObjectOwner::ObjectOwner;

    static Result<Destructible> create(CrumpleWorld world,
                                       const CrumpleDestructibleDesc &desc) noexcept {
        return detail::create<Destructible>(crumple_destructible_create, world, desc);
    }

    Result<CrumpleDestructibleInfo> info() const noexcept {
        return detail::get_sized<CrumpleDestructibleInfo>(crumple_destructible_get_info, world_,
                                                          handle_);
    }
    Result<CrumpleDestructibleSettings> settings() const noexcept {
        return detail::get_sized<CrumpleDestructibleSettings>(crumple_destructible_get_settings,
                                                              world_, handle_);
    }
    Result<> set_settings(const CrumpleDestructibleSettings &changed) noexcept {
        return crumple_destructible_set_settings(world_, handle_, &changed);
    }
    Result<> set_asset(CrumpleDestructibleAsset asset) noexcept {
        return crumple_destructible_set_asset(world_, handle_, asset);
    }

    Result<CrumpleDamageOutcome> damage(const CrumpleDamage &blow) noexcept {
        return detail::get_sized<CrumpleDamageOutcome>(crumple_destructible_damage, world_, handle_,
                                                       &blow);
    }
    Result<> get_load(uint32_t chunk, float (&force)[3]) const noexcept {
        return crumple_destructible_get_load(world_, handle_, chunk, force);
    }
    Result<> set_load(uint32_t chunk, float x, float y, float z) noexcept {
        return crumple_destructible_set_load(world_, handle_, chunk, x, y, z);
    }
    Result<> remove_piece(uint32_t piece) noexcept {
        return crumple_destructible_remove_piece(world_, handle_, piece);
    }
    /// Resizes a container of bytes to its damage, and fills it.
    template <class Bytes> Result<> save_damage(Bytes &bytes) const {
        const auto write = [this](CrumpleWorld home, void *buffer, uint64_t room, uint64_t *size) {
            return crumple_destructible_save_damage(home, handle_, buffer, room, size);
        };
        return detail::save(write, world_, bytes);
    }
    Result<> load_damage(const void *bytes, uint64_t size) noexcept {
        return crumple_destructible_load_damage(world_, handle_, bytes, size);
    }

    Result<uint32_t> read_visible(Span<CrumpleVisibleChunk> chunks,
                                  float blend = 1) const noexcept {
        return detail::get<uint32_t>(crumple_destructible_read_visible, world_, &handle_, 1u,
                                     chunks.data(), detail::count(chunks),
                                     uint32_t{sizeof(CrumpleVisibleChunk)}, blend);
    }
    /// Those whose numbers are at least `first`.
    Result<uint32_t> read_pieces(Span<CrumplePiece> pieces, uint32_t first = 0) const noexcept {
        return detail::get<uint32_t>(crumple_destructible_read_pieces, world_, handle_, first,
                                     pieces.data(), detail::count(pieces),
                                     uint32_t{sizeof(CrumplePiece)});
    }
    Result<uint32_t> read_piece_chunks(uint32_t piece, Span<uint32_t> chunks) const noexcept {
        const CrumpleOutput view = output(chunks, CRUMPLE_FORMAT_U32);
        return detail::get<uint32_t>(crumple_destructible_read_piece_chunks, world_, handle_, piece,
                                     &view);
    }
    Result<uint32_t> read_piece_hulls(uint32_t piece, Span<uint32_t> hulls) const noexcept {
        const CrumpleOutput view = output(hulls, CRUMPLE_FORMAT_U32);
        return detail::get<uint32_t>(crumple_destructible_read_piece_hulls, world_, handle_, piece,
                                     &view);
    }
    Result<uint32_t> read_bonds(Span<CrumpleBondState> bonds) const noexcept {
        return detail::get<uint32_t>(crumple_destructible_read_bonds, world_, handle_, bonds.data(),
                                     detail::count(bonds), uint32_t{sizeof(CrumpleBondState)});
    }
    /// The leaf at or nearest to a place in the world.
    Result<uint32_t> find_leaf(double x, double y, double z) const noexcept {
        return detail::get<uint32_t>(crumple_destructible_find_leaf, world_, handle_, x, y, z);
    }
};

} // namespace crumple
