// A walk along x through Bullet's level: up stairs, over a gap on a ferry, down a slope, and behind
// a crate until that meets a wall.
#pragma once

#include "walker.hpp"

class Course {
public:
    // The walk is at this z, and starts at x = -7.
    Course(Game &game, btScalar z) : game_(game), z_(z), walker_(game, {-7, 0, z}) {
        block(-8, 8, -1, 0);
        for (int step = 0; step < 6; step++)
            block(-6 + 0.28f * btScalar(step), -3.5f, 0, deck * btScalar(step + 1) / 6);
        block(0.5f, 1.5f, 0, deck);
        const btScalar tilt = 0.45f, half = deck / std::sin(tilt) / 2;
        const btTransform brow({{0, 0, 1}, -tilt}, {1.5f, deck, z});
        show(game.engine.add(new btBoxShape({half, 0.05f, 0.7f}), 0, brow * at(half, -0.05f, 0)));
        block(7.5f, 8, 0, 2);

        btCollisionShape *raft = new btBoxShape({0.7f, 0.1f, 0.7f});
        ferry_ = &show(add_kinematic(game.engine, raft, ferry_pose()));
        // Bullet then works out its velocity from its poses.
        ferry_->forceActivationState(DISABLE_DEACTIVATION);
        crate_ = &show(game.engine.add(new btBoxShape({0.4f, 0.4f, 0.4f}), 20, at(5.2f, 0.4f, z)));
    }

    // Call it before each step of the bodies.
    void prepare_step() {
        if (walker_.feet().x() > -3 && crossing_ < 1) crossing_ += fixed_dt / 2;
        ferry_->setWorldTransform(ferry_pose());
        walker_.act_on_bodies();
    }

    // Call it in each frame, once the bodies have advanced.
    void walk(float frame_time) {
        const bool waits = crossing_ > 0 && crossing_ < 1;
        // Bullet lets the crate into the wall by a step's travel, which the skin must give back.
        const btScalar speed = walker_.feet().x() < 4.3f ? 2.5f : 0.9f;
        walker_.walk({waits ? 0 : speed, 0, 0}, frame_time);
    }

    const Walker &walker() const { return walker_; }
    const btRigidBody &crate() const { return *crate_; }

private:
    // The height of the stairs, the ferry and the slope.
    static constexpr btScalar deck = 1.08f;

    btTransform ferry_pose() const {
        return at(-2.8f + 1.3f * (1 - std::cos(SIMD_PI * crossing_)), deck - 0.1f, z_);
    }

    void block(btScalar left, btScalar right, btScalar bottom, btScalar top) {
        show(game_.engine.add(new btBoxShape({(right - left) / 2, (top - bottom) / 2, 0.7f}), 0,
                              at((left + right) / 2, (bottom + top) / 2, z_)));
    }

    // Only for the capture, which shows what Crumple has. The character passes through mirrors.
    btRigidBody &show(btRigidBody &body) {
        game_.bridge.hold(body);
        return body;
    }

    Game &game_;
    btScalar z_, crossing_ = 0;
    Walker walker_;
    btRigidBody *ferry_, *crate_;
};
