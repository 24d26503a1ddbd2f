// Hashing and saving chosen systems, and the budget, through the C API.
#include "../../../samples/scenes/c/together.h"

#define EXPECT(what) (void)((what) || (printf("line %d: %s\n", __LINE__, #what), exit(1), 0))

static uint64_t hash_of(const Together *game, uint32_t systems) {
    uint64_t hash;
    MUST(crumple_world_get_systems_hash(game->world, systems, &hash));
    return hash;
}

static Together started(void) {
    Together game = together_create(NULL);
    while (game.frame < 3) together_frame(&game, (Controls){0, 0});
    return game;
}

static void poke_jelly(const Together *game) {
    const float impulse[] = {0, 9, 0};
    const double point[] = {6.1, 0.3, 0};
    MUST(crumple_soft_add_impulse(game->world, game->jelly, impulse, point, 1));
}

static void a_desync_shows_in_its_own_system_alone(void) {
    const Together one = started(), other = started();
    poke_jelly(&other);
    for (uint32_t system = 1; system <= CRUMPLE_SYSTEM_SOFT_BODIES; system *= 2)
        EXPECT((hash_of(&one, system) != hash_of(&other, system)) ==
               (system == CRUMPLE_SYSTEM_SOFT_BODIES));
}

static void a_restore_of_some_systems_leaves_the_others(void) {
    static unsigned char snapshot[1 << 20];
    const uint32_t saved = CRUMPLE_SYSTEM_SOFT_BODIES, left = CRUMPLE_SYSTEM_CLOTH;
    const Together game = started();
    uint64_t size;
    // The awning pushes bodies, which ties the two groups together.
    EXPECT(crumple_world_save_systems(game.world, saved, snapshot, sizeof snapshot, &size) ==
           CRUMPLE_ERROR_INVALID_ARGUMENT);
    MUST(crumple_cloth_destroy(game.world, game.cloths[AWNING]));
    MUST(crumple_world_save_systems(game.world, saved, snapshot, sizeof snapshot, &size));
    const uint64_t before[] = {hash_of(&game, saved), hash_of(&game, left)};
    MUST(crumple_world_step(game.world, FRAME_TIME, CRUMPLE_STAGE_ALL));
    const uint64_t after[] = {hash_of(&game, saved), hash_of(&game, left)};
    EXPECT(before[0] != after[0] && before[1] != after[1]);
    MUST(crumple_world_restore(game.world, snapshot, size));
    EXPECT(hash_of(&game, saved) == before[0] && hash_of(&game, left) == after[1]);
}

static void no_budget_takes_each_kind_to_its_coarsest_level(void) {
    const Together game = together_create(NULL);
    CrumpleClothDesc cloth_desc;
    CrumpleChainDesc chain_desc;
    CrumpleSoftDesc soft_desc;
    CrumpleCloth cloth;
    CrumpleChain chain;
    CrumpleSoft soft;
    MUST(crumple_cloth_desc_init(&cloth_desc, sizeof cloth_desc));
    MUST(crumple_chain_desc_init(&chain_desc, sizeof chain_desc));
    MUST(crumple_soft_desc_init(&soft_desc, sizeof soft_desc));
    cloth_desc.flags = chain_desc.flags = soft_desc.flags = CRUMPLE_OBJECT_COSMETIC;
    cloth_desc.asset = game.cloth_assets[CAPE];
    chain_desc.asset = game.ponytail;
    soft_desc.asset = game.jelly_asset;
    MUST(crumple_cloth_create(game.world, &cloth_desc, &cloth));
    MUST(crumple_chain_create(game.world, &chain_desc, &chain));
    MUST(crumple_soft_create(game.world, &soft_desc, &soft));

    CrumpleClothBake bake;
    MUST(crumple_cloth_start_recording(game.world, cloth));
    for (int i = 0; i < 5; i++) MUST(crumple_world_step(game.world, FRAME_TIME, CRUMPLE_STAGE_ALL));
    MUST(crumple_cloth_stop_recording(game.world, cloth, 0.01f, &bake));
    MUST(crumple_cloth_play(game.world, cloth, bake, 0, 0.5f));

    const uint64_t ids[] = {cloth.id, chain.id, soft.id};
    const CrumpleLod asked[] = {{cloth.id, 1, .coarsest = CRUMPLE_LOD_BAKED},
                                {chain.id, 1, .coarsest = CRUMPLE_LOD_SKINNED},
                                {soft.id, 1, .coarsest = CRUMPLE_LOD_FROZEN}};
    CrumpleLod given[3];
    CrumpleBudget budget;
    MUST(crumple_world_set_lods(game.world, asked, 3, sizeof *asked));
    MUST(crumple_world_set_budget(game.world, 0));
    MUST(crumple_world_step(game.world, FRAME_TIME, CRUMPLE_STAGE_ALL));
    MUST(crumple_world_get_lods(game.world, ids, given, 3, sizeof *given));
    for (int i = 0; i < 3; i++) EXPECT(given[i].level == asked[i].coarsest);
    MUST(crumple_world_get_budget(game.world, &budget, sizeof budget));
    EXPECT(budget.limit == 0 && budget.work < budget.finest_work / 4);

    float tight, loose;
    MUST(crumple_world_suggest_budget(game.world, 4, 2, &tight));
    MUST(crumple_world_suggest_budget(game.world, 1, 2, &loose));
    EXPECT(tight < loose);
}

int main(void) {
    a_desync_shows_in_its_own_system_alone();
    a_restore_of_some_systems_leaves_the_others();
    no_budget_takes_each_kind_to_its_coarsest_level();
    return crumple_shutdown();
}
