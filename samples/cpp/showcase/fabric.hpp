// The showcase's cloths, each a grid bent into shape.
#pragma once

#include "../support.hpp"

#include <cmath>
#include <vector>

constexpr double pi = 3.14159265358979323846;

// Cooks `shape(u, v)` over the unit square. If `pinned`, the edge where v is 0 is fixed.
template <class Shape>
crumple::ClothAsset weave(uint32_t columns, uint32_t rows, bool pinned, uint32_t bending,
                          Shape shape) {
    std::vector<crumple::Double3> points;
    std::vector<uint32_t> indices, pins;
    for (uint32_t row = 0; row <= rows; row++) {
        for (uint32_t column = 0; column <= columns; column++) {
            const uint32_t a = row * (columns + 1) + column, b = a + 1;
            const uint32_t c = a + columns + 1, d = c + 1;
            points.push_back(shape(1.0 * column / columns, 1.0 * row / rows));
            if (pinned && row == 0) pins.push_back(a);
            if (row == rows || column == columns) continue;
            // Diagonals alternate, so that folds favour no direction.
            if ((row + column) % 2) indices.insert(indices.end(), {a, c, b, b, c, d});
            else indices.insert(indices.end(), {a, c, d, a, d, b});
        }
    }
    crumple::ClothCookDesc desc;
    desc.positions = crumple::input(points, CRUMPLE_FORMAT_F64X3);
    desc.indices = crumple::input(indices, CRUMPLE_FORMAT_U32);
    desc.pins = crumple::input(pins, CRUMPLE_FORMAT_U32);
    desc.pin_rule = CRUMPLE_PIN_NONE;
    desc.bending = bending;
    return must(crumple::ClothAsset::cook(desc));
}

// A level square, 2 m wide.
inline crumple::ClothAsset sheet() {
    return weave(44, 44, false, CRUMPLE_BENDING_DIHEDRAL,
                 [](double u, double v) { return crumple::Double3{2 * u - 1, 0, 2 * v - 1}; });
}

// Tied to the top of a pole that stands on the origin.
inline crumple::ClothAsset flag(double pole_length) {
    return weave(20, 32, true, CRUMPLE_BENDING_DIHEDRAL, [=](double u, double v) {
        // A perfectly flat flag would have no reason to fold either way.
        const double ripple = 0.02 * v * std::sin(14 * v + 3 * u);
        return crumple::Double3{-0.025 - 1.2 * v, pole_length - 0.03 - 0.75 * u, ripple};
    });
}

// Hangs from the shoulders of a figure that faces +z.
inline crumple::ClothAsset cape() {
    return weave(16, 20, true, CRUMPLE_BENDING_EDGE, [](double u, double v) {
        const double angle = (0.5 - u) * 2.5, flare = std::sqrt(v);
        return crumple::Double3{(0.13 + 0.36 * flare) * std::sin(angle), 1.52 - 0.98 * v,
                                -(0.11 + 0.3 * v + 0.06 * flare) * std::cos(angle)};
    });
}

// Worn over the skirt, and open at the front.
inline crumple::ClothAsset overskirt() {
    return weave(36, 10, true, CRUMPLE_BENDING_EDGE, [](double u, double v) {
        const double angle = pi / 2 - 0.5 - (2 * pi - 1) * u, radius = 0.155 + 0.33 * v;
        return crumple::Double3{radius * std::cos(angle), 1.08 - 0.36 * v,
                                radius * std::sin(angle)};
    });
}

// A full, pleated skirt. Cooking welds its seam.
inline crumple::ClothAsset skirt() {
    return weave(80, 16, true, CRUMPLE_BENDING_DIHEDRAL, [](double u, double v) {
        const double angle = -2 * pi * u;
        const double radius = 0.135 + v * (0.4 + 0.035 * std::cos(10 * angle));
        return crumple::Double3{radius * std::cos(angle), 1.06 - 0.55 * v,
                                radius * std::sin(angle)};
    });
}
