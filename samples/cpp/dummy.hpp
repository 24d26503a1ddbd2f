// Stands for an engine's character: a skeleton that faces +z, its walk, and a ragdoll fitted to it.
#pragma once

#include "support.hpp"

#include <cmath>
#include <string>
#include <vector>

class Dummy {
public:
    Dummy() {
        const int hips = add("Hips", -1, 0, 0.98f, 0);
        const int chest = add("Chest", add("Spine", hips, 0, 0.13f, 0), 0, 0.16f, 0);
        add("Head", add("Neck", chest, 0, 0.24f, 0), 0, 0.08f, 0);
        for (const float x : {1.0f, -1.0f}) {
            const std::string side = x > 0 ? "Left" : "Right";
            const int arm = add(side + "UpperArm", chest, 0.2f * x, 0.19f, 0);
            add(side + "Hand", add(side + "LowerArm", arm, 0.07f * x, -0.29f, 0), 0.06f * x, -0.26f,
                0);
            const int thigh = add(side + "UpperLeg", hips, 0.1f * x, -0.05f, 0);
            const int shin = add(side + "LowerLeg", thigh, 0, -0.43f, 0);
            add(side + "Toes", add(side + "Foot", shin, 0, -0.42f, 0), 0, -0.06f, 0.16f);
            limbs_.push_back({x, arm, thigh});
        }

        std::vector<const char *> names;
        for (const std::string &name : names_) names.push_back(name.c_str());
        crumple::SkeletonDesc skeleton;
        skeleton.parents = parents_.data();
        skeleton.names = names.data();
        skeleton.bind_pose = crumple::bones_input(pose_, CRUMPLE_BONES_LOCAL);
        crumple::RagdollCookDesc cook;
        cook.skeleton = &skeleton;
        asset_ = must(crumple::cook_ragdoll(cook));
    }

    // A walk that does not slide at this speed, in m/s.
    static constexpr double pace = 1.3;

    // The pose so many seconds into its walk. The view holds until the next call.
    CrumpleBonesInput walking(double seconds) {
        for (const Limbs &limbs : limbs_) {
            const double stride = 6 * seconds, side = limbs.side;
            const double swing = side * std::sin(stride), lift = side * std::cos(stride + 0.6);
            pitch(limbs.thigh, -0.1 - 0.38 * swing);
            pitch(limbs.thigh + 1, 0.1 + 0.2 * (1 + lift) * (1 + lift));
            pitch(limbs.arm, 0.3 * swing);
            pitch(limbs.arm + 1, -0.35 + 0.15 * swing);
        }
        return crumple::bones_input(pose_, CRUMPLE_BONES_LOCAL);
    }

    // One that follows its animation, until it is tripped.
    crumple::Ragdoll spawn(CrumpleWorld world, const char *name, const CrumplePose &root,
                           double seconds) {
        crumple::RagdollDesc desc;
        desc.name = name;
        desc.asset = asset_;
        desc.root = root;
        desc.pose = walking(seconds);
        desc.mode = CRUMPLE_RAGDOLL_KINEMATIC;
        return must(crumple::Ragdoll::create(world, desc));
    }

    // It goes limp with the speed of its walk, and a shove in the back, in N·s.
    void trip(crumple::Ragdoll &ragdoll, Float3 shove) const {
        must(ragdoll.set_mode(crumple::RagdollPart::whole(), CRUMPLE_RAGDOLL_DYNAMIC));
        crumple::RagdollBlow blow;
        blow.bone = must(asset_.find_bone("Chest"));
        blow.impulse[0] = shove.x;
        blow.impulse[1] = shove.y;
        blow.impulse[2] = shove.z;
        must(ragdoll.hit(blow));
    }

private:
    struct Limbs {
        float side;
        int arm, thigh;
    };

    int add(const std::string &name, int parent, float x, float y, float z) {
        names_.push_back(name);
        parents_.push_back(parent);
        pose_.push_back({{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}});
        return static_cast<int>(pose_.size()) - 1;
    }

    // A positive angle swings a hanging bone backwards.
    void pitch(int bone, double angle) {
        float *rotation = pose_[static_cast<std::size_t>(bone)].rotation;
        rotation[0] = static_cast<float>(std::sin(angle / 2));
        rotation[3] = static_cast<float>(std::cos(angle / 2));
    }

    std::vector<std::string> names_;
    std::vector<int32_t> parents_;
    std::vector<crumple::Bone> pose_;
    std::vector<Limbs> limbs_;
    crumple::RagdollAsset asset_;
};
