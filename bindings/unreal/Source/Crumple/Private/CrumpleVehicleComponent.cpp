#include "CrumpleVehicleComponent.h"

#include "Bridge/Vehicle.h"
#include "Components/PrimitiveComponent.h"
#include "CrumpleConvert.h"
#include "CrumpleSubsystem.h"

namespace Crumple
{
static uint32_t ToPreset(ECrumpleVehiclePreset Preset)
{
	constexpr uint32_t Presets[] = {CRUMPLE_VEHICLE_KART, CRUMPLE_VEHICLE_SALOON,
		CRUMPLE_VEHICLE_SPORTS_CAR, CRUMPLE_VEHICLE_OFF_ROADER, CRUMPLE_VEHICLE_LORRY,
		CRUMPLE_VEHICLE_MOTORCYCLE, CRUMPLE_VEHICLE_TANK, CRUMPLE_VEHICLE_BOAT,
		CRUMPLE_VEHICLE_AEROPLANE};
	const std::size_t Index = static_cast<std::size_t>(Preset);
	return Index < std::size(Presets) ? Presets[Index] : 0;
}

static void Place(USceneComponent* Wheel, const Transform& Where)
{
	if (Wheel)
	{
		Wheel->SetWorldLocationAndRotation(ToUnreal(Where.position), ToUnreal(Where.rotation));
	}
}
} // namespace Crumple

void UCrumpleVehicleComponent::BeginPlay()
{
	Super::BeginPlay();
	Restart();
}

void UCrumpleVehicleComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	Stop();
	Super::EndPlay(EndPlayReason);
}

void UCrumpleVehicleComponent::Restart()
{
	Stop();
	UCrumpleSubsystem* Subsystem = UCrumpleSubsystem::Get(*this);
	if (!HasBegunPlay() || !Subsystem || !Subsystem->GetScene())
	{
		return;
	}
	Chassis = Cast<UPrimitiveComponent>(GetOwner()->GetRootComponent());
	if (!Chassis.IsValid())
	{
		Crumple::fail(Crumple::NameOf(*this), "the actor's root must be a mesh or a shape");
		return;
	}

	Crumple::VehicleRecipe Recipe;
	Recipe.preset = Crumple::ToPreset(Preset);
	Recipe.origin = Crumple::ToBridge(GroundOffset);
	Recipe.torque_scale = TorqueScale;
	Recipe.is_automatic = bAutomatic;
	const Crumple::Transform Frame = Crumple::ToBridge(Chassis->GetComponentTransform()).unscaled();
	for (const FCrumpleWheelSetup& Wheel : Wheels)
	{
		auto* Shown = Crumple::FindComponent<USceneComponent>(GetOwner(), Wheel.ComponentName);
		if (!Shown || Wheel.ComponentName.IsNone())
		{
			Crumple::fail(Crumple::NameOf(*this),
				"the actor has no component \"" + Crumple::ToUtf8(Wheel.ComponentName) + '"');
			return;
		}
		const Crumple::Transform Rest =
			Frame.undo(Crumple::ToBridge(Shown->GetComponentTransform()));
		Recipe.wheels.push_back({Rest.position, Wheel.Radius, Wheel.Width});
		ShownWheels.Add({Shown, Crumple::ToUnreal(Rest)});
	}

	Driver = Crumple::Vehicle::create(Subsystem->GetScene(), Crumple::NameOf(*this),
		Subsystem->GetBodyId(*Chassis), Recipe);
	if (!Driver)
	{
		return;
	}
	if (bUsePresetMass)
	{
		Chassis->SetMassOverrideInKg(NAME_None, Crumple::Vehicle::preset_mass(Recipe.preset));
	}
	Subsystem->OnBeforeBodies.AddUObject(this, &ThisClass::SendControls);
	Subsystem->OnSimulated.AddUObject(this, &ThisClass::PlaceWheels);
}

void UCrumpleVehicleComponent::Stop()
{
	if (UCrumpleSubsystem* Subsystem = UCrumpleSubsystem::Get(*this))
	{
		Subsystem->Unbind(this);
	}
	// The next start measures them.
	if (Chassis.IsValid())
	{
		const auto Frame = Crumple::ToBridge(Chassis->GetComponentTransform()).unscaled();
		for (const FShownWheel& Wheel : ShownWheels)
		{
			Crumple::Place(Wheel.Component.Get(), Frame.apply(Crumple::ToBridge(Wheel.Rest)));
		}
	}
	ShownWheels.Reset();
	Driver.reset();
}

void UCrumpleVehicleComponent::SendControls()
{
	Driver->control({Throttle, Steering, Brake, Handbrake, Pitch, Roll, Flaps, ManualGear});
}

void UCrumpleVehicleComponent::PlaceWheels()
{
	if (!Chassis.IsValid() || Driver->wheels().empty())
	{
		return;
	}
	const Crumple::Transform Frame = Crumple::ToBridge(Chassis->GetComponentTransform()).unscaled();
	for (int32 Index = 0; Index < ShownWheels.Num(); ++Index)
	{
		Crumple::Transform Local = Driver->wheels()[Crumple::ToCount(Index)].frame;
		Local.rotation = Local.rotation * Crumple::ToBridge(ShownWheels[Index].Rest.GetRotation());
		Crumple::Place(ShownWheels[Index].Component.Get(), Frame.apply(Local));
	}
}

void UCrumpleVehicleComponent::MatchChassisSpeed()
{
	if (Driver)
	{
		Driver->reset();
	}
}

void UCrumpleVehicleComponent::SetWaterLevel(double Height, bool bInWater)
{
	if (Driver)
	{
		Driver->set_water(bInWater ? std::optional(Height) : std::nullopt);
	}
}

double UCrumpleVehicleComponent::GetForwardSpeed() const
{
	return Driver ? Driver->state().speed : 0.0;
}

float UCrumpleVehicleComponent::GetEngineRpm() const
{
	return Driver ? Driver->state().rpm : 0.0f;
}

int32 UCrumpleVehicleComponent::GetGear() const
{
	return Driver ? Driver->state().gear : 0;
}

TArray<FCrumpleWheelStatus> UCrumpleVehicleComponent::GetWheelStatuses() const
{
	TArray<FCrumpleWheelStatus> Statuses;
	if (Driver)
	{
		for (const Crumple::WheelState& Wheel : Driver->wheels())
		{
			FCrumpleWheelStatus& Status = Statuses.AddDefaulted_GetRef();
			Status.Transform = Crumple::ToUnreal(Wheel.frame);
			Status.bOnGround = Wheel.on_ground;
			Status.GroundPoint = Crumple::ToUnreal(Wheel.ground_point);
			Status.Load = Wheel.load;
			Status.SlipSpeed = Wheel.slip_speed;
		}
	}
	return Statuses;
}
