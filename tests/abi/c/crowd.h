// The characters of the determinism scene. They cross the yard, and meet its bodies and each other.
#ifndef CROWD_H
#define CROWD_H

#include "yard.h"

// Enough to be shared out among threads.
enum { WALKERS = 32 };

typedef struct Crowd {
    CrumpleCharacter walkers[WALKERS];
} Crowd;

// Rows on the mesh and the height field, but for the first walker, which rides the paddle.
static Crowd gather_crowd(CrumpleWorld world) {
    CrumpleShape shapes[3];
    CrumpleCharacterDesc desc;
    Crowd crowd;
    OK(crumple_shape_create_capsule(0.25f, 0.5f, NULL, &shapes[0]));
    OK(crumple_shape_create_box(0.2f, 0.7f, 0.25f, NULL, &shapes[1]));
    OK(crumple_shape_create_cylinder(0.25f, 0.6f, NULL, &shapes[2]));
    OK(crumple_character_desc_init(&desc, sizeof desc));
    for (int i = 0; i < WALKERS; i++) {
        desc.shape = shapes[i < 3 ? i : 0];
        desc.pose = i ? in_yard(2.4 + 0.7 * (i % 6), 0.3, 0.7 * (i / 6) - 2) : in_yard(-2.5, 1, 0);
        OK(crumple_character_create(world, &desc, &crowd.walkers[i]));
    }
    return crowd;
}

// Moves half by their motors and half by displacements. `sway` is from -1 to 1.
static void move_crowd(CrumpleWorld world, const Crowd *crowd, int frame, float dt, float sway,
                       CrumpleCharacterState states[WALKERS]) {
    CrumpleCharacterMove moves[WALKERS];
    for (int i = 0; i < WALKERS; i++) {
        const float x = i ? -1.0f - (float)(i % 3) : 0, z = sway * (float)(i % 4);
        const uint32_t jump = i == frame ? CRUMPLE_MOVE_JUMP : 0;
        const CrumpleCharacterMove move = {crowd->walkers[i],
                                           i % 2 ? CRUMPLE_MOVE_DRIVEN | jump : 0,
                                           0,
                                           {x * dt, -2 * dt, z * dt},
                                           {x, 0, z}};
        moves[i] = move;
    }
    const CrumpleCharacterWrite lean = {crowd->walkers[7], CRUMPLE_SET_UP, .up = {sway, 5, 0}};
    OK(crumple_character_write(world, &lean, 1, sizeof lean));
    OK(crumple_character_move(world, moves, WALKERS, sizeof *moves, dt, states, sizeof *states));
}

#endif
