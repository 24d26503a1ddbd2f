// The ragdolls: dummies walk along a terrace one after another, trip, and tumble down its stairs.
#pragma once

#include "../dummy.hpp"
#include "figures.hpp"

class Tumble {
public:
    explicit Tumble(CrumpleWorld world) {
        crumple::Material stone;
        stone.friction = 0.35f;
        std::vector<crumple::Shape> blocks;
        std::vector<CrumpleShapeChild> steps;
        for (int step = 0; step < step_count; step++) {
            const float length = step == 0 ? 3.6f : tread;
            const float half = rise * static_cast<float>(step_count - step) / 2;
            blocks.push_back(must(crumple::Shape::box(length / 2, half, 1.2f, stone)));
            const float x = tread * static_cast<float>(step) - length / 2;
            steps.push_back({blocks.back(), {x, half, 0}, {0, 0, 0, 1}, 0});
        }
        const crumple::Shape flight = must(crumple::Shape::compound(steps));
        crumple::BodyDesc desc;
        desc.name = "terrace";
        desc.shape = flight;
        desc.kind = CRUMPLE_BODY_STATIC;
        desc.pose = crumple::pose(edge_x, 0, middle_z);
        terrace_ = must(crumple::Body::create(world, desc));
        for (std::size_t i = 0; i < walker_count; i++)
            walkers_.push_back(dummy_.spawn(world, "dummy", root(i, 0), -trip_time(i)));
    }

    std::size_t ragdoll_count() const { return walkers_.size(); }

    // Tells the world where the walkers are at the end of its next step.
    void pose(double seconds) {
        for (std::size_t i = tripped_; i < walker_count; i++)
            must(walkers_[i].animate(root(i, seconds), dummy_.walking(seconds - trip_time(i))));
        if (tripped_ < walker_count && seconds > trip_time(tripped_)) {
            const float aside = 8 * (1 - static_cast<float>(tripped_));
            dummy_.trip(walkers_[tripped_++], {45, 0, aside});
        }
    }

private:
    static constexpr int step_count = 10;
    static constexpr std::size_t walker_count = 3;
    static constexpr float rise = 0.19f, tread = 0.24f;
    static constexpr double edge_x = -1.4, middle_z = -5.2;

    static double trip_time(std::size_t walker) { return 0.7 + 0.85 * static_cast<double>(walker); }

    static CrumplePose root(std::size_t walker, double seconds) {
        const double x = edge_x + Dummy::pace * (seconds - trip_time(walker));
        const double z = middle_z + 0.45 * (static_cast<double>(walker) - 1);
        return stance({x, rise * step_count, z}, pi / 2);
    }

    Dummy dummy_;
    crumple::Body terrace_;
    std::vector<crumple::Ragdoll> walkers_;
    std::size_t tripped_ = 0;
};
