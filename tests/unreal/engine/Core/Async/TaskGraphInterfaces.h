#pragma once

#include "CoreMinimal.h"

class FTaskGraphInterface {
public:
    static FTaskGraphInterface &Get();
    int32 GetNumWorkerThreads();
};
