#pragma once

#include "CoreMinimal.h"
#include "CrumpleFwd.h"
#include "GameFramework/PawnMovementComponent.h"
#include "CrumpleCharacterComponent.generated.h"

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FCrumpleCharacterSignature);

/** Walks a pawn whose root is an upright capsule. It takes Add Movement Input, and AI moves. */
UCLASS(ClassGroup = "Crumple", meta = (BlueprintSpawnableComponent))
class CRUMPLE_API UCrumpleCharacterComponent : public UPawnMovementComponent
{
	GENERATED_BODY()

public:
	UCrumpleCharacterComponent(const FObjectInitializer& ObjectInitializer);

	/** Its speed at full input. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Walking",
		meta = (ClampMin = 0, ForceUnits = "cm/s"))
	float MaxWalkSpeed = 600.0f;

	/** Towards the wanted velocity, on the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Walking",
		meta = (ClampMin = 0, ForceUnits = "cm/s^2"))
	float Acceleration = 4000.0f;

	/** In its place when the wanted velocity is the slower. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Walking",
		meta = (ClampMin = 0, ForceUnits = "cm/s^2"))
	float Braking = 6000.0f;

	/** The steepest ground that it walks on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Walking",
		meta = (ClampMin = 0, ClampMax = 89.9, ForceUnits = "deg"))
	float SlopeLimit = 45.0f;

	/** The highest thing that it steps onto. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Walking",
		meta = (ClampMin = 0, ForceUnits = "cm"))
	float StepHeight = 45.0f;

	/** How far down it follows ground that drops away. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Walking",
		meta = (ClampMin = 0, ForceUnits = "cm"))
	float SnapDistance = 45.0f;

	/** The gap that it keeps from everything. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, AdvancedDisplay, Category = "Walking",
		meta = (ClampMin = 1, ClampMax = 1000, UIMax = 10, ForceUnits = "cm"))
	float Skin = 2.0f;

	/** What a jump starts with. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jumping",
		meta = (ClampMin = 0, ForceUnits = "cm/s"))
	float JumpSpeed = 420.0f;

	/** The share of its acceleration that it has in the air. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jumping",
		meta = (ClampMin = 0, ClampMax = 1))
	float AirControl = 0.25f;

	/** Multiplies the world's gravity. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jumping",
		meta = (ClampMin = 0, ClampMax = 1000, UIMax = 5))
	float GravityScale = 1.0f;

	/** How long after leaving the ground it can still jump. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jumping",
		meta = (ClampMin = 0, ClampMax = 10, UIMax = 0.5, ForceUnits = "s"))
	float CoyoteTime = 0.1f;

	/** How long a jump that came too early waits for the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Jumping",
		meta = (ClampMin = 0, ClampMax = 10, UIMax = 0.5, ForceUnits = "s"))
	float JumpBuffer = 0.1f;

	/** What it weighs on loose bodies with. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Pushing",
		meta = (ClampMin = 0, ForceUnits = "Kilograms"))
	float Mass = 70.0f;

	/** The most that it pushes one with. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Pushing",
		meta = (ClampMin = 0, ForceUnits = "N"))
	float Strength = 500.0f;

	/** It came down on ground that it can walk on. */
	UPROPERTY(BlueprintAssignable, Category = "Walking")
	FCrumpleCharacterSignature OnLanded;

	/** Something came through its skin, and it has nowhere to go. */
	UPROPERTY(BlueprintAssignable, Category = "Walking")
	FCrumpleCharacterSignature OnCrushed;

	/** Jumps now, or as it lands if that is soon. */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Character")
	void Jump() { bWantsJump = true; }

	/** Replaces its velocity, in cm/s: for a knock-back or a jump pad. */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Character")
	void Launch(FVector LaunchVelocity);

	/**
	 * Crouches or stands, and keeps its feet where they are.
	 * @param HalfHeight Of the capsule, with its cap, in cm.
	 * @return False if there is no room.
	 */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Character")
	bool Resize(float HalfHeight);

	/** Of the face that it stands on, or zero in the air. */
	UFUNCTION(BlueprintPure, Category = "Crumple|Character")
	FVector GetGroundNormal() const { return GroundNormal; }

	/** What to add to a camera's height, in cm, for it to glide over steps. */
	UFUNCTION(BlueprintPure, Category = "Crumple|Character")
	double GetCameraOffset() const { return CameraOffset; }

	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;
	virtual void TickComponent(float DeltaTime, ELevelTick TickType,
		FActorComponentTickFunction* ThisTickFunction) override;
	virtual void ApplyWorldOffset(const FVector& InOffset, bool bWorldShift) override;
	virtual void RequestDirectMove(const FVector& MoveVelocity, bool bForceMaxSpeed) override;
	virtual float GetMaxSpeed() const override { return MaxWalkSpeed; }
	virtual bool IsMovingOnGround() const override { return bOnGround; }
	virtual bool IsFalling() const override { return !bOnGround; }

private:
	void FollowTeleport();
	void PlaceCapsule(double AddedYaw);
	void RidePlatform();

	std::shared_ptr<Crumple::Character> Driver;
	/** Where it last put the capsule. If that is now elsewhere, the game has moved it. */
	FVector PlacedAt = FVector::ZeroVector;
	FVector PathVelocity = FVector::ZeroVector;
	FVector GroundNormal = FVector::ZeroVector;
	double CameraOffset = 0.0;
	bool bWantsJump = false;
	bool bOnGround = false;
	bool bCrushed = false;
};
