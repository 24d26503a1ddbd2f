// One vehicle of each sort, on a floor of their own.
#ifndef RALLY_H
#define RALLY_H

#include "support.h"

enum { ENTRANTS = 5, RALLY_WHEELS = 4 + 2 + 12 + 3 };

typedef struct Rally {
    CrumpleVehicle vehicles[ENTRANTS];
} Rally;

// A static slab of friction 1, 400 m square, with its top's middle at a place.
static inline void pave(CrumpleWorld world, double x, double y, double z) {
    CrumpleMaterial asphalt;
    CrumpleBodyDesc desc;
    CrumpleBody road;
    OK(crumple_material_init(&asphalt, sizeof asphalt));
    OK(crumple_body_desc_init(&desc, sizeof desc));
    asphalt.friction = 1;
    OK(crumple_shape_create_box(200, 1, 200, &asphalt, &desc.shape));
    desc.kind = CRUMPLE_BODY_STATIC;
    desc.pose = pose_at(x, y - 1, z);
    OK(crumple_body_create(world, &desc, &road));
    OK(crumple_shape_destroy(desc.shape));
}

static inline CrumpleVehicleDesc describe_preset(CrumpleWorld world, uint32_t preset,
                                                 CrumplePose pose) {
    CrumpleVehicleDesc desc;
    OK(crumple_vehicle_desc_init(&desc, sizeof desc));
    OK(crumple_body_create_chassis(world, preset, &pose, &desc.chassis));
    desc.preset = preset;
    return desc;
}

static inline Rally start_rally(CrumpleWorld world) {
    const uint32_t presets[ENTRANTS] = {CRUMPLE_VEHICLE_SPORTS_CAR, CRUMPLE_VEHICLE_MOTORCYCLE,
                                        CRUMPLE_VEHICLE_TANK, CRUMPLE_VEHICLE_AEROPLANE,
                                        CRUMPLE_VEHICLE_BOAT};
    Rally rally;
    pave(world, -5000, 0, 0);
    for (int i = 0; i < ENTRANTS; i++) {
        const CrumplePose pose = pose_at(-5000 + 20 * i, i == ENTRANTS - 1 ? 5 : 0.1, 0);
        const CrumpleVehicleDesc desc = describe_preset(world, presets[i], pose);
        OK(crumple_vehicle_create(world, &desc, &rally.vehicles[i]));
    }
    return rally;
}

// `swing` steers them all, and heaves the boat's water.
static inline void drive_rally(CrumpleWorld world, const Rally *rally, float swing) {
    const CrumpleWater water = {
        rally->vehicles[ENTRANTS - 1], {-4920, 5 + 0.1 * swing, 0}, {0.1f * swing, 1, 0}, {0}, 1025, 0};
    OK(crumple_vehicle_set_waters(world, &water, 1, sizeof water));
    for (int i = 0; i < ENTRANTS; i++) {
        const CrumpleVehicleInput input = {.vehicle = rally->vehicles[i], .throttle = 1, .steer = swing};
        OK(crumple_vehicle_set_inputs(world, &input, 1, sizeof input));
    }
}

static inline void read_rally(CrumpleWorld world, const Rally *rally,
                              CrumpleWheelState wheels[RALLY_WHEELS]) {
    uint32_t count;
    OK(crumple_vehicle_read_wheels(world, rally->vehicles, ENTRANTS, wheels, RALLY_WHEELS,
                                   sizeof *wheels, &count));
    EXPECT(count == RALLY_WHEELS);
}

#endif
