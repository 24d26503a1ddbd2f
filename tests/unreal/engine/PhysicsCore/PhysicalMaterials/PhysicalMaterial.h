#pragma once

#include "UObject/Object.h"

class UPhysicalMaterial : public UObject {
public:
    float Friction, Restitution;
};
