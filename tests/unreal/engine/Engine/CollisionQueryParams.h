#pragma once

#include "CoreMinimal.h"

class AActor;
class UPrimitiveComponent;

struct FCollisionQueryParams {
    FCollisionQueryParams(FName InTraceTag, const TStatId &InStatId, bool bInTraceComplex = false,
                          const AActor *InIgnoreActor = nullptr);
    void AddIgnoredComponent(const UPrimitiveComponent *InIgnoreComponent);
};

#define SCENE_QUERY_STAT(Name) FName(TEXT(#Name)), TStatId()
