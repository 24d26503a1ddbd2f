#pragma once

#include "CoreMinimal.h"
#include "CrumpleChainTypes.generated.h"

/** The figures at one end of a strand. The bones between have a blend of both ends'. */
USTRUCT(BlueprintType)
struct CRUMPLE_API FCrumpleStrandEnd
{
	GENERATED_BODY()

	/** Turns it back to its animation, as a gravity of this would. At 980 it sags by 45 degrees. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Strand",
		meta = (ClampMin = 0, ForceUnits = "cm/s^2"))
	float Stiffness = 2000.0f;

	/** The rate at which its velocity decays to the animation's, in 1/s. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Strand",
		meta = (ClampMin = 0, ClampMax = 10000, UIMax = 30))
	float Damping = 6.0f;

	/** The rate at which its velocity decays to the wind's, in 1/s. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Strand",
		meta = (ClampMin = 0, ClampMax = 10000, UIMax = 10))
	float Drag = 1.0f;

	/** How far it may turn from its animation. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Strand",
		meta = (ClampMin = 0, ClampMax = 180, ForceUnits = "deg"))
	float MaxAngle = 180.0f;

	/** How far it stays from colliders. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Strand",
		meta = (ClampMin = 0, UIMax = 20, ForceUnits = "cm"))
	float Radius = 1.0f;
};

/** What can change about chains from frame to frame. */
USTRUCT(BlueprintType)
struct CRUMPLE_API FCrumpleChainMotion
{
	GENERATED_BODY()

	/** The velocity of the air, in world space and cm/s. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Chain")
	FVector Wind = FVector::ZeroVector;

	/** Multiplies the world's gravity. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Chain",
		meta = (ClampMin = -100, ClampMax = 100, UIMin = 0, UIMax = 3))
	float GravityScale = 1.0f;

	/** Multiplies each bone's stiffness. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Chain",
		meta = (ClampMin = 0, ClampMax = 1000, UIMax = 5))
	float StiffnessScale = 1.0f;

	/** Multiplies each bone's damping. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Chain",
		meta = (ClampMin = 0, ClampMax = 1000, UIMax = 5))
	float DampingScale = 1.0f;

	/** The share of the component's travel that they feel. The rest carries them along. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Chain",
		meta = (ClampMin = 0, ClampMax = 1))
	float LinearInertia = 1.0f;

	/** The share of the component's turning that they feel. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Chain",
		meta = (ClampMin = 0, ClampMax = 1))
	float AngularInertia = 1.0f;
};
