// Rigid bodies, and their contacts.
#pragma once

#include "shape.hpp"

namespace crumple {

using BodyDesc = Defaults<CrumpleBodyDesc, crumple_body_desc_init>;
using BodySettings = Defaults<CrumpleBodySettings, crumple_body_settings_init>;
using MassDesc = Defaults<CrumpleMassDesc, crumple_mass_desc_init>;

/// Writes many bodies, or none.
inline Result<> write_bodies(CrumpleWorld world, Span<const CrumpleBodyWrite> writes) noexcept {
    return detail::batch(crumple_body_write, world, writes);
}

/// Adds many forces, or none.
inline Result<> add_forces(CrumpleWorld world, Span<const CrumpleBodyLoad> forces) noexcept {
    return detail::batch(crumple_body_add_forces, world, forces);
}

/// Gives many impulses, or none.
inline Result<> add_impulses(CrumpleWorld world, Span<const CrumpleBodyLoad> impulses) noexcept {
    return detail::batch(crumple_body_add_impulses, world, impulses);
}

/// Reads as many of the bodies as there is room for, or none.
inline Result<> read_bodies(CrumpleWorld world, Span<const CrumpleBody> bodies,
                            Span<CrumpleBodyState> states, float blend = 1) noexcept {
    return crumple_body_read(world, bodies.data(), states.data(), detail::fewer(bodies, states),
                             sizeof(CrumpleBodyState), blend);
}

/// Gives the number of bodies that the last step moved, which may be more than fit.
inline Result<uint32_t> read_moved_bodies(CrumpleWorld world, Span<CrumpleBodyState> states,
                                          float blend = 1) noexcept {
    return detail::get<uint32_t>(crumple_body_read_moved, world, states.data(),
                                 detail::count(states), uint32_t{sizeof(CrumpleBodyState)}, blend);
}

inline Result<EventCount> read_contact_events(CrumpleWorld world,
                                              Span<CrumpleContactEvent> events) noexcept {
    return detail::read_events(crumple_contact_read_events, world, events);
}

inline Result<EventCount> read_body_events(CrumpleWorld world,
                                           Span<CrumpleBodyEvent> events) noexcept {
    return detail::read_events(crumple_body_read_events, world, events);
}

/// A shape that moves as one piece. Declare it before its joints, which must be destroyed first.
class Body : public ObjectOwner<CrumpleBody, crumple_body_destroy> {
public:
    using ObjectOwner::ObjectOwner;

    static Result<Body> create(CrumpleWorld world, const CrumpleBodyDesc &desc) noexcept {
        return detail::create<Body>(crumple_body_create, world, desc);
    }
    /// With the default mass and settings.
    static Result<Body> create(CrumpleWorld world, CrumpleShape geometry, const CrumplePose &start,
                               uint32_t kind = CRUMPLE_BODY_DYNAMIC) noexcept {
        BodyDesc desc;
        desc.shape = geometry;
        desc.pose = start;
        desc.kind = kind;
        return create(world, desc);
    }

    Result<CrumpleBodyInfo> info() const noexcept {
        return detail::get_sized<CrumpleBodyInfo>(crumple_body_get_info, world_, handle_);
    }
    Result<CrumpleBodySettings> settings() const noexcept {
        return detail::get_sized<CrumpleBodySettings>(crumple_body_get_settings, world_, handle_);
    }
    Result<> set_settings(const CrumpleBodySettings &changed) noexcept {
        return crumple_body_set_settings(world_, handle_, &changed);
    }
    Result<CrumpleMassDesc> mass() const noexcept {
        return detail::get_sized<CrumpleMassDesc>(crumple_body_get_mass, world_, handle_);
    }
    Result<> set_mass(const CrumpleMassDesc &changed) noexcept {
        return crumple_body_set_mass(world_, handle_, &changed);
    }
    /// Another owner of its shape.
    Result<Shape> shape() const noexcept {
        return detail::get<Shape, CrumpleShape>(crumple_shape_create_from_body, world_, handle_);
    }
    Result<> set_shape(CrumpleShape changed) noexcept {
        return crumple_body_set_shape(world_, handle_, changed);
    }
    Result<> set_kind(uint32_t kind) noexcept {
        return crumple_body_set_kind(world_, handle_, kind);
    }
    Result<> wake() noexcept { return crumple_body_wake(world_, handle_); }

    Result<CrumpleBodyState> state(float blend = 1) const noexcept {
        CrumpleBodyState found = CrumpleBodyState();
        const CrumpleResult result =
            crumple_body_read(world_, &handle_, &found, 1, sizeof found, blend);
        return {result, found};
    }
    Result<> teleport(const CrumplePose &to) noexcept {
        return apply({handle_, CRUMPLE_SET_POSE, 0, to, {}, {}});
    }
    /// Where a kinematic body is at the end of the next step.
    Result<> move_to(const CrumplePose &target) noexcept {
        return apply({handle_, CRUMPLE_SET_TARGET, 0, target, {}, {}});
    }
    Result<> set_velocity(float x, float y, float z) noexcept {
        return apply({handle_, CRUMPLE_SET_VELOCITY, 0, {}, {x, y, z}, {}});
    }
    Result<> set_angular_velocity(float x, float y, float z) noexcept {
        return apply({handle_, CRUMPLE_SET_ANGULAR_VELOCITY, 0, {}, {}, {x, y, z}});
    }

    /// Through the centre of mass, throughout the next step.
    Result<> add_force(float x, float y, float z) noexcept {
        const CrumpleBodyLoad one[] = {{handle_, 0, 0, {x, y, z}, {}, {}}};
        return add_forces(world_, one);
    }
    /// Through the centre of mass, at once.
    Result<> add_impulse(float x, float y, float z) noexcept {
        const CrumpleBodyLoad one[] = {{handle_, 0, 0, {x, y, z}, {}, {}}};
        return add_impulses(world_, one);
    }

private:
    Result<> apply(const CrumpleBodyWrite &one) noexcept { return write_bodies(world_, {&one, 1}); }
};

} // namespace crumple
