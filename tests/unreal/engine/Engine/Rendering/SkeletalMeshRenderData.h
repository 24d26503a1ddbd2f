#pragma once

#include "StaticMeshResources.h"

class FSkinWeightVertexBuffer {
public:
    uint32 GetMaxBoneInfluences() const;
    uint32 GetBoneIndex(uint32 VertexIndex, uint32 InfluenceIndex) const;
    uint16 GetBoneWeight(uint32 VertexIndex, uint32 InfluenceIndex) const;
};

class FMultiSizeIndexContainer {
public:
    void GetIndexBuffer(TArray<uint32> &OutArray) const;
};

struct FSkelMeshRenderSection {
    uint16 MaterialIndex;
    uint32 BaseIndex, NumTriangles, BaseVertexIndex, NumVertices;
    TArray<uint16> BoneMap;
};

class FSkeletalMeshLODRenderData {
public:
    TArray<FSkelMeshRenderSection> RenderSections;
    FMultiSizeIndexContainer MultiSizeIndexContainer;
    FStaticMeshVertexBuffers StaticVertexBuffers;
    FSkinWeightVertexBuffer SkinWeightVertexBuffer;
};

class FSkeletalMeshRenderData {
public:
    TArray<FSkeletalMeshLODRenderData> LODRenderData;
};
