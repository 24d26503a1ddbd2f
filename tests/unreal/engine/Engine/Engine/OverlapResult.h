#pragma once

#include "CoreMinimal.h"

class UPrimitiveComponent;

struct FOverlapResult {
    int32 ItemIndex;
    uint32 bBlockingHit : 1;

    UPrimitiveComponent *GetComponent() const;
};
