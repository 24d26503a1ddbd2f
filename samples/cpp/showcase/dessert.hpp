// The soft bodies: three jellies land in a heap, a ball lands on them, and a blade slices one.
#pragma once

#include "figures.hpp"

class Dessert {
public:
    explicit Dessert(CrumpleWorld world) : world_(world) {
        const crumple::SoftAsset asset = fill_cube(0.3);
        const crumple::Double3 places[] = {{-0.36, 0.4, 0}, {0.36, 0.6, 0.1}, {0, 1.7, 0}};
        for (const crumple::Double3 &place : places) {
            crumple::SoftDesc desc;
            desc.name = "jelly";
            desc.asset = asset;
            desc.pose = stance({home_x + place.x, place.y, home_z + place.z}, place.y - 0.4);
            jellies_.push_back(must(crumple::Soft::create(world, desc)));
        }
    }

    // Does what is due by this time.
    void run(double seconds) {
        if (seconds >= 2 && !has_dropped_) drop_ball();
        if (seconds >= 4.5 && must(jellies_[2].info()).cut_count == 0) {
            const CrumpleSoftTotals top = must(jellies_[2].totals());
            const double x = top.centre[0], y = top.centre[1], front = home_z + 2, back = home_z - 2;
            must(jellies_[2].cut({{x + 0.5, y + 1, front},
                                  {x + 0.5, y + 1, back},
                                  {x - 0.5, y - 1, front},
                                  {x - 0.5, y - 1, back}}));
        }
    }

    std::size_t jelly_count() const { return jellies_.size(); }

private:
    static constexpr double home_x = 0.6, home_z = 7.6;

    static crumple::SoftAsset fill_cube(double half) {
        std::vector<crumple::Double3> corners;
        for (int i = 0; i < 8; i++)
            corners.push_back({i & 1 ? half : -half, i & 2 ? half : -half, i & 4 ? half : -half});
        // Each face has vertices of its own, for its normal, and enough of them to bend.
        const int faces[6][3] = {{0, 4, 2}, {1, 3, 5}, {0, 1, 4}, {2, 6, 3}, {0, 2, 1}, {4, 5, 6}};
        const uint32_t side = 9;
        std::vector<crumple::Double3> points;
        std::vector<uint32_t> indices;
        for (const auto &face : faces) {
            const crumple::Double3 *all = corners.data();
            const crumple::Double3 a = all[face[0]], b = all[face[1]], c = all[face[2]];
            for (uint32_t i = 0; i < side * side; i++) {
                const uint32_t column = i % side, row = i / side;
                const uint32_t at = static_cast<uint32_t>(points.size());
                const double u = column / (side - 1.0), v = row / (side - 1.0), w = 1 - u - v;
                points.push_back({w * a.x + u * b.x + v * c.x, w * a.y + u * b.y + v * c.y,
                                  w * a.z + u * b.z + v * c.z});
                if (column + 1 == side || row + 1 == side) continue;
                indices.insert(indices.end(),
                               {at, at + 1, at + side, at + 1, at + side + 1, at + side});
            }
        }
        crumple::SoftMaterial gelatine = must(crumple::soft_material(CRUMPLE_SOFT_MATERIAL_JELLY));
        // At this size, dessert could not hold itself up.
        gelatine.youngs_modulus = 3e4f;
        crumple::SoftCookDesc cook;
        cook.positions = crumple::input(points, CRUMPLE_FORMAT_F64X3);
        cook.indices = crumple::input(indices, CRUMPLE_FORMAT_U32);
        cook.tet_count = 1200;
        cook.materials = &gelatine;
        cook.material_count = 1;
        cook.material_stride = sizeof gelatine;
        return must(crumple::SoftAsset::cook(cook));
    }

    void drop_ball() {
        const crumple::Shape shape = must(crumple::Shape::sphere(0.16f));
        crumple::BodySettings rolling;
        rolling.angular_damping = 5;
        crumple::BodyDesc desc;
        desc.name = "cherry";
        desc.shape = shape;
        desc.settings = &rolling;
        desc.pose = crumple::pose(home_x + 0.4, 2.6, home_z + 0.1);
        ball_ = must(crumple::Body::create(world_, desc));
        has_dropped_ = true;
    }

    CrumpleWorld world_;
    std::vector<crumple::Soft> jellies_;
    crumple::Body ball_;
    bool has_dropped_ = false;
};
