#include "CrumpleSoftBodyComponent.h"

#include "Bridge/SoftBody.h"
#include "CrumpleConvert.h"
#include "CrumpleSoftBodyAsset.h"
#include "CrumpleSubsystem.h"

namespace Crumple
{
static SoftSettings GetSettings(const UCrumpleSoftBodyComponent& Component)
{
	SoftSettings Settings;
	Settings.stiffness_scale = Component.StiffnessScale;
	Settings.damping_scale = Component.DampingScale;
	Settings.gravity_scale = Component.GravityScale;
	Settings.friction = Component.Friction;
	Settings.is_accurate = Component.bAccurate;
	Settings.meets_itself = Component.bCollidesWithSelf;
	return Settings;
}
} // namespace Crumple

UCrumpleSoftBodyComponent::UCrumpleSoftBodyComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
}

UCrumpleAsset* UCrumpleSoftBodyComponent::GetCrumpleAsset() const
{
	return Asset.Get();
}

void UCrumpleSoftBodyComponent::StartSimulation(UCrumpleSubsystem& Subsystem)
{
	Driver = Crumple::SoftBody::create(Subsystem.GetScene(), Crumple::NameOf(*this),
		LoadCrumpleAsset().get(), Crumple::ToBridge(GetComponentTransform()),
		Crumple::GetSettings(*this));
	if (Driver)
	{
		ShowMesh(Driver->mesh(), true);
		Subsystem.OnBeforeBodies.AddUObject(this, &ThisClass::FollowComponent);
		Subsystem.OnSimulated.AddUObject(this, &ThisClass::ShowResult);
	}
}

void UCrumpleSoftBodyComponent::FollowComponent()
{
	Driver->configure(Crumple::GetSettings(*this));
	Driver->follow(Crumple::ToBridge(GetComponentTransform()), Crumple::ToBridge(TakeTeleport()));
}

void UCrumpleSoftBodyComponent::ShowResult()
{
	Driver->read(Crumple::ToBridge(GetComponentTransform()));
	ShowMesh(Driver->mesh(), false);
}

void UCrumpleSoftBodyComponent::Push(FVector Impulse, FVector Location, float Radius)
{
	if (Driver)
	{
		Driver->add_impulse(Crumple::ToBridge(Impulse), Crumple::ToBridge(Location), Radius);
	}
}

void UCrumpleSoftBodyComponent::Grab(FVector Location, float Radius, float Strength)
{
	if (Driver)
	{
		Driver->grab(Crumple::ToBridge(Location), Radius, Strength);
	}
}

void UCrumpleSoftBodyComponent::MoveGrab(FVector Location)
{
	if (Driver)
	{
		Driver->move_grab(Crumple::ToBridge(Location));
	}
}

void UCrumpleSoftBodyComponent::ReleaseGrab()
{
	if (Driver)
	{
		Driver->release();
	}
}

FVector UCrumpleSoftBodyComponent::GetSoftBodyCenter() const
{
	return Driver ? Crumple::ToUnreal(Driver->centre()) : GetComponentLocation();
}
