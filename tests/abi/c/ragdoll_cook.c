// Fitting a ragdoll to the host's own arrays, and overriding the result.
#include "support.h"

enum { HIPS, WAIST, CHEST, HEAD, ARM, THIGH = ARM + 3, SHIN, SIDE_BONES = 7, BONES = 18 };
enum { RING = 8, SKIN = 2 * RING, MOST = 32 };

// As an engine might interleave it.
typedef struct Vertex {
    float position[3];
    uint8_t bones[4], weights[4];
} Vertex;

// A nameless human in centimetres, who stands along z and faces x. Only one thigh has skin.
typedef struct Rig {
    int32_t parents[BONES];
    float places[BONES][3], rotations[BONES][4];
    Vertex skin[SKIN];
    uint16_t indices[6 * RING];
    CrumpleSkeletonDesc skeleton;
} Rig;

static CrumpleRagdollCookDesc describe(Rig *rig) {
    static const float spine[] = {98, 112, 128, 160};
    static const float limbs[SIDE_BONES][3] = {{0, 19, 146}, {0, 49, 146}, {0, 76, 146}, {0, 10, 93},
                                               {0, 10, 50},  {0, 10, 8},   {13, 10, 3}};
    CrumpleRagdollCookDesc desc;
    memset(rig, 0, sizeof *rig);
    for (int bone = 0; bone < BONES; bone++) {
        const int link = (bone - ARM) % SIDE_BONES;
        rig->rotations[bone][3] = 1;
        rig->parents[bone] = bone < ARM ? bone - 1 : link == 0 ? CHEST : link == 3 ? HIPS : bone - 1;
        if (bone < ARM) rig->places[bone][2] = spine[bone];
        else memcpy(rig->places[bone], limbs[link], sizeof limbs[link]);
        if (bone >= ARM + SIDE_BONES) rig->places[bone][1] *= -1;
    }
    for (int i = 0; i < SKIN; i++) {
        const float angle = 6.2831853f * (float)(i / 2) / RING;
        const Vertex vertex = {{11 * cosf(angle), 10 + 11 * sinf(angle), i % 2 ? 50.0f : 93.0f},
                               {HIPS, THIGH, 255, 255},
                               {15, 240, 0, 0}};
        rig->skin[i] = vertex;
        for (int k = 0; k < 3; k++) rig->indices[3 * i + k] = (uint16_t)((i + k) % SKIN);
    }
    OK(crumple_skeleton_desc_init(&rig->skeleton, sizeof rig->skeleton));
    rig->skeleton.parents = rig->parents;
    rig->skeleton.bind_pose.translations = rig->places;
    rig->skeleton.bind_pose.rotations = rig->rotations;
    rig->skeleton.bind_pose.count = BONES;
    rig->skeleton.bind_pose.format = CRUMPLE_FORMAT_F32X3;
    rig->skeleton.bind_pose.space = CRUMPLE_BONES_MODEL;

    OK(crumple_ragdoll_cook_desc_init(&desc, sizeof desc));
    desc.skeleton = &rig->skeleton;
    desc.unit = 0.01f;
    return desc;
}

static CrumpleRagdollCookDesc describe_with_skin(Rig *rig) {
    CrumpleRagdollCookDesc desc = describe(rig);
    desc.positions = input_of(rig->skin[0].position, SKIN, CRUMPLE_FORMAT_F32X3);
    desc.bones = input_of(rig->skin[0].bones, SKIN, CRUMPLE_FORMAT_U8);
    desc.weights = input_of(rig->skin[0].weights, SKIN, CRUMPLE_FORMAT_U8);
    desc.positions.stride = desc.bones.stride = desc.weights.stride = sizeof(Vertex);
    desc.indices = input_of(rig->indices, COUNT(rig->indices), CRUMPLE_FORMAT_U16);
    return desc;
}

typedef struct Fitted {
    CrumpleRagdollAsset asset;
    CrumpleRagdollCookReport report;
    CrumpleRagdollAssetInfo info;
    CrumpleRagdollBody bodies[MOST];
    CrumpleRagdollShape shapes[MOST];
} Fitted;

static Fitted fit(const CrumpleRagdollCookDesc *desc) {
    Fitted it;
    uint32_t count;
    OK(crumple_ragdoll_asset_cook(desc, &it.report, sizeof it.report, &it.asset));
    OK(crumple_ragdoll_asset_get_info(it.asset, &it.info, sizeof it.info));
    OK(crumple_ragdoll_asset_read_bodies(it.asset, it.bodies, MOST, sizeof *it.bodies, &count));
    OK(crumple_ragdoll_asset_read_shapes(it.asset, it.shapes, MOST, sizeof *it.shapes, &count));
    return it;
}

static void a_nameless_human_is_recognised(void) {
    Rig rig;
    const CrumpleRagdollCookDesc desc = describe(&rig);
    const Fitted it = fit(&desc);
    const CrumpleRagdollBody *knee = &it.bodies[it.report.bodies[CRUMPLE_ROLE_LEFT_LOWER_LEG]];
    EXPECT(it.report.plan == CRUMPLE_PLAN_HUMANOID && !it.report.facing_is_guessed);
    EXPECT(it.info.body_count == 16 && it.info.up[2] == 1 && it.info.forward[0] == 1);
    EXPECT(it.report.bodies[CRUMPLE_ROLE_HIPS] == 0);
    EXPECT(it.report.bodies[CRUMPLE_ROLE_BODY] == CRUMPLE_NO_INDEX);
    EXPECT(it.bodies[it.report.bodies[CRUMPLE_ROLE_RIGHT_FOOT]].bone == BONES - 2);
    // A turn about y takes down to backwards.
    EXPECT(knee->bone == SHIN && knee->joint == CRUMPLE_ANATOMY_HINGE && knee->bend[1] > 2);
    NEAR(knee->bend_axis[1], 1, 1e-5);
    NEAR(it.info.mass, 70, 2);
}

static void skin_is_read_in_any_layout(void) {
    Rig rig;
    uint16_t bones[SKIN][2];
    float weights[SKIN][2];
    // With most of it bare, only roles can say where its limbs are.
    uint32_t roles[12][2];
    CrumpleRagdollCookDesc desc = describe_with_skin(&rig);
    for (uint32_t i = 0; i < 12; i++) {
        roles[i][0] = ARM + i / 3 % 2 * SIDE_BONES + i / 6 * 3 + i % 3;
        roles[i][1] = CRUMPLE_ROLE_LEFT_UPPER_ARM + i;
    }
    desc.roles = input_of(roles, 24, CRUMPLE_FORMAT_U32);
    const Fitted interleaved = fit(&desc);
    NEAR(interleaved.shapes[interleaved.report.bodies[CRUMPLE_ROLE_LEFT_UPPER_LEG]].radius, 0.11,
         0.01);

    for (int i = 0; i < 2 * SKIN; i++) {
        bones[i / 2][i % 2] = rig.skin[i / 2].bones[i % 2];
        weights[i / 2][i % 2] = rig.skin[i / 2].weights[i % 2] / 256.0f;
    }
    desc.influences = 2;
    desc.bones = input_of(bones, SKIN, CRUMPLE_FORMAT_U16);
    desc.weights = input_of(weights, SKIN, CRUMPLE_FORMAT_F32);
    EXPECT(fit(&desc).info.content_hash == interleaved.info.content_hash);
}

static void what_was_fitted_can_be_overridden(void) {
    Rig rig;
    CrumpleRagdollAssetDesc changed;
    CrumpleRagdollAsset asset;
    CrumpleRagdollAssetInfo info;
    CrumpleRagdollCookDesc desc = describe(&rig);
    const uint16_t roles[] = {ARM + 2, CRUMPLE_ROLE_MERGED};
    desc.roles = input_of(roles, 2, CRUMPLE_FORMAT_U16);
    desc.mass = 90;
    Fitted it = fit(&desc);
    EXPECT(it.report.plan == CRUMPLE_PLAN_HUMANOID);
    NEAR(it.info.mass, 90, 1e-3);
    for (uint32_t i = 0; i < it.info.body_count; i++) EXPECT(it.bodies[i].bone != ARM + 2);

    it.bodies[it.report.bodies[CRUMPLE_ROLE_HEAD]].mass += 5;
    OK(crumple_ragdoll_asset_desc_init(&changed, sizeof changed));
    changed.skeleton_of = it.asset;
    changed.unit = it.info.unit;
    changed.bodies = it.bodies;
    changed.shapes = it.shapes;
    changed.body_count = it.info.body_count;
    changed.shape_count = it.info.shape_count;
    changed.body_stride = sizeof *it.bodies;
    changed.shape_stride = sizeof *it.shapes;
    OK(crumple_ragdoll_asset_create(&changed, &asset));
    OK(crumple_ragdoll_asset_get_info(asset, &info, sizeof info));
    NEAR(info.mass, 95, 1e-3);
}

#define REFUSED(change, words)                                                                     \
    do {                                                                                           \
        CrumpleRagdollCookDesc desc = describe_with_skin(&rig);                                    \
        change;                                                                                    \
        FAILS(crumple_ragdoll_asset_cook(&desc, NULL, 0, &asset), INVALID_ARGUMENT, words);        \
    } while (0)

static void bad_input_is_named(void) {
    Rig rig;
    CrumpleRagdollAsset asset = {0};
    CrumpleRagdollCookReport report;
    const uint32_t roles[] = {0, 19, BONES, CRUMPLE_ROLE_BODY};
    REFUSED(desc.skeleton = NULL, "skeleton");
    REFUSED(desc.plan = 3, "fit.plan");
    REFUSED(desc.influences = 0, "fit.influences");
    REFUSED(desc.mass = NAN, "fit.mass");
    REFUSED(desc.unit = 0, "fit.unit");
    REFUSED(desc.up[0] = INFINITY, "fit.up");
    REFUSED(desc.bones.count = 3, "fit.bones.count");
    REFUSED(desc.bones.stride = 3, "fit.bones.stride");
    REFUSED(desc.bones.data = NULL, "fit.bones.data");
    REFUSED(desc.weights.format = CRUMPLE_FORMAT_U32, "fit.weights.format");
    REFUSED(rig.skin[1].weights[2] = 1, "fit.bones[6]");
    REFUSED(rig.skin[2].position[0] = NAN, "fit.positions[2]");
    REFUSED(rig.indices[4] = SKIN, "fit.indices[4]");
    REFUSED(desc.roles = input_of(roles, 1, CRUMPLE_FORMAT_U32), "even");
    REFUSED(desc.roles = input_of(roles, 2, CRUMPLE_FORMAT_U32), "CRUMPLE_ROLE_*");
    REFUSED(desc.roles = input_of(roles + 2, 2, CRUMPLE_FORMAT_U32), "fit.roles[0].bone");

    const CrumpleRagdollCookDesc sound = describe(&rig);
    FAILS(crumple_ragdoll_asset_cook(&sound, &report, 4, &asset), INVALID_ARGUMENT, "size");
    FAILS(crumple_ragdoll_asset_cook(&sound, NULL, 0, NULL), INVALID_ARGUMENT, "asset");
    EXPECT(asset.id == 0);
}

int main(void) {
    RUN(a_nameless_human_is_recognised);
    RUN(skin_is_read_in_any_layout);
    RUN(what_was_fitted_can_be_overridden);
    RUN(bad_input_is_named);
    return 0;
}
