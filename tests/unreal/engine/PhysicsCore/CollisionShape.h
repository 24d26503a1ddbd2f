#pragma once

#include "CoreMinimal.h"

struct FCollisionShape {
    FCollisionShape();
    static FCollisionShape MakeSphere(const float SphereRadius);
    static FCollisionShape MakeCapsule(const float CapsuleRadius, const float CapsuleHalfHeight);
    static FCollisionShape MakeBox(const FVector &BoxHalfExtent);
};
