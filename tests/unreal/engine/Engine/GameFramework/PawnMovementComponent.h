#pragma once

#include "Components/ActorComponent.h"

class USceneComponent;

struct FNavAgentProperties {
    uint8 bCanWalk : 1, bCanJump : 1;
};

class UPawnMovementComponent : public UActorComponent {
public:
    UPawnMovementComponent(const FObjectInitializer &ObjectInitializer);

    TObjectPtr<USceneComponent> UpdatedComponent;
    FVector Velocity;
    FNavAgentProperties NavAgentProps;

    void ResetMoveState();
    virtual FVector ConsumeInputVector();
    virtual void UpdateComponentVelocity();
    virtual void RequestDirectMove(const FVector &MoveVelocity, bool bForceMaxSpeed);
    virtual float GetMaxSpeed() const;
    virtual bool IsMovingOnGround() const;
    virtual bool IsFalling() const;
};
