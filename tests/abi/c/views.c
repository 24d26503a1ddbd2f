// Strides, formats and transforms, into the caller's buffers and out of them.
#include "support.h"

// Left-handed centimetres with z up, and back.
static const CrumpleTransform TO_ENGINE = {{100, 0, 0}, {0, 0, 100}, {0, 100, 0}, {0, 0, 0}};
static const CrumpleTransform FROM_ENGINE = {{.01, 0, 0}, {0, 0, .01}, {0, .01, 0}, {0, 0, 0}};

static uint64_t content_hash(const CrumpleClothCookDesc *desc) {
    CrumpleClothAsset asset;
    CrumpleClothAssetInfo info;
    OK(crumple_cloth_asset_cook(desc, &asset));
    OK(crumple_cloth_asset_get_info(asset, &info, sizeof info));
    return info.content_hash;
}

// One component of a triangle's normal, by the right-hand rule.
static double facing(const float *a, const float *b, const float *c, int axis) {
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    return (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
}

static void a_read_fills_unaligned_interleaved_vertices_and_nothing_else(void) {
    enum { STRIDE = 23, POSITION = 1, NORMAL = 15 };
    const Scene scene = make_scene(NULL, 1);
    float packed[VERTICES][3], normals[VERTICES][3];
    unsigned char buffer[VERTICES + 1][STRIDE];
    const CrumpleOutput at = {*buffer + POSITION,   NULL, VERTICES + 1, STRIDE,
                              CRUMPLE_FORMAT_F32X3, 0};
    const CrumpleOutput to = {*buffer + NORMAL,         NULL, VERTICES, STRIDE,
                              CRUMPLE_FORMAT_SNORM16X3, 0};
    memset(buffer, 0xAB, sizeof buffer);
    step(scene.world, 20);
    OK(read_cloth(scene, at, to));
    OK(read_cloth(scene, output_of(packed, VERTICES, CRUMPLE_FORMAT_F32X3),
                  output_of(normals, VERTICES, CRUMPLE_FORMAT_F32X3)));

    for (int i = 0; i < VERTICES; i++) {
        int16_t normal[3];
        memcpy(normal, buffer[i] + NORMAL, sizeof normal);
        EXPECT(memcmp(buffer[i] + POSITION, packed[i], 12) == 0);
        for (int k = 0; k < 3; k++) NEAR(normal[k], 32767.0 * normals[i][k], 0.51);
        EXPECT(buffer[i][0] == 0xAB && all_bytes(buffer[i] + 13, 2, 0xAB));
        EXPECT(all_bytes(buffer[i] + 21, 2, 0xAB));
    }
    EXPECT(all_bytes(buffer[VERTICES], STRIDE, 0xAB));
}

static void a_far_cloth_loses_nothing_in_doubles_or_in_local_space(void) {
    const Scene scene = make_scene(NULL, 1);
    const CrumplePose distant = pose_at(5e6 + 0.001, 0, 0);
    const CrumpleTransform local = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-5e6, 0, 0}};
    double wide[VERTICES][3];
    float narrow[VERTICES][3];
    int8_t normals[VERTICES][3];
    OK(crumple_cloth_teleport(scene.world, scene.cloth, &distant, CRUMPLE_TELEPORT_RESET));
    OK(read_cloth(scene, output_of(wide, VERTICES, CRUMPLE_FORMAT_F64X3),
                  output_of(normals, VERTICES, CRUMPLE_FORMAT_SNORM8X3)));
    OK(read_cloth(scene, (CrumpleOutput){narrow, &local, VERTICES, 0, CRUMPLE_FORMAT_F32X3, 0},
                  NO_OUTPUT));
    for (int i = 0; i < VERTICES; i++) {
        const double x = 0.001 + i % SIDE / (SIDE - 1.0);
        NEAR(wide[i][0], 5e6 + x, 1e-6);
        NEAR(narrow[i][0], x, 1e-6);
        EXPECT(normals[i][0] == 0 && normals[i][1] == 127 && normals[i][2] == 0);
    }
}

static void normals_stay_normal_under_a_shear(void) {
    const Scene scene = make_scene(NULL, 1);
    const CrumpleTransform slope = {{2, 2, 0}, {0, 5, 0}, {0, 0, 3}, {7, 8, 9}};
    float normals[VERTICES][3];
    OK(read_cloth(scene, NO_OUTPUT,
                  (CrumpleOutput){normals, &slope, VERTICES, 0, CRUMPLE_FORMAT_F32X3, 0}));
    NEAR(normals[40][0], -sqrt(0.5), 1e-6);
    NEAR(normals[40][1], sqrt(0.5), 1e-6);
    NEAR(normals[40][2], 0, 1e-6);
}

static void a_mirror_keeps_the_front_in_front(void) {
    const Scene scene = make_scene(NULL, 1);
    float points[INDICES][3], normals[VERTICES][3];
    uint16_t indices[INDICES];
    uint32_t count;
    const CrumpleOutput positions = {points, &TO_ENGINE, INDICES, 0, CRUMPLE_FORMAT_F32X3, 0};
    const CrumpleOutput triangles = output_of(indices, INDICES, CRUMPLE_FORMAT_U16);

    OK(crumple_cloth_asset_read_mesh(scene.asset, &positions, &triangles));
    NEAR(points[VERTICES - 1][1], 100, 1e-4);
    for (const uint16_t *t = indices; t < indices + INDICES; t += 3)
        EXPECT(facing(points[t[0]], points[t[1]], points[t[2]], 2) > 0);

    OK(read_cloth(scene, NO_OUTPUT,
                  (CrumpleOutput){normals, &TO_ENGINE, VERTICES, 0, CRUMPLE_FORMAT_F32X3, 0}));
    NEAR(normals[0][2], 1, 1e-6);

    // Cooked back from the engine's space, it faces up again.
    CrumpleClothCookDesc desc;
    Scene back = scene;
    OK(crumple_cloth_cook_desc_init(&desc, sizeof desc));
    desc.positions = (CrumpleInput){points, &FROM_ENGINE, VERTICES, 0, CRUMPLE_FORMAT_F32X3, 0};
    desc.indices = input_of(indices, INDICES, CRUMPLE_FORMAT_U16);
    OK(crumple_cloth_asset_cook(&desc, &back.asset));

    OK(crumple_world_draw(scene.world, CRUMPLE_SYSTEM_CLOTH, CRUMPLE_DETAIL_SURFACES,
                          CRUMPLE_PRIMITIVE_TRIANGLES, &positions, &count));
    EXPECT(count == INDICES);
    for (int i = 0; i < INDICES; i += 3)
        EXPECT(facing(points[i], points[i + 1], points[i + 2], 2) > 0);

    back.cloth = add_cloth(back.world, back.asset);
    OK(read_cloth(back, NO_OUTPUT, output_of(normals, VERTICES, CRUMPLE_FORMAT_F32X3)));
    NEAR(normals[0][1], 1, 1e-6);
}

static void the_layout_of_a_mesh_does_not_change_its_asset(void) {
    Sheet sheet;
    CrumpleClothCookDesc desc = describe_sheet(&sheet);
    const uint64_t wanted = content_hash(&desc);
    double points[VERTICES][5];
    uint16_t indices[INDICES][3];
    for (int i = 0; i < VERTICES * 3; i++) points[i / 3][i % 3] = sheet.points[i / 3][i % 3];
    for (int i = 0; i < INDICES; i++) indices[i][0] = (uint16_t)sheet.indices[i];
    desc.positions =
        (CrumpleInput){points, NULL, VERTICES, sizeof *points, CRUMPLE_FORMAT_F64X3, 0};
    desc.indices = (CrumpleInput){indices, NULL, INDICES, sizeof *indices, CRUMPLE_FORMAT_U16, 0};
    EXPECT(content_hash(&desc) == wanted);
}

static void a_blend_lies_between_two_steps(void) {
    const Scene scene = make_scene(NULL, 1);
    float points[VERTICES][3];
    const CrumpleClothRead read = {scene.cloth, output_of(points, VERTICES, CRUMPLE_FORMAT_F32X3),
                                   NO_OUTPUT, NO_OUTPUT};
    OK(set_anchor(scene.world, scene.cloth, pose_at(0, 0.1, 0)));
    step(scene.world, 1);
    const uint64_t before = hash_of(scene.world);
    for (float blend = 0; blend <= 1; blend += 0.25f) {
        OK(crumple_cloth_read(scene.world, &read, 1, sizeof read, blend));
        NEAR(points[0][1], 0.1 * blend, 1e-6);
    }
    EXPECT(hash_of(scene.world) == before);
}

static void a_bad_view_is_refused(void) {
    const Scene scene = make_scene(NULL, 1);
    const CrumpleTransform flat = {{1, 0, 0}, {0, 0, 0}, {0, 0, 1}, {0, 0, 0}};
    const CrumpleTransform lost = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {NAN, 0, 0}};
    double points[VERTICES][3];
    CrumpleOutput view;
#define SPOIL(change) \
    (view = output_of(points, VERTICES, CRUMPLE_FORMAT_F64X3), change, \
     read_cloth(scene, view, NO_OUTPUT))
    FAILS(SPOIL(view.stride = 23), INVALID_ARGUMENT, "positions.stride must be 0 or at least 24");
    FAILS(SPOIL(view.format = CRUMPLE_FORMAT_SNORM8X3), INVALID_ARGUMENT, "positions.format");
    FAILS(SPOIL(view.transform = &flat), INVALID_ARGUMENT, "positions.transform");
    FAILS(SPOIL(view.transform = &lost), INVALID_ARGUMENT, "positions.transform");
    FAILS(SPOIL(view.reserved = 1), INVALID_ARGUMENT, "positions.reserved");
    FAILS(SPOIL(view.count = 0), BUFFER_TOO_SMALL, "positions.count");
    FAILS(SPOIL(view.count = view.stride = UINT32_MAX), INVALID_ARGUMENT, "larger than memory");
}

int main(void) {
    RUN(a_read_fills_unaligned_interleaved_vertices_and_nothing_else);
    RUN(a_far_cloth_loses_nothing_in_doubles_or_in_local_space);
    RUN(normals_stay_normal_under_a_shear);
    RUN(a_mirror_keeps_the_front_in_front);
    RUN(the_layout_of_a_mesh_does_not_change_its_asset);
    RUN(a_blend_lies_between_two_steps);
    RUN(a_bad_view_is_refused);
    return 0;
}
