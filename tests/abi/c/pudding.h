// A soft cube of 0.2 m and 8 kg, filled from its surface.
#ifndef PUDDING_H
#define PUDDING_H

#include "tower.h"

static const float PUDDING_POINTS[8][3] = {{0, 0, 0},       {0.2f, 0, 0},      {0, 0.2f, 0},
                                           {0.2f, 0.2f, 0}, {0, 0, 0.2f},      {0.2f, 0, 0.2f},
                                           {0, 0.2f, 0.2f}, {0.2f, 0.2f, 0.2f}};

static inline CrumpleSoft add_pudding(CrumpleWorld world, uint32_t solver, CrumplePose pose) {
    CrumpleSoftCookDesc cook;
    CrumpleSoftSettings settings;
    CrumpleSoftDesc desc;
    CrumpleSoft soft;
    OK(crumple_soft_cook_desc_init(&cook, sizeof cook));
    cook.positions = input_of(PUDDING_POINTS, 8, CRUMPLE_FORMAT_F32X3);
    cook.indices = input_of(TOWER_INDICES, 36, CRUMPLE_FORMAT_U16);
    cook.tet_count = 400;
    OK(crumple_soft_settings_init(&settings, sizeof settings));
    settings.solver = solver;
    OK(crumple_soft_desc_init(&desc, sizeof desc));
    OK(crumple_soft_asset_cook(&cook, &desc.asset));
    desc.settings = &settings;
    desc.pose = pose;
    desc.user_data = 9;
    OK(crumple_soft_create(world, &desc, &soft));
    return soft;
}

#endif
