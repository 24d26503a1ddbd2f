#pragma once

#include "Engine/EngineBaseTypes.h"
#include "Engine/EngineTypes.h"

class FPhysScene_Chaos;
struct FCollisionQueryParams;
struct FCollisionShape;
struct FHitResult;
struct FOverlapResult;

class UWorld final : public UObject {
public:
    FTickFunction StartPhysicsTickFunction;

    float GetGravityZ() const;
    FPhysScene_Chaos *GetPhysicsScene() const;
    template <class T> T *GetSubsystem() const;
    bool SweepSingleByChannel(FHitResult &OutHit, const FVector &Start, const FVector &End,
                              const FQuat &Rot, ECollisionChannel TraceChannel,
                              const FCollisionShape &CollisionShape,
                              const FCollisionQueryParams &Params) const;
    bool OverlapMultiByChannel(TArray<FOverlapResult> &OutOverlaps, const FVector &Pos,
                               const FQuat &Rot, ECollisionChannel TraceChannel,
                               const FCollisionShape &CollisionShape,
                               const FCollisionQueryParams &Params) const;
};
