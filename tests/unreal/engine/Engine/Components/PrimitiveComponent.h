#pragma once

#include "Components/SceneComponent.h"

class UMaterialInterface;
struct FBodyInstance;
struct FCollisionQueryParams;
struct FHitResult;

class UPrimitiveComponent : public USceneComponent {
public:
    uint8 CastShadow : 1;

    void SetCastShadow(bool NewCastShadow);
    void SetGenerateOverlapEvents(bool bInGenerateOverlapEvents);
    virtual UMaterialInterface *GetMaterial(int32 ElementIndex) const;
    virtual void SetMaterial(int32 ElementIndex, UMaterialInterface *Material);
    virtual ECollisionChannel GetCollisionObjectType() const;
    virtual void SetCollisionObjectType(ECollisionChannel Channel);
    virtual void SetCollisionEnabled(ECollisionEnabled::Type NewType);
    virtual void SetCollisionProfileName(FName InCollisionProfileName, bool bUpdateOverlaps = true);
    virtual void SetCollisionResponseToAllChannels(ECollisionResponse NewResponse);
    virtual void SetMassOverrideInKg(FName BoneName = NAME_None, float MassInKg = 1.f,
                                     bool bOverrideMass = true);
    virtual FBodyInstance *GetBodyInstance(FName BoneName = NAME_None, bool bGetWelded = true,
                                           int32 Index = INDEX_NONE) const;
    virtual void GetWeldedBodies(TArray<FBodyInstance *> &OutWeldedBodies, TArray<FName> &OutLabels,
                                 bool bIncludingAutoWeld = false);
    virtual bool LineTraceComponent(FHitResult &OutHit, const FVector Start, const FVector End,
                                    const FCollisionQueryParams &Params);
};
