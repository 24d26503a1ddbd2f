// Every system in one world. A car with a rider on its roof tears through a banner, breaks a wall and
// knocks over a caped ragdoll. The crash brings a sign down on an awning and a jelly. Then all is
// cleared away, and the next round is a little different.
#ifndef TOGETHER_H
#define TOGETHER_H

#include "props.h"

enum { ROUND_FRAMES = 300, BANNER = 0, AWNING, CAPE, CLOTH_COUNT };

// What two players do in a frame.
typedef struct Controls {
    float steer, walk;
} Controls;

// All of the game's own state, so a copy of it is the game's half of a snapshot.
typedef struct Together {
    CrumpleWorld world;
    CrumpleClothAsset cloth_assets[CLOTH_COUNT];
    CrumpleDestructibleAsset wall_asset, sign_asset;
    CrumpleRagdollAsset person;
    CrumpleChainAsset ponytail;
    CrumpleSoftAsset jelly_asset;
    CrumpleShape capsule;

    uint32_t frame, crashed, struck;
    CrumpleBody chassis, chest;
    CrumpleVehicle car;
    CrumpleCharacter rider;
    CrumpleColliderSet back;
    CrumpleChain hair;
    CrumpleDestructible wall, sign;
    CrumpleRagdoll victim;
    CrumpleSoft jelly;
    CrumpleCloth cloths[CLOTH_COUNT];
} Together;

static inline void cook_assets(Together *it) {
    const Grid banner = flat_grid(7, 4, 3, -0.8f, 0), awning = flat_grid(7, 7, 2.4f, 0, 2.4f);
    Grid cape = flat_grid(4, 6, 0.5f, -0.9f, 0);
    for (uint32_t i = 0; i < cape.columns * cape.rows; i++)
        cape.points[i][1] += 0.2f, cape.points[i][2] = -0.2f;
    it->cloth_assets[BANNER] = cook_grid(&banner, 1);
    it->cloth_assets[AWNING] = cook_grid(&awning, 1);
    it->cloth_assets[CAPE] = cook_grid(&cape, 0);
    it->wall_asset = cook_slab(4, 1.1f, 0.15f, 24, 500);
    it->sign_asset = cook_slab(3.6f, 0.6f, 0.12f, 10, 200);
    it->jelly_asset = cook_jelly(1.1f, 0.5f, 1.1f);
    it->person = cook_person();
    it->ponytail = make_ponytail();
}

// `get_assets` fills in the assets: it is `cook_assets`, or loads what that made.
static inline Together together_open(const CrumpleWorldDesc *desc, void (*get_assets)(Together *)) {
    Together it;
    memset(&it, 0, sizeof it);
    get_assets(&it);
    MUST(crumple_shape_create_capsule(0.2f, 0.7f, NULL, &it.capsule));
    MUST(crumple_world_create(desc, &it.world));
    add_box(it.world, CRUMPLE_BODY_STATIC, place(0, -1, 10), 40, 1, 60);
    return it;
}

static inline Together together_create(const CrumpleWorldDesc *desc) {
    return together_open(desc, cook_assets);
}

static inline CrumplePose pose_of(CrumpleWorld world, CrumpleBody body) {
    CrumpleBodyState state;
    MUST(crumple_body_read(world, &body, &state, 1, sizeof state, 1));
    return state.pose;
}

static inline void add_car_and_rider(Together *it, float speed) {
    const CrumplePose start = place(0, 0, -9);
    CrumpleVehicleDesc car;
    MUST(crumple_body_create_chassis(it->world, CRUMPLE_VEHICLE_SALOON, &start, &it->chassis));
    const CrumpleBodyWrite shove = {it->chassis, CRUMPLE_SET_VELOCITY, .velocity = {0, 0, speed}};
    MUST(crumple_body_write(it->world, &shove, 1, sizeof shove));
    MUST(crumple_vehicle_desc_init(&car, sizeof car));
    car.chassis = it->chassis;
    car.preset = CRUMPLE_VEHICLE_SALOON;
    MUST(crumple_vehicle_create(it->world, &car, &it->car));

    CrumpleBodyInfo body;
    CrumpleCharacterDesc rider;
    MUST(crumple_body_get_info(it->world, it->chassis, &body, sizeof body));
    MUST(crumple_character_desc_init(&rider, sizeof rider));
    rider.shape = it->capsule;
    rider.pose = place(0, body.bounds_max[1], -9.2);
    MUST(crumple_character_create(it->world, &rider, &it->rider));

    CrumpleChainDesc hair;
    MUST(crumple_collider_set_create(it->world, NULL, &it->back));
    MUST(crumple_chain_desc_init(&hair, sizeof hair));
    hair.asset = it->ponytail;
    hair.root = rider.pose;
    hair.collider_sets[0] = it->back;
    MUST(crumple_chain_create(it->world, &hair, &it->hair));
}

static inline CrumpleDestructible add_slab(CrumpleWorld world, CrumpleDestructibleAsset asset,
                                           CrumplePose pose) {
    CrumpleDestructibleSettings settings;
    CrumpleDestructibleDesc desc;
    CrumpleDestructible slab;
    MUST(crumple_destructible_settings_init(&settings, sizeof settings));
    MUST(crumple_destructible_desc_init(&desc, sizeof desc));
    settings.min_radius = 1.3f;
    settings.max_radius = 1.7f;
    desc.settings = &settings;
    desc.asset = asset;
    desc.pose = pose;
    MUST(crumple_destructible_create(world, &desc, &slab));
    return slab;
}

static inline void add_cloths(Together *it) {
    const CrumplePose anchors[] = {place(0, 1.1, -4), place(4.2, 1.5, -1.2),
                                   pose_of(it->world, it->chest)};
    for (int i = 0; i < CLOTH_COUNT; i++) {
        CrumpleClothSettings settings;
        CrumpleClothDesc desc;
        MUST(crumple_cloth_settings_init(&settings, sizeof settings));
        MUST(crumple_cloth_desc_init(&desc, sizeof desc));
        settings.substep_rate = i == AWNING ? 480 : 240;
        settings.thickness = 0.02f;
        settings.body_mask = 1;
        if (i == BANNER) settings.tear_strain = 0.4f, settings.drag = 1.2f;
        if (i == AWNING) settings.pushes_bodies = 1, settings.density = 1.5f, settings.relaxation = 0.03f;
        desc.settings = &settings;
        desc.asset = it->cloth_assets[i];
        desc.anchor = anchors[i];
        MUST(crumple_cloth_create(it->world, &desc, &it->cloths[i]));
    }
}

static inline void begin_round(Together *it) {
    const float chance = swing(0.382f * (float)(it->frame / ROUND_FRAMES % 1000));
    CrumpleRagdollBodyState limbs[PERSON_BONES];
    CrumpleRagdollDesc victim;
    CrumpleSoftDesc jelly;
    uint32_t count;
    it->crashed = it->struck = 0;
    add_car_and_rider(it, 13 + chance);
    it->wall = add_slab(it->world, it->wall_asset, place(0.3 * chance, 0, 0));
    it->sign = add_slab(it->world, it->sign_asset, place(4.9, 2.3, 0.2 * chance));

    MUST(crumple_soft_desc_init(&jelly, sizeof jelly));
    jelly.asset = it->jelly_asset;
    jelly.pose = place(6.1, 0.03, 0);
    MUST(crumple_soft_create(it->world, &jelly, &it->jelly));

    MUST(crumple_ragdoll_desc_init(&victim, sizeof victim));
    victim.asset = it->person;
    victim.root = place(0.75, 0.01, 5);
    victim.mode = CRUMPLE_RAGDOLL_POWERED;
    MUST(crumple_ragdoll_create(it->world, &victim, &it->victim));
    MUST(crumple_ragdoll_read_bodies(it->world, it->victim, limbs, LENGTH(limbs), sizeof *limbs, &count));
    while (count-- > 0)
        if (limbs[count].bone == CHEST_BONE) it->chest = limbs[count].body;
    add_cloths(it);
}

static inline void end_round(const Together *it) {
    for (int i = 0; i < CLOTH_COUNT; i++) MUST(crumple_cloth_destroy(it->world, it->cloths[i]));
    MUST(crumple_soft_destroy(it->world, it->jelly));
    MUST(crumple_ragdoll_destroy(it->world, it->victim));
    MUST(crumple_destructible_destroy(it->world, it->sign));
    MUST(crumple_destructible_destroy(it->world, it->wall));
    MUST(crumple_chain_destroy(it->world, it->hair));
    MUST(crumple_collider_set_destroy(it->world, it->back));
    MUST(crumple_character_destroy(it->world, it->rider));
    MUST(crumple_vehicle_destroy(it->world, it->car));
    MUST(crumple_body_destroy(it->world, it->chassis));
}

// The game's own rules. They follow from state and not from events, which a restore clears.
static inline void apply_rules(Together *it) {
    CrumpleDestructibleInfo wall;
    MUST(crumple_destructible_get_info(it->world, it->wall, &wall, sizeof wall));
    if (wall.piece_count > 1 && !it->crashed) {
        CrumpleDamage shock;
        CrumpleDamageOutcome outcome;
        MUST(crumple_damage_init(&shock, sizeof shock));
        shock.kind = CRUMPLE_DAMAGE_BLAST;
        shock.min_radius = shock.radius = 20;
        shock.damage = 2;
        MUST(crumple_destructible_damage(it->world, it->sign, &shock, &outcome, sizeof outcome));
        it->crashed = 1;
    }
    if (pose_of(it->world, it->chassis).position[2] > 2 && !it->struck) {
        MUST(crumple_ragdoll_set_mode(it->world, it->victim, CRUMPLE_PART_WHOLE, 0,
                                      CRUMPLE_RAGDOLL_DYNAMIC, 0, 0));
        it->struck = 1;
    }
}

// Hangs the hair and the cape on where their owners now are.
static inline void dress(const Together *it) {
    const CrumpleCollider back = {CRUMPLE_COLLIDER_CAPSULE, 0.2f, 0.2f, 0, {0, 0.2, 0}, {0, 1.4, 0}};
    CrumpleCharacterState rider;
    MUST(crumple_character_read(it->world, &it->rider, &rider, 1, sizeof rider));
    const CrumpleColliderWrite write = {it->back, &back, &rider.pose, 1, sizeof back, 0, 0};
    const CrumpleChainAnimation hair = {.chain = it->hair, .root = rider.pose};
    const CrumpleClothAnchor collar = {it->cloths[CAPE], pose_of(it->world, it->chest)};
    MUST(crumple_collider_set_write(it->world, &write, 1, sizeof write));
    MUST(crumple_chain_animate(it->world, &hair, 1, sizeof hair));
    MUST(crumple_cloth_set_anchors(it->world, &collar, 1, sizeof collar));
}

static inline void together_frame(Together *it, Controls controls) {
    const uint32_t time = it->frame % ROUND_FRAMES;
    if (time == 0 && it->frame > 0) end_round(it);
    if (time == 0) begin_round(it);

    const CrumpleVehicleInput input = {it->car, time < 80 ? 0.5f : 0, controls.steer,
                                       .brake = time < 80 ? 0 : 0.5f};
    const CrumpleCharacterMove move = {it->rider, CRUMPLE_MOVE_DRIVEN, .velocity = {controls.walk}};
    MUST(crumple_vehicle_set_inputs(it->world, &input, 1, sizeof input));
    MUST(crumple_character_move(it->world, &move, 1, sizeof move, FRAME_TIME, NULL, 0));
    MUST(crumple_world_step(it->world, FRAME_TIME, CRUMPLE_STAGE_BODIES | CRUMPLE_STAGE_CHARACTERS));
    apply_rules(it);
    dress(it);
    MUST(crumple_world_step(it->world, FRAME_TIME, CRUMPLE_STAGE_CLOTH));
    it->frame++;
}

// Takes the events that tell of something that blew up, and counts them.
static inline uint32_t take_recoveries(CrumpleWorld world) {
    uint32_t found = 0, count;
#define TAKE(Event, read, recovery)                                                                \
    for (Event event; MUST(read(world, &event, 1, sizeof event, &count, NULL)), count > 0;)        \
    found += event.kind == (recovery)
    TAKE(CrumpleBodyEvent, crumple_body_read_events, CRUMPLE_BODY_EVENT_PARKED);
    TAKE(CrumpleClothEvent, crumple_cloth_read_events, CRUMPLE_CLOTH_EVENT_RESET);
    TAKE(CrumpleChainEvent, crumple_chain_read_events, CRUMPLE_CHAIN_EVENT_RESET);
    TAKE(CrumpleSoftEvent, crumple_soft_read_events, CRUMPLE_SOFT_EVENT_RESET);
    TAKE(CrumpleVehicleEvent, crumple_vehicle_read_events, CRUMPLE_VEHICLE_EVENT_RESET);
#undef TAKE
    return found;
}

#endif
