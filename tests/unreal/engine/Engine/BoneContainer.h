#pragma once

#include "CoreMinimal.h"

using FBoneIndexType = uint16;

struct FCompactPoseBoneIndex {
    explicit FCompactPoseBoneIndex(int32 InBoneIndex);
};

struct FBoneReference {
    FName BoneName;
};

struct FBoneContainer {
    const TArray<FBoneIndexType> &GetBoneIndicesArray() const;
};
