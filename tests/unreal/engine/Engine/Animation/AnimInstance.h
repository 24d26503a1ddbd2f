#pragma once

#include "UObject/Object.h"

class USkeletalMeshComponent;

class UAnimInstance : public UObject {
public:
    USkeletalMeshComponent *GetSkelMeshComponent() const;
};
