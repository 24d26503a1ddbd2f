#include "AnimNode_CrumpleRagdoll.h"

#include "Animation/AnimInstance.h"
#include "Bridge/Ragdoll.h"
#include "CrumpleAnimPose.h"
#include "CrumpleRagdollComponent.h"

void FAnimNode_CrumpleRagdoll::PreUpdate(const UAnimInstance* InAnimInstance)
{
	const USkeletalMeshComponent* Mesh = InAnimInstance->GetSkelMeshComponent();
	if (Mesh && Driver.expired())
	{
		Driver = UCrumpleRagdollComponent::FindDriver(*Mesh);
	}
}

void FAnimNode_CrumpleRagdoll::ResetDynamics(ETeleportType InTeleportType)
{
	PendingTeleport = FMath::Max(PendingTeleport, InTeleportType);
}

bool FAnimNode_CrumpleRagdoll::IsValidToEvaluate(const USkeleton*, const FBoneContainer&)
{
	return !Driver.expired();
}

void FAnimNode_CrumpleRagdoll::EvaluateSkeletalControl_AnyThread(FComponentSpacePoseContext& Output,
	TArray<FBoneTransform>& OutBoneTransforms)
{
	const std::shared_ptr<Crumple::Ragdoll> Ragdoll = Driver.lock();
	const ETeleportType Teleport = std::exchange(PendingTeleport, ETeleportType::None);
	Crumple::EvaluatePose(Output, OutBoneTransforms,
		[&](const Crumple::Transform& Component, Crumple::Pose& Bones)
		{
			return Ragdoll && Ragdoll->evaluate(Component, Bones, Crumple::ToBridge(Teleport));
		},
		[](std::size_t) { return true; });
}
