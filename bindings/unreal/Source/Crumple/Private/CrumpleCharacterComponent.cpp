#include "CrumpleCharacterComponent.h"

#include "Bridge/Character.h"
#include "Components/CapsuleComponent.h"
#include "CrumpleConvert.h"
#include "CrumpleSubsystem.h"

namespace Crumple
{
/** In cm: more than a component's location is rounded by. */
static constexpr double TeleportTolerance = 0.01;

static CharacterSettings GetSettings(const UCrumpleCharacterComponent& Component)
{
	CharacterSettings Settings;
	Settings.skin = Component.Skin;
	Settings.slope_limit = Component.SlopeLimit;
	Settings.step_height = Component.StepHeight;
	Settings.snap_distance = Component.SnapDistance;
	Settings.acceleration = Component.Acceleration;
	Settings.braking = Component.Braking;
	Settings.jump_speed = Component.JumpSpeed;
	Settings.air_control = Component.AirControl;
	Settings.gravity_scale = Component.GravityScale;
	Settings.coyote_time = Component.CoyoteTime;
	Settings.jump_buffer = Component.JumpBuffer;
	Settings.mass = Component.Mass;
	Settings.strength = Component.Strength;
	return Settings;
}
} // namespace Crumple

UCrumpleCharacterComponent::UCrumpleCharacterComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	NavAgentProps.bCanWalk = true;
	NavAgentProps.bCanJump = true;
	ResetMoveState();
}

void UCrumpleCharacterComponent::BeginPlay()
{
	Super::BeginPlay();
	UCapsuleComponent* Capsule = Cast<UCapsuleComponent>(UpdatedComponent);
	if (!Capsule)
	{
		Crumple::fail(Crumple::NameOf(*this), "the pawn's root must be a capsule");
		return;
	}
	UCrumpleSubsystem* Subsystem = UCrumpleSubsystem::Get(*this);
	if (!Subsystem || !Subsystem->GetScene())
	{
		return;
	}
	PlacedAt = Capsule->GetComponentLocation();
	Driver = Crumple::Character::create(Subsystem->GetScene(), Crumple::NameOf(*this),
		Subsystem->GetBodyId(*Capsule), Crumple::ToBridge(PlacedAt),
		Capsule->GetScaledCapsuleRadius(), Capsule->GetScaledCapsuleHalfHeight(),
		Crumple::GetSettings(*this));
	Subsystem->OnSimulated.AddUObject(this, &ThisClass::RidePlatform);
}

void UCrumpleCharacterComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	if (UCrumpleSubsystem* Subsystem = UCrumpleSubsystem::Get(*this))
	{
		Subsystem->Unbind(this);
	}
	Driver.reset();
	Super::EndPlay(EndPlayReason);
}

void UCrumpleCharacterComponent::TickComponent(float DeltaTime, ELevelTick TickType,
	FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	const FVector Wanted =
		ConsumeInputVector() * MaxWalkSpeed + std::exchange(PathVelocity, FVector::ZeroVector);
	if (!Driver || !UpdatedComponent)
	{
		return;
	}
	FollowTeleport();
	Driver->configure(Crumple::GetSettings(*this));
	Driver->walk(Crumple::ToBridge(Wanted.GetClampedToMaxSize2D(MaxWalkSpeed)),
		std::exchange(bWantsJump, false), DeltaTime);

	const Crumple::CharacterState State = Driver->state();
	const bool bHasLanded = !std::exchange(bOnGround, State.on_ground) && State.on_ground;
	const bool bIsNewlyCrushed = !std::exchange(bCrushed, State.crushed) && State.crushed;
	Velocity = Crumple::ToUnreal(State.velocity);
	GroundNormal = Crumple::ToUnreal(State.ground_normal);
	CameraOffset = State.camera_offset;
	UpdateComponentVelocity();
	// Last, since overlap events and these may destroy the pawn.
	PlaceCapsule(State.turned);
	if (bHasLanded)
	{
		OnLanded.Broadcast();
	}
	if (bIsNewlyCrushed)
	{
		OnCrushed.Broadcast();
	}
}

void UCrumpleCharacterComponent::RidePlatform()
{
	if (Driver && UpdatedComponent && IsActive())
	{
		FollowTeleport();
		PlaceCapsule(0.0);
	}
}

void UCrumpleCharacterComponent::FollowTeleport()
{
	const FVector Location = UpdatedComponent->GetComponentLocation();
	if (!Location.Equals(PlacedAt, Crumple::TeleportTolerance))
	{
		PlacedAt = Location;
		Driver->teleport(Crumple::ToBridge(Location));
	}
}

void UCrumpleCharacterComponent::PlaceCapsule(double AddedYaw)
{
	PlacedAt = Crumple::ToUnreal(Driver->state().centre);
	const FQuat Turn(FVector::UpVector, FMath::DegreesToRadians(AddedYaw));
	UpdatedComponent->SetWorldLocationAndRotation(PlacedAt,
		Turn * UpdatedComponent->GetComponentQuat());
}

void UCrumpleCharacterComponent::ApplyWorldOffset(const FVector& InOffset, bool bWorldShift)
{
	Super::ApplyWorldOffset(InOffset, bWorldShift);
	// The whole scene shifts along. A move of one level alone is a teleport.
	if (bWorldShift)
	{
		PlacedAt = PlacedAt + InOffset;
	}
}

void UCrumpleCharacterComponent::RequestDirectMove(const FVector& MoveVelocity, bool bForceMaxSpeed)
{
	PathVelocity = bForceMaxSpeed ? MoveVelocity.GetSafeNormal2D() * MaxWalkSpeed : MoveVelocity;
}

void UCrumpleCharacterComponent::Launch(FVector LaunchVelocity)
{
	if (Driver)
	{
		Driver->launch(Crumple::ToBridge(LaunchVelocity));
	}
}

bool UCrumpleCharacterComponent::Resize(float HalfHeight)
{
	UCapsuleComponent* Capsule = Cast<UCapsuleComponent>(UpdatedComponent);
	if (!Driver || !Capsule)
	{
		return false;
	}
	FollowTeleport();
	if (!Driver->resize(HalfHeight))
	{
		return false;
	}
	Capsule->SetCapsuleHalfHeight(HalfHeight / Capsule->GetShapeScale(), false);
	PlaceCapsule(0.0);
	return true;
}
