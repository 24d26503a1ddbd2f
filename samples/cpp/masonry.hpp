// A wall to break.
#pragma once

#include "support.hpp"

#include <vector>

// It stands on its origin, faces along z, and is anchored by its foot. Its cells go right through.
inline crumple::DestructibleAsset fracture_wall(Float3 size, uint32_t chunks) {
    std::vector<Float3> corners;
    for (int i = 0; i < 8; i++) {
        const float x = i & 1 ? 0.5f : -0.5f, y = i & 2 ? 1.0f : 0.0f, z = i & 4 ? 0.5f : -0.5f;
        corners.push_back({x * size.x, y * size.y, z * size.z});
    }
    const uint16_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    crumple::FractureLevel cells;
    cells.chunks = chunks;
    cells.flat = 1;
    const CrumpleFractureAnchor foot = crumple::anchor_side(0, -1, 0);

    crumple::DestructibleCookDesc desc;
    desc.positions = crumple::input(corners, CRUMPLE_FORMAT_F32X3);
    desc.indices = crumple::input(indices, CRUMPLE_FORMAT_U16);
    desc.levels = &cells;
    desc.level_count = 1;
    desc.level_stride = sizeof cells;
    desc.anchors = &foot;
    desc.anchor_count = 1;
    desc.anchor_stride = sizeof foot;
    return must(crumple::DestructibleAsset::cook(desc));
}
