#pragma once

#include "Components/PrimitiveComponent.h"

class UStaticMesh;

class UStaticMeshComponent : public UPrimitiveComponent {
public:
    TObjectPtr<UStaticMesh> GetStaticMesh() const;
};
