#pragma once

#include "Engine/EngineTypes.h"

class UTickableWorldSubsystem : public UObject {
public:
    virtual void Deinitialize();
    virtual void Tick(float DeltaTime);
    virtual TStatId GetStatId() const;

protected:
    virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const;
};
