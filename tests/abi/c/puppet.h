// A ragdoll that is stated outright: a trunk, and an arm of two bodies that is held out along x.
#ifndef PUPPET_H
#define PUPPET_H

#include "rigid.h"

// The collar lies between two bodies, and the hand is a leaf.
enum { TRUNK, COLLAR, ARM, FOREARM, HAND, BONES, PUPPET_BODIES = 3 };

typedef struct Bone {
    float translation[3], rotation[4], scale[3];
} Bone;

static const int32_t PARENTS[BONES] = {-1, TRUNK, COLLAR, ARM, FOREARM};
static const char *const NAMES[BONES] = {"trunk", "collar", "arm", "forearm", "hand"};
// In local space, in centimetres.
static const Bone BIND[BONES] = {{{0, 100, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                 {{5, 40, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                 {{15, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                 {{30, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                 {{30, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};

static inline CrumpleBonesInput bones_in(const Bone *pose, uint32_t space) {
    return (CrumpleBonesInput){pose->translation, pose->rotation, pose->scale,  NULL,
                               BONES,             sizeof *pose,   sizeof *pose, sizeof *pose,
                               CRUMPLE_FORMAT_F32X3, space};
}

static inline CrumpleBonesOutput bones_out(Bone *pose, uint32_t space) {
    return (CrumpleBonesOutput){pose->translation, pose->rotation, pose->scale,  NULL,
                                BONES,             sizeof *pose,   sizeof *pose, sizeof *pose,
                                CRUMPLE_FORMAT_F32X3, space};
}

typedef struct Puppet {
    CrumpleSkeletonDesc skeleton;
    CrumpleRagdollBody bodies[PUPPET_BODIES];
    CrumpleRagdollShape shapes[PUPPET_BODIES];
} Puppet;

// Both joints bend down. Each part of the arm weighs 2 kg.
static inline CrumpleRagdollAssetDesc describe_puppet(Puppet *puppet) {
    static const uint32_t CARRIED[] = {TRUNK, ARM, FOREARM};
    static const CrumpleRagdollShape SHAPES[] = {
        {0, CRUMPLE_RAGDOLL_SHAPE_BOX, 0, {0, 1.2f, 0}, {0.1f, 0.25f, 0.1f}, {0, 0, 0, 1}, 0, 0},
        {1, CRUMPLE_RAGDOLL_SHAPE_CAPSULE, 0.04f, {0.2f, 1.4f, 0}, {0.5f, 1.4f, 0}, {0}, 0, 0},
        {2, CRUMPLE_RAGDOLL_SHAPE_CAPSULE, 0.04f, {0.5f, 1.4f, 0}, {0.8f, 1.4f, 0}, {0}, 0, 0}};
    CrumpleRagdollAssetDesc desc;
    OK(crumple_skeleton_desc_init(&puppet->skeleton, sizeof puppet->skeleton));
    puppet->skeleton.parents = PARENTS;
    puppet->skeleton.names = NAMES;
    puppet->skeleton.bind_pose = bones_in(BIND, CRUMPLE_BONES_LOCAL);
    for (uint32_t i = 0; i < PUPPET_BODIES; i++) {
        CrumpleRagdollBody *body = &puppet->bodies[i];
        OK(crumple_ragdoll_body_init_preset(
            body, sizeof *body, i == 1 ? CRUMPLE_ANATOMY_BALL_AND_SOCKET : CRUMPLE_ANATOMY_HINGE));
        body->bone = CARRIED[i];
        body->parent = i > 0 ? i - 1 : CRUMPLE_NO_INDEX;
        body->mass = i > 0 ? 2.0f : 20.0f;
        body->axis[0] = 1;
        body->bend_axis[2] = -1;
    }
    memcpy(puppet->shapes, SHAPES, sizeof SHAPES);

    OK(crumple_ragdoll_asset_desc_init(&desc, sizeof desc));
    desc.unit = 0.01f;
    desc.skeleton = &puppet->skeleton;
    desc.bodies = puppet->bodies;
    desc.shapes = puppet->shapes;
    desc.body_count = desc.shape_count = PUPPET_BODIES;
    desc.body_stride = sizeof *puppet->bodies;
    desc.shape_stride = sizeof *puppet->shapes;
    return desc;
}

static inline CrumpleRagdollAsset make_puppet(void) {
    Puppet puppet;
    CrumpleRagdollAsset asset;
    const CrumpleRagdollAssetDesc desc = describe_puppet(&puppet);
    OK(crumple_ragdoll_asset_create(&desc, &asset));
    return asset;
}

static inline CrumpleRagdoll add_ragdoll(CrumpleWorld world, CrumpleRagdollAsset asset,
                                         uint32_t mode, CrumplePose root) {
    CrumpleRagdoll ragdoll;
    CrumpleRagdollDesc desc;
    OK(crumple_ragdoll_desc_init(&desc, sizeof desc));
    desc.asset = asset;
    desc.mode = mode;
    desc.root = root;
    desc.user_data = 7;
    OK(crumple_ragdoll_create(world, &desc, &ragdoll));
    return ragdoll;
}

static inline void read_pose(CrumpleWorld world, CrumpleRagdoll ragdoll, Bone *pose, float blend) {
    const CrumpleRagdollRead read = {ragdoll, bones_out(pose, CRUMPLE_BONES_MODEL)};
    OK(crumple_ragdoll_read(world, &read, 1, sizeof read, blend));
}

#endif
