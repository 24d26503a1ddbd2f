#pragma once

#include "CoreMinimal.h"
#include "BoneContainer.h"
#include "BoneControllers/AnimNode_SkeletalControlBase.h"
#include "CrumpleChainTypes.h"
#include "CrumpleFwd.h"
#include "AnimNode_CrumpleBoneChain.generated.h"

class UCrumpleChainAsset;
class UPhysicsAsset;
class USkeletalMesh;

/** A bone that swings, and all below it. */
USTRUCT()
struct CRUMPLE_API FCrumpleStrand
{
	GENERATED_BODY()

	/** The first bone that swings. */
	UPROPERTY(EditAnywhere, Category = "Strand")
	FBoneReference Root;

	/** Its figures at the root. */
	UPROPERTY(EditAnywhere, Category = "Strand")
	FCrumpleStrandEnd Base;

	/** Its figures at the furthest tip. */
	UPROPERTY(EditAnywhere, Category = "Strand")
	FCrumpleStrandEnd Tip;

	/** How far a bone with no child goes on. With 0 it only marks where its parent ends. */
	UPROPERTY(EditAnywhere, Category = "Strand", meta = (ClampMin = 0, ForceUnits = "cm"))
	float TipLength = 0.0f;
};

/** Swings hair, tails and skirts. It needs no component, and runs in the editor's previews too. */
USTRUCT(BlueprintInternalUseOnly)
struct CRUMPLE_API FAnimNode_CrumpleBoneChain : public FAnimNode_SkeletalControlBase
{
	GENERATED_BODY()

	/** What swings. */
	UPROPERTY(EditAnywhere, Category = "Chains")
	TArray<FCrumpleStrand> Strands;

	/** Ties each strand to the next, so that a leg cannot pass between those of a skirt. */
	UPROPERTY(EditAnywhere, Category = "Chains")
	bool bTieNeighbors = false;

	/** Ties the last to the first too. */
	UPROPERTY(EditAnywhere, Category = "Chains", meta = (EditCondition = "bTieNeighbors"))
	bool bCloseLoop = false;

	/** The strands stay out of its spheres and capsules. */
	UPROPERTY(EditAnywhere, Category = "Chains")
	TObjectPtr<UPhysicsAsset> Body = nullptr;

	/** Imported chains, in place of all the above. */
	UPROPERTY(EditAnywhere, Category = "Chains")
	TObjectPtr<UCrumpleChainAsset> Asset = nullptr;

	/** Wind, and how much they move. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Chains", meta = (PinHiddenByDefault))
	FCrumpleChainMotion Motion;

	virtual bool HasPreUpdate() const override { return true; }
	virtual void PreUpdate(const UAnimInstance* InAnimInstance) override;
	virtual bool NeedsDynamicReset() const override { return true; }
	virtual void ResetDynamics(ETeleportType InTeleportType) override;
	virtual void Initialize_AnyThread(const FAnimationInitializeContext& Context) override;

protected:
	virtual void UpdateInternal(const FAnimationUpdateContext& Context) override;
	virtual bool IsValidToEvaluate(const USkeleton* Skeleton,
		const FBoneContainer& RequiredBones) override;
	virtual void EvaluateSkeletalControl_AnyThread(FComponentSpacePoseContext& Output,
		TArray<FBoneTransform>& OutBoneTransforms) override;

private:
	void Build(const UAnimInstance& Instance, const USkeletalMesh* Mesh);

	std::shared_ptr<Crumple::Chain> Driver;
	TWeakObjectPtr<const USkeletalMesh> BuiltFor;
	ETeleportType PendingTeleport = ETeleportType::None;
	/** Updates may come more often than evaluations. */
	float UnspentTime = 0.0f;
	float GravityZ = -980.0f;
};
