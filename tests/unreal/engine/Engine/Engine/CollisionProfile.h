#pragma once

#include "UObject/Object.h"

class UCollisionProfile : public UObject {
public:
    static const FName NoCollision_ProfileName;
};
