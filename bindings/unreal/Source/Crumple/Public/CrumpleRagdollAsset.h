#pragma once

#include "CoreMinimal.h"
#include "CrumpleAsset.h"
#include "CrumpleRagdollAsset.generated.h"

/** Bodies, joints and muscles, fitted to a skeletal mesh. */
UCLASS(BlueprintType)
class CRUMPLE_API UCrumpleRagdollAsset : public UCrumpleAsset
{
	GENERATED_BODY()

public:
#if WITH_EDITORONLY_DATA
	/** What to fit it to. It then suits any mesh with the same bones in the same places. */
	UPROPERTY(EditAnywhere, Category = "Source")
	TObjectPtr<USkeletalMesh> SkeletalMesh;

	/** Of all of it. With 0 it follows from its size. */
	UPROPERTY(EditAnywhere, Category = "Source", meta = (ClampMin = 0, ForceUnits = "Kilograms"))
	float Mass = 0.0f;

	/** A humanoid takes at least 11, and 16 if it may. */
	UPROPERTY(EditAnywhere, Category = "Source", meta = (ClampMin = 1, ClampMax = 256))
	int32 MaxBodies = 19;

	/** The way that the mesh faces. With zero it is found from the feet and knees. */
	UPROPERTY(EditAnywhere, Category = "Source")
	FVector Forward = FVector::ZeroVector;
#endif

protected:
#if WITH_EDITOR
	virtual bool CookSource(Crumple::Cooked& Result) override;
#endif
};
