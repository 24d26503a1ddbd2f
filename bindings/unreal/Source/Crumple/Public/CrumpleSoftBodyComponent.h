#pragma once

#include "CoreMinimal.h"
#include "CrumpleMeshComponent.h"
#include "CrumpleSoftBodyComponent.generated.h"

class UCrumpleSoftBodyAsset;

/** An elastic solid. Its pins follow this component; one with none leaves the component behind. */
UCLASS(ClassGroup = "Crumple", meta = (BlueprintSpawnableComponent))
class CRUMPLE_API UCrumpleSoftBodyComponent : public UCrumpleMeshComponent
{
	GENERATED_BODY()

public:
	UCrumpleSoftBodyComponent(const FObjectInitializer& ObjectInitializer);

	/** The soft body. A change takes a Restart. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Soft Body")
	TObjectPtr<UCrumpleSoftBodyAsset> Asset;

	/** Multiplies the asset's stiffness. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Soft Body",
		meta = (ClampMin = 0.001, ClampMax = 1000, UIMax = 10))
	float StiffnessScale = 1.0f;

	/** Multiplies the asset's damping. More ends a wobble sooner. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Soft Body",
		meta = (ClampMin = 0, ClampMax = 1000, UIMax = 20))
	float DampingScale = 1.0f;

	/** Multiplies the world's gravity. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Soft Body",
		meta = (ClampMin = -1000, ClampMax = 1000, UIMin = 0, UIMax = 3))
	float GravityScale = 1.0f;

	/** Coulomb's coefficient. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Soft Body",
		meta = (ClampMin = 0, ClampMax = 10, UIMax = 1))
	float Friction = 0.6f;

	/** Keeps its surface out of itself. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Soft Body")
	bool bCollidesWithSelf = true;

	/** Solves it implicitly, which suits stiff materials and fine cells. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, AdvancedDisplay, Category = "Soft Body")
	bool bAccurate = false;

	/**
	 * Gives it an impulse.
	 * @param Impulse In kg*cm/s.
	 * @param Radius How far round the location it acts, in cm. With 0 it moves all of it alike.
	 */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Soft Body")
	void Push(FVector Impulse, FVector Location, float Radius = 0.0f);

	/**
	 * Takes hold of it, and lets go of any earlier hold.
	 * @param Radius How far round the location it is held, in cm.
	 * @param Strength The most that the hand pulls with, in N.
	 */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Soft Body")
	void Grab(FVector Location, float Radius = 10.0f, float Strength = 1000.0f);

	/** Moves the hand that holds it. */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Soft Body")
	void MoveGrab(FVector Location);

	/** Lets go of it. */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Soft Body")
	void ReleaseGrab();

	/** Its centre of mass, in world space. */
	UFUNCTION(BlueprintPure, Category = "Crumple|Soft Body")
	FVector GetSoftBodyCenter() const;

	virtual UCrumpleAsset* GetCrumpleAsset() const override;

protected:
	virtual void StartSimulation(UCrumpleSubsystem& Subsystem) override;
	virtual void StopSimulation() override { Driver.reset(); }

private:
	void FollowComponent();
	void ShowResult();

	std::shared_ptr<Crumple::SoftBody> Driver;
};
