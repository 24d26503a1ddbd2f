#pragma once

#include "BoneContainer.h"

struct FBoneTransform {
    FBoneTransform(FCompactPoseBoneIndex InBoneIndex, const FTransform &InTransform);
};

struct FCompactPose {
    const FBoneContainer &GetBoneContainer() const;
};

template <class PoseType> struct FCSPose {
    const PoseType &GetPose() const;
    const FTransform &GetComponentSpaceTransform(FCompactPoseBoneIndex BoneIndex);
};
