#pragma once

#include "CoreMinimal.h"

class UPrimitiveComponent;

struct FVector_NetQuantize : public FVector {};
struct FVector_NetQuantizeNormal : public FVector {};

struct FHitResult {
    float Time;
    FVector_NetQuantize ImpactPoint;
    FVector_NetQuantizeNormal Normal, ImpactNormal;
    int32 Item;
    uint8 bStartPenetrating : 1;

    UPrimitiveComponent *GetComponent() const;
};
