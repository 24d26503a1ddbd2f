// All that the bridge asks of Unreal's physics, in Unreal's space and units.
#pragma once

#include "Geometry.h"

namespace Crumple {

/// The host's name for one of its bodies. It is never 0, and never names another.
using BodyId = uint64_t;

enum class Motion { Static, Kinematic, Dynamic };

struct BodyState {
    Motion motion = Motion::Static;
    Transform frame{};
    /// Of the centre of mass, in cm/s.
    Vec velocity{};
    /// In rad/s.
    Vec angular_velocity{};
    /// The centre of mass and the principal axes, in the unscaled `frame`.
    Transform mass_frame{};
    /// In kg.
    double mass = 0;
    /// About the principal axes, in kg*cm^2.
    Vec inertia{};
    bool has_gravity = true;
    bool is_pawn = false;
    float friction = 0.7f;

    Vec centre() const { return frame.unscaled().apply(mass_frame.position); }
};

/// A shape to query with.
struct Probe {
    enum class Kind { Ray, Sphere, Capsule, Box };

    Kind kind = Kind::Ray;
    Transform frame{};
    double radius = 0;
    /// Of a capsule along its Z, with the cap.
    double half_height = 0;
    Vec half_size{};
    /// Whether a character asks, or else a wheel.
    bool is_pawn = false;
    /// The body that asks, or 0. Nothing of its actor is to be found.
    BodyId self = 0;
};

struct SweepHit {
    BodyId body = 0;
    bool began_inside = false;
    double fraction = 0;
    Vec point{}, normal{}, face_normal{};
};

struct Penetration {
    BodyId body = 0;
    /// How to move the probe out.
    Vec direction{};
    double depth = 0;
};

/// It is called only on the thread that steps the scene or moves a character.
class Host {
public:
    virtual ~Host() = default;

    /// Adds the bodies that touch a box, and that Crumple's objects are to collide with.
    virtual void find(const Box &box, std::vector<BodyId> &found) = 0;
    /// Nothing, once the body is gone or has no collision.
    virtual std::optional<BodyState> state(BodyId body) = 0;
    virtual Geometry geometry(BodyId body) = 0;
    /// Through the host's next step, at the centre of mass: in kg*cm/s^2 and kg*cm^2/s^2.
    virtual void push(BodyId body, Vec force, Vec torque) = 0;

    /// The first thing in the way, other than `passed`.
    virtual std::optional<SweepHit> sweep(const Probe &probe, Vec travel,
                                          std::span<const BodyId> passed) = 0;
    virtual void overlap(const Probe &probe, std::vector<Penetration> &found) = 0;
};

/// Applies a force at a point, if the body is dynamic.
inline void push_at(Host &host, BodyId body, Vec force, Vec point) {
    const std::optional<BodyState> state = host.state(body);
    if (state && state->motion == Motion::Dynamic)
        host.push(body, force, cross(point - state->centre(), force));
}

/// Crumple's layers.
namespace layers {
/// Ragdolls, pieces and soft bodies.
inline constexpr uint32_t own = 1;
inline constexpr uint32_t character = 2;
inline constexpr uint32_t mirror = 4;
/// The mirrors of pawns' capsules and meshes, which ragdolls and clothes are inside.
inline constexpr uint32_t pawn = 8;
} // namespace layers

} // namespace Crumple
