#pragma once

#include "UObject/Object.h"

class FStaticMeshRenderData;
class UMaterialInterface;

struct FStaticMaterial {
    TObjectPtr<UMaterialInterface> MaterialInterface;
};

class UStaticMesh : public UObject {
public:
    uint8 bAllowCPUAccess : 1;

    const FStaticMeshRenderData *GetRenderData() const;
    const TArray<FStaticMaterial> &GetStaticMaterials() const;
};
