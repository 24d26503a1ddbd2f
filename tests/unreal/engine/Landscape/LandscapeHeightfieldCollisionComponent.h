#pragma once

#include "Components/PrimitiveComponent.h"

class ULandscapeHeightfieldCollisionComponent : public UPrimitiveComponent {
public:
    int32 CollisionSizeQuads;
    float CollisionScale;
};
