#include "AnimNode_CrumpleBoneChain.h"

#include "Animation/AnimInstance.h"
#include "Components/SkeletalMeshComponent.h"
#include "CrumpleAnimPose.h"
#include "CrumpleChainAsset.h"
#include "CrumpleChainConvert.h"
#include "CrumpleReadCollision.h"
#include "CrumpleReadMesh.h"
#include "Engine/SkeletalMesh.h"
#include "Engine/World.h"

void FAnimNode_CrumpleBoneChain::PreUpdate(const UAnimInstance* InAnimInstance)
{
	const USkeletalMeshComponent* Component = InAnimInstance->GetSkelMeshComponent();
	if (!Component)
	{
		return;
	}
	if (const UWorld* World = Component->GetWorld())
	{
		GravityZ = World->GetGravityZ();
	}
	const USkeletalMesh* Mesh = Component->GetSkeletalMeshAsset();
	if (Mesh != BuiltFor.Get())
	{
		BuiltFor = Mesh;
		Build(*InAnimInstance, Mesh);
	}
}

void FAnimNode_CrumpleBoneChain::Build(const UAnimInstance& Instance, const USkeletalMesh* Mesh)
{
	Driver.reset();
	const Crumple::Skeleton Bones = Crumple::ReadSkeleton(Mesh);
	if (Bones.empty())
	{
		return;
	}
	if (Asset)
	{
		Driver = Crumple::Chain::create(Crumple::NameOf(Instance), Bones, Asset->Load().get());
		return;
	}
	Crumple::ChainRecipe Recipe;
	for (const FCrumpleStrand& Strand : Strands)
	{
		Recipe.strands.push_back({Crumple::ToUtf8(Strand.Root.BoneName),
			Crumple::ToStrandEnd(Strand.Base), Crumple::ToStrandEnd(Strand.Tip), Strand.TipLength});
	}
	Recipe.ties_neighbours = bTieNeighbors;
	Recipe.closes_loop = bCloseLoop;
	Recipe.colliders = Crumple::ReadCapsules(Body, Bones);
	Driver = Crumple::Chain::create(Crumple::NameOf(Instance), Bones, Recipe);
}

void FAnimNode_CrumpleBoneChain::Initialize_AnyThread(const FAnimationInitializeContext& Context)
{
	FAnimNode_SkeletalControlBase::Initialize_AnyThread(Context);
	PendingTeleport = ETeleportType::ResetPhysics;
	UnspentTime = 0.0f;
}

void FAnimNode_CrumpleBoneChain::ResetDynamics(ETeleportType InTeleportType)
{
	PendingTeleport = FMath::Max(PendingTeleport, InTeleportType);
}

void FAnimNode_CrumpleBoneChain::UpdateInternal(const FAnimationUpdateContext& Context)
{
	FAnimNode_SkeletalControlBase::UpdateInternal(Context);
	UnspentTime += Context.GetDeltaTime();
}

bool FAnimNode_CrumpleBoneChain::IsValidToEvaluate(const USkeleton*, const FBoneContainer&)
{
	return Driver != nullptr;
}

void FAnimNode_CrumpleBoneChain::EvaluateSkeletalControl_AnyThread(
	FComponentSpacePoseContext& Output, TArray<FBoneTransform>& OutBoneTransforms)
{
	const ETeleportType Teleport = std::exchange(PendingTeleport, ETeleportType::None);
	Crumple::EvaluatePose(Output, OutBoneTransforms,
		[&](const Crumple::Transform& Component, Crumple::Pose& Bones)
		{
			return Driver->evaluate(Component, Bones, Crumple::ToChainSettings(Motion, GravityZ),
				std::exchange(UnspentTime, 0.0f), Crumple::ToBridge(Teleport));
		},
		[this](std::size_t Bone) { return Driver->swings(Bone); });
}
