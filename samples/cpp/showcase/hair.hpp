// Bone chains: a ponytail on every figure of the stage.
#pragma once

#include "stage.hpp"

class Hair {
public:
    Hair(CrumpleWorld world, const Stage &stage) {
        const crumple::ChainAsset asset = ponytail();
        for (const Performer &performer : stage.performers()) {
            const Moment start = performer.act(0);
            if (start.body.size() <= trunk().size()) continue; // A prop has no head.
            crumple::ChainDesc desc;
            desc.name = "ponytail";
            desc.asset = asset;
            desc.root = start.frame;
            desc.collider_sets[0] = performer.body;
            heads_.push_back({&performer, must(crumple::Chain::create(world, desc))});
        }
    }

    // These figures have no animated bones, so only the root moves.
    void pose(double seconds) {
        for (Head &head : heads_) must(head.chain.animate(head.owner->act(seconds).frame));
    }

private:
    struct Head {
        const Performer *owner;
        crumple::Chain chain;
    };

    // It leaves the crown backwards, stiff and thick, and ends limp and thin.
    static crumple::ChainAsset ponytail() {
        const int32_t parents[] = {-1, 0, 1, 2, 3, 4, 5};
        std::vector<crumple::Bone> bind(7, {{0, -0.01f, -0.055f}, {0, 0, 0, 1}, {1, 1, 1}});
        bind[0].translation[1] = 1.75f;
        crumple::SkeletonDesc skeleton;
        skeleton.parents = parents;
        skeleton.bind_pose = crumple::bones_input(bind, CRUMPLE_BONES_LOCAL);

        crumple::ChainBone root, tip;
        root.stiffness = 15;
        root.radius = 0.03f;
        tip.stiffness = 0;
        tip.radius = 0.01f;
        std::vector<CrumpleChainBone> bones(bind.size());
        crumple::ChainAssetDesc desc;
        desc.skeleton = &skeleton;
        desc.bones = bones.data();
        desc.bone_count = must(crumple::grow_chain(skeleton, desc.unit, root, tip, 0, bones));
        desc.bone_stride = sizeof bones[0];
        return must(crumple::ChainAsset::create(desc));
    }

    std::vector<Head> heads_;
};
