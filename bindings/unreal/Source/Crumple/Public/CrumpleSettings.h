#pragma once

#include "CoreMinimal.h"
#include "Engine/DeveloperSettings.h"
#include "Engine/EngineTypes.h"
#include "CrumpleSettings.generated.h"

/** What all of a world's Crumple objects share. A world reads it as its first one starts. */
UCLASS(Config = Game, DefaultConfig, meta = (DisplayName = "Crumple"))
class CRUMPLE_API UCrumpleSettings : public UDeveloperSettings
{
	GENERATED_BODY()

public:
	/** Ragdolls, pieces, cloth and soft bodies collide with what blocks this channel. */
	UPROPERTY(Config, EditAnywhere, Category = "Collision")
	TEnumAsByte<ECollisionChannel> BodyChannel = ECC_PhysicsBody;

	/** Characters walk on what blocks this channel. */
	UPROPERTY(Config, EditAnywhere, Category = "Collision")
	TEnumAsByte<ECollisionChannel> CharacterChannel = ECC_Pawn;

	/** Wheels stand on what blocks this channel. */
	UPROPERTY(Config, EditAnywhere, Category = "Collision")
	TEnumAsByte<ECollisionChannel> WheelChannel = ECC_Vehicle;

	/** A body of Unreal's that is faster may pass through Crumple's. More mirrors more bodies. */
	UPROPERTY(Config, EditAnywhere, Category = "Collision",
		meta = (ClampMin = 0, ForceUnits = "cm/s"))
	float MaxBodySpeed = 5000.0f;

	/** The least substeps of bodies a second. Twice as many make joints four times as stiff. */
	UPROPERTY(Config, EditAnywhere, Category = "Simulation",
		meta = (ClampMin = 60, ClampMax = 20000))
	int32 SubstepRate = 480;

	/** Shares each step among the task graph's workers. The result is the same. */
	UPROPERTY(Config, EditAnywhere, Category = "Simulation")
	bool bUseTasks = true;

	/** Past this many loose pieces the oldest go. Each is a component, and is drawn apart. */
	UPROPERTY(Config, EditAnywhere, Category = "Debris", meta = (ClampMin = 0))
	int32 MaxDebris = 500;

	/** Older loose pieces go. With 0 they stay. */
	UPROPERTY(Config, EditAnywhere, Category = "Debris", meta = (ClampMin = 0, ForceUnits = "s"))
	float DebrisLifetime = 0.0f;

	virtual FName GetCategoryName() const override { return TEXT("Plugins"); }
};
