#pragma once

#include "Components/PrimitiveComponent.h"

class UCapsuleComponent : public UPrimitiveComponent {
public:
    float GetScaledCapsuleRadius() const;
    float GetScaledCapsuleHalfHeight() const;
    float GetShapeScale() const;
    void SetCapsuleHalfHeight(float HalfHeight, bool bUpdateOverlaps = true);
};
