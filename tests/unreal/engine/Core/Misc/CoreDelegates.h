#pragma once

#include "CoreMinimal.h"

class UWorld;

class FCoreDelegates {
public:
    static TMulticastDelegate<void(UWorld *, FIntVector, FIntVector)> PostWorldOriginOffset;
};
