#include "CrumpleAnimGraphNodes.h"

#include "Animation/Skeleton.h"
#include "Kismet2/CompilerResultsLog.h"

#define LOCTEXT_NAMESPACE "Crumple"

FText UAnimGraphNode_CrumpleRagdoll::GetNodeTitle(ENodeTitleType::Type) const
{
	return GetControllerDescription();
}

FText UAnimGraphNode_CrumpleRagdoll::GetControllerDescription() const
{
	return LOCTEXT("Ragdoll", "Crumple Ragdoll");
}

FText UAnimGraphNode_CrumpleRagdoll::GetTooltipText() const
{
	return LOCTEXT("RagdollTooltip",
		"Hands the pose to the actor's Crumple Ragdoll component, and shows what comes of it.");
}

FText UAnimGraphNode_CrumpleBoneChain::GetNodeTitle(ENodeTitleType::Type) const
{
	return GetControllerDescription();
}

FText UAnimGraphNode_CrumpleBoneChain::GetControllerDescription() const
{
	return LOCTEXT("BoneChain", "Crumple Bone Chain");
}

FText UAnimGraphNode_CrumpleBoneChain::GetTooltipText() const
{
	return LOCTEXT("BoneChainTooltip", "Swings chains of bones: hair, tails and skirts.");
}

void UAnimGraphNode_CrumpleBoneChain::ValidateAnimNodeDuringCompilation(USkeleton* ForSkeleton,
	FCompilerResultsLog& MessageLog)
{
	Super::ValidateAnimNodeDuringCompilation(ForSkeleton, MessageLog);
	if (Node.Asset)
	{
		return;
	}
	if (Node.Strands.IsEmpty())
	{
		MessageLog.Warning(*LOCTEXT("NoStrands", "@@ needs strands or an asset.").ToString(), this);
	}
	for (const FCrumpleStrand& Strand : Node.Strands)
	{
		if (ForSkeleton &&
			ForSkeleton->GetReferenceSkeleton().FindBoneIndex(Strand.Root.BoneName) == INDEX_NONE)
		{
			const FText Message = LOCTEXT("NoRoot", "@@ has a strand whose root is not a bone.");
			MessageLog.Warning(*Message.ToString(), this);
		}
	}
}

#undef LOCTEXT_NAMESPACE
