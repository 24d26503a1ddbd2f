#pragma once

#include "Components/ActorComponent.h"

class USceneComponent : public UActorComponent {
public:
    TEnumAsByte<EComponentMobility::Type> Mobility;

    const FTransform &GetComponentTransform() const;
    FVector GetComponentLocation() const;
    FQuat GetComponentQuat() const;
    USceneComponent *GetAttachParent() const;
    const TArray<TObjectPtr<USceneComponent>> &GetAttachChildren() const;
    void SetWorldTransform(const FTransform &NewTransform);
    void SetWorldLocationAndRotation(FVector NewLocation, const FQuat &NewRotation);
    bool IsCollisionEnabled() const;

protected:
    uint8 bWantsOnUpdateTransform : 1;

    virtual void OnUpdateTransform(EUpdateTransformFlags UpdateTransformFlags,
                                   ETeleportType Teleport = ETeleportType::None);
};
