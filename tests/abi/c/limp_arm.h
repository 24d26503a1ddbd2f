// The puppet's arm as a chain, with a ball on its trunk for it to fall against.
#ifndef LIMP_ARM_H
#define LIMP_ARM_H

#include "puppet.h"

typedef struct LimpArm {
    Puppet puppet;
    CrumpleChainBone bones[2];
    CrumpleChainCollider ball;
} LimpArm;

// The ball is 30 cm under the shoulder, and with the arm's radius reaches 15 cm.
static inline CrumpleChainAssetDesc describe_arm(LimpArm *arm) {
    CrumpleChainAssetDesc desc;
    CrumpleChainBone ends[2];
    describe_puppet(&arm->puppet);
    OK(crumple_chain_bone_init(ends, sizeof *ends));
    ends[0].bone = ARM;
    ends[0].stiffness = 0;
    ends[1] = ends[0];
    ends[1].damping = 12;
    arm->ball = (CrumpleChainCollider){TRUNK, CRUMPLE_COLLIDER_SPHERE, 1, 14, 0, {20, 10, 0}, {0}};

    OK(crumple_chain_asset_desc_init(&desc, sizeof desc));
    desc.unit = 0.01f;
    desc.skeleton = &arm->puppet.skeleton;
    desc.bones = arm->bones;
    desc.bone_stride = sizeof *arm->bones;
    desc.colliders = &arm->ball;
    desc.collider_count = 1;
    desc.collider_stride = sizeof arm->ball;
    OK(crumple_chain_grow(desc.skeleton, desc.unit, ends, 0, arm->bones, COUNT(arm->bones),
                          sizeof *ends, &desc.bone_count));
    return desc;
}

static inline CrumpleChain add_chain(CrumpleWorld world, const CrumpleChainAssetDesc *shape) {
    CrumpleChain chain;
    CrumpleChainDesc desc;
    OK(crumple_chain_desc_init(&desc, sizeof desc));
    OK(crumple_chain_asset_create(shape, &desc.asset));
    desc.user_data = 9;
    OK(crumple_chain_create(world, &desc, &chain));
    return chain;
}

static inline void read_chain(CrumpleWorld world, CrumpleChain chain, Bone *pose) {
    const CrumpleChainRead read = {chain, bones_out(pose, CRUMPLE_BONES_MODEL)};
    OK(crumple_chain_read(world, &read, 1, sizeof read));
}

#endif
