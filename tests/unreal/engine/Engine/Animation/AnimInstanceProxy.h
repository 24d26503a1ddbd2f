#pragma once

#include "CoreMinimal.h"

struct FAnimInstanceProxy {
    const FTransform &GetComponentTransform() const;
};
