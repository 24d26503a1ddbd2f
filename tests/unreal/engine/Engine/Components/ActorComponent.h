#pragma once

#include "Engine/EngineBaseTypes.h"
#include "Engine/EngineTypes.h"

class AActor;

enum class EUpdateTransformFlags : int32 { None };

class UActorComponent : public UObject {
public:
    FActorComponentTickFunction PrimaryComponentTick;

    AActor *GetOwner() const;
    bool HasBegunPlay() const;
    bool IsRegistered() const;
    bool IsActive() const;
    void RegisterComponent();
    void SetCanEverAffectNavigation(bool bRelevant);
    virtual void DestroyComponent(bool bPromoteChildren = false);
    virtual void BeginPlay();
    virtual void EndPlay(const EEndPlayReason::Type EndPlayReason);
    virtual void TickComponent(float DeltaTime, ELevelTick TickType,
                               FActorComponentTickFunction *ThisTickFunction);
    virtual void ApplyWorldOffset(const FVector &InOffset, bool bWorldShift);

protected:
    virtual void OnRegister();
};
