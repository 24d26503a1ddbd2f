#pragma once

#include "CoreMinimal.h"
#include "CrumpleAsset.h"
#include "CrumpleSoftBodyAsset.generated.h"

/** A mesh filled with an elastic solid. */
UCLASS(BlueprintType)
class CRUMPLE_API UCrumpleSoftBodyAsset : public UCrumpleAsset
{
	GENERATED_BODY()

public:
#if WITH_EDITORONLY_DATA
	/** What to fill, at the size that it is to have. */
	UPROPERTY(EditAnywhere, Category = "Source")
	TObjectPtr<UStaticMesh> StaticMesh;

	/** About how many cells fill it. Its cost rises faster than this does. */
	UPROPERTY(EditAnywhere, Category = "Source", meta = (ClampMin = 6, ClampMax = 1048576))
	int32 Tetrahedra = 500;

	/** Water's is 1. */
	UPROPERTY(EditAnywhere, Category = "Source",
		meta = (ClampMin = 0.001, ClampMax = 100, ForceUnits = "g/cm3"))
	float Density = 1.0f;

	/** Its stiffness, in kPa: 5 for jelly, 25 for muscle, and 1000 for soft rubber. */
	UPROPERTY(EditAnywhere, Category = "Source", meta = (ClampMin = 0.001))
	float YoungsModulus = 100.0f;

	/** From 0, for cork, to 0.49, for what all but keeps its volume. */
	UPROPERTY(EditAnywhere, Category = "Source", meta = (ClampMin = 0, ClampMax = 0.49))
	float PoissonRatio = 0.45f;

	/** The end that lies furthest this way is fixed to the component. With zero, none is. */
	UPROPERTY(EditAnywhere, Category = "Source")
	FVector PinSide = FVector::ZeroVector;

	/** The depth of that end, as a share of the body's length that way. */
	UPROPERTY(EditAnywhere, Category = "Source", meta = (ClampMin = 0, ClampMax = 1))
	float PinBand = 0.02f;
#endif

protected:
#if WITH_EDITOR
	virtual bool CookSource(Crumple::Cooked& Result) override;
#endif
};
