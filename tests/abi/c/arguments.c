// Bad input gets a clear error, and changes nothing.
#include "support.h"

#define REFUSED(call, words) FAILS(call, INVALID_ARGUMENT, words)

static const float NOT_FINITE[] = {NAN, INFINITY, -INFINITY};

// Each test makes its bad calls on `scene`, and ends by comparing it with an untouched twin.
static Scene scene, twin;
static CrumpleWorld world;
static CrumpleColliderSet set;

static void begin(void) {
    twin = make_scene(NULL, 1);
    scene = make_scene(NULL, 1);
    world = scene.world;
    OK(crumple_collider_set_create(twin.world, NULL, &set));
    OK(crumple_collider_set_create(world, NULL, &set));
    step(twin.world, 5);
    step(world, 5);
}

static void expect_no_change(void) {
    EXPECT(hash_of(world) == hash_of(twin.world));
    step(twin.world, 5);
    step(world, 5);
    EXPECT(hash_of(world) == hash_of(twin.world));
}

static void the_version_and_the_names_of_results_are_known(void) {
    EXPECT(crumple_version() == CRUMPLE_VERSION);
    EXPECT(strcmp(crumple_last_error(), "") == 0);
    EXPECT(strcmp(crumple_result_name(CRUMPLE_OK), "CRUMPLE_OK") == 0);
    EXPECT(strcmp(crumple_result_name(CRUMPLE_ERROR_BUSY), "CRUMPLE_ERROR_BUSY") == 0);
    for (CrumpleResult error = CRUMPLE_ERROR_INTERNAL; error < 0; error++)
        EXPECT(strstr(crumple_result_name(error), "CRUMPLE_ERROR_"));
    EXPECT(strstr(crumple_result_name(INT32_MIN), "unknown"));
}

static void a_message_names_the_field_and_the_rule(void) {
    CrumpleClothSettings settings;
    begin();
    OK(crumple_cloth_settings_init(&settings, sizeof settings));
    settings.density = -1;
    REFUSED(crumple_cloth_set_settings(world, scene.cloth, &settings), "");
    // It outlasts calls that succeed.
    expect_no_change();
    EXPECT(strcmp(crumple_last_error(), "cloth.density must be above 0, got -1") == 0);
}

static void null_pointers_are_refused(void) {
    begin();
    const CrumpleClothDesc desc = describe_cloth(scene.asset);
    CrumpleClothAsset asset;
    CrumpleCloth cloth = scene.cloth;
    uint32_t count;
    uint64_t size;
    const char *null = "must not be null";

    REFUSED(crumple_world_desc_init(NULL, sizeof(CrumpleWorldDesc)), null);
    REFUSED(crumple_world_create(NULL, NULL), null);
    REFUSED(crumple_thread_pool_create(1, NULL), null);
    REFUSED(crumple_world_get_settings(world, NULL, sizeof(CrumpleWorldSettings)), null);
    REFUSED(crumple_world_set_settings(world, NULL), null);
    REFUSED(crumple_world_get_info(world, NULL, sizeof(CrumpleWorldInfo)), null);
    REFUSED(crumple_world_get_hash(world, NULL), null);
    REFUSED(crumple_world_save(world, NULL, 0, NULL), null);
    REFUSED(crumple_world_save(world, NULL, 8, &size), null);
    REFUSED(crumple_world_restore(world, NULL, 8), null);
    REFUSED(crumple_world_read_events(world, NULL, 1, sizeof(CrumpleWorldEvent), &count, NULL),
            null);
    REFUSED(crumple_world_read_events(world, NULL, 0, 0, NULL, NULL), null);
    REFUSED(crumple_world_read_timings(world, NULL, 1, sizeof(CrumpleTiming), &count), null);
    REFUSED(crumple_world_draw(world, 1, 1, CRUMPLE_PRIMITIVE_LINES, NULL, NULL), null);
    REFUSED(crumple_capture_read(world, NULL, 8, &size), null);
    REFUSED(crumple_collider_set_create(world, NULL, NULL), null);
    REFUSED(crumple_collider_set_write(world, NULL, 1, sizeof(CrumpleColliderWrite)), null);
    REFUSED(write_set(world, set, NULL, 1), "writes[0].colliders must not be null");
    REFUSED(crumple_cloth_asset_cook(NULL, &asset), null);
    REFUSED(crumple_cloth_asset_load(NULL, 8, &asset), null);
    REFUSED(crumple_cloth_asset_save(scene.asset, NULL, 0, NULL), null);
    REFUSED(crumple_cloth_asset_get_info(scene.asset, NULL, sizeof(CrumpleClothAssetInfo)), null);
    REFUSED(crumple_cloth_create(world, NULL, &cloth), null);
    REFUSED(crumple_cloth_create(world, &desc, NULL), null);
    REFUSED(crumple_cloth_get_info(world, cloth, NULL, sizeof(CrumpleClothInfo)), null);
    REFUSED(crumple_cloth_set_settings(world, cloth, NULL), null);
    REFUSED(crumple_cloth_set_collider_sets(world, cloth, NULL, 1), null);
    REFUSED(crumple_cloth_set_anchors(world, NULL, 1, sizeof(CrumpleClothAnchor)), null);
    REFUSED(crumple_cloth_teleport(world, cloth, NULL, CRUMPLE_TELEPORT_KEEP), null);
    REFUSED(crumple_cloth_read(world, NULL, 1, sizeof(CrumpleClothRead), 1), null);
    REFUSED(read_cloth(scene, output_of(NULL, VERTICES, CRUMPLE_FORMAT_F32X3), NO_OUTPUT), null);
    expect_no_change();
}

static void empty_arrays_and_zero_time_are_welcome(void) {
    begin();
    OK(crumple_cloth_set_anchors(world, NULL, 0, 0));
    OK(crumple_cloth_read(world, NULL, 0, 0, 1));
    OK(crumple_collider_set_write(world, NULL, 0, 0));
    OK(crumple_world_step(world, 0, CRUMPLE_STAGE_ALL));
    OK(crumple_world_step(world, 0.01f, 0));
    expect_no_change();
}

static void refuse_pose(CrumplePose pose) {
    CrumpleClothDesc desc = describe_cloth(scene.asset);
    const CrumpleColliderWrite write = {.set = set, .frame = &pose};
    CrumpleCloth cloth;
    desc.anchor = pose;
    REFUSED(crumple_cloth_create(world, &desc, &cloth), "anchor");
    REFUSED(set_anchor(world, scene.cloth, pose), "anchors[0].pose");
    REFUSED(crumple_cloth_teleport(world, scene.cloth, &pose, CRUMPLE_TELEPORT_RESET), "anchor");
    REFUSED(crumple_collider_set_write(world, &write, 1, sizeof write), "writes[0].frame");
}

static void poses_must_be_finite_near_and_unit(void) {
    begin();
    for (uint32_t i = 0; i < COUNT(NOT_FINITE); i++) {
        refuse_pose(pose_at(0, NOT_FINITE[i], 0));
        refuse_pose((CrumplePose){{0, 0, 0}, {NOT_FINITE[i], 0, 0, 1}});
    }
    refuse_pose(pose_at(1e12, 0, 0));
    refuse_pose((CrumplePose){{0, 0, 0}, {0, 0, 0, 0}});
    expect_no_change();
}

static void refuse_in_settings(float bad) {
    CrumpleClothSettings cloth;
    CrumpleWorldSettings all;
#define FIELD(name) \
    { \
        "cloth." #name, &cloth.name \
    }
    const struct {
        const char *name;
        float *value;
    } fields[] = {FIELD(density),           FIELD(stretch_compliance),
                  FIELD(shear_compliance),  FIELD(bend_compliance),
                  FIELD(damping),           FIELD(internal_damping),
                  FIELD(friction),          FIELD(thickness),
                  FIELD(max_distance_scale)};
    for (uint32_t i = 0; i < COUNT(fields); i++) {
        OK(crumple_cloth_settings_init(&cloth, sizeof cloth));
        *fields[i].value = bad;
        REFUSED(crumple_cloth_set_settings(world, scene.cloth, &cloth), fields[i].name);
    }
    OK(crumple_world_settings_init(&all, sizeof all));
    all.max_dt = bad;
    REFUSED(crumple_world_set_settings(world, &all), "max_dt");
    all.max_dt = 1;
    all.gravity[2] = bad;
    REFUSED(crumple_world_set_settings(world, &all), "gravity");
}

static void numbers_must_be_finite(void) {
    begin();
    for (uint32_t i = 0; i < COUNT(NOT_FINITE); i++) {
        const float bad = NOT_FINITE[i];
        const CrumpleCollider colliders[] = {
            {.kind = CRUMPLE_COLLIDER_SPHERE, .radius_a = bad},
            {.kind = CRUMPLE_COLLIDER_SPHERE, .a = {bad}},
            {.kind = CRUMPLE_COLLIDER_CAPSULE, .radius_b = bad},
            {.kind = CRUMPLE_COLLIDER_CAPSULE, .b = {0, bad}},
            {.kind = CRUMPLE_COLLIDER_PLANE, .b = {0, 1, bad}},
        };
        for (uint32_t j = 0; j < COUNT(colliders); j++)
            REFUSED(write_set(world, set, &colliders[j], 1), "writes[0].colliders[0]");
        refuse_in_settings(bad);
        REFUSED(crumple_world_step(world, bad, CRUMPLE_STAGE_ALL), "dt");
        REFUSED(crumple_world_shift_origin(world, 1, bad, 1), "origin");
        REFUSED(crumple_cloth_read(world, NULL, 0, 0, bad), "blend");
    }
    REFUSED(crumple_world_step(world, -1, CRUMPLE_STAGE_ALL), "dt");
    expect_no_change();
}

static void unknown_enums_flags_and_text_are_refused(void) {
    begin();
    const CrumplePose pose = pose_at(0, 0, 0);
    const CrumpleCollider unknown = {.kind = 99};
    CrumpleClothDesc desc = describe_cloth(scene.asset);
    CrumpleCloth cloth;
    uint32_t count;
    char name[1026] = {0};
    REFUSED(crumple_cloth_teleport(world, scene.cloth, &pose, 99), "mode");
    REFUSED(write_set(world, set, &unknown, 1), "kind");
    REFUSED(crumple_world_draw(world, 1, 1, 99, NULL, &count), "primitive");
    desc.flags = 0x100;
    REFUSED(crumple_cloth_create(world, &desc, &cloth), "cloth.flags has unknown bits 0x100");
    desc.flags = 0;
    desc.name = "caf\xe9";
    REFUSED(crumple_cloth_create(world, &desc, &cloth), "cloth.name must be UTF-8");
    desc.name = memset(name, 'n', sizeof name - 1);
    FAILS(crumple_cloth_create(world, &desc, &cloth), LIMIT_EXCEEDED, "1024");
    expect_no_change();
}

static void one_bad_element_fails_its_whole_batch(void) {
    begin();
    const CrumpleClothAnchor anchors[] = {{scene.cloth, pose_at(1, 0, 0)},
                                          {scene.cloth, pose_at(NAN, 0, 0)}};
    REFUSED(crumple_cloth_set_anchors(world, anchors, 2, sizeof *anchors), "anchors[1]");

    const CrumpleCollider ball = {.kind = CRUMPLE_COLLIDER_SPHERE, .radius_a = 1};
    const CrumpleColliderWrite writes[] = {{set, &ball, NULL, 1, sizeof ball, 0, 0},
                                           {set, &ball, NULL, 1, sizeof ball, 0x10, 0}};
    REFUSED(crumple_collider_set_write(world, writes, 2, sizeof *writes), "writes[1].flags");

    float points[VERTICES][3] = {{0}};
    const CrumpleClothRead reads[] = {
        {scene.cloth, output_of(points, VERTICES, CRUMPLE_FORMAT_F32X3), NO_OUTPUT, NO_OUTPUT},
        {scene.cloth, output_of(points, VERTICES - 1, CRUMPLE_FORMAT_F32X3), NO_OUTPUT, NO_OUTPUT}};
    FAILS(crumple_cloth_read(world, reads, 2, sizeof *reads, 1), BUFFER_TOO_SMALL,
          "reads[1].positions.count must be at least 81, got 80");
    EXPECT(all_bytes(points, sizeof points, 0));
    expect_no_change();
}

static void a_bad_mesh_is_not_cooked(void) {
    Sheet sheet;
    CrumpleClothAsset asset = {0};
    CrumpleClothCookDesc desc;
#define SPOIL(change) \
    (desc = describe_sheet(&sheet), change, crumple_cloth_asset_cook(&desc, &asset))
    REFUSED(SPOIL(sheet.points[7][1] = NAN), "positions");
    REFUSED(SPOIL(sheet.indices[5] = VERTICES), "81");
    REFUSED(SPOIL(sheet.pins[2] = UINT32_MAX), "pins");
    REFUSED(SPOIL(desc.indices.count--), "multiple of 3");
    REFUSED(SPOIL(desc.indices.count = 0), "triangle");
    REFUSED(SPOIL(desc.indices.format = CRUMPLE_FORMAT_F32), "cook.indices.format");
    REFUSED(SPOIL(desc.bending = 99), "cook.bending");
    REFUSED(SPOIL(desc.weld_distance = NAN), "weld_distance");
    REFUSED(SPOIL(desc.max_distances = input_of(sheet.points, 2, CRUMPLE_FORMAT_F32)), "max_dist");
    // Before it reads past the array, or takes memory for it.
    FAILS(SPOIL(desc.positions.count = UINT32_MAX), LIMIT_EXCEEDED, "cook.positions");
    EXPECT(asset.id == 0);
}

int main(void) {
    RUN(the_version_and_the_names_of_results_are_known);
    RUN(a_message_names_the_field_and_the_rule);
    RUN(null_pointers_are_refused);
    RUN(empty_arrays_and_zero_time_are_welcome);
    RUN(poses_must_be_finite_near_and_unit);
    RUN(numbers_must_be_finite);
    RUN(unknown_enums_flags_and_text_are_refused);
    RUN(one_bad_element_fails_its_whole_batch);
    RUN(a_bad_mesh_is_not_cooked);
    return 0;
}
