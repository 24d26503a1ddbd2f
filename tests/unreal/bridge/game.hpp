// A stand-in for Unreal's physics, made of boxes, and a frame in Unreal's order. It works in
// Unreal's space and units, and makes no use of Crumple or of the bridge's conversions.
#pragma once

#include "testing.hpp"

#include "Bridge/Scene.h"

#include <thread>

struct Block {
    BodyState state;
    Vec half_size;
    // In place of the box, for mirrors.
    std::optional<Geometry> geometry{};
    // Its bodies do not collide with each other, so this stands for the floor under a dynamic one.
    std::optional<double> lowest_height{};
    Vec force{}, torque{};
    // Those of the last step.
    Vec last_force{}, last_torque{};
};

class BoxHost : public Host {
public:
    void find(const Box &box, std::vector<BodyId> &found) override;
    std::optional<BodyState> state(BodyId body) override;
    Geometry geometry(BodyId body) override;
    void push(BodyId body, Vec force, Vec torque) override;
    std::optional<SweepHit> sweep(const Probe &probe, Vec travel,
                                  std::span<const BodyId> passed) override;
    void overlap(const Probe &probe, std::vector<Penetration> &found) override;

    void step(double dt, Vec pull);

    std::map<BodyId, Block> blocks;
    int finds = 0, geometry_reads = 0;

private:
    std::thread::id thread_ = std::this_thread::get_id();
};

struct Game {
    explicit Game(SceneSettings settings = {});

    BodyId add(Transform place, Vec half_size, Motion motion = Motion::Static, double mass = 0);
    // 200 m wide, with the middle of its top there.
    BodyId add_floor(Vec top = {});
    Block &operator[](BodyId body) { return host->blocks.at(body); }

    void tick(float dt = frame);
    // Calls `each` at the start of every frame.
    template <class Each> void run(double seconds, Each each) {
        for (long i = 0; i < std::lround(seconds / frame); i++) {
            each();
            tick();
        }
    }
    void run(double seconds) {
        run(seconds, [] {});
    }

    BoxHost *host;
    std::shared_ptr<Scene> scene;
    Vec pull;
    BodyId last_id = 100;
};

SceneSettings weightless();
