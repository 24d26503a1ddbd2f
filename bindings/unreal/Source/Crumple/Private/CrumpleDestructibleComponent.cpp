#include "CrumpleDestructibleComponent.h"

#include "Bridge/Destructible.h"
#include "CrumpleConvert.h"
#include "CrumpleDestructibleAsset.h"
#include "CrumpleMeshWriter.h"
#include "CrumpleSubsystem.h"

UCrumplePieceComponent::UCrumplePieceComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	bUseComplexAsSimpleCollision = false;
	SetGenerateOverlapEvents(false);
	SetCanEverAffectNavigation(false);
	SetCollisionObjectType(ECC_Destructible);
	SetCollisionResponseToAllChannels(ECR_Block);
	// Chaos's bodies meet it through their mirrors.
	SetCollisionEnabled(ECollisionEnabled::QueryOnly);
}

UCrumpleDestructibleComponent::UCrumpleDestructibleComponent(
	const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
}

UCrumpleAsset* UCrumpleDestructibleComponent::GetCrumpleAsset() const
{
	return Asset.Get();
}

void UCrumpleDestructibleComponent::StartSimulation(UCrumpleSubsystem& Subsystem)
{
	Driver = Crumple::Destructible::create(Subsystem.GetScene(), Crumple::NameOf(*this),
		LoadCrumpleAsset(), Crumple::ToBridge(GetComponentTransform()),
		{Hardness, InnerRadius, OuterRadius, bAnchored, bBearsWeight});
	if (Driver)
	{
		ShowMesh({}, true);
		UpdatePieces();
		Subsystem.OnSimulated.AddUObject(this, &ThisClass::ShowResult);
	}
}

void UCrumpleDestructibleComponent::StopSimulation()
{
	for (const auto& Entry : Pieces)
	{
		if (Entry.Value)
		{
			Entry.Value->DestroyComponent();
		}
	}
	Pieces.Reset();
	Driver.reset();
}

void UCrumpleDestructibleComponent::ShowResult()
{
	if (const int32 NewPieces = UpdatePieces(); NewPieces > 0)
	{
		OnFractured.Broadcast(NewPieces);
	}
}

int32 UCrumpleDestructibleComponent::UpdatePieces()
{
	Driver->update();
	for (const uint32 Number : Driver->gone())
	{
		if (UCrumplePieceComponent* Shown = Pieces.FindRef(Number))
		{
			Shown->DestroyComponent();
		}
		Pieces.Remove(Number);
	}
	int32 NewPieces = 0;
	for (const Crumple::Piece& Piece : Driver->pieces())
	{
		if (Piece.is_new)
		{
			AddPiece(Piece);
			++NewPieces;
		}
		else if (UCrumplePieceComponent* Shown = Pieces.FindRef(Piece.number);
			Shown && Piece.has_moved)
		{
			Shown->SetWorldTransform(Crumple::ToUnreal(Piece.frame));
		}
	}
	return NewPieces;
}

void UCrumpleDestructibleComponent::AddPiece(const Crumple::Piece& Piece)
{
	UCrumplePieceComponent* Shown =
		NewObject<UCrumplePieceComponent>(GetOwner(), NAME_None, RF_Transient);
	Shown->Destructible = this;
	Shown->SetWorldTransform(Crumple::ToUnreal(Piece.frame));
	Shown->SetCastShadow(CastShadow != 0);

	FCrumpleMeshWriter().Create(*Shown, Driver->mesh_of(Piece.number));
	for (int32 Slot = 0; Slot < Shown->GetNumSections(); ++Slot)
	{
		Shown->SetMaterial(Slot, GetMaterial(Slot));
	}
	if (bPiecesBlockQueries)
	{
		TArray<TArray<FVector>> Hulls;
		for (const std::vector<Crumple::Vec>& Hull : Driver->hulls_of(Piece.number))
		{
			TArray<FVector>& Points = Hulls.AddDefaulted_GetRef();
			for (const Crumple::Vec& Point : Hull)
			{
				Points.Add(Crumple::ToUnreal(Point));
			}
		}
		Shown->SetCollisionConvexMeshes(Hulls);
	}
	else
	{
		Shown->SetCollisionEnabled(ECollisionEnabled::NoCollision);
	}
	Shown->RegisterComponent();
	Pieces.Add(Piece.number, Shown);
}

int32 UCrumpleDestructibleComponent::ApplyImpact(FVector Location, FVector Impulse)
{
	if (!Driver)
	{
		return 0;
	}
	return static_cast<int32>(
		Driver->strike(Crumple::ToBridge(Location), Crumple::ToBridge(Impulse)));
}

int32 UCrumpleDestructibleComponent::ApplyBlast(FVector Location, float Radius, float Damage,
	float Speed)
{
	if (!Driver)
	{
		return 0;
	}
	return static_cast<int32>(Driver->blast(Crumple::ToBridge(Location), Radius, Damage, Speed));
}

int32 UCrumpleDestructibleComponent::ApplyShot(FVector Start, FVector End, float Radius,
	float Damage, float Speed)
{
	if (!Driver)
	{
		return 0;
	}
	return static_cast<int32>(
		Driver->shoot(Crumple::ToBridge(Start), Crumple::ToBridge(End), Radius, Damage, Speed));
}
