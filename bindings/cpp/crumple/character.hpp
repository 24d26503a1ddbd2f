// Character controllers.
#pragma once

#include "shape.hpp"

namespace crumple {

using CharacterDesc = Defaults<CrumpleCharacterDesc, crumple_character_desc_init>;
using CharacterSettings = Defaults<CrumpleCharacterSettings, crumple_character_settings_init>;

/// Moves many characters, or none. `states` is empty, or has room for one for each move.
inline Result<> move_characters(CrumpleWorld world, Span<const CrumpleCharacterMove> moves,
                                float dt, Span<CrumpleCharacterState> states = {}) noexcept {
    // With too little room it passes no stride, which is refused there.
    const uint32_t stride = states.size() < moves.size() ? 0 : sizeof(CrumpleCharacterState);
    return crumple_character_move(world, moves.data(), detail::count(moves),
                                  sizeof(CrumpleCharacterMove), dt,
                                  states.size() ? states.data() : nullptr, stride);
}

/// Writes many characters, or none.
inline Result<> write_characters(CrumpleWorld world,
                                 Span<const CrumpleCharacterWrite> writes) noexcept {
    return detail::batch(crumple_character_write, world, writes);
}

/// Reads as many of the characters as there is room for, or none.
inline Result<> read_characters(CrumpleWorld world, Span<const CrumpleCharacter> characters,
                                Span<CrumpleCharacterState> states) noexcept {
    return crumple_character_read(world, characters.data(), states.data(),
                                  detail::fewer(characters, states), sizeof(CrumpleCharacterState));
}

/// Gives the number of hits that their last moves had, which may be more than fit.
inline Result<uint32_t> read_character_hits(CrumpleWorld world,
                                            Span<const CrumpleCharacter> characters,
                                            Span<CrumpleHit> hits) noexcept {
    return detail::get<uint32_t>(crumple_character_read_hits, world, characters.data(),
                                 detail::count(characters), hits.data(), detail::count(hits),
                                 uint32_t{sizeof(CrumpleHit)});
}

inline Result<EventCount> read_character_events(CrumpleWorld world,
                                                Span<CrumpleCharacterEvent> events) noexcept {
    return detail::read_events(crumple_character_read_events, world, events);
}

/// A convex shape that goes where it is told, as far as its surroundings allow.
class Character : public ObjectOwner<CrumpleCharacter, crumple_character_destroy> {
public:
    using ObjectOwner::ObjectOwner;

    static Result<Character> create(CrumpleWorld world, const CrumpleCharacterDesc &desc) noexcept {
        return detail::create<Character>(crumple_character_create, world, desc);
    }
    static Result<Character>
    create(CrumpleWorld world, CrumpleShape geometry, const CrumplePose &feet,
           const CrumpleCharacterSettings &behaviour = CharacterSettings()) noexcept {
        CharacterDesc desc;
        desc.shape = geometry;
        desc.pose = feet;
        desc.settings = &behaviour;
        return create(world, desc);
    }

    Result<CrumpleCharacterInfo> info() const noexcept {
        return detail::get_sized<CrumpleCharacterInfo>(crumple_character_get_info, world_, handle_);
    }
    Result<CrumpleCharacterSettings> settings() const noexcept {
        return detail::get_sized<CrumpleCharacterSettings>(crumple_character_get_settings, world_,
                                                           handle_);
    }
    Result<> set_settings(const CrumpleCharacterSettings &changed) noexcept {
        return crumple_character_set_settings(world_, handle_, &changed);
    }
    /// Another owner of its shape.
    Result<Shape> shape() const noexcept {
        return detail::get<Shape, CrumpleShape>(crumple_shape_create_from_character, world_,
                                                handle_);
    }
    /// Holds whether there was room. A refusal is no failure, so test the value too.
    Result<bool> resize(CrumpleShape changed, float pivot = 0) noexcept {
        return detail::get<bool, uint32_t>(crumple_character_resize, world_, handle_, changed,
                                           pivot);
    }

    /// By a displacement, to which nothing is added. `flags` are `CRUMPLE_MOVE_*`.
    Result<CrumpleCharacterState> move(float x, float y, float z, float dt,
                                       uint32_t flags = 0) noexcept {
        return go({handle_, flags, 0, {x, y, z}, {}}, dt);
    }
    /// By its motor, towards a velocity. `flags` are `CRUMPLE_MOVE_*`.
    Result<CrumpleCharacterState> drive(float x, float y, float z, float dt,
                                        uint32_t flags = 0) noexcept {
        return go({handle_, flags | CRUMPLE_MOVE_DRIVEN, 0, {}, {x, y, z}}, dt);
    }
    Result<CrumpleCharacterState> state() const noexcept {
        CrumpleCharacterState found = CrumpleCharacterState();
        const Result<> result = read_characters(world_, {&handle_, 1}, {&found, 1});
        return {result.code(), found};
    }
    /// Gives the number that its last move had: at most `CRUMPLE_MAX_CHARACTER_HITS`.
    Result<uint32_t> read_hits(Span<CrumpleHit> hits) const noexcept {
        return read_character_hits(world_, {&handle_, 1}, hits);
    }

    Result<> teleport(const CrumplePose &feet) noexcept {
        return apply({handle_, CRUMPLE_SET_POSE, 0, feet, {}, {}});
    }
    /// About its middle, to a quaternion.
    Result<> set_rotation(float x, float y, float z, float w) noexcept {
        return apply({handle_, CRUMPLE_SET_ROTATION, 0, {{}, {x, y, z, w}}, {}, {}});
    }
    Result<> set_up(float x, float y, float z) noexcept {
        return apply({handle_, CRUMPLE_SET_UP, 0, {}, {x, y, z}, {}});
    }
    Result<> set_motor_velocity(float x, float y, float z) noexcept {
        return apply({handle_, CRUMPLE_SET_VELOCITY, 0, {}, {}, {x, y, z}});
    }

private:
    Result<CrumpleCharacterState> go(const CrumpleCharacterMove &one, float dt) noexcept {
        CrumpleCharacterState after = CrumpleCharacterState();
        const Result<> result = move_characters(world_, {&one, 1}, dt, {&after, 1});
        return {result.code(), after};
    }
    Result<> apply(const CrumpleCharacterWrite &one) noexcept {
        return write_characters(world_, {&one, 1});
    }
};

} // namespace crumple
