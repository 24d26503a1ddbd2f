#pragma once

#include "Components/PrimitiveComponent.h"

class USkeletalMesh;

class USkeletalMeshComponent : public UPrimitiveComponent {
public:
    USkeletalMesh *GetSkeletalMeshAsset() const;
    const TArray<FTransform> &GetComponentSpaceTransforms() const;
};
