#pragma once

#include "UObject/Object.h"

enum ECollisionTraceFlag : int { CTF_UseComplexAsSimple = 3 };

struct FKSphereElem {
    float Radius;

    FTransform GetTransform() const;
};

struct FKBoxElem {
    float X, Y, Z;

    FTransform GetTransform() const;
};

struct FKSphylElem {
    float Radius, Length;

    FTransform GetTransform() const;
};

struct FKConvexElem {
    TArray<FVector> VertexData;

    FTransform GetTransform() const;
};

struct FKAggregateGeom {
    TArray<FKSphereElem> SphereElems;
    TArray<FKBoxElem> BoxElems;
    TArray<FKSphylElem> SphylElems;
    TArray<FKConvexElem> ConvexElems;
};

class UBodySetup : public UObject {
public:
    FName BoneName;
    FKAggregateGeom AggGeom;

    TEnumAsByte<ECollisionTraceFlag> GetCollisionTraceFlag() const;
};
