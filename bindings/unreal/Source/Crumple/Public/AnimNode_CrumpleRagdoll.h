#pragma once

#include "CoreMinimal.h"
#include "BoneControllers/AnimNode_SkeletalControlBase.h"
#include "CrumpleFwd.h"
#include "AnimNode_CrumpleRagdoll.generated.h"

/** Hands the pose to the actor's Crumple Ragdoll component, and shows what comes of it. */
USTRUCT(BlueprintInternalUseOnly)
struct CRUMPLE_API FAnimNode_CrumpleRagdoll : public FAnimNode_SkeletalControlBase
{
	GENERATED_BODY()

	virtual bool HasPreUpdate() const override { return true; }
	virtual void PreUpdate(const UAnimInstance* InAnimInstance) override;
	virtual bool NeedsDynamicReset() const override { return true; }
	virtual void ResetDynamics(ETeleportType InTeleportType) override;

protected:
	virtual bool IsValidToEvaluate(const USkeleton* Skeleton,
		const FBoneContainer& RequiredBones) override;
	virtual void EvaluateSkeletalControl_AnyThread(FComponentSpacePoseContext& Output,
		TArray<FBoneTransform>& OutBoneTransforms) override;

private:
	/** The component owns it. */
	std::weak_ptr<Crumple::Ragdoll> Driver;
	ETeleportType PendingTeleport = ETeleportType::None;
};
