// Input past a limit is refused before it is read, and before memory is taken for it.
#include "../../../samples/scenes/c/heap.h"
#include "support.h"

enum { CAP = 1 << 20 };

static const float CORNERS[4][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
static const uint32_t FACES[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
static const CrumpleInput POINTS = {CORNERS, NULL, 4, 0, CRUMPLE_FORMAT_F32X3, 0};
static const CrumpleInput TRIANGLES = {FACES, NULL, 12, 0, CRUMPLE_FORMAT_U32, 0};

// Reading it would run far off its end.
static CrumpleInput endless(CrumpleInput input) {
    input.count = 0xFFFFFFF0u / 12 * 12;
    return input;
}

#define REFUSED(call) EXPECT((call) != CRUMPLE_OK && strstr(crumple_last_error(), "got ") && peak < CAP)

static void meshes_that_are_too_large(void) {
    for (int which = 0; which < 2; which++) {
        const CrumpleInput points = which ? POINTS : endless(POINTS);
        const CrumpleInput indices = which ? endless(TRIANGLES) : TRIANGLES;
#define COOK(Desc, init, cook, Made)                                                               \
    do {                                                                                           \
        Desc desc;                                                                                 \
        Made made;                                                                                 \
        OK(init(&desc, sizeof desc));                                                              \
        desc.positions = points, desc.indices = indices;                                           \
        REFUSED(cook(&desc, &made));                                                               \
    } while (0)
        COOK(CrumpleMeshDesc, crumple_mesh_desc_init, crumple_shape_create_mesh, CrumpleShape);
        COOK(CrumpleFieldCookDesc, crumple_field_cook_desc_init, crumple_field_cook, CrumpleField);
        COOK(CrumpleClothCookDesc, crumple_cloth_cook_desc_init, crumple_cloth_asset_cook,
             CrumpleClothAsset);
        COOK(CrumpleSoftCookDesc, crumple_soft_cook_desc_init, crumple_soft_asset_cook,
             CrumpleSoftAsset);
        COOK(CrumpleDestructibleCookDesc, crumple_destructible_cook_desc_init,
             crumple_destructible_asset_cook, CrumpleDestructibleAsset);
    }
    CrumpleShape shape;
    const CrumpleInput points = endless(POINTS);
    REFUSED(crumple_shape_create_hull(&points, NULL, &shape));
}

static void small_meshes_cut_too_fine(void) {
    CrumpleFieldCookDesc field_desc;
    CrumpleField field;
    OK(crumple_field_cook_desc_init(&field_desc, sizeof field_desc));
    field_desc.positions = POINTS, field_desc.indices = TRIANGLES, field_desc.resolution = 1u << 30;
    REFUSED(crumple_field_cook(&field_desc, &field));

    CrumpleSoftCookDesc soft_desc;
    CrumpleSoftAsset soft;
    OK(crumple_soft_cook_desc_init(&soft_desc, sizeof soft_desc));
    soft_desc.positions = POINTS, soft_desc.indices = TRIANGLES, soft_desc.tet_count = 1u << 30;
    REFUSED(crumple_soft_asset_cook(&soft_desc, &soft));

    CrumpleDestructibleCookDesc stone_desc;
    CrumpleDestructibleAsset stone;
    OK(crumple_destructible_cook_desc_init(&stone_desc, sizeof stone_desc));
    stone_desc.positions = POINTS, stone_desc.indices = TRIANGLES, stone_desc.chunks = 1u << 30;
    REFUSED(crumple_destructible_asset_cook(&stone_desc, &stone));

    CrumpleHeightFieldDesc land_desc;
    CrumpleShape land;
    OK(crumple_height_field_desc_init(&land_desc, sizeof land_desc));
    land_desc.columns = land_desc.rows = 65535;
    land_desc.heights = (CrumpleInput){CORNERS, NULL, 65535u * 65535u, 0, CRUMPLE_FORMAT_F32, 0};
    REFUSED(crumple_shape_create_height_field(&land_desc, &land));
}

static void a_reserve_that_is_too_large(void) {
    CrumpleDebrisSettings debris;
    CrumpleWorld world;
    OK(crumple_world_create(NULL, &world));
    OK(crumple_debris_settings_init(&debris, sizeof debris));
    debris.reserve = UINT32_MAX;
    REFUSED(crumple_debris_set_settings(world, &debris));
}

int main(void) {
    OK(crumple_set_allocator(take, give_back, NULL));
    meshes_that_are_too_large();
    small_meshes_cut_too_fine();
    a_reserve_that_is_too_large();
    EXPECT(peak > 0);
    return crumple_shutdown();
}
