#pragma once

#include "Components/PrimitiveComponent.h"

struct FProcMeshTangent {
    FProcMeshTangent(FVector InTangentX, bool bInFlipTangentY);
};

class UProceduralMeshComponent : public UPrimitiveComponent {
public:
    UProceduralMeshComponent(const FObjectInitializer &ObjectInitializer);

    bool bUseComplexAsSimpleCollision;

    void CreateMeshSection(int32 SectionIndex, const TArray<FVector> &Vertices,
                           const TArray<int32> &Triangles, const TArray<FVector> &Normals,
                           const TArray<FVector2D> &UV0, const TArray<FColor> &VertexColors,
                           const TArray<FProcMeshTangent> &Tangents, bool bCreateCollision);
    void UpdateMeshSection(int32 SectionIndex, const TArray<FVector> &Vertices,
                           const TArray<FVector> &Normals, const TArray<FVector2D> &UV0,
                           const TArray<FColor> &VertexColors,
                           const TArray<FProcMeshTangent> &Tangents);
    void ClearAllMeshSections();
    int32 GetNumSections() const;
    void SetCollisionConvexMeshes(const TArray<TArray<FVector>> &ConvexMeshes);
};
