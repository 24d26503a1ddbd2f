// Cloth that meets solids and other cloth, holds bodies, tears, and is baked. Each scene prints its
// hash, for comparing processors.
#include "rigid.h"

static CrumpleClothSettings plain(void) {
    CrumpleClothSettings settings;
    OK(crumple_cloth_settings_init(&settings, sizeof settings));
    settings.damping = 4;
    return settings;
}

static Scene sheet_of(CrumpleClothSettings settings) {
    const CrumpleWorldDesc desc = describe_world();
    const Scene scene = make_scene(&desc, 1);
    OK(crumple_cloth_set_settings(scene.world, scene.cloth, &settings));
    return scene;
}

static float height_of(Scene scene, int vertex) {
    float points[VERTICES][3];
    OK(read_cloth(scene, output_of(points, VERTICES, CRUMPLE_FORMAT_F32X3), NO_OUTPUT));
    return points[vertex][1];
}

// Also checks that it comes back from a snapshot.
static void print_hash(CrumpleWorld world) {
    static unsigned char snapshot[1 << 16];
    uint64_t size;
    OK(crumple_world_save(world, snapshot, sizeof snapshot, &size));
    step(world, 2);
    const uint64_t hash = hash_of(world);
    OK(crumple_world_restore(world, snapshot, size));
    step(world, 2);
    EXPECT(hash_of(world) == hash);
    printf("digest: %016llx\n", (unsigned long long)hash);
}

static CrumpleField cook_cube(void) {
    static const uint8_t quads[][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                       {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    static const int halves[] = {0, 1, 2, 0, 2, 3};
    float corners[8][3];
    uint32_t triangles[36];
    for (int i = 0; i < 24; i++) corners[i / 3][i % 3] = (i / 3 >> i % 3 & 1) ? 0.5f : -0.5f;
    for (int i = 0; i < 36; i++) triangles[i] = quads[i / 6][halves[i % 6]];
    const CrumpleInput positions = input_of(corners, 8, CRUMPLE_FORMAT_F32X3);
    const CrumpleInput indices = input_of(triangles, 36, CRUMPLE_FORMAT_U32);
    CrumpleField field;
    CrumpleFieldCookDesc mesh;
    OK(crumple_field_cook_desc_init(&mesh, sizeof mesh));
    mesh.positions = positions;
    mesh.indices = indices;
    mesh.resolution = 2;
    FAILS(crumple_field_cook(&mesh, &field), INVALID_ARGUMENT, "resolution");
    mesh.resolution = 8;
    OK(crumple_field_cook(&mesh, &field));
    CrumpleFieldInfo grid;
    OK(crumple_field_get_info(field, &grid, sizeof grid));
    EXPECT(grid.sample_counts[0] > 8 && grid.spacing > 0);

    static unsigned char bytes[1 << 14];
    uint64_t size;
    OK(crumple_field_save(field, bytes, sizeof bytes, &size));
    OK(crumple_field_destroy(field));
    FAILS(crumple_field_load(bytes, size - 1, &field), INVALID_DATA, "truncated");
    OK(crumple_field_load(bytes, size, &field));
    return field;
}

static void layers_lie_on_a_box_or_a_field(void) {
    for (uint32_t method = CRUMPLE_METHOD_XPBD; method <= CRUMPLE_METHOD_MASS_SPRING; method++) {
        CrumpleClothSettings settings = plain();
        settings.method = method;
        settings.outfit = 7;
        settings.self_thickness = 0.01f;
        settings.friction = 1;
        Scene scene = sheet_of(settings);
        CrumpleColliderSet set;
        OK(crumple_collider_set_create(scene.world, NULL, &set));
        OK(crumple_cloth_set_collider_sets(scene.world, scene.cloth, &set, 1));

        CrumpleSolid solid = {.shape = make_cube(), .field = cook_cube(),
                              .pose = pose_at(0.5, -0.55, 0.7)};
        FAILS(crumple_collider_set_write_solids(scene.world, set, &solid, 1, sizeof solid, 0),
              INVALID_ARGUMENT, "solids[0].shape or field must be set, and not both");
        *(method ? &solid.shape.id : &solid.field.id) = 0;
        OK(crumple_collider_set_write_solids(scene.world, set, &solid, 1, sizeof solid, 0));

        Scene over = scene;
        over.cloth = add_cloth(scene.world, scene.asset);
        settings.layer = 1;
        OK(crumple_cloth_set_settings(scene.world, over.cloth, &settings));
        const CrumplePose above = pose_at(0, 0.03, 0);
        OK(crumple_cloth_teleport(scene.world, over.cloth, &above, CRUMPLE_TELEPORT_RESET));
        step(scene.world, 60);
        const int middle = 6 * SIDE + 4;
        NEAR(height_of(scene, middle), -0.05 + settings.thickness, 0.002);
        NEAR(height_of(over, middle) - height_of(scene, middle), settings.layer_thickness, 0.003);
        print_hash(scene.world);
    }
}

static void a_rope_holds_a_body_until_it_lets_go(void) {
    static const float points[][3] = {{0, 0, 0}, {0, -0.5f, 0}, {0, -1, 0}};
    static const uint16_t lines[] = {0, 1, 1, 2}, end = 2, top = 0;
    CrumpleClothCookDesc cook;
    OK(crumple_cloth_cook_desc_init(&cook, sizeof cook));
    cook.topology = CRUMPLE_TOPOLOGY_LINES;
    cook.positions = input_of(points, 3, CRUMPLE_FORMAT_F32X3);
    cook.indices = input_of(lines, 3, CRUMPLE_FORMAT_U16);
    CrumpleClothAsset asset;
    FAILS(crumple_cloth_asset_cook(&cook, &asset), INVALID_ARGUMENT, "two for each line, got 3");
    cook.indices.count = 4;
    OK(crumple_cloth_asset_cook(&cook, &asset));

    const CrumpleWorld world = make_world(9.81f);
    const CrumpleCloth rope = add_cloth(world, asset);
    const CrumpleBody weight = add_body(world, make_ball(0.2f), 0, -1.2, 0);
    CrumpleInput vertices = input_of(&top, 1, CRUMPLE_FORMAT_U16);
    FAILS(crumple_cloth_attach(world, rope, &vertices, weight), INVALID_ARGUMENT, "is pinned");
    vertices.data = &end;
    OK(crumple_cloth_attach(world, rope, &vertices, weight));
    step(world, 60);
    NEAR(body_info(world, weight).pose.position[1], -1.2, 0.005);
    print_hash(world);
    OK(crumple_cloth_attach(world, rope, &vertices, THE_WORLD));
    step(world, 60);
    EXPECT(body_info(world, weight).pose.position[1] < -5);
}

static void a_tear_is_told_and_adds_vertices(void) {
    CrumpleClothSettings settings = plain();
    settings.tear_strain = 0.2f;
    settings.stretch_compliance = 0.01f;
    settings.gravity_scale = 30;
    const Scene scene = sheet_of(settings);
    step(scene.world, 30);
    CrumpleClothEvent event;
    uint32_t count;
    OK(crumple_cloth_read_events(scene.world, &event, 1, sizeof event, &count, NULL));
    EXPECT(count > 0 && event.kind == CRUMPLE_CLOTH_EVENT_TORN && event.position[1] < 0);

    CrumpleClothInfo info;
    OK(crumple_cloth_get_info(scene.world, scene.cloth, &info, sizeof info));
    EXPECT(info.vertex_count > VERTICES && info.index_count == INDICES);
    uint32_t indices[INDICES], sources[INDICES];
    const CrumpleOutput to_indices = output_of(indices, INDICES, CRUMPLE_FORMAT_U32);
    CrumpleOutput to_sources = output_of(sources, VERTICES, CRUMPLE_FORMAT_U32);
    EXPECT(crumple_cloth_read_mesh(scene.world, scene.cloth, NULL, &to_indices, &to_sources));
    to_sources.count = info.vertex_count;
    OK(crumple_cloth_read_mesh(scene.world, scene.cloth, NULL, &to_indices, &to_sources));
    Sheet whole;
    describe_sheet(&whole);
    for (int i = 0; i < INDICES; i++) EXPECT(sources[indices[i]] == whole.indices[i]);
    print_hash(scene.world);
}

static void a_bake_stands_in_for_the_simulation(void) {
    CrumpleClothSettings settings = plain();
    Scene scene = sheet_of(settings);
    CrumpleClothBake bake;
    FAILS(crumple_cloth_stop_recording(scene.world, scene.cloth, 0.001f, &bake), INVALID_ARGUMENT,
          "must be recorded");
    step(scene.world, 180);
    OK(crumple_cloth_start_recording(scene.world, scene.cloth));
    step(scene.world, 30);
    OK(crumple_cloth_stop_recording(scene.world, scene.cloth, 0.001f, &bake));

    static unsigned char bytes[1 << 14];
    uint64_t size;
    OK(crumple_cloth_bake_save(bake, bytes, sizeof bytes, &size));
    OK(crumple_cloth_bake_destroy(bake));
    OK(crumple_cloth_bake_load(bytes, size, &bake));
    CrumpleClothBakeInfo info;
    OK(crumple_cloth_bake_get_info(bake, &info, sizeof info));
    NEAR(info.duration, 0.5, 1e-5);
    EXPECT(info.particle_count == VERTICES - SIDE);

    scene.cloth = add_cloth(scene.world, scene.asset);
    settings.blend = 0;
    OK(crumple_cloth_set_settings(scene.world, scene.cloth, &settings));
    FAILS(crumple_cloth_play(scene.world, scene.cloth, bake, 0, 2), INVALID_ARGUMENT, "weight");
    OK(crumple_cloth_play(scene.world, scene.cloth, bake, 0, 1));
    step(scene.world, 1);
    NEAR(height_of(scene, VERTICES - 1), -1, 0.01);
    print_hash(scene.world);
}

int main(void) {
    RUN(layers_lie_on_a_box_or_a_field);
    RUN(a_rope_holds_a_body_until_it_lets_go);
    RUN(a_tear_is_told_and_adds_vertices);
    RUN(a_bake_stands_in_for_the_simulation);
    return 0;
}
