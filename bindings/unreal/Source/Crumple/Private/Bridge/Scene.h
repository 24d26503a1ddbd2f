// The Crumple world beside one of Unreal's, and the order of its frame.
#pragma once

#include "Answers.h"
#include "Hooks.h"
#include "Mirrors.h"

#include <mutex>

namespace Crumple {

class Driver;

struct SceneSettings {
    /// In cm/s^2.
    Vec gravity{0, 0, -980};
    uint32_t substep_rate = 480;
    /// In cm/s: the fastest of the host's bodies that is sure to be mirrored in time.
    double max_host_speed = 5000;
    uint32_t max_debris = 500;
    /// In seconds, or 0 for ever.
    float debris_lifetime = 0;
    /// With no `parallel_for`, the thread that steps does all the work.
    CrumpleJobSystem jobs{};
};

/// The world, for as long as no other thread may call it. Animation runs on workers, and Crumple
/// refuses a call that overlaps an exclusive one rather than wait.
struct LockedWorld {
    std::unique_lock<std::recursive_mutex> lock;
    CrumpleWorld handle;

    operator CrumpleWorld() const { return handle; }
};

/// Drivers share it, so it lasts until the last of them is gone.
class Scene {
public:
    static std::shared_ptr<Scene> create(std::unique_ptr<Host> host, const SceneSettings &settings);
    Scene(OwnedWorld created, std::unique_ptr<Host> owner, double max_host_speed);

    /// Just before the host's step, and by the same time: bodies, wheels and soft bodies.
    void step_bodies(float dt);
    /// Once the host has stepped and the animation is known: riders of platforms, and cloth.
    void finish_frame(float dt);

    void set_gravity(Vec gravity);
    /// The host has added `offset` to every position.
    void shift_origin(Vec offset);

    /// The edges of all that is simulated or mirrored, as pairs of points.
    std::vector<Vec> outline();
    /// The ragdoll events of the last `step_bodies`.
    std::span<const CrumpleRagdollEvent> ragdoll_events() const { return ragdoll_events_; }

    LockedWorld world() { return {std::unique_lock(mutex_), *world_}; }
    Host &host() { return *host_; }
    Mirrors &mirrors() { return mirrors_; }

private:
    friend Driver;

    std::recursive_mutex mutex_;
    std::unique_ptr<Host> host_;
    Answers answers_;
    OwnedWorld world_;
    Mirrors mirrors_;
    double max_host_speed_;
    std::vector<Driver *> drivers_;
    std::vector<CrumpleRagdollEvent> ragdoll_events_;
};

/// What is behind a component. Its `create` gives null if it cannot start, and logs why.
class Driver {
public:
    Driver(std::shared_ptr<Scene> scene, std::string name);
    Driver(const Driver &) = delete;
    virtual ~Driver();

protected:
    friend Scene;

    virtual void before_bodies() {}
    virtual void after_bodies() {}

    LockedWorld world() const { return scene_->world(); }
    bool ok(CrumpleResult result) const { return succeeded(result, name_); }
    /// For what has one size. It warns of a component that is scaled.
    void expect_unscaled(const Transform &component) const;

    std::shared_ptr<Scene> scene_;
    std::string name_;
};

} // namespace Crumple
