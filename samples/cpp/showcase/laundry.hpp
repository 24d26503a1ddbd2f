// Cloth among bodies: a lantern swings on a rope through a banner, and a balloon lands on a box.
#pragma once

#include "figures.hpp"

class Laundry {
public:
    explicit Laundry(CrumpleWorld world) : world_(world) {
        add_banner();
        add_lantern();
        add_balloon();
    }

private:
    // The bodies that these cloths meet, beside the ground on the first layer.
    static constexpr uint32_t props = 2;
    static constexpr double home_x = -6.4, home_z = 3.2;

    void add_banner() {
        crumple::ClothSettings settings;
        settings.stretch_compliance = 0.004f;
        settings.tear_strain = 0.2f;
        settings.thickness = 0.015f;
        settings.body_mask = props;
        settings.pushes_bodies = 1;
        const crumple::ClothAsset asset = weave(20, 24, true, CRUMPLE_BENDING_EDGE, [](double u, double v) {
            return crumple::Double3{0, 2.0 - 1.6 * v, 1.2 * (u - 0.5)};
        });
        crumple::Cloth &banner = add("banner", asset, settings, {home_x, 0, home_z});

        // Its hem is tied to a bar on the ground, so it cannot give way.
        std::vector<uint32_t> hem;
        for (uint32_t column = 0; column <= 20; column++) hem.push_back(24 * 21 + column);
        const CrumpleBody bar = add("bar", must(crumple::Shape::box(0.03f, 0.19f, 0.65f)),
                                    {home_x, 0.19, home_z}, CRUMPLE_BODY_STATIC, 1);
        must(banner.attach(crumple::input(hem, CRUMPLE_FORMAT_U32), bar));
    }

    void add_lantern() {
        const uint32_t links = 16, end[] = {links};
        const double length = 1.7, drawn = 1.25;
        std::vector<crumple::Double3> points;
        std::vector<uint32_t> lines;
        for (uint32_t i = 0; i <= links; i++) {
            points.push_back(reach({0, 0, 0}, length * i / links, 0, -drawn));
            if (i > 0) lines.insert(lines.end(), {i - 1, i});
        }
        crumple::ClothCookDesc cook;
        cook.topology = CRUMPLE_TOPOLOGY_LINES;
        cook.positions = crumple::input(points, CRUMPLE_FORMAT_F64X3);
        cook.indices = crumple::input(lines, CRUMPLE_FORMAT_U32);
        const crumple::Double3 hook{home_x - 0.5, 3.0, home_z};
        crumple::Cloth &rope =
            add("rope", must(crumple::ClothAsset::cook(cook)), crumple::ClothSettings(), hook);
        const CrumpleBody lantern =
            add("lantern", must(crumple::Shape::sphere(0.16f)), reach(hook, length + 0.16, 0, -drawn),
                CRUMPLE_BODY_DYNAMIC, props);
        must(rope.attach(crumple::input(end, CRUMPLE_FORMAT_U32), lantern));
    }

    void add_balloon() {
        add("box", must(crumple::Shape::box(0.3f, 0.25f, 0.3f)), {home_x + 1.6, 0.25, home_z - 1.2},
            CRUMPLE_BODY_STATIC, props);
        crumple::ClothSettings settings;
        settings.pressure = 40;
        settings.stretch_compliance = 0.005f;
        settings.thickness = 0.01f;
        settings.body_mask = 1 | props;
        const crumple::ClothAsset asset = weave(20, 12, false, CRUMPLE_BENDING_EDGE, [](double u, double v) {
            const double out = 0.3 * std::sin(pi * v);
            return crumple::Double3{out * std::sin(2 * pi * u), 0.3 * std::cos(pi * v),
                                    out * std::cos(2 * pi * u)};
        });
        add("balloon", asset, settings, {home_x + 1.65, 2.8, home_z - 1.15});
    }

    crumple::Cloth &add(const char *name, const crumple::ClothAsset &asset,
                        const CrumpleClothSettings &settings, crumple::Double3 at) {
        crumple::ClothDesc desc;
        desc.name = name;
        desc.asset = asset;
        desc.settings = &settings;
        desc.anchor = stance(at, 0);
        cloths_.push_back(must(crumple::Cloth::create(world_, desc)));
        return cloths_.back();
    }

    CrumpleBody add(const char *name, const crumple::Shape &shape, crumple::Double3 at,
                    uint32_t kind, uint32_t layers) {
        crumple::BodySettings settings;
        settings.layers = layers;
        crumple::BodyDesc desc;
        desc.name = name;
        desc.shape = shape;
        desc.kind = kind;
        desc.settings = &settings;
        desc.pose = stance(at, 0);
        bodies_.push_back(must(crumple::Body::create(world_, desc)));
        return bodies_.back();
    }

    CrumpleWorld world_;
    std::vector<crumple::Cloth> cloths_;
    std::vector<crumple::Body> bodies_;
};
