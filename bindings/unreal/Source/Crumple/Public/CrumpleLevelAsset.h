#pragma once

#include "CoreMinimal.h"
#include "CrumpleAsset.h"
#include "CrumpleLevelAsset.generated.h"

/** Triangles to collide with, ready to load, for a Crumple Collider. */
UCLASS(BlueprintType)
class CRUMPLE_API UCrumpleLevelAsset : public UCrumpleAsset
{
	GENERATED_BODY()

public:
#if WITH_EDITORONLY_DATA
	/** What to cook. */
	UPROPERTY(EditAnywhere, Category = "Source")
	TObjectPtr<UStaticMesh> StaticMesh;

	/** Coulomb's coefficient. */
	UPROPERTY(EditAnywhere, Category = "Source", meta = (ClampMin = 0, ClampMax = 1000, UIMax = 2))
	float Friction = 0.7f;
#endif

protected:
#if WITH_EDITOR
	virtual bool CookSource(Crumple::Cooked& Result) override;
#endif
};
