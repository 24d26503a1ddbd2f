#include "CrumpleMeshComponent.h"

#include "Bridge/Asset.h"
#include "CrumpleAsset.h"
#include "CrumpleMeshWriter.h"
#include "CrumpleSubsystem.h"
#include "Engine/CollisionProfile.h"
#include "Materials/MaterialInterface.h"

UCrumpleMeshComponent::UCrumpleMeshComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	SetCollisionProfileName(UCollisionProfile::NoCollision_ProfileName);
	bWantsOnUpdateTransform = true;
}

void UCrumpleMeshComponent::OnRegister()
{
	ShowAtRest();
	Super::OnRegister();
}

void UCrumpleMeshComponent::BeginPlay()
{
	Super::BeginPlay();
	Restart();
}

void UCrumpleMeshComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	Stop();
	Super::EndPlay(EndPlayReason);
}

void UCrumpleMeshComponent::Restart()
{
	Stop();
	UCrumpleSubsystem* Subsystem = UCrumpleSubsystem::Get(*this);
	if (HasBegunPlay() && Subsystem && Subsystem->GetScene())
	{
		PendingTeleport = ETeleportType::None;
		StartSimulation(*Subsystem);
	}
	ShowAtRest();
}

void UCrumpleMeshComponent::Stop()
{
	if (UCrumpleSubsystem* Subsystem = UCrumpleSubsystem::Get(*this))
	{
		Subsystem->Unbind(this);
	}
	StopSimulation();
}

std::shared_ptr<const Crumple::Asset> UCrumpleMeshComponent::LoadCrumpleAsset() const
{
	UCrumpleAsset* Source = GetCrumpleAsset();
	return Source ? Source->Load() : nullptr;
}

void UCrumpleMeshComponent::ShowAtRest()
{
	if (!HasBegunPlay())
	{
		const auto Loaded = LoadCrumpleAsset();
		ShowMesh(Loaded ? Loaded->rest_mesh() : Crumple::Mesh(), true);
	}
}

void UCrumpleMeshComponent::ShowMesh(const Crumple::Mesh& Shown, bool bNewTriangles)
{
	if (bNewTriangles || !Writer)
	{
		Writer = std::make_shared<FCrumpleMeshWriter>();
		Writer->Create(*this, Shown);
	}
	else
	{
		Writer->Update(*this, Shown);
	}
}

UMaterialInterface* UCrumpleMeshComponent::GetMaterial(int32 ElementIndex) const
{
	UMaterialInterface* Own = Super::GetMaterial(ElementIndex);
	const UCrumpleAsset* Source = GetCrumpleAsset();
	return !Own && Source && Source->Materials.IsValidIndex(ElementIndex)
		? Source->Materials[ElementIndex].Get() : Own;
}

void UCrumpleMeshComponent::OnUpdateTransform(EUpdateTransformFlags UpdateTransformFlags,
	ETeleportType Teleport)
{
	Super::OnUpdateTransform(UpdateTransformFlags, Teleport);
	PendingTeleport = FMath::Max(PendingTeleport, Teleport);
}

ETeleportType UCrumpleMeshComponent::TakeTeleport()
{
	return std::exchange(PendingTeleport, ETeleportType::None);
}
