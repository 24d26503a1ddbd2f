#pragma once

#include "CoreMinimal.h"

class FPositionVertexBuffer {
public:
    uint32 GetNumVertices() const;
    const FVector3f &VertexPosition(uint32 VertexIndex) const;
};

class FStaticMeshVertexBuffer {
public:
    FVector4f VertexTangentZ(uint32 VertexIndex) const;
    FVector2f GetVertexUV(uint32 VertexIndex, uint32 UVIndex) const;
};

struct FStaticMeshVertexBuffers {
    FPositionVertexBuffer PositionVertexBuffer;
    FStaticMeshVertexBuffer StaticMeshVertexBuffer;
};

class FIndexArrayView {
public:
    uint32 operator[](int32 Index) const;
    int32 Num() const;
};

class FRawStaticIndexBuffer {
public:
    FIndexArrayView GetArrayView() const;
};

struct FStaticMeshSection {
    int32 MaterialIndex;
    uint32 FirstIndex, NumTriangles;
};

struct FStaticMeshLODResources {
    TArray<FStaticMeshSection> Sections;
    FStaticMeshVertexBuffers VertexBuffers;
    FRawStaticIndexBuffer IndexBuffer;
};

class FStaticMeshRenderData {
public:
    TArray<FStaticMeshLODResources> LODResources;
};
