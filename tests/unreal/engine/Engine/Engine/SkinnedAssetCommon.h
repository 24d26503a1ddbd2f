#pragma once

#include "UObject/Object.h"

class UMaterialInterface;

struct FSkeletalMaterial {
    TObjectPtr<UMaterialInterface> MaterialInterface;
};
