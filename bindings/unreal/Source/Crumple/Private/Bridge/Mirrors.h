// Keeps copies of the host's bodies wherever Crumple's objects may meet them, and hands back the
// pushes that those get.
#pragma once

#include "Host.h"

#include <map>

namespace Crumple {

/// The user data of an object that needs no mirrors.
inline constexpr uint64_t meets_no_mirrors = 1;

class Mirrors {
public:
    Mirrors(CrumpleWorld world, Host &host) : world_(world), host_(host) {}

    /// Mirrors a body however far off it is, until it is released. Null if it has no collision.
    CrumpleBody hold(BodyId body);
    void release(BodyId body);
    /// Has the collision of the bodies from `first` to `last` read again.
    void refresh(BodyId first, BodyId last);
    /// Also mirrors what is near a box, in the next update.
    void watch(const Box &box) { boxes_.push_back(box); }

    /// Before a step of `dt` seconds, in which no body of the host's comes further than `reach`.
    void update(float dt, double reach);
    /// After that step.
    void return_pushes(float dt);
    /// After the world's origin has moved.
    void shift(Vec offset);

    std::size_t count() const;

private:
    /// A load presses a mirror away in each step, and finds it put back by whatever holds the
    /// host's body, so it would sink in. As much of the last push as the host undid, it is taken to
    /// undo again.
    struct Brace {
        Vec before{}, pushed{};

        Vec braced(Vec velocity);
    };

    struct Link {
        Shape shape;
        CrumpleBody body{};
        uint32_t kind = 0, holds = 0;
        bool is_read = false, is_solid = false;
        /// It is held, and the host's body has no collision for now.
        bool is_parked = false;
        BodyState state{};
        Brace linear{}, angular{};
        /// For how long nothing has been near it, in seconds.
        float idle = 0;
    };

    void find_near(float dt, double reach);
    bool follow(BodyId id, Link &link, float dt);
    void read_shape(BodyId id, Link &link, const BodyState &state);
    void create_body(BodyId id, Link &link, const BodyState &state, uint32_t kind);
    void queue_mirror(Link &link, const BodyState &state);
    void park(Link &link, bool parked);
    void remove_body(Link &link);

    CrumpleWorld world_;
    Host &host_;
    /// Ordered, so that each run makes its mirrors in the same order.
    std::map<BodyId, Link> links_;

    std::vector<CrumpleSweptBounds> bounds_;
    std::vector<Box> boxes_;
    std::vector<BodyId> found_;
    std::vector<CrumpleBodyMirror> mirrors_;
    std::vector<CrumpleBodyWrite> writes_;
    std::vector<CrumpleBody> mirrored_;
    std::vector<CrumpleBodyImpulse> impulses_;
};

} // namespace Crumple
