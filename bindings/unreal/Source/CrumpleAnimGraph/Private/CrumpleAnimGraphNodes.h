#pragma once

#include "CoreMinimal.h"
#include "AnimGraphNode_SkeletalControlBase.h"
#include "AnimNode_CrumpleBoneChain.h"
#include "AnimNode_CrumpleRagdoll.h"
#include "CrumpleAnimGraphNodes.generated.h"

/** Shows the ragdoll of the actor's Crumple Ragdoll component. */
UCLASS()
class UAnimGraphNode_CrumpleRagdoll : public UAnimGraphNode_SkeletalControlBase
{
	GENERATED_BODY()

public:
	/** What runs in the game. */
	UPROPERTY(EditAnywhere, Category = "Settings")
	FAnimNode_CrumpleRagdoll Node;

	virtual FText GetNodeTitle(ENodeTitleType::Type TitleType) const override;
	virtual FText GetTooltipText() const override;

protected:
	virtual FText GetControllerDescription() const override;
	virtual const FAnimNode_SkeletalControlBase* GetNode() const override { return &Node; }
};

/** Swings hair, tails and skirts. */
UCLASS()
class UAnimGraphNode_CrumpleBoneChain : public UAnimGraphNode_SkeletalControlBase
{
	GENERATED_BODY()

public:
	/** What runs in the game. */
	UPROPERTY(EditAnywhere, Category = "Settings")
	FAnimNode_CrumpleBoneChain Node;

	virtual FText GetNodeTitle(ENodeTitleType::Type TitleType) const override;
	virtual FText GetTooltipText() const override;
	virtual void ValidateAnimNodeDuringCompilation(USkeleton* ForSkeleton,
		FCompilerResultsLog& MessageLog) override;

protected:
	virtual FText GetControllerDescription() const override;
	virtual const FAnimNode_SkeletalControlBase* GetNode() const override { return &Node; }
};
