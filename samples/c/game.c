// A game loop over every system: it plays a round of the combined scene, and reads what a renderer
// would draw. Given a path, it writes a capture there for `crumple view`.
#include "../scenes/c/together.h"

// A game that ships without the cooker loads its assets instead.
#ifndef GET_ASSETS
#define GET_ASSETS cook_assets
#endif

static void draw(const Together *game) {
    static float vertices[1024][3];
    static CrumpleVisibleChunk chunks[64];
    const CrumpleWorld world = game->world;
    CrumpleWheelState wheels[4];
    CrumpleCharacterState rider;
    Node bones[PERSON_BONES];
    uint32_t chunk_count, wheel_count;

    for (int i = 0; i < CLOTH_COUNT; i++) {
        const CrumpleClothRead cloth = {
            game->cloths[i], .positions = {vertices, .count = 1024, .format = CRUMPLE_FORMAT_F32X3}};
        MUST(crumple_cloth_read(world, &cloth, 1, sizeof cloth, 1));
    }
    const CrumpleSoftRead jelly = {
        game->jelly, .positions = {vertices, .count = 1024, .format = CRUMPLE_FORMAT_F32X3}};
    MUST(crumple_soft_read(world, &jelly, 1, sizeof jelly, 1));
    const CrumpleBonesOutput pose = {bones->translation, bones->rotation,
                                     .count = PERSON_BONES,
                                     .translation_stride = sizeof *bones,
                                     .rotation_stride = sizeof *bones,
                                     .format = CRUMPLE_FORMAT_F32X3,
                                     .space = CRUMPLE_BONES_MODEL};
    const CrumpleChainRead hair = {game->hair, pose};
    const CrumpleRagdollRead victim = {game->victim, pose};
    MUST(crumple_chain_read(world, &hair, 1, sizeof hair));
    MUST(crumple_ragdoll_read(world, &victim, 1, sizeof victim, 1));
    MUST(crumple_character_read(world, &game->rider, &rider, 1, sizeof rider));
    MUST(crumple_vehicle_read_wheels(world, &game->car, 1, wheels, 4, sizeof *wheels, &wheel_count));
    MUST(crumple_destructible_read_visible(world, NULL, 0, chunks, LENGTH(chunks), sizeof *chunks, 1,
                                           &chunk_count));
    if (game->frame % 30 != 0) return;
    printf("%.1f s: wheel at %5.1f m, rider at %5.1f m, hips %.1f m up, %u chunks\n",
           game->frame * 1.0 / 60, wheels->pose.position[2], rider.pose.position[2],
           (double)bones->translation[1], chunk_count);
}

int main(int count, char **arguments) {
    Together game = together_open(NULL, GET_ASSETS);
    uint64_t hash;
    if (count > 1) MUST(crumple_capture_start(game.world, NULL));
    while (game.frame < ROUND_FRAMES) {
        together_frame(&game, (Controls){0, 0});
        draw(&game);
    }
    if (count > 1) write_capture(game.world, arguments[1]);
    MUST(crumple_world_get_hash(game.world, &hash));
    printf("hash: %016llx\n", (unsigned long long)hash);
    end_round(&game);
    return crumple_shutdown();
}
