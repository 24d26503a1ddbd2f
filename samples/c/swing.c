// A square of cloth, held by one edge, swings down for half a second.
#include <crumple.h>
#include <stdio.h>
#define TRY(call) if ((call) != CRUMPLE_OK) return fprintf(stderr, "%s\n", crumple_last_error()), 1

int main(void) {
    float points[4][3] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}};
    uint16_t indices[] = {0, 2, 1, 1, 2, 3}, pins[] = {0, 1};
    CrumpleClothCookDesc cook;
    CrumpleClothDesc desc;
    TRY(crumple_cloth_cook_desc_init(&cook, sizeof cook));
    TRY(crumple_cloth_desc_init(&desc, sizeof desc));
    cook.positions = (CrumpleInput){.data = points, .count = 4, .format = CRUMPLE_FORMAT_F32X3};
    cook.indices = (CrumpleInput){.data = indices, .count = 6, .format = CRUMPLE_FORMAT_U16};
    cook.pins = (CrumpleInput){.data = pins, .count = 2, .format = CRUMPLE_FORMAT_U16};
    TRY(crumple_cloth_asset_cook(&cook, &desc.asset));

    CrumpleWorld world;
    CrumpleClothRead read = {.positions = {points, .count = 4, .format = CRUMPLE_FORMAT_F32X3}};
    TRY(crumple_world_create(NULL, &world));
    TRY(crumple_cloth_create(world, &desc, &read.cloth));
    for (int i = 0; i < 30; i++) TRY(crumple_world_step(world, 1.0f / 60, CRUMPLE_STAGE_ALL));

    uint64_t hash;
    TRY(crumple_cloth_read(world, &read, 1, sizeof read, 1.0f));
    TRY(crumple_world_get_hash(world, &hash));
    printf("corner: y %.3f, z %.3f\n", points[3][1], points[3][2]);
    printf("hash: %016llx\n", (unsigned long long)hash);
    return crumple_shutdown();
}
