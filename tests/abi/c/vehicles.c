// Vehicles are built from presets and from parts, driven and read, and refuse bad input.
#include "rally.h"

// Room for any preset.
typedef struct Kit {
    CrumpleVehicleSettings settings;
    CrumpleWheel wheels[12];
    CrumpleAntiRollBar bars[3];
    CrumpleDifferential differentials[3];
    CrumpleWing wings[4];
    CrumplePropeller propellers[1];
} Kit;

static CrumpleVehicleParts room_in(Kit *kit) {
    CrumpleVehicleParts parts;
    memset(kit, 0, sizeof *kit);
    OK(crumple_vehicle_parts_init(&parts, sizeof parts));
#define LEND(name, array) \
    (parts.name##s = array, parts.name##_count = COUNT(array), parts.name##_stride = sizeof *array)
    LEND(wheel, kit->wheels);
    LEND(anti_roll_bar, kit->bars);
    LEND(differential, kit->differentials);
    LEND(wing, kit->wings);
    LEND(propeller, kit->propellers);
    return parts;
}

static CrumpleWorld paved_world(void) {
    CrumpleWorld world;
    OK(crumple_world_create(NULL, &world));
    pave(world, 0, 0, 0);
    return world;
}

static CrumpleVehicle add(CrumpleWorld world, CrumpleVehicleDesc desc) {
    CrumpleVehicle vehicle;
    OK(crumple_vehicle_create(world, &desc, &vehicle));
    return vehicle;
}

static CrumpleVehicleState state_of(CrumpleWorld world, CrumpleVehicle vehicle) {
    CrumpleVehicleState state;
    OK(crumple_vehicle_read(world, &vehicle, &state, 1, sizeof state));
    return state;
}

static void a_preset_drives_shifts_and_reports(void) {
    const CrumpleWorld world = paved_world();
    CrumpleVehicleDesc desc = describe_preset(world, CRUMPLE_VEHICLE_SALOON, pose_at(0, 0, 0));
    desc.user_data = 42;
    const CrumpleVehicle car = add(world, desc);
    CrumpleWheelState wheels[4];
    uint32_t count;
    step(world, 30);
    memset(wheels, 0xAB, sizeof wheels);
    OK(crumple_vehicle_read_wheels(world, &car, 1, wheels, 3, sizeof *wheels, &count));
    EXPECT(count == 4 && all_bytes(&wheels[3], sizeof *wheels, 0xAB));
    NEAR(2 * (wheels[0].load + wheels[2].load), 1450 * 9.81, 10);
    NEAR(wheels[0].load, wheels[0].sprung_mass * 9.81, 5);
    NEAR(wheels[0].pose.position[1], 0.32, 1e-3);
    NEAR(wheels[1].ground_point[0], -0.78, 1e-3);
    EXPECT(wheels[0].ground_kind == CRUMPLE_HIT_BODY && wheels[0].ground_friction == 1);

    const CrumpleVehicleInput input = {.vehicle = car, .throttle = 1, .steer = 0.2f};
    OK(crumple_vehicle_set_inputs(world, &input, 1, sizeof input));
    step(world, 300);
    const CrumpleVehicleState state = state_of(world, car);
    EXPECT(state.user_data == 42 && state.chassis.id == desc.chassis.id && state.wheels_down == 4);
    EXPECT(state.speed > 15 && state.gear == 2 && state.pose.position[0] < -1);
    OK(crumple_vehicle_read_wheels(world, &car, 1, wheels, 4, sizeof *wheels, &count));
    NEAR(state.rpm, (wheels[0].spin + wheels[1].spin) / 2 * 2.2 * 3.7 * 9.5493, 5);
    EXPECT(wheels[0].force_along > 0 && wheels[0].force_across < 0 && wheels[0].slip_angle < 0);

    CrumpleVehicleEvent event;
    OK(crumple_vehicle_read_events(world, &event, 1, sizeof event, &count, NULL));
    EXPECT(count == 1 && event.kind == CRUMPLE_VEHICLE_EVENT_SHIFTED && event.gear == 2);
    EXPECT(event.vehicle.id == car.id && event.user_data == 42);
}

// The hash holds every setting, so none can be lost on its way out and in again.
static void every_preset_is_the_same_when_built_from_its_parts(void) {
    for (uint32_t preset = CRUMPLE_VEHICLE_KART; preset <= CRUMPLE_VEHICLE_AEROPLANE; preset++) {
        const CrumpleWorld whole = paved_world(), built = paved_world();
        Kit kit, again;
        CrumpleVehicleParts parts = room_in(&kit), read = room_in(&again);
        OK(crumple_vehicle_settings_init_preset(&kit.settings, sizeof kit.settings, preset, &parts));
        CrumpleVehicleDesc desc = describe_preset(built, preset, pose_at(0, 0, 0));
        desc.preset = 0;
        desc.settings = &kit.settings;
        desc.parts = &parts;
        const CrumpleVehicle vehicle = add(built, desc);
        add(whole, describe_preset(whole, preset, pose_at(0, 0, 0)));
        EXPECT(hash_of(built) == hash_of(whole));
        OK(crumple_vehicle_get_settings(built, vehicle, &again.settings, sizeof again.settings, &read));
        EXPECT(memcmp(&kit, &again, sizeof kit) == 0);
    }
}

static void a_cart_of_the_callers_wheels_takes_their_torque(void) {
    const CrumpleWorld world = paved_world();
    const float curve[] = {0, 0, 0.05f, 1, 1, 0.8f}, masses[] = {300, 300, 200, 200};
    Kit kit;
    CrumpleVehicleParts parts;
    CrumpleWheelInput inputs[4];
    OK(crumple_vehicle_parts_init(&parts, sizeof parts));
    for (uint32_t i = 0; i < 4; i++) {
        CrumpleWheel *wheel = &kit.wheels[i];
        OK(crumple_wheel_init(wheel, sizeof *wheel));
        wheel->position[0] = i % 2 ? -0.8f : 0.8f;
        wheel->position[1] = 0.47f;
        wheel->position[2] = i < 2 ? 1.3f : -1.3f;
        wheel->rolling_resistance = 0;
        wheel->grip[0] = CRUMPLE_GRIP_CURVE;
        wheel->grip_point_count[0] = 3;
        memcpy(wheel->grip_along, curve, sizeof curve);
    }
    parts.wheels = kit.wheels;
    parts.wheel_count = 4;
    parts.wheel_stride = sizeof *kit.wheels;
    CrumpleVehicleDesc desc = describe_preset(world, CRUMPLE_VEHICLE_SALOON, pose_at(0, 0, 0));
    desc.preset = 0;
    desc.parts = &parts;
    const CrumpleVehicle cart = add(world, desc);
    OK(crumple_vehicle_set_sprung_masses(world, cart, masses, 4));
    for (uint32_t i = 0; i < 4; i++) inputs[i] = (CrumpleWheelInput){cart, i, 100, 0, 0};
    OK(crumple_vehicle_set_wheel_inputs(world, inputs, 4, sizeof *inputs));
    step(world, 120);
    NEAR(state_of(world, cart).speed, 2 * 400 / 0.33 / (1000 + 4 * 1.2 / 0.33 / 0.33), 0.02);

    // New settings leave its wheels as they are.
    OK(crumple_vehicle_settings_init(&kit.settings, sizeof kit.settings));
    kit.settings.drag_area = 1e3f;
    OK(crumple_vehicle_set_settings(world, cart, &kit.settings, NULL));
    OK(crumple_vehicle_reset(world, cart));
    step(world, 240);
    NEAR(state_of(world, cart).speed, sqrt(400 / 0.33 / (0.5 * 1.225 * 1e3)), 0.02);
}

static void a_boat_floats_while_it_has_water(void) {
    CrumpleWorld world;
    OK(crumple_world_create(NULL, &world));
    const CrumpleVehicle boat = add(world, describe_preset(world, CRUMPLE_VEHICLE_BOAT, pose_at(0, 3, 0)));
    CrumpleWater water = {boat, {0, 3, 0}, {0, 2, 0}, {0}, 1025, 0};
    OK(crumple_vehicle_set_waters(world, &water, 1, sizeof water));
    step(world, 300);
    NEAR(state_of(world, boat).displacement, 900 / 1025.0, 0.02);
    water.dry = 1;
    OK(crumple_vehicle_set_waters(world, &water, 1, sizeof water));
    step(world, 60);
    NEAR(state_of(world, boat).pose.position[1], 3 - 9.81 / 2, 0.1);
}

static void bad_input_is_named_and_changes_nothing(void) {
    const CrumpleWorld world = paved_world();
    const Rally rally = start_rally(world);
    const CrumpleVehicle car = rally.vehicles[0], stale = {car.id + (UINT64_C(1) << 40)};
    CrumpleVehicleDesc desc = describe_preset(world, CRUMPLE_VEHICLE_KART, pose_at(0, 0, 0));
    const uint64_t hash = hash_of(world);
    CrumpleVehicle made;
    Kit kit;
    CrumpleVehicleParts parts = room_in(&kit);
    OK(crumple_vehicle_get_settings(world, car, &kit.settings, sizeof kit.settings, &parts));

#define REFUSED(field, value, error, words)                                                   \
    do {                                                                                      \
        const Kit kept = kit;                                                                 \
        kit.field = value;                                                                    \
        FAILS(crumple_vehicle_set_settings(world, car, &kit.settings, &parts), error, words); \
        kit = kept;                                                                           \
    } while (0)
    REFUSED(wheels[1].sensor, 3, INVALID_ARGUMENT, "vehicle.wheels[1].sensor");
    REFUSED(wheels[2].grip[1], 9, INVALID_ARGUMENT, "wheels[2].grip[1]");
    REFUSED(wheels[0].radius, NAN, INVALID_ARGUMENT, "wheels[0].radius");
    REFUSED(differentials[0].sides[1], 1 << 4, INVALID_ARGUMENT, "differentials[0].sides");
    REFUSED(settings.gear_count, 25, LIMIT_EXCEEDED, "gear_ratios");
    REFUSED(settings.torque_point_count, 17, LIMIT_EXCEEDED, "torque's points");
    REFUSED(settings.tracks[0], 1, INVALID_ARGUMENT, "tracks.sides");
    parts.wheel_count = 65;
    FAILS(crumple_vehicle_set_settings(world, car, NULL, &parts), LIMIT_EXCEEDED, "wheels");
    parts.wheels = NULL;
    FAILS(crumple_vehicle_get_settings(world, car, NULL, 0, &parts), INVALID_ARGUMENT, "wheels");

    const CrumpleVehicleInput inputs[] = {{.vehicle = car, .throttle = 1}, {.vehicle = car, .brake = -1}};
    const CrumpleWheelInput pushes[] = {{car, 0, 100, 0, 0}, {car, 4, 0, 0, 0}};
    const CrumpleWater waters[] = {{car, {0}, {0, 1, 0}, {0}, 1000, 0}, {.vehicle = car}};
    CrumpleVehicleState state;
    FAILS(crumple_vehicle_set_inputs(world, inputs, 2, sizeof *inputs), INVALID_ARGUMENT, "inputs[1].brake");
    FAILS(crumple_vehicle_set_wheel_inputs(world, pushes, 2, sizeof *pushes), INVALID_ARGUMENT, "inputs[1].wheel");
    FAILS(crumple_vehicle_set_waters(world, waters, 2, sizeof *waters), INVALID_ARGUMENT, "waters[1].normal");
    FAILS(crumple_vehicle_read(world, &stale, &state, 1, sizeof state), INVALID_HANDLE, "vehicles[0]");
    FAILS(crumple_vehicle_set_sprung_masses(world, car, NULL, 4), INVALID_ARGUMENT, "masses");
    FAILS(crumple_vehicle_destroy(world, stale), INVALID_HANDLE, "vehicle");
    FAILS(crumple_vehicle_settings_init_preset(NULL, 0, 0, NULL), INVALID_ARGUMENT, "preset");
    desc.flags = CRUMPLE_OBJECT_COSMETIC;
    FAILS(crumple_vehicle_create(world, &desc, &made), UNSUPPORTED, "cosmetic");
    desc.flags = 0;
    desc.chassis.id = 0;
    FAILS(crumple_vehicle_create(world, &desc, &made), INVALID_HANDLE, "vehicle.chassis");
    EXPECT(hash_of(world) == hash);
}

int main(void) {
    RUN(a_preset_drives_shifts_and_reports);
    RUN(every_preset_is_the_same_when_built_from_its_parts);
    RUN(a_cart_of_the_callers_wheels_takes_their_torque);
    RUN(a_boat_floats_while_it_has_water);
    RUN(bad_input_is_named_and_changes_nothing);
}
