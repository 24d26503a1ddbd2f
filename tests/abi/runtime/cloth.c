// A program that uses only cloth: it lets a cape fall for a second.
#include "files.h"

int main(void) {
    static float vertices[1024][3];
    CrumpleWorld world;
    CrumpleClothDesc desc;
    CrumpleClothRead cape = {.positions = {vertices, .count = 1024, .format = CRUMPLE_FORMAT_F32X3}};
    uint64_t hash;
    MUST(crumple_world_create(NULL, &world));
    MUST(crumple_cloth_desc_init(&desc, sizeof desc));
    LOAD(cloth, "cape", desc.asset);
    MUST(crumple_cloth_create(world, &desc, &cape.cloth));
    for (int frame = 0; frame < 60; frame++)
        MUST(crumple_world_step(world, FRAME_TIME, CRUMPLE_STAGE_CLOTH));
    MUST(crumple_cloth_read(world, &cape, 1, sizeof cape, 1));
    MUST(crumple_world_get_hash(world, &hash));
    printf("hem at %.3f m\nhash: %016llx\n", (double)vertices[23][1], (unsigned long long)hash);
    return crumple_shutdown();
}
