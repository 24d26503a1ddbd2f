#pragma once

#include "UObject/Object.h"

class USkeletalBodySetup;

class UPhysicsAsset : public UObject {
public:
    TArray<TObjectPtr<USkeletalBodySetup>> SkeletalBodySetups;
};
