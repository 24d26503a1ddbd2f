#include "CrumpleHost.h"

#include "CollisionShape.h"
#include "Components/PrimitiveComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "CrumpleColliderComponent.h"
#include "CrumpleConvert.h"
#include "CrumpleDestructibleComponent.h"
#include "CrumpleRagdollComponent.h"
#include "CrumpleReadCollision.h"
#include "CrumpleSettings.h"
#include "Engine/HitResult.h"
#include "Engine/World.h"
#include "PhysicalMaterials/PhysicalMaterial.h"
#include "PhysicsEngine/BodyInstance.h"

namespace Crumple
{
/** After so many new components, those that are destroyed are dropped from the tables. */
static constexpr uint32 ComponentsPerPurge = 1024;

static FCollisionShape ToShape(const Probe& Asked)
{
	const float Radius = static_cast<float>(Asked.radius);
	switch (Asked.kind)
	{
	case Probe::Kind::Sphere:
		return FCollisionShape::MakeSphere(Radius);
	case Probe::Kind::Capsule:
		return FCollisionShape::MakeCapsule(Radius, static_cast<float>(Asked.half_height));
	case Probe::Kind::Box:
		return FCollisionShape::MakeBox(ToUnreal(Asked.half_size));
	default:
		// A line.
		return FCollisionShape();
	}
}

/** A piece's collision is only there for Unreal's queries: Crumple has the piece itself. */
static bool IsPiece(const UPrimitiveComponent& Primitive)
{
	return Primitive.IsA<UCrumplePieceComponent>();
}

/** A mesh with a ragdoll counts as one, or the ragdoll would collide with it. */
static bool IsPawn(const UPrimitiveComponent& Primitive)
{
	const USkeletalMeshComponent* Figure = Cast<USkeletalMeshComponent>(&Primitive);
	return Primitive.GetCollisionObjectType() == ECC_Pawn ||
		(Figure && !UCrumpleRagdollComponent::FindDriver(*Figure).expired());
}

static UPrimitiveComponent* GetBlocker(const FOverlapResult& Overlap)
{
	UPrimitiveComponent* Primitive = Overlap.GetComponent();
	return Overlap.bBlockingHit && Primitive && !IsPiece(*Primitive) ? Primitive : nullptr;
}
} // namespace Crumple

FCrumpleHost::FCrumpleHost(UWorld& InWorld, const UCrumpleSettings& Settings)
	: World(&InWorld)
	, BodyChannel(Settings.BodyChannel)
	, CharacterChannel(Settings.CharacterChannel)
	, WheelChannel(Settings.WheelChannel)
{
}

FCrumpleHost::BodyId FCrumpleHost::GetId(UPrimitiveComponent& Primitive, int32 Item)
{
	UPrimitiveComponent* Owner = &Primitive;
	if (const FBodyInstance* Body = Primitive.GetBodyInstance(NAME_None, true, Item))
	{
		Owner = Body->OwnerComponent.IsValid() ? Body->OwnerComponent.Get() : Owner;
		Item = Body->InstanceBodyIndex;
	}
	const uint32* Known = Numbers.Find(FObjectKey(Owner));
	const uint32 Number = Known ? *Known : ++LastNumber;
	if (!Known)
	{
		Numbers.Add(FObjectKey(Owner), Number);
		Primitives.Add(Number, Owner);
		if (Number % Crumple::ComponentsPerPurge == 0)
		{
			ForgetDestroyed();
		}
	}
	return (BodyId{Number} << 32) | static_cast<uint32>(Item + 1);
}

void FCrumpleHost::ForgetDestroyed()
{
	for (auto It = Numbers.CreateIterator(); It; ++It)
	{
		if (!Primitives.FindRef(It.Value()).IsValid())
		{
			Primitives.Remove(It.Value());
			It.RemoveCurrent();
		}
	}
}

UPrimitiveComponent* FCrumpleHost::GetPrimitive(BodyId Id) const
{
	return Primitives.FindRef(static_cast<uint32>(Id >> 32)).Get();
}

FBodyInstance* FCrumpleHost::GetBody(BodyId Id) const
{
	const UPrimitiveComponent* Primitive = GetPrimitive(Id);
	if (!Primitive || !Primitive->IsCollisionEnabled())
	{
		return nullptr;
	}
	const int32 Item = static_cast<int32>(Id & ItemMask) - 1;
	FBodyInstance* Body = Primitive->GetBodyInstance(NAME_None, false, Item);
	return Body && Body->IsValidBodyInstance() ? Body : nullptr;
}

void FCrumpleHost::find(const Crumple::Box& Area, std::vector<BodyId>& Found)
{
	Overlaps.Reset();
	World->OverlapMultiByChannel(Overlaps, Crumple::ToUnreal(Area.centre()), FQuat::Identity,
		BodyChannel, FCollisionShape::MakeBox(Crumple::ToUnreal(Area.half_size())),
		FCollisionQueryParams(SCENE_QUERY_STAT(CrumpleMirrors), false));
	for (const FOverlapResult& Overlap : Overlaps)
	{
		if (UPrimitiveComponent* Primitive = Crumple::GetBlocker(Overlap))
		{
			const UCrumpleColliderComponent* Collider = UCrumpleColliderComponent::Find(*Primitive);
			if (!Collider || Collider->bMirrored)
			{
				Found.push_back(GetId(*Primitive, Overlap.ItemIndex));
			}
		}
	}
}

std::optional<Crumple::BodyState> FCrumpleHost::state(BodyId Id)
{
	const FBodyInstance* Body = GetBody(Id);
	if (!Body)
	{
		return {};
	}
	const UPrimitiveComponent* Primitive = GetPrimitive(Id);
	Crumple::BodyState State;
	State.frame = Crumple::ToBridge(Body->GetUnrealWorldTransform());
	State.frame.scale = Crumple::ToBridge(Body->Scale3D);
	State.is_pawn = Crumple::IsPawn(*Primitive);
	if (const UPhysicalMaterial* Material = Body->GetSimplePhysicalMaterial())
	{
		State.friction = Material->Friction;
	}
	if (Primitive->Mobility != EComponentMobility::Movable)
	{
		return State;
	}
	State.motion = Crumple::Motion::Kinematic;
	State.velocity = Crumple::ToBridge(Body->GetUnrealWorldVelocity());
	State.angular_velocity = Crumple::ToBridge(Body->GetUnrealWorldAngularVelocityInRadians());
	State.mass_frame = Crumple::ToBridge(Body->GetMassSpaceLocal());
	if (Body->IsInstanceSimulatingPhysics())
	{
		State.motion = Crumple::Motion::Dynamic;
		State.mass = Body->GetBodyMass();
		State.inertia = Crumple::ToBridge(Body->GetBodyInertiaTensor());
		State.has_gravity = Body->bEnableGravity;
	}
	return State;
}

Crumple::Geometry FCrumpleHost::geometry(BodyId Id)
{
	const FBodyInstance* Body = GetBody(Id);
	return Body ? Crumple::ReadCollision(*GetPrimitive(Id), *Body) : Crumple::Geometry();
}

void FCrumpleHost::push(BodyId Id, Vec Force, Vec Torque)
{
	FBodyInstance* Body = GetBody(Id);
	if (Body && Body->IsInstanceSimulatingPhysics())
	{
		Body->AddForce(Crumple::ToUnreal(Force));
		Body->AddTorqueInRadians(Crumple::ToUnreal(Torque));
	}
}

FCollisionQueryParams FCrumpleHost::GetParams(const Crumple::Probe& Probe) const
{
	const UPrimitiveComponent* Self = GetPrimitive(Probe.self);
	return FCollisionQueryParams(SCENE_QUERY_STAT(CrumpleQuery), false,
		Self ? Self->GetOwner() : nullptr);
}

ECollisionChannel FCrumpleHost::GetChannel(const Crumple::Probe& Probe) const
{
	return Probe.is_pawn ? CharacterChannel : WheelChannel;
}

std::optional<Crumple::SweepHit> FCrumpleHost::sweep(const Crumple::Probe& Probe, Vec Travel,
	std::span<const BodyId> Passed)
{
	FCollisionQueryParams Params = GetParams(Probe);
	for (const BodyId Id : Passed)
	{
		Params.AddIgnoredComponent(GetPrimitive(Id));
	}
	const FVector Start = Crumple::ToUnreal(Probe.frame.position);
	const FVector End = Crumple::ToUnreal(Probe.frame.position + Travel);
	FHitResult Hit;
	while (World->SweepSingleByChannel(Hit, Start, End, Crumple::ToUnreal(Probe.frame.rotation),
		GetChannel(Probe), Crumple::ToShape(Probe), Params) && Hit.GetComponent())
	{
		UPrimitiveComponent* Primitive = Hit.GetComponent();
		const BodyId Id = Crumple::IsPiece(*Primitive) ? 0 : GetId(*Primitive, Hit.Item);
		// Ignoring a body leaves out neither the pieces nor what is welded to it.
		if (Id != 0 && std::find(Passed.begin(), Passed.end(), Id) == Passed.end())
		{
			return Crumple::SweepHit{Id, Hit.bStartPenetrating != 0, Hit.Time,
				Crumple::ToBridge(Hit.ImpactPoint), Crumple::ToBridge(Hit.Normal),
				Crumple::ToBridge(Hit.ImpactNormal)};
		}
		Params.AddIgnoredComponent(Primitive);
	}
	return {};
}

void FCrumpleHost::overlap(const Crumple::Probe& Probe, std::vector<Crumple::Penetration>& Found)
{
	const FVector Position = Crumple::ToUnreal(Probe.frame.position);
	const FQuat Rotation = Crumple::ToUnreal(Probe.frame.rotation);
	const FCollisionShape Shape = Crumple::ToShape(Probe);
	Overlaps.Reset();
	World->OverlapMultiByChannel(Overlaps, Position, Rotation, GetChannel(Probe), Shape,
		GetParams(Probe));
	for (const FOverlapResult& Overlap : Overlaps)
	{
		UPrimitiveComponent* Primitive = Crumple::GetBlocker(Overlap);
		const FBodyInstance* Body =
			Primitive ? Primitive->GetBodyInstance(NAME_None, true, Overlap.ItemIndex) : nullptr;
		FMTDResult WayOut;
		if (Body && Body->OverlapTest(Position, Rotation, Shape, &WayOut))
		{
			Found.push_back({GetId(*Primitive, Overlap.ItemIndex),
				Crumple::ToBridge(WayOut.Direction), WayOut.Distance});
		}
	}
}
