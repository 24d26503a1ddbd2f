#pragma once

#include "Engine/EngineTypes.h"

class UBodySetup;
class UPhysicalMaterial;
class UPrimitiveComponent;
struct FCollisionShape;

struct FBodyInstance {
    int32 InstanceBodyIndex;
    FVector Scale3D;
    TWeakObjectPtr<UPrimitiveComponent> OwnerComponent;
    uint8 bEnableGravity : 1;

    bool IsValidBodyInstance() const;
    bool IsInstanceSimulatingPhysics() const;
    UBodySetup *GetBodySetup() const;
    UPhysicalMaterial *GetSimplePhysicalMaterial() const;
    FTransform GetUnrealWorldTransform() const;
    FVector GetUnrealWorldVelocity() const;
    FVector GetUnrealWorldAngularVelocityInRadians() const;
    FTransform GetMassSpaceLocal() const;
    float GetBodyMass() const;
    FVector GetBodyInertiaTensor() const;
    void AddForce(const FVector &Force, bool bAllowSubstepping = true, bool bAccelChange = false);
    void AddTorqueInRadians(const FVector &Torque, bool bAllowSubstepping = true,
                            bool bAccelChange = false);
    bool OverlapTest(const FVector &Position, const FQuat &Rotation,
                     const FCollisionShape &CollisionShape, FMTDResult *OutMTD = nullptr) const;
};
