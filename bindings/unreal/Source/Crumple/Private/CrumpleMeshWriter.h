#pragma once

#include "Bridge/Mesh.h"
#include "CoreMinimal.h"
#include "ProceduralMeshComponent.h"

/** Copies a mesh into a component, with a section for each material. */
class FCrumpleMeshWriter
{
public:
	/** Replaces all that the component shows. */
	void Create(UProceduralMeshComponent& Target, const Crumple::Mesh& Source);

	/** The mesh must still have the same triangles. */
	void Update(UProceduralMeshComponent& Target, const Crumple::Mesh& Source);

private:
	void Gather(const Crumple::Mesh& Source, const Crumple::Section& Part);

	std::vector<Crumple::Section> Parts;
	TArray<FVector> Positions;
	TArray<FVector> Normals;
	TArray<FProcMeshTangent> Tangents;
};
