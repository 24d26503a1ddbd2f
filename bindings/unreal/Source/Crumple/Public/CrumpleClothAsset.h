#pragma once

#include "CoreMinimal.h"
#include "CrumpleAsset.h"
#include "CrumpleClothAsset.generated.h"

class UPhysicsAsset;

/** What of a cloth is fixed. */
UENUM(BlueprintType)
enum class ECrumpleClothPins : uint8
{
	/** Each part's rim on the pinned side: a skirt's waist, or a shirt's collar. */
	Rim,
	/** All that lies within a band on the pinned side. */
	Band,
	/** Nothing: it falls. */
	Free,
};

/** A flag, a curtain or a garment. */
UCLASS(BlueprintType)
class CRUMPLE_API UCrumpleClothAsset : public UCrumpleAsset
{
	GENERATED_BODY()

public:
#if WITH_EDITORONLY_DATA
	/** What to cook, for a cloth that hangs from its component. */
	UPROPERTY(EditAnywhere, Category = "Source")
	TObjectPtr<UStaticMesh> StaticMesh;

	/** What to cook instead, for a garment that follows the bones of its wearer. */
	UPROPERTY(EditAnywhere, Category = "Source")
	TObjectPtr<USkeletalMesh> SkeletalMesh;

	/** A garment stays out of these spheres and capsules. */
	UPROPERTY(EditAnywhere, Category = "Source")
	TObjectPtr<UPhysicsAsset> Body;

	/** The one material slot whose triangles are cloth, or -1 for all. */
	UPROPERTY(EditAnywhere, Category = "Source", meta = (ClampMin = -1))
	int32 MaterialSlot = INDEX_NONE;

	/** What is fixed to the component, or to the bones. */
	UPROPERTY(EditAnywhere, Category = "Source")
	ECrumpleClothPins Pins = ECrumpleClothPins::Rim;

	/** The direction in which the pins lie: up for a curtain, and towards the pole for a flag. */
	UPROPERTY(EditAnywhere, Category = "Source")
	FVector PinSide = FVector::UpVector;

	/** The depth of the band, as a share of the cloth's length that way. */
	UPROPERTY(EditAnywhere, Category = "Source", meta = (ClampMin = 0, ClampMax = 1))
	float PinBand = 0.02f;

	/** How far a garment may stray from its animation, as a share of the way to its nearest pin. */
	UPROPERTY(EditAnywhere, Category = "Source", meta = (ClampMin = 0.001, UIMax = 2))
	float Looseness = 0.75f;

	/** The share of the vertices to simulate. The rest ride on those. */
	UPROPERTY(EditAnywhere, Category = "Source", meta = (ClampMin = 0.01, ClampMax = 1))
	float SimulatedShare = 1.0f;

	/** Keeps the folds that it was modelled with, at a higher cost. */
	UPROPERTY(EditAnywhere, Category = "Source")
	bool bKeepsPleats = false;
#endif

protected:
#if WITH_EDITOR
	virtual bool CookSource(Crumple::Cooked& Result) override;
#endif
};
