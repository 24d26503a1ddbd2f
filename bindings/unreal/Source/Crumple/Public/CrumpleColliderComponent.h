#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "CrumpleColliderComponent.generated.h"

class UCrumpleLevelAsset;
class UPrimitiveComponent;

/**
 * Changes how an actor's collision is mirrored into Crumple. Most actors need none: whatever blocks
 * the body channel is mirrored while it is near something of Crumple's.
 */
UCLASS(ClassGroup = "Crumple", meta = (BlueprintSpawnableComponent))
class CRUMPLE_API UCrumpleColliderComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	/** The name of the one component that this is for, or None for all of the actor's. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Collider")
	FName PrimitiveName;

	/** Without it, ragdolls, pieces, cloth and soft bodies pass through. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Collider")
	bool bMirrored = true;

	/** Triangles that they meet in place of its own collision. They push, and are not pushed. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Collider")
	TObjectPtr<UCrumpleLevelAsset> Level;

	/** Has Crumple copy the collision again, after it or these properties have changed. */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Collider")
	void Refresh();

	/** The one that is for a component, if there is one. */
	static const UCrumpleColliderComponent* Find(const UPrimitiveComponent& Primitive);
};
