#include "CrumpleBoneChainComponent.h"

#include "CrumpleChainConvert.h"
#include "Engine/World.h"

UCrumpleBoneChainComponent::UCrumpleBoneChainComponent()
{
	PrimaryComponentTick.bCanEverTick = true;
	PrimaryComponentTick.TickGroup = TG_PostUpdateWork;
	bWantsOnUpdateTransform = true;
}

void UCrumpleBoneChainComponent::BeginPlay()
{
	Super::BeginPlay();
	Restart();
}

void UCrumpleBoneChainComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	Stop();
	Super::EndPlay(EndPlayReason);
}

void UCrumpleBoneChainComponent::Stop()
{
	if (Driver)
	{
		PlaceLinks(*RestPose);
	}
	Driver.reset();
	Links.Reset();
}

void UCrumpleBoneChainComponent::Restart()
{
	Stop();
	if (!HasBegunPlay())
	{
		return;
	}
	const Crumple::Transform Frame = Crumple::ToBridge(GetComponentTransform());
	Crumple::Skeleton Bones{{"0"}};
	Crumple::ChainRecipe Recipe;
	Links.Add(this);
	for (int32 Parent = 0; Parent < Links.Num(); ++Parent)
	{
		for (USceneComponent* Child : Links[Parent]->GetAttachChildren())
		{
			if (!IsValid(Child))
			{
				continue;
			}
			// Components of attached actors may share names.
			const std::string Number = std::to_string(Links.Num());
			Links.Add(Child);
			Bones.push_back(
				{Number, Parent, Frame.undo(Crumple::ToBridge(Child->GetComponentTransform()))});
			if (Parent == 0)
			{
				Recipe.strands.push_back(
					{Number, Crumple::ToStrandEnd(Base), Crumple::ToStrandEnd(Tip), TipLength});
			}
		}
	}
	RestPose = std::make_shared<Crumple::Pose>(Crumple::bind_pose(Bones));
	ShownPose = std::make_shared<Crumple::Pose>();
	Driver = Crumple::Chain::create(Crumple::NameOf(*this), Bones, Recipe);
}

void UCrumpleBoneChainComponent::TickComponent(float DeltaTime, ELevelTick TickType,
	FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	if (!Driver)
	{
		return;
	}
	// Held, since a move's overlap events may restart this.
	const std::shared_ptr<Crumple::Pose> Shown = ShownPose;
	*Shown = *RestPose;
	if (Driver->evaluate(Crumple::ToBridge(GetComponentTransform()), *Shown,
		Crumple::ToChainSettings(Motion, GetWorld()->GetGravityZ()), DeltaTime,
		Crumple::ToBridge(std::exchange(PendingTeleport, ETeleportType::None))))
	{
		PlaceLinks(*Shown);
	}
}

void UCrumpleBoneChainComponent::PlaceLinks(const Crumple::Pose& Placed)
{
	const Crumple::Transform Frame = Crumple::ToBridge(GetComponentTransform());
	for (int32 Index = 1; Index < Links.Num() && Placed.has(Crumple::ToCount(Index)); ++Index)
	{
		if (USceneComponent* Link = Links[Index].Get())
		{
			const Crumple::Transform Place = Frame.apply(Placed.bones[Crumple::ToCount(Index)]);
			Link->SetWorldLocationAndRotation(Crumple::ToUnreal(Place.position),
				Crumple::ToUnreal(Place.rotation));
		}
	}
}

void UCrumpleBoneChainComponent::OnUpdateTransform(EUpdateTransformFlags UpdateTransformFlags,
	ETeleportType Teleport)
{
	Super::OnUpdateTransform(UpdateTransformFlags, Teleport);
	PendingTeleport = FMath::Max(PendingTeleport, Teleport);
}
