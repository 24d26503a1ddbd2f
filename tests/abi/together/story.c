// All that the combined scene is meant to show does happen in its first round.
#include "../../../samples/scenes/c/together.h"

#define HAPPENED(what) (void)((what) || (printf("not so: %s\n", #what), failed = 1))

static double lowest(const Together *game, CrumpleCloth cloth) {
    CrumpleClothInfo info;
    MUST(crumple_cloth_get_info(game->world, cloth, &info, sizeof info));
    return info.bounds_min[1];
}

// Whether a piece of the sign lies over the awning, and is nearly still.
static int awning_holds_debris(const Together *game) {
    CrumplePiece pieces[16];
    uint32_t count, found = 0;
    MUST(crumple_destructible_read_pieces(game->world, game->sign, 0, pieces, 16, sizeof *pieces, &count));
    for (uint32_t i = 0; i < count; i++) {
        CrumpleBodyInfo body;
        MUST(crumple_body_get_info(game->world, pieces[i].body, &body, sizeof body));
        const float fall = body.velocity[1];
        found += body.bounds_min[1] > 0.6 && body.bounds_max[1] < 2.2 && fall * fall < 0.25f;
    }
    return found > 0;
}

int main(void) {
    Together game = together_create(NULL);
    CrumpleDestructibleInfo wall;
    CrumpleCharacterState rider;
    CrumpleClothInfo banner;
    CrumpleSoftTotals jelly;
    double calm = 0, dented = 0;
    int rode_through = 0, failed = 0;
    while (game.frame < ROUND_FRAMES) {
        together_frame(&game, (Controls){0, 0});
        MUST(crumple_soft_get_totals(game.world, game.jelly, &jelly, sizeof jelly));
        double *energy = game.crashed ? &dented : &calm;
        if (game.frame > 20 && jelly.elastic_energy > *energy) *energy = jelly.elastic_energy;
        MUST(crumple_character_read(game.world, &game.rider, &rider, 1, sizeof rider));
        rode_through |= rider.ground_body.id == game.chassis.id && rider.pose.position[2] > 2;
    }
    MUST(crumple_destructible_get_info(game.world, game.wall, &wall, sizeof wall));
    MUST(crumple_cloth_get_info(game.world, game.cloths[BANNER], &banner, sizeof banner));
    const CrumplePose chest = pose_of(game.world, game.chest);

    HAPPENED(banner.vertex_count > 7 * 4);
    HAPPENED(wall.piece_count > 5 && pose_of(game.world, game.chassis).position[2] > 5);
    HAPPENED(rode_through);
    HAPPENED(chest.position[1] < 0.5 && chest.position[2] > 6);
    HAPPENED(lowest(&game, game.cloths[CAPE]) < 0.3);
    HAPPENED(dented > 3 * calm);
    HAPPENED(awning_holds_debris(&game));
    HAPPENED(take_recoveries(game.world) == 0);
    return crumple_shutdown() || failed;
}
