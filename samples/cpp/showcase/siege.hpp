// The destruction: cannonballs go through a concrete wall, whose bonds carry its weight.
#pragma once

#include "../masonry.hpp"

class Siege {
public:
    explicit Siege(CrumpleWorld world) : world_(world) {
        const crumple::DestructibleAsset asset = fracture_wall({3.2f, 2.6f, 0.16f}, 220);
        crumple::DestructibleSettings concrete;
        concrete.hardness = 500;
        concrete.min_radius = 0.3f;
        concrete.max_radius = 0.65f;
        concrete.stress = 1;
        concrete.tension_limit = 4e5f;
        crumple::DestructibleDesc desc;
        desc.name = "concrete wall";
        desc.asset = asset;
        desc.settings = &concrete;
        desc.pose = crumple::pose(wall_x, 0, wall_z);
        wall_ = must(crumple::Destructible::create(world, desc));
    }

    // Fires what is due by this time.
    void run(double seconds) {
        const double aims[][2] = {{0.7, 1.7}, {-0.2, 0.8}, {-1.1, 1.0}};
        const std::size_t shot = balls_.size();
        if (shot == 3 || seconds < 1 + 1.4 * static_cast<double>(shot)) return;
        const crumple::Shape ball = must(crumple::Shape::sphere(0.15f));
        crumple::MassDesc iron;
        iron.density = 7800;
        crumple::BodySettings rolling;
        rolling.angular_damping = 20;
        crumple::BodyDesc desc;
        desc.name = "cannonball";
        desc.shape = ball;
        desc.mass = &iron;
        desc.settings = &rolling;
        desc.pose = crumple::pose(wall_x + aims[shot][0], aims[shot][1] + 0.1, wall_z + 2.2);
        desc.velocity[2] = -13;
        balls_.push_back(must(crumple::Body::create(world_, desc)));
    }

    uint32_t piece_count() const { return must(wall_.info()).piece_count; }

private:
    static constexpr double wall_x = -7.6, wall_z = -4.6;

    CrumpleWorld world_;
    crumple::Destructible wall_;
    std::vector<crumple::Body> balls_;
};
