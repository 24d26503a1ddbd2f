#pragma once

#include "UObject/Object.h"

class FSkeletalMeshRenderData;
struct FReferenceSkeleton;
struct FSkeletalMaterial;

class USkeletalMesh : public UObject {
public:
    const FReferenceSkeleton &GetRefSkeleton() const;
    const TArray<FSkeletalMaterial> &GetMaterials() const;
    FSkeletalMeshRenderData *GetResourceForRendering() const;
};
