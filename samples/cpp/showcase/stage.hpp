// The cloth: caped runners circle a dancer, a waving flag, and a sheet that falls over a ball.
#pragma once

#include "figures.hpp"

#include <algorithm>
#include <functional>
#include <string>

// Where a performer is at some moment. The colliders and the cloth's anchor share one frame.
struct Moment {
    CrumplePose frame;
    Colliders body;
};

// A cloth, and the body that carries it.
struct Performer {
    std::function<Moment(double seconds)> act;
    crumple::ColliderSet body;
    crumple::Cloth cloth;
};

// Rises smoothly from 0 to 1 over the first second.
inline double effort(double seconds) { return seconds < 1 ? (1 - std::cos(pi * seconds)) / 2 : 1; }

// The integral of `effort`: a clock that starts from rest.
inline double progress(double seconds) {
    return seconds < 1 ? (seconds - std::sin(pi * seconds) / pi) / 2 : seconds - 0.5;
}

class Stage {
public:
    explicit Stage(CrumpleWorld world) : world_(world), floor_(named_set("floor")) {
        const CrumpleCollider ground[] = {crumple::plane({0, 0, 0}, {0, 1, 0})};
        must(floor_.write(ground));
        add_sheet();
        add_dancer();
        add_flag();
        add_runners();
    }

    const std::vector<Performer> &performers() const { return performers_; }

    // Tells the world where everything is at the end of its next step.
    void pose(double seconds) {
        for (Performer &performer : performers_) {
            const Moment moment = performer.act(seconds);
            must(performer.body.write(moment.body, &moment.frame));
            must(performer.cloth.set_anchor(moment.frame));
        }
    }

private:
    void add_sheet() {
        crumple::ClothSettings settings;
        settings.friction = 0.6f;
        settings.thickness = 0.01f;
        settings.damping = 3;
        settings.bend_compliance = 5e3f;
        add("sheet", sheet(), settings, [](double) {
            const double drop = 2.2;
            return Moment{stance({-0.9, drop, 0.5}, 0.5),
                          {crumple::sphere({0.03, 0.38 - drop, 0.02}, 0.38f)}};
        });
    }

    void add_dancer() {
        crumple::ClothSettings settings;
        settings.bend_compliance = 1e4f;
        settings.outfit = 1;
        add("skirt", skirt(), settings, [](double seconds) {
            // The spin rises and dies away every four seconds.
            const double beat = pi / 2 * seconds;
            return Moment{stance({1.05, 0, 0.3}, 2.4 * (beat - std::sin(beat))),
                          twirling((1 - std::cos(beat)) / 2)};
        });
        settings.layer = 1;
        const std::function<Moment(double)> dance = performers_.back().act;
        add("overskirt", overskirt(), settings,
            [=](double seconds) { return Moment{dance(seconds).frame, {}}; });
    }

    void add_flag() {
        const double length = 2.9;
        crumple::ClothSettings settings;
        settings.damping = 5;
        settings.bend_compliance = 2e4f;
        add("flag", flag(length), settings, [=](double seconds) {
            // An even circle would hold the flag in one shape, so the pole surges and nods.
            const double clock = progress(seconds),
                         heading = 3.4 * clock + 0.4 * std::sin(5 * clock);
            const double lean = effort(seconds) * (0.24 + 0.05 * std::sin(9 * clock));
            return Moment{stance({0, 0, -0.6}, heading, lean),
                          {crumple::capsule({0, 0, 0}, 0.025f, {0, length, 0}, 0.015f),
                           crumple::sphere({0, length + 0.03, 0}, 0.04f),
                           crumple::sphere({0, 0, 0}, 0.14f)}};
        });
    }

    // Instances of one asset, which are solved side by side in the processor's lanes.
    void add_runners() {
        const int count = 8;
        const crumple::ClothAsset asset = cape();
        crumple::ClothSettings settings;
        settings.damping = 2.5f;
        for (int i = 0; i < count; i++) {
            add("cape " + std::to_string(i + 1), asset, settings, [=](double seconds) {
                const double radius = 2.5, speed = 3.2, clock = progress(seconds);
                const double angle = 2 * pi * i / count + speed / radius * clock;
                const double stride = 9 * clock + 2.4 * i, push = effort(seconds);
                const double bounce = 0.04 * push * (1 - std::cos(2 * stride));
                const crumple::Double3 at{radius * std::sin(angle), bounce,
                                          radius * std::cos(angle)};
                return Moment{stance(at, angle + pi / 2, 0.14 * push), running(stride, push)};
            });
        }
    }

    crumple::ColliderSet named_set(const std::string &name) const {
        crumple::ColliderSetDesc desc;
        desc.name = name.c_str();
        return must(crumple::ColliderSet::create(world_, desc));
    }

    void add(const std::string &name, const crumple::ClothAsset &asset,
             const CrumpleClothSettings &settings, std::function<Moment(double)> act) {
        const Moment start = act(0);
        crumple::ColliderSet body = named_set("under " + name);
        must(body.write(start.body, &start.frame));

        crumple::ClothDesc desc;
        desc.name = name.c_str();
        desc.asset = asset;
        desc.settings = &settings;
        desc.anchor = start.frame;
        desc.collider_sets[0] = body;
        desc.collider_sets[1] = floor_;
        crumple::Cloth cloth = must(crumple::Cloth::create(world_, desc));
        performers_.push_back({std::move(act), std::move(body), std::move(cloth)});
    }

    CrumpleWorld world_;
    crumple::ColliderSet floor_;
    std::vector<Performer> performers_;
};
