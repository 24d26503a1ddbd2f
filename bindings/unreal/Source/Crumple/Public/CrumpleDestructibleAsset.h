#pragma once

#include "CoreMinimal.h"
#include "CrumpleAsset.h"
#include "CrumpleDestructibleAsset.generated.h"

/** A mesh cut into chunks, and the bonds between them. */
UCLASS(BlueprintType)
class CRUMPLE_API UCrumpleDestructibleAsset : public UCrumpleAsset
{
	GENERATED_BODY()

public:
#if WITH_EDITORONLY_DATA
	/** What to fracture, at the size that it is to have. It may be open, or made of parts. */
	UPROPERTY(EditAnywhere, Category = "Source")
	TObjectPtr<UStaticMesh> StaticMesh;

	/** What the cut faces show. It takes the slot after the mesh's own. */
	UPROPERTY(EditAnywhere, Category = "Source")
	TObjectPtr<UMaterialInterface> InteriorMaterial;

	/** How many cells to cut it into. With 0 it stays whole. */
	UPROPERTY(EditAnywhere, Category = "Source", meta = (ClampMin = 0, ClampMax = 32767))
	int32 Chunks = 20;

	/** The same seed gives the same chunks. */
	UPROPERTY(EditAnywhere, Category = "Source", meta = (ClampMin = 0))
	int32 Seed = 0;

	/** Concrete's is 2.4. */
	UPROPERTY(EditAnywhere, Category = "Source",
		meta = (ClampMin = 0.001, ClampMax = 100, ForceUnits = "g/cm3"))
	float Density = 2.4f;

	/** The end that lies furthest this way is fixed to the world. With zero, none is. */
	UPROPERTY(EditAnywhere, Category = "Source")
	FVector AnchorSide = FVector::DownVector;
#endif

protected:
#if WITH_EDITOR
	virtual bool CookSource(Crumple::Cooked& Result) override;
#endif
};
