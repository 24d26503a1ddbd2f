// Cloth that is skinned, reduced and blown.
#include "support.h"

typedef struct Bone {
    float translation[3], rotation[4];
} Bone;

static CrumpleBonesInput pose_of(const Bone bones[2]) {
    const CrumpleBonesInput pose = {.translations = bones->translation,
                                    .rotations = bones->rotation,
                                    .count = 2,
                                    .translation_stride = sizeof *bones,
                                    .rotation_stride = sizeof *bones,
                                    .format = CRUMPLE_FORMAT_F32X3};
    return pose;
}

// The sheet on the second of two bones, with half of its vertices simulated.
static Scene dress(Sheet *sheet) {
    static const Bone bind[2] = {{{0, 0, 0}, {0, 0, 0, 1}}, {{0, 0, 0}, {0, 0, 0, 1}}};
    static const int32_t parents[2] = {-1, 0};
    CrumpleSkeletonDesc skeleton;
    OK(crumple_skeleton_desc_init(&skeleton, sizeof skeleton));
    skeleton.parents = parents;
    skeleton.bind_pose = pose_of(bind);

    uint8_t skin[VERTICES][4];
    int8_t tangents[VERTICES][3];
    for (int i = 0; i < VERTICES; i++) {
        memcpy(skin[i], (uint8_t[]){0, 1, 0, 255}, 4);
        memcpy(tangents[i], (int8_t[]){127, 0, 0}, 3);
    }
    CrumpleClothCookDesc cook = describe_sheet(sheet);
    cook.bones = input_of(&skin[0][0], VERTICES, CRUMPLE_FORMAT_U8);
    cook.weights = input_of(&skin[0][2], VERTICES, CRUMPLE_FORMAT_U8);
    cook.bones.stride = cook.weights.stride = 4;
    cook.influences = 2;
    cook.render_tangents = input_of(tangents, VERTICES, CRUMPLE_FORMAT_SNORM8X3);
    cook.physical_share = 0.5f;

    Scene scene;
    FAILS(crumple_cloth_asset_cook(&cook, &scene.asset), INVALID_ARGUMENT, "needs a skeleton");
    cook.skeleton = &skeleton;
    CrumpleBoneCollider body = {2, 0.1f, 0.1f, {0.5f, -3, 0}, {0.5f, -4, 0}};
    cook.colliders = &body;
    cook.collider_count = 1;
    cook.collider_stride = sizeof body;
    FAILS(crumple_cloth_asset_cook(&cook, &scene.asset), INVALID_ARGUMENT,
          "colliders[0].bone must be below 2");
    body.bone = 1;
    OK(crumple_cloth_asset_cook(&cook, &scene.asset));
    const CrumpleWorldDesc world = describe_world();
    OK(crumple_world_create(&world, &scene.world));
    scene.cloth = add_cloth(scene.world, scene.asset);
    return scene;
}

static CrumpleResult animate(Scene scene, CrumpleClothAnimation animation) {
    animation.cloth = scene.cloth;
    animation.anchor = pose_at(0, 0, 0);
    return crumple_cloth_animate(scene.world, &animation, 1, sizeof animation);
}

static void a_pose_carries_vertices_and_tangents(void) {
    Sheet sheet;
    const Scene scene = dress(&sheet);
    // A quarter turn about y takes x to -z.
    const Bone turned[2] = {{{0, 2, 0}, {0, 0, 0, 1}}, {{0, 0, 0}, {0, 0.7071068f, 0, 0.7071068f}}};
    OK(animate(scene, (CrumpleClothAnimation){.pose = pose_of(turned)}));
    const CrumplePose home = pose_at(0, 0, 0);
    OK(crumple_cloth_teleport(scene.world, scene.cloth, &home, CRUMPLE_TELEPORT_RESET));

    float points[VERTICES][3], tangents[VERTICES][3];
    const CrumpleClothRead read = {.cloth = scene.cloth,
                                   .positions = output_of(points, VERTICES, CRUMPLE_FORMAT_F32X3),
                                   .tangents = output_of(tangents, VERTICES, CRUMPLE_FORMAT_F32X3)};
    OK(crumple_cloth_read(scene.world, &read, 1, sizeof read, 1));
    for (int i = 0; i < VERTICES; i++) {
        NEAR(points[i][1], sheet.points[i][1] + 2, 1e-5);
        NEAR(points[i][2], -sheet.points[i][0], 1e-5);
        NEAR(tangents[i][2], -1, 1e-5);
    }
}

static void the_engines_own_skinning_moves_the_pins(void) {
    Sheet sheet;
    const Scene scene = dress(&sheet);
    for (int i = 0; i < VERTICES; i++) sheet.points[i][0] += 0.01f;
    const CrumpleInput skinned = input_of(sheet.points, VERTICES, CRUMPLE_FORMAT_F32X3);
    OK(animate(scene, (CrumpleClothAnimation){.positions = skinned}));
    step(scene.world, 1);
    float points[VERTICES][3];
    OK(read_cloth(scene, output_of(points, VERTICES, CRUMPLE_FORMAT_F32X3), NO_OUTPUT));
    NEAR(points[0][0], sheet.points[0][0], 1e-5);

    const uint64_t hash = hash_of(scene.world);
    const Bone broken[2] = {{{0, 0, 0}, {0, 0, 0, 1}}, {{NAN, 0, 0}, {0, 0, 0, 1}}};
    FAILS(animate(scene, (CrumpleClothAnimation){.pose = pose_of(broken)}), INVALID_ARGUMENT,
          "animations[0].pose[1].translation must be finite");
    FAILS(animate(scene, (CrumpleClothAnimation){.pose = pose_of(broken), .positions = skinned}),
          INVALID_ARGUMENT, "positions must be empty if there is a pose");
    sheet.points[0][0] = INFINITY;
    FAILS(animate(scene, (CrumpleClothAnimation){.positions = skinned}), INVALID_ARGUMENT,
          "positions[0] must be finite");
    EXPECT(hash_of(scene.world) == hash);
}

static void silk_sleeps_in_a_calm_and_wakes_in_a_wind(void) {
    const CrumpleWorldDesc desc = describe_world();
    const Scene scene = make_scene(&desc, 1);
    CrumpleClothSettings silk;
    FAILS(crumple_cloth_settings_init_preset(&silk, sizeof silk, 9), INVALID_ARGUMENT, "fabric must be");
    OK(crumple_cloth_settings_init_preset(&silk, sizeof silk, CRUMPLE_FABRIC_SILK));
    silk.gravity_scale = 0;
    for (uint32_t windy = 0; windy < 2; windy++) {
        silk.wind[1] = silk.wind[2] = 3.0f * (float)windy;
        OK(crumple_cloth_set_settings(scene.world, scene.cloth, &silk));
        step(scene.world, 40);
        CrumpleClothInfo info;
        OK(crumple_cloth_get_info(scene.world, scene.cloth, &info, sizeof info));
        EXPECT(info.asleep == !windy && (info.max_speed > 0) == windy);
    }
}

int main(void) {
    RUN(a_pose_carries_vertices_and_tangents);
    RUN(the_engines_own_skinning_moves_the_pins);
    RUN(silk_sleeps_in_a_calm_and_wakes_in_a_wind);
    return 0;
}
