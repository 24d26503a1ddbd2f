#pragma once

#include "CoreMinimal.h"

struct FReferenceSkeleton {
    int32 GetRawBoneNum() const;
    FName GetBoneName(const int32 BoneIndex) const;
    int32 GetParentIndex(const int32 BoneIndex) const;
    int32 FindBoneIndex(const FName &BoneName) const;
    const TArray<FTransform> &GetRefBonePose() const;
};
