#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "CrumpleFwd.h"
#include "CrumpleRagdollComponent.generated.h"

class UCrumpleRagdollAsset;
class USkeletalMeshComponent;

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FCrumpleRagdollSignature);

/** What moves a ragdoll's bodies. */
UENUM(BlueprintType)
enum class ECrumpleRagdollMode : uint8
{
	/** The animation, exactly. They push Crumple's other bodies, and nothing pushes them. */
	Animated,
	/** Physics, with muscles that pull towards the animation. */
	Powered,
	/** Physics alone. */
	Limp,
};

/** Gives a skeletal mesh a ragdoll. Its animation graph needs a Crumple Ragdoll node. */
UCLASS(ClassGroup = "Crumple", meta = (BlueprintSpawnableComponent))
class CRUMPLE_API UCrumpleRagdollComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	/** The ragdoll. A change to this or to the mesh takes a Restart. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ragdoll")
	TObjectPtr<UCrumpleRagdollAsset> Asset;

	/** The name of the actor's skeletal mesh component. With None, it is any that it has. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ragdoll")
	FName MeshName;

	/** How it starts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ragdoll")
	ECrumpleRagdollMode StartMode = ECrumpleRagdollMode::Animated;

	/** It has come to rest, and can get up. */
	UPROPERTY(BlueprintAssignable, Category = "Ragdoll")
	FCrumpleRagdollSignature OnRested;

	/** The last of its limbs that were blending into the animation has arrived. */
	UPROPERTY(BlueprintAssignable, Category = "Ragdoll")
	FCrumpleRagdollSignature OnRejoined;

	/** Starts again in the animation's pose, whole and still. */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Ragdoll")
	void Restart();

	/**
	 * Changes what moves a bone and all below it. They keep their pose and velocity.
	 * @param Bone None is the whole ragdoll.
	 * @param Strength Multiplies the muscles of what is powered.
	 * @param BlendTime In seconds: to fade its strength, or to blend into the animation.
	 */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Ragdoll")
	bool SetMode(ECrumpleRagdollMode Mode, FName Bone = NAME_None, float Strength = 1.0f,
		float BlendTime = 0.0f);

	/**
	 * Fades how much of the simulation a bone and all below it show. It changes no physics.
	 * @param Bone None is the whole ragdoll.
	 */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Ragdoll")
	bool SetWeight(float Weight = 1.0f, FName Bone = NAME_None, float BlendTime = 0.0f);

	/**
	 * Strikes a bone, which flinches even while it is animated.
	 * @param Impulse In kg*cm/s.
	 * @param RecoveryTime The seconds in which its joints regain their strength.
	 */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Ragdoll")
	bool Strike(FName Bone, FVector Impulse, FVector Location, float RecoveryTime = 0.6f);

	/** Cuts the joint above a bone. All that hangs from it goes limp. */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Ragdoll")
	bool Sever(FName Bone);

	/** Whether it has fallen, and been still for a moment. */
	UFUNCTION(BlueprintPure, Category = "Crumple|Ragdoll")
	bool IsAtRest() const;

	/** Whether it lies on its back: which clip to get up with. */
	UFUNCTION(BlueprintPure, Category = "Crumple|Ragdoll")
	bool IsFaceUp() const;

	/** Where the mesh must be for its present animation to get up from where the ragdoll lies. */
	UFUNCTION(BlueprintPure, Category = "Crumple|Ragdoll")
	FTransform GetStandingTransform() const;

	/** For the plugin: the ragdoll of a mesh, if it has one. */
	static std::weak_ptr<Crumple::Ragdoll> FindDriver(const USkeletalMeshComponent& Mesh);

	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

private:
	void Stop();
	void SendEvents();

	TWeakObjectPtr<USkeletalMeshComponent> DrivenMesh;
	std::shared_ptr<Crumple::Ragdoll> Driver;
};
