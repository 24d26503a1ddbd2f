// A tower to fracture: 1 m square, 4 m high, and anchored by its foot.
#ifndef TOWER_H
#define TOWER_H

#include "support.h"

static const float TOWER_POINTS[8][3] = {{0, 0, 0}, {1, 0, 0}, {0, 4, 0}, {1, 4, 0},
                                         {0, 0, 1}, {1, 0, 1}, {0, 4, 1}, {1, 4, 1}};
static const uint16_t TOWER_INDICES[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                         2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
static const CrumpleFractureAnchor TOWER_FOOT = {CRUMPLE_ANCHOR_SIDE, {0, -1, 0}, {0}, {0}};

static inline CrumpleDestructibleCookDesc describe_tower(void) {
    CrumpleDestructibleCookDesc desc;
    OK(crumple_destructible_cook_desc_init(&desc, sizeof desc));
    desc.positions = input_of(TOWER_POINTS, 8, CRUMPLE_FORMAT_F32X3);
    desc.indices = input_of(TOWER_INDICES, 36, CRUMPLE_FORMAT_U16);
    desc.anchors = &TOWER_FOOT;
    desc.anchor_count = 1;
    desc.anchor_stride = sizeof TOWER_FOOT;
    return desc;
}

// With stress on.
static inline CrumpleDestructible add_tower(CrumpleWorld world, CrumpleDestructibleAsset asset,
                                            CrumplePose pose, uint32_t hosted) {
    CrumpleDestructible tower;
    CrumpleDestructibleDesc desc;
    CrumpleDestructibleSettings settings;
    OK(crumple_destructible_settings_init(&settings, sizeof settings));
    OK(crumple_destructible_desc_init(&desc, sizeof desc));
    settings.stress = 1;
    desc.asset = asset;
    desc.pose = pose;
    desc.settings = &settings;
    desc.hosted = hosted;
    desc.user_data = 9;
    OK(crumple_destructible_create(world, &desc, &tower));
    return tower;
}

#endif
