#pragma once

#include "CoreMinimal.h"
#include "CrumpleMeshComponent.h"
#include "CrumpleClothComponent.generated.h"

class UCrumpleClothAsset;

/** A cloth's weight and stiffness. */
UENUM(BlueprintType)
enum class ECrumpleFabric : uint8
{
	/** Light and limp. */
	Silk,
	/** A shirt or a summer skirt. */
	Cotton,
	/** Heavy, with broad folds. */
	Denim,
	/** It hardly shears, and keeps its shape. */
	Leather,
};

/**
 * Cloth whose pins follow this component. A garment that is attached to a skeletal mesh follows its
 * bones instead.
 */
UCLASS(ClassGroup = "Crumple", meta = (BlueprintSpawnableComponent))
class CRUMPLE_API UCrumpleClothComponent : public UCrumpleMeshComponent
{
	GENERATED_BODY()

public:
	UCrumpleClothComponent(const FObjectInitializer& ObjectInitializer);

	/** The cloth. A change takes a Restart. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cloth")
	TObjectPtr<UCrumpleClothAsset> Asset;

	/** Its weight and stiffness. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cloth")
	ECrumpleFabric Fabric = ECrumpleFabric::Cotton;

	/** The mean velocity of the air, in world space and cm/s. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cloth")
	FVector Wind = FVector::ZeroVector;

	/** The share by which the wind rises and falls. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cloth",
		meta = (ClampMin = 0, ClampMax = 1))
	float Gust = 0.0f;

	/** The rate at which its velocity decays, in 1/s. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cloth",
		meta = (ClampMin = 0, ClampMax = 10000, UIMax = 10))
	float Damping = 1.0f;

	/** Multiplies the world's gravity. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cloth",
		meta = (ClampMin = -1000, ClampMax = 1000, UIMin = 0, UIMax = 3))
	float GravityScale = 1.0f;

	/** The share of its component's travel that it feels. The rest carries it along. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cloth",
		meta = (ClampMin = 0, ClampMax = 1))
	float LinearInertia = 1.0f;

	/** The share of its component's turning that it feels. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cloth",
		meta = (ClampMin = 0, ClampMax = 1))
	float AngularInertia = 1.0f;

	/** How much of the simulation shows. At 0 it is its animation, and costs least. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cloth",
		meta = (ClampMin = 0, ClampMax = 1))
	float Blend = 1.0f;

	/** The strain at which it tears: 0.5 is half as long again. With 0 it never does. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cloth", meta = (ClampMin = 0))
	float TearStrain = 0.0f;

	/** Substeps a second. Twice as many cost twice as much, and stretch a quarter as far. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, AdvancedDisplay, Category = "Cloth",
		meta = (ClampMin = 10, ClampMax = 400000, UIMax = 4000))
	int32 SubstepRate = 960;

	/** A move this far in one frame is taken for a teleport. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, AdvancedDisplay, Category = "Cloth",
		meta = (ClampMin = 0, ForceUnits = "cm"))
	float TeleportDistance = 300.0f;

	/** Meets the level, loose bodies, ragdolls and pieces. A change takes a Restart. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cloth Contacts")
	bool bCollidesWithWorld = false;

	/** Meets pawns, its wearer too, so it suits curtains. A change takes a Restart. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cloth Contacts")
	bool bCollidesWithPawns = false;

	/** Keeps it from passing through itself, at a higher cost. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cloth Contacts")
	bool bCollidesWithSelf = false;

	/** How far it stays from what it meets. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cloth Contacts",
		meta = (ClampMin = 0, ClampMax = 1000, UIMax = 5, ForceUnits = "cm"))
	float Thickness = 0.5f;

	/** Coulomb's coefficient against what it meets. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cloth Contacts",
		meta = (ClampMin = 0, ClampMax = 100, UIMax = 1))
	float Friction = 0.3f;

	virtual UCrumpleAsset* GetCrumpleAsset() const override;

protected:
	virtual void StartSimulation(UCrumpleSubsystem& Subsystem) override;
	virtual void StopSimulation() override { Driver.reset(); }

private:
	void FollowAnimation();
	void ShowResult();

	std::shared_ptr<Crumple::Cloth> Driver;
	std::shared_ptr<Crumple::Pose> WearerPose;
};
