// A crowd that paces to and fro, each in a cape, a skirt and a ponytail. All of it is cosmetic.
#ifndef DRESSED_H
#define DRESSED_H

#include "props.h"

enum { MAX_WALKERS = 200, WALKERS_A_ROW = 10, WORN = 3 };

typedef struct Dressed {
    CrumpleWorld world;
    uint32_t count, frame;
    CrumpleColliderSet bodies[MAX_WALKERS];
    CrumpleCloth cloths[MAX_WALKERS][2];
    CrumpleChain hair[MAX_WALKERS];
} Dressed;

static inline float walker_time(const Dressed *crowd, uint32_t walker) {
    return (float)crowd->frame * FRAME_TIME + 0.618f * (float)walker;
}

static inline CrumplePose walker_pose(const Dressed *crowd, uint32_t walker) {
    const float time = walker_time(crowd, walker);
    return place(1.5 * (walker % WALKERS_A_ROW), 0.02f * swing(2 * time),
                 0.9f * swing(time / 4) - 2.5 * (walker / WALKERS_A_ROW));
}

static inline void dressed_create(Dressed *crowd, const CrumpleWorldDesc *desc, uint32_t count,
                                  uint32_t flags) {
    Grid cape = flat_grid(20, 24, 0.5f, -0.9f, -0.2f), skirt = flat_grid(33, 12, 1, -0.5f, 0);
    for (uint32_t i = 0; i < cape.columns * cape.rows; i++)
        cape.points[i][1] += 1.5f, cape.points[i][2] -= 0.18f;
    for (uint32_t i = 0; i < skirt.columns * skirt.rows; i++) {
        const float turn = skirt.points[i][0] + 0.5f, radius = 0.18f - 0.3f * skirt.points[i][1];
        skirt.points[i][0] = radius * swing(turn);
        skirt.points[i][1] += 1;
        skirt.points[i][2] = radius * swing(turn + 0.25f);
    }
    const CrumpleClothAsset garments[] = {cook_grid(&cape, 0), cook_grid(&skirt, 0)};
    CrumpleColliderSetDesc body;
    CrumpleClothDesc cloth;
    CrumpleChainDesc hair;
    MUST(crumple_collider_set_desc_init(&body, sizeof body));
    MUST(crumple_cloth_desc_init(&cloth, sizeof cloth));
    MUST(crumple_chain_desc_init(&hair, sizeof hair));
    body.flags = cloth.flags = hair.flags = flags;
    hair.asset = make_ponytail();

    MUST(crumple_world_create(desc, &crowd->world));
    crowd->count = count, crowd->frame = 0;
    for (uint32_t i = 0; i < count; i++) {
        MUST(crumple_collider_set_create(crowd->world, &body, &crowd->bodies[i]));
        cloth.collider_sets[0] = crowd->bodies[i];
        cloth.anchor = hair.root = walker_pose(crowd, i);
        for (int garment = 0; garment < 2; garment++) {
            cloth.asset = garments[garment];
            MUST(crumple_cloth_create(crowd->world, &cloth, &crowd->cloths[i][garment]));
        }
        MUST(crumple_chain_create(crowd->world, &hair, &crowd->hair[i]));
    }
}

// Gives each walker the importance that a camera at this place along z would.
static inline void dressed_look_from(const Dressed *crowd, double z) {
    for (uint32_t i = 0; i < crowd->count; i++) {
        const uint64_t ids[WORN] = {crowd->cloths[i][0].id, crowd->cloths[i][1].id, crowd->hair[i].id};
        const double away = walker_pose(crowd, i).position[2] - z;
        CrumpleLod lods[WORN];
        for (int j = 0; j < WORN; j++)
            lods[j] = (CrumpleLod){ids[j], (float)(1 / (1 + (away < 0 ? -away : away))),
                                   CRUMPLE_LOD_FULL, CRUMPLE_LOD_SKINNED, 0};
        MUST(crumple_world_set_lods(crowd->world, lods, WORN, sizeof *lods));
    }
}

// Writes where everyone is at the end of the next step.
static inline void dressed_animate(Dressed *crowd) {
    crowd->frame++;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const CrumplePose pose = walker_pose(crowd, i);
        const double stride = 0.25f * swing(walker_time(crowd, i));
        const CrumpleCollider limbs[] = {
            {CRUMPLE_COLLIDER_CAPSULE, 0.15f, 0.16f, 0, {0, 1, 0}, {0, 1.4, 0}},
            {CRUMPLE_COLLIDER_SPHERE, 0.11f, 0, 0, {0, 1.68, 0}, {0}},
            {CRUMPLE_COLLIDER_CAPSULE, 0.08f, 0.06f, 0, {0.08, 0.9, 0}, {0.08, 0.06, stride}},
            {CRUMPLE_COLLIDER_CAPSULE, 0.08f, 0.06f, 0, {-0.08, 0.9, 0}, {-0.08, 0.06, -stride}}};
        const CrumpleColliderWrite write = {crowd->bodies[i], limbs, &pose, 4, sizeof *limbs, 0, 0};
        const CrumpleClothAnchor anchors[] = {{crowd->cloths[i][0], pose}, {crowd->cloths[i][1], pose}};
        const CrumpleChainAnimation hair = {.chain = crowd->hair[i], .root = pose};
        MUST(crumple_collider_set_write(crowd->world, &write, 1, sizeof write));
        MUST(crumple_cloth_set_anchors(crowd->world, anchors, 2, sizeof *anchors));
        MUST(crumple_chain_animate(crowd->world, &hair, 1, sizeof hair));
    }
}

#endif
