#pragma once

#include "CoreMinimal.h"

class FPhysScene_Chaos {
public:
    TMulticastDelegate<void(FPhysScene_Chaos *, float)> OnPhysScenePreTick;
};
