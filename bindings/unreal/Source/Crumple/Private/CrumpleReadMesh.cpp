#include "CrumpleReadMesh.h"

#include "CrumpleConvert.h"
#include "Engine/SkeletalMesh.h"
#include "Engine/StaticMesh.h"
#include "ReferenceSkeleton.h"
#include "Rendering/SkeletalMeshRenderData.h"
#include "StaticMeshResources.h"

namespace Crumple
{
static Mesh ReadVertices(const FStaticMeshVertexBuffers& Buffers)
{
	Mesh Result;
	for (uint32 Vertex = 0; Vertex < Buffers.PositionVertexBuffer.GetNumVertices(); ++Vertex)
	{
		const FVector3f Position = Buffers.PositionVertexBuffer.VertexPosition(Vertex);
		const FVector4f Normal = Buffers.StaticMeshVertexBuffer.VertexTangentZ(Vertex);
		const FVector2f Coordinates = Buffers.StaticMeshVertexBuffer.GetVertexUV(Vertex, 0);
		Result.positions.push_back({Position.X, Position.Y, Position.Z});
		Result.normals.push_back({Normal.X, Normal.Y, Normal.Z});
		Result.uvs.push_back({Coordinates.X, Coordinates.Y});
	}
	return Result;
}

Mesh ReadMesh(const UStaticMesh& Source)
{
	const FStaticMeshRenderData* Data = Source.GetRenderData();
	if (!Data || Data->LODResources.Num() == 0)
	{
		return {};
	}
	const FStaticMeshLODResources& Lod = Data->LODResources[0];
	const FIndexArrayView Indices = Lod.IndexBuffer.GetArrayView();
	// It is streamed out.
	if (Indices.Num() == 0)
	{
		return {};
	}
	Mesh Result = ReadVertices(Lod.VertexBuffers);
	for (const FStaticMeshSection& Part : Lod.Sections)
	{
		for (uint32 Corner = 0; Corner < 3 * Part.NumTriangles; ++Corner)
		{
			Result.indices.push_back(Indices[static_cast<int32>(Part.FirstIndex + Corner)]);
		}
		Result.materials.resize(Result.indices.size() / 3, ToCount(Part.MaterialIndex));
	}
	return Result;
}

#if WITH_EDITOR
Mesh ReadMesh(const USkeletalMesh& Source)
{
	const FSkeletalMeshRenderData* Data = Source.GetResourceForRendering();
	if (!Data || Data->LODRenderData.Num() == 0)
	{
		return {};
	}
	const FSkeletalMeshLODRenderData& Lod = Data->LODRenderData[0];
	const FSkinWeightVertexBuffer& Skin = Lod.SkinWeightVertexBuffer;
	Mesh Result = ReadVertices(Lod.StaticVertexBuffers);
	Result.influences = Skin.GetMaxBoneInfluences();
	Result.bones.resize(Result.positions.size() * Result.influences);
	Result.weights.resize(Result.bones.size());

	TArray<uint32> Indices;
	Lod.MultiSizeIndexContainer.GetIndexBuffer(Indices);
	for (const FSkelMeshRenderSection& Part : Lod.RenderSections)
	{
		for (uint32 Corner = 0; Corner < 3 * Part.NumTriangles; ++Corner)
		{
			Result.indices.push_back(Indices[static_cast<int32>(Part.BaseIndex + Corner)]);
		}
		Result.materials.resize(Result.indices.size() / 3, Part.MaterialIndex);

		const uint32 End = Part.BaseVertexIndex + Part.NumVertices;
		for (uint32 Vertex = Part.BaseVertexIndex; Vertex < End; ++Vertex)
		{
			for (uint32 Influence = 0; Influence < Result.influences; ++Influence)
			{
				const int32 Slot = static_cast<int32>(Skin.GetBoneIndex(Vertex, Influence));
				if (Part.BoneMap.IsValidIndex(Slot))
				{
					const std::size_t At = std::size_t{Vertex} * Result.influences + Influence;
					Result.bones[At] = Part.BoneMap[Slot];
					Result.weights[At] = Skin.GetBoneWeight(Vertex, Influence) / 65535.0f;
				}
			}
		}
	}
	return Result;
}
#endif

Skeleton ReadSkeleton(const USkeletalMesh* Source)
{
	Skeleton Bones;
	if (!Source)
	{
		return Bones;
	}
	// Virtual bones come after these, and carry no skin.
	const FReferenceSkeleton& Reference = Source->GetRefSkeleton();
	for (int32 Index = 0; Index < Reference.GetRawBoneNum(); ++Index)
	{
		Bones.push_back({ToUtf8(Reference.GetBoneName(Index)), Reference.GetParentIndex(Index),
			ToBridge(Reference.GetRefBonePose()[Index])});
	}
	bind_to_component(Bones);
	return Bones;
}
} // namespace Crumple
