#pragma once

#include "UObject/Object.h"

enum ELevelTick : int { LEVELTICK_All = 2 };
enum ETickingGroup : int { TG_PostUpdateWork = 5 };

struct FTickFunction {
    TEnumAsByte<ETickingGroup> TickGroup;
    uint8 bCanEverTick : 1;

    void AddPrerequisite(UObject *TargetObject, FTickFunction &TargetTickFunction);
    void RemovePrerequisite(UObject *TargetObject, FTickFunction &TargetTickFunction);
};

struct FActorComponentTickFunction : public FTickFunction {};
