// A character on Bullet's answers, at an uneven frame rate.
#pragma once

#include "../../../samples/bullet/walker.hpp"
#include "support.hpp"

#include <functional>

namespace walking {

// From a walker's axis to the outside of its skin.
constexpr float reach = Walker::radius + 0.02f;

// A walker at the origin, on a floor.
struct Walk {
    Walk() : walker(game, {0, 0, 0}) { block({-20, -1, -20}, {20, 0, 20}); }

    btCollisionShape &block(const btVector3 &low, const btVector3 &high) {
        const btTransform middle(btQuaternion::getIdentity(), (low + high) / 2);
        return *game.engine.add(new btBoxShape((high - low) / 2), 0, middle).getCollisionShape();
    }

    // Two triangles, of a mesh that `add_mesh` makes.
    void quad(const btVector3 &corner, const btVector3 &along, const btVector3 &across) {
        triangles.addTriangle(corner, corner + across, corner + along);
        triangles.addTriangle(corner + along, corner + across, corner + along + across);
    }
    void add_mesh() {
        game.engine.add(new btBvhTriangleMeshShape(&triangles, true), 0, at(0, 0, 0));
    }

    // Walks for a time, and counts the moves that end off the ground.
    void go(const btVector3 &velocity, float seconds) {
        for (float left = seconds; left > 0; left -= uneven_frame_time(frame++)) {
            const float frame_time = std::min(left, uneven_frame_time(frame));
            game.bridge.advance(frame_time, [this] {
                if (before_step) before_step();
                walker.act_on_bodies();
            });
            airborne += walker.walk(velocity, frame_time).footing != CRUMPLE_FOOTING_GROUND;
            if (after_move) after_move();
        }
    }

    btTriangleMesh triangles;
    Game game;
    Walker walker;
    std::function<void()> before_step, after_move;
    int frame = 0, airborne = 0;
};

void stairs_of_boxes_and_of_triangles_are_climbed_at_full_pace() {
    for (const bool is_mesh : {false, true}) {
        for (const float speed : {0.5f, 1.5f, 6.0f}) {
            Walk walk;
            for (int step = 0; step < 10; step++) {
                const btVector3 foot(1 + 0.28f * btScalar(step), 0.18f * btScalar(step), -2);
                const btVector3 rise(0, 0.18f, 0), tread(step < 9 ? 0.28f : 9, 0, 0);
                if (!is_mesh) walk.block(foot, foot + rise + btVector3(9, 0, 4));
                walk.quad(foot, rise, {0, 0, 4});
                walk.quad(foot + rise, tread, {0, 0, 4});
            }
            if (is_mesh) walk.add_mesh();
            // What the motor loses in getting up to speed.
            const double start = speed * speed / (2 * 40);
            walk.go({speed, 0, 0}, 6 / speed);
            within("height", walk.walker.feet().y(), 1.8, bullet_error);
            within("way", walk.walker.feet().x(), 6 - start, 0.1 * 6);
            walk.go({-speed, 0, 0}, 8 / speed);
            within("height", walk.walker.feet().y(), 0, bullet_error);
            within("moves in the air", walk.airborne, 0, 0);
        }
    }
}

void a_slope_is_walked_and_stood_on_unless_it_is_too_steep() {
    for (const float degrees : {30.0f, 42.0f, 55.0f}) {
        Walk walk;
        const btTransform foot({{0, 0, 1}, btRadians(degrees)}, {1, 0, 0});
        walk.game.engine.add(new btBoxShape({5, 0.5f, 3}), 0, foot * at(4, -0.5f, 0));
        walk.go({2, 0, 0}, 2);
        walk.go({0, 0, 0}, 0.2f);
        const btVector3 feet = walk.walker.feet();
        if (degrees > 45) within("height", feet.y(), 0, 0.01);
        else within("way", feet.x(), 4, 0.1);
        walk.go({0, 0, 0}, 5);
        within("drift", walk.walker.feet().distance(feet), 0, 1e-3);
        walk.go({-2, 0, 0}, 2.5f);
        within("height", walk.walker.feet().y(), 0, bullet_error);
        within("moves in the air", walk.airborne, 0, 0);
    }
}

void a_wall_of_many_boxes_is_slid_along_into_a_corner() {
    Walk walk;
    // Bullet rounds a box by its margin, and the usual one would leave a groove at each seam.
    for (int i = -1; i < 12; i++)
        walk.block({btScalar(i), 0, 0.5f}, {btScalar(i + 1), 3, 1.5f}).setMargin(0.001f);
    walk.block({12, 0, -5}, {13, 3, 5});
    const btVector3 velocity(4, 0, 3);
    walk.go(velocity, 0.5f);
    btScalar slowest = 9, fastest = 0;
    walk.after_move = [&] {
        btSetMin(slowest, walk.walker.state().velocity[0]);
        btSetMax(fastest, walk.walker.state().velocity[0]);
    };
    walk.go(velocity, 2);
    within("slowest", slowest, 4, 0.04);
    within("fastest", fastest, 4, 0.04);
    EXPECT(walk.walker.state().sides == (CRUMPLE_SIDE_AROUND | CRUMPLE_SIDE_BELOW));

    walk.go(velocity, 1.5f);
    const btVector3 feet = walk.walker.feet();
    within("corner", feet.distance({12 - reach, 0, 0.5f - reach}), 0, bullet_error);
    btScalar jitter = 0;
    walk.after_move = [&] { btSetMax(jitter, walk.walker.feet().distance(feet)); };
    walk.go(velocity, 2);
    within("jitter", jitter, 0, 1e-3);
    within("moves in the air", walk.airborne, 0, 0);
}

void a_platform_that_rises_shuttles_and_turns_is_ridden_with_no_lag() {
    Walk walk;
    const auto pose = [](btScalar time) {
        return btTransform({{0, 1, 0}, time}, {2 + 2 * std::sin(time), 1 - std::cos(2 * time), 0});
    };
    btRigidBody &platform = add_kinematic(walk.game.engine, new btBoxShape({3, 0.1f, 3}), pose(0));
    platform.forceActivationState(DISABLE_DEACTIVATION);
    walk.go({0, 0, 0}, 0.2f);
    const auto place = [&] { return platform.getWorldTransform().invXform(walk.walker.feet()); };
    const btVector3 start = place();
    within("height", start.y(), 0.1, bullet_error);

    btScalar time = 0, slip = 0, turned = 0;
    walk.airborne = 0;
    walk.before_step = [&] { platform.setWorldTransform(pose(time += fixed_dt)); };
    walk.after_move = [&] {
        btSetMax(slip, place().distance(start));
        turned += walk.walker.state().turned;
    };
    walk.go({0, 0, 0}, 10);
    within("slip", slip, 0, 0.005);
    within("turn", turned, time, 1e-3);
    within("moves in the air", walk.airborne, 0, 0);
}

void a_crate_is_pushed_if_the_walker_is_stronger_than_its_friction() {
    // Bullet's friction here is 0.25, so 500 N moves 204 kg.
    for (const float mass : {20.0f, 150.0f, 250.0f}) {
        Walk walk;
        btRigidBody &crate =
            walk.game.engine.add(new btBoxShape({0.5f, 0.5f, 0.5f}), mass, at(1, 0.5f, 0));
        walk.go({1, 0, 0}, 4);
        const btScalar x = crate.getCenterOfMassPosition().x();
        // It is met after 0.18 m, and gains speed evenly up to the walker's, less a step's friction.
        const double drag = 0.25 * 9.81, gain = 500 / mass - drag, speed = 1 - drag * fixed_dt;
        const double way = gain > 0 ? speed * (4 - 0.18 - speed / (2 * gain)) : 0;
        within("crate's way", x - 1, way, 0.01 + 0.05 * way);
        within("gap", x - 0.5 - reach - walk.walker.feet().x(), 0, 0.1);
        within("height", walk.walker.feet().y(), 0, bullet_error);
    }
}

void bullets_ball_is_stopped_by_a_walker_that_does_not_budge() {
    Walk walk;
    btRigidBody &ball = walk.game.engine.add(new btSphereShape(0.4f), 50, at(2, 0.4f, 0));
    ball.setLinearVelocity({-3, 0, 0});
    walk.go({0, 0, 0}, 2);
    EXPECT(ball.getCenterOfMassPosition().x() > 0.65f && ball.getLinearVelocity().x() > -0.1f);
    within("walker", walk.walker.feet().length(), 0, bullet_error);
}

void run_all() {
    RUN(stairs_of_boxes_and_of_triangles_are_climbed_at_full_pace);
    RUN(a_slope_is_walked_and_stood_on_unless_it_is_too_steep);
    RUN(a_wall_of_many_boxes_is_slid_along_into_a_corner);
    RUN(a_platform_that_rises_shuttles_and_turns_is_ridden_with_no_lag);
    RUN(a_crate_is_pushed_if_the_walker_is_stronger_than_its_friction);
    RUN(bullets_ball_is_stopped_by_a_walker_that_does_not_budge);
}

} // namespace walking
