#include "CrumpleMeshWriter.h"

#include "CrumpleConvert.h"

void FCrumpleMeshWriter::Create(UProceduralMeshComponent& Target, const Crumple::Mesh& Source)
{
	Parts = Source.sections();
	Target.ClearAllMeshSections();
	for (std::size_t Slot = 0; Slot < Parts.size(); ++Slot)
	{
		const Crumple::Section& Part = Parts[Slot];
		if (Part.indices.empty())
		{
			continue;
		}
		TArray<int32> Triangles;
		for (const uint32_t Index : Part.indices)
		{
			Triangles.Add(static_cast<int32>(Index));
		}
		TArray<FVector2D> Uvs;
		for (const uint32_t Vertex : Part.vertices)
		{
			const Crumple::Uv At = Source.uvs.empty() ? Crumple::Uv() : Source.uvs[Vertex];
			Uvs.Add(FVector2D(At.u, At.v));
		}
		Gather(Source, Part);
		Target.CreateMeshSection(static_cast<int32>(Slot), Positions, Triangles, Normals, Uvs,
			TArray<FColor>(), Tangents, false);
	}
}

void FCrumpleMeshWriter::Update(UProceduralMeshComponent& Target, const Crumple::Mesh& Source)
{
	for (std::size_t Slot = 0; Slot < Parts.size(); ++Slot)
	{
		if (!Parts[Slot].indices.empty())
		{
			Gather(Source, Parts[Slot]);
			Target.UpdateMeshSection(static_cast<int32>(Slot), Positions, Normals,
				TArray<FVector2D>(), TArray<FColor>(), Tangents);
		}
	}
}

void FCrumpleMeshWriter::Gather(const Crumple::Mesh& Source, const Crumple::Section& Part)
{
	Positions.Reset();
	Normals.Reset();
	Tangents.Reset();
	for (const uint32_t Vertex : Part.vertices)
	{
		Positions.Add(Crumple::ToUnreal(widened(Source.positions[Vertex])));
		Normals.Add(Crumple::ToUnreal(widened(Source.normals[Vertex])));
		if (Vertex < Source.tangents.size())
		{
			Tangents.Add(FProcMeshTangent(Crumple::ToUnreal(widened(Source.tangents[Vertex])),
				Source.tangent_signs[Vertex] < 0));
		}
	}
}
