#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "CrumpleFwd.h"
#include "CrumpleVehicleComponent.generated.h"

class UPrimitiveComponent;
class USceneComponent;

/** A vehicle's engine, gears, springs, tyres and aids. */
UENUM(BlueprintType)
enum class ECrumpleVehiclePreset : uint8
{
	/** An arcade kart of 170 kg. */
	Kart,
	/** 1,450 kg, with front-wheel drive and every electronic aid. */
	Saloon,
	/** 1,350 kg, with rear-wheel drive and downforce. */
	SportsCar,
	/** 2,100 kg, with long springs and all-wheel drive. */
	OffRoader,
	/** 8 t on three axles. */
	Lorry,
	/** 260 kg with its rider, who keeps it up and leans it. */
	Motorcycle,
	/** 30 t on twelve road wheels. */
	Tank,
	/** A motorboat of 900 kg. It needs Set Water Level. */
	Boat,
	/** A light aeroplane of 880 kg. */
	Aeroplane,
};

/** One of a vehicle's wheels. */
USTRUCT(BlueprintType)
struct CRUMPLE_API FCrumpleWheelSetup
{
	GENERATED_BODY()

	/** The name of the component that shows it, at its centre as it rests. Give it no collision. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wheel")
	FName ComponentName;

	/** Of its tyre. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wheel",
		meta = (ClampMin = 0.1, ForceUnits = "cm"))
	float Radius = 33.0f;

	/** Of its tyre. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Wheel",
		meta = (ClampMin = 0.1, ForceUnits = "cm"))
	float Width = 22.0f;
};

/** A wheel, as the last step left it. */
USTRUCT(BlueprintType)
struct CRUMPLE_API FCrumpleWheelStatus
{
	GENERATED_BODY()

	/** Of its centre, steered and rolled, in the chassis's unscaled frame. */
	UPROPERTY(BlueprintReadOnly, Category = "Wheel")
	FTransform Transform;

	/** Whether it touches the ground. If not, what follows is zero. */
	UPROPERTY(BlueprintReadOnly, Category = "Wheel")
	bool bOnGround = false;

	/** The middle of its contact patch, in world space. */
	UPROPERTY(BlueprintReadOnly, Category = "Wheel")
	FVector GroundPoint = FVector::ZeroVector;

	/** What it bears. */
	UPROPERTY(BlueprintReadOnly, Category = "Wheel", meta = (ForceUnits = "N"))
	float Load = 0.0f;

	/** How fast its tread slides over the ground: for squeal, smoke and skid marks. */
	UPROPERTY(BlueprintReadOnly, Category = "Wheel", meta = (ForceUnits = "cm/s"))
	double SlipSpeed = 0.0;
};

/** Makes a vehicle of the actor's root, which simulates physics and faces along its X. */
UCLASS(ClassGroup = "Crumple", meta = (BlueprintSpawnableComponent))
class CRUMPLE_API UCrumpleVehicleComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	/** What it drives like. A change to any property of this category takes a Restart. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Vehicle")
	ECrumpleVehiclePreset Preset = ECrumpleVehiclePreset::Saloon;

	/** As many as the preset has, in any order. With none, it has the preset's own, unseen. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Vehicle")
	TArray<FCrumpleWheelSetup> Wheels;

	/** The place on the ground or water under its middle, from the chassis, in cm. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Vehicle")
	FVector GroundOffset = FVector::ZeroVector;

	/** Gives the chassis the mass that the preset is tuned for. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Vehicle")
	bool bUsePresetMass = true;

	/** Multiplies its engine's torque, or its propeller's thrust. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Vehicle",
		meta = (ClampMin = 0.01, UIMax = 5))
	float TorqueScale = 1.0f;

	/** Has it choose its own gear. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Vehicle")
	bool bAutomatic = true;

	/** From -1 to 1. Against its motion an automatic brakes, and then goes the other way. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadWrite, Category = "Controls")
	float Throttle = 0.0f;

	/** From -1 for full left to 1 for full right. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadWrite, Category = "Controls")
	float Steering = 0.0f;

	/** From 0 to 1. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadWrite, Category = "Controls")
	float Brake = 0.0f;

	/** From 0 to 1. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadWrite, Category = "Controls")
	float Handbrake = 0.0f;

	/** Of a manual gearbox: -1 for reverse, 0 for neutral, and from 1. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadWrite, Category = "Controls")
	int32 ManualGear = 0;

	/** From -1 to 1 for nose up. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadWrite, Category = "Controls")
	float Pitch = 0.0f;

	/** From -1 to 1 for right side down. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadWrite, Category = "Controls")
	float Roll = 0.0f;

	/** From 0 to 1. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadWrite, Category = "Controls")
	float Flaps = 0.0f;

	/** Builds it again from its properties, out of the water. */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Vehicle")
	void Restart();

	/** Has it roll as fast as the chassis moves, in a gear to suit. Call it after a teleport. */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Vehicle")
	void MatchChassisSpeed();

	/** Floats the chassis in level water, whose surface is at a world Z. */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Vehicle")
	void SetWaterLevel(double Height, bool bInWater = true);

	/** Over the ground, in cm/s. */
	UFUNCTION(BlueprintPure, Category = "Crumple|Vehicle")
	double GetForwardSpeed() const;

	/** Its engine's speed. */
	UFUNCTION(BlueprintPure, Category = "Crumple|Vehicle")
	float GetEngineRpm() const;

	/** The gear that it is in: -1 for reverse, 0 for neutral, and from 1. */
	UFUNCTION(BlueprintPure, Category = "Crumple|Vehicle")
	int32 GetGear() const;

	/** In the order of Wheels. */
	UFUNCTION(BlueprintPure, Category = "Crumple|Vehicle")
	TArray<FCrumpleWheelStatus> GetWheelStatuses() const;

	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

private:
	struct FShownWheel
	{
		TWeakObjectPtr<USceneComponent> Component;
		/** In the chassis's unscaled frame. */
		FTransform Rest;
	};

	void Stop();
	void SendControls();
	void PlaceWheels();

	TWeakObjectPtr<UPrimitiveComponent> Chassis;
	TArray<FShownWheel> ShownWheels;
	std::shared_ptr<Crumple::Vehicle> Driver;
};
