#pragma once

#include "CoreMinimal.h"
#include "Components/SceneComponent.h"
#include "CrumpleChainTypes.h"
#include "CrumpleFwd.h"
#include "CrumpleBoneChainComponent.generated.h"

/**
 * Swings the components that are attached below it as if they were bones: a lantern, an aerial or a
 * shop's sign. For a skeletal mesh, use the Crumple Bone Chain animation node.
 */
UCLASS(ClassGroup = "Crumple", meta = (BlueprintSpawnableComponent))
class CRUMPLE_API UCrumpleBoneChainComponent : public USceneComponent
{
	GENERATED_BODY()

public:
	UCrumpleBoneChainComponent();

	/** The figures of its own children. A change takes a Restart. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Bone Chain")
	FCrumpleStrandEnd Base;

	/** The figures of the furthest. A change takes a Restart. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Bone Chain")
	FCrumpleStrandEnd Tip;

	/** How far a component with no child goes on. With 0 it only marks where its parent ends. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Bone Chain",
		meta = (ClampMin = 0, ForceUnits = "cm"))
	float TipLength = 0.0f;

	/** Wind, and how much they move. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Bone Chain")
	FCrumpleChainMotion Motion;

	/** Puts them back at rest, and takes in any that were attached since. */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Bone Chain")
	void Restart();

	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;
	virtual void TickComponent(float DeltaTime, ELevelTick TickType,
		FActorComponentTickFunction* ThisTickFunction) override;

protected:
	virtual void OnUpdateTransform(EUpdateTransformFlags UpdateTransformFlags,
		ETeleportType Teleport) override;

private:
	void Stop();
	void PlaceLinks(const Crumple::Pose& Placed);

	/** This, and then all below it, each after its parent. */
	TArray<TWeakObjectPtr<USceneComponent>> Links;
	std::shared_ptr<Crumple::Chain> Driver;
	std::shared_ptr<Crumple::Pose> RestPose;
	std::shared_ptr<Crumple::Pose> ShownPose;
	ETeleportType PendingTeleport = ETeleportType::None;
};
