#pragma once

#include "Components/ActorComponent.h"

class USceneComponent;

class AActor : public UObject {
public:
    const TSet<UActorComponent *> &GetComponents() const;
    USceneComponent *GetRootComponent() const;
};
