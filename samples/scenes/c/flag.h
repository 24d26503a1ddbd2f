// A flag in the wind, for the phones' samples. It is 1 m high, and hangs from x = 0 below y = 0.
#ifndef FLAG_H
#define FLAG_H

#include <crumple.h>
#include <stddef.h>

enum { FLAG_COLUMNS = 19, FLAG_ROWS = 13, FLAG_POINTS = FLAG_COLUMNS * FLAG_ROWS };

typedef struct Flag {
    CrumpleWorld world;
    CrumpleCloth cloth;
} Flag;

static inline CrumpleResult flag_cook(CrumpleClothAsset *asset) {
    const float spacing = 1.0f / (FLAG_ROWS - 1);
    float points[FLAG_POINTS][3];
    uint32_t indices[6 * FLAG_POINTS], pins[FLAG_ROWS], count = 0;
    for (uint32_t i = 0; i < FLAG_POINTS; i++) {
        const uint32_t column = i % FLAG_COLUMNS, row = i / FLAG_COLUMNS, below = i + FLAG_COLUMNS;
        const uint32_t quad[] = {i, below, i + 1, i + 1, below, below + 1};
        points[i][0] = spacing * (float)column;
        points[i][1] = -spacing * (float)row;
        points[i][2] = 0;
        if (column == 0) pins[row] = i;
        if (column == FLAG_COLUMNS - 1 || row == FLAG_ROWS - 1) continue;
        for (int corner = 0; corner < 6; corner++) indices[count++] = quad[corner];
    }

    CrumpleClothCookDesc desc;
    crumple_cloth_cook_desc_init(&desc, sizeof desc);
    desc.positions = (CrumpleInput){points, .count = FLAG_POINTS, .format = CRUMPLE_FORMAT_F32X3};
    desc.indices = (CrumpleInput){indices, .count = count, .format = CRUMPLE_FORMAT_U32};
    desc.pins = (CrumpleInput){pins, .count = FLAG_ROWS, .format = CRUMPLE_FORMAT_U32};
    return crumple_cloth_asset_cook(&desc, asset);
}

static inline CrumpleResult flag_create(Flag *flag) {
    CrumpleClothSettings settings;
    crumple_cloth_settings_init(&settings, sizeof settings);
    settings.drag = settings.lift = 1.2f;
    settings.wind[0] = 9;
    settings.wind[2] = 1;
    settings.gust = 0.5f;

    CrumpleClothDesc desc;
    crumple_cloth_desc_init(&desc, sizeof desc);
    desc.settings = &settings;
    CrumpleResult result = flag_cook(&desc.asset);
    if (result != CRUMPLE_OK) return result;

    result = crumple_world_create(NULL, &flag->world);
    if (result == CRUMPLE_OK) {
        result = crumple_cloth_create(flag->world, &desc, &flag->cloth);
        if (result != CRUMPLE_OK) crumple_world_destroy(flag->world);
    }
    crumple_cloth_asset_destroy(desc.asset); // The cloth keeps it alive.
    return result;
}

// Steps, and writes x, y and z of each point, a row at a time, to room for `capacity` points.
static inline CrumpleResult flag_advance(Flag flag, float dt, float *points, uint32_t capacity) {
    const CrumpleClothRead read = {
        flag.cloth, .positions = {points, .count = capacity, .format = CRUMPLE_FORMAT_F32X3}};
    const CrumpleResult result = crumple_world_step(flag.world, dt, CRUMPLE_STAGE_ALL);
    return result != CRUMPLE_OK ? result : crumple_cloth_read(flag.world, &read, 1, sizeof read, 1);
}

#endif
