// A flight of Bullet's stairs that goes down along +z, and one of Crumple's ragdolls at its top.
#pragma once

#include "../cpp/dummy.hpp"
#include "game.hpp"

class Stairwell {
public:
    static constexpr int steps = 12;
    static constexpr float rise = 0.19f, tread = 0.24f;

    // The dummy trips at `trip_time`, as it reaches the edge.
    Stairwell(Game &game, double trip_time) : game_(game), trip_time_(trip_time) {
        blocks_.push_back(&game.engine.add(new btBoxShape({6, 0.5f, 10}), 0, at(0, -0.5f, 0)));
        for (int step = 0; step < steps; step++) {
            const btVector3 half(2, rise * btScalar(steps - step) / 2, step == 0 ? 2 : tread / 2);
            const btTransform place = at(0, half.y(), tread * btScalar(step) - half.z());
            blocks_.push_back(&game.engine.add(new btBoxShape(half), 0, place));
            blocks_.back()->setFriction(0.3f);
        }
        ragdoll = dummy_.spawn(game.world, "dummy", root(), 0);
    }

    // One step of both engines. The bridge mirrors whichever stairs the ragdoll is near.
    void step() {
        time_ += fixed_dt;
        if (!tripped_) must(ragdoll.animate(root(), dummy_.walking(time_)));
        game_.bridge.step();
        if (!tripped_ && time_ >= trip_time_) {
            tripped_ = true;
            dummy_.trip(ragdoll, {6, 0, 45});
        }
    }

    double time() const { return time_; }
    // The floor, and then each step.
    const std::vector<btRigidBody *> &blocks() const { return blocks_; }

    crumple::Ragdoll ragdoll;

private:
    CrumplePose root() const {
        return crumple::pose(0, rise * steps, Dummy::pace * (time_ - trip_time_));
    }

    Game &game_;
    Dummy dummy_;
    std::vector<btRigidBody *> blocks_;
    double trip_time_, time_ = 0;
    bool tripped_ = false;
};
