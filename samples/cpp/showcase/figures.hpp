// Stand-ins for an engine's animation: figures of capsules, facing +z with their feet at y = 0.
#pragma once

#include "fabric.hpp"

using Colliders = std::vector<CrumpleCollider>;

// At a place, turned about y, and then tipped forward about its own x.
inline CrumplePose stance(crumple::Double3 at, double heading, double lean = 0) {
    const double sy = std::sin(heading / 2), cy = std::cos(heading / 2);
    const double sx = std::sin(lean / 2), cx = std::cos(lean / 2);
    const auto narrow = [](double value) { return static_cast<float>(value); };
    return crumple::pose(at.x, at.y, at.z, narrow(cy * sx), narrow(sy * cx), narrow(-sy * sx),
                         narrow(cy * cx));
}

// The far end of a bone that has swung forward, and then out to the side, from hanging down.
inline crumple::Double3 reach(crumple::Double3 from, double length, double forward,
                              double out = 0) {
    return {from.x + length * std::sin(out), from.y - length * std::cos(out) * std::cos(forward),
            from.z + length * std::cos(out) * std::sin(forward)};
}

inline Colliders trunk() {
    return {crumple::sphere({0, 1.67, 0.02}, 0.105f),
            crumple::capsule({0, 1.45, 0}, 0.05f, {0, 1.6, 0.01}, 0.045f),
            crumple::capsule({-0.16, 1.41, 0}, 0.065f, {0.16, 1.41, 0}, 0.065f),
            crumple::capsule({0, 1.33, 0.01}, 0.135f, {0, 1.0, 0}, 0.115f)};
}

inline void add_leg(Colliders &body, double side, double swing, double bend) {
    const crumple::Double3 hip{0.07 * side, 0.9, 0}, knee = reach(hip, 0.43, swing, 0.03 * side);
    body.push_back(crumple::capsule(hip, 0.085f, knee, 0.058f));
    body.push_back(crumple::capsule(knee, 0.058f, reach(knee, 0.43, swing - bend), 0.04f));
}

inline void add_arm(Colliders &body, double side, double swing, double bend, double out) {
    const crumple::Double3 shoulder{0.19 * side, 1.4, 0};
    const crumple::Double3 elbow = reach(shoulder, 0.28, swing, out * side);
    const crumple::Double3 hand = reach(elbow, 0.28, swing + bend, out * side);
    body.push_back(crumple::capsule(shoulder, 0.05f, elbow, 0.04f));
    body.push_back(crumple::capsule(elbow, 0.04f, hand, 0.032f));
}

// `stride` is the angle through a cycle of two steps, and `effort` goes from 0 (still) to 1.
inline Colliders running(double stride, double effort) {
    Colliders body = trunk();
    for (const double side : {-1.0, 1.0}) {
        const double swing = side * std::sin(stride), lift = 1 + side * std::cos(stride + 0.5);
        add_leg(body, side, effort * (0.25 + 0.55 * swing), effort * (0.2 + 0.6 * lift));
        add_arm(body, side, effort * (0.05 - 0.5 * swing), 0.3 + 1.2 * effort, 0.1);
    }
    return body;
}

// The arms rise with `effort`.
inline Colliders twirling(double effort) {
    Colliders body = trunk();
    for (const double side : {-1.0, 1.0}) {
        add_leg(body, side, 0, 0);
        add_arm(body, side, 0, 0.3, 1.0 + 0.9 * effort);
    }
    return body;
}
