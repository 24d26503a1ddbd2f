#include "CrumpleClothComponent.h"

#include "Bridge/Cloth.h"
#include "Components/SkeletalMeshComponent.h"
#include "CrumpleClothAsset.h"
#include "CrumpleConvert.h"
#include "CrumpleReadMesh.h"
#include "CrumpleSubsystem.h"

namespace Crumple
{
static_assert(static_cast<uint32>(ECrumpleFabric::Silk) == CRUMPLE_FABRIC_SILK);
static_assert(static_cast<uint32>(ECrumpleFabric::Cotton) == CRUMPLE_FABRIC_COTTON);
static_assert(static_cast<uint32>(ECrumpleFabric::Denim) == CRUMPLE_FABRIC_DENIM);
static_assert(static_cast<uint32>(ECrumpleFabric::Leather) == CRUMPLE_FABRIC_LEATHER);

static ClothSettings GetSettings(const UCrumpleClothComponent& Component)
{
	ClothSettings Settings;
	Settings.fabric = static_cast<uint32>(Component.Fabric);
	Settings.wind = ToBridge(Component.Wind);
	Settings.gust = Component.Gust;
	Settings.damping = Component.Damping;
	Settings.friction = Component.Friction;
	Settings.gravity_scale = Component.GravityScale;
	Settings.linear_inertia = Component.LinearInertia;
	Settings.angular_inertia = Component.AngularInertia;
	Settings.blend = Component.Blend;
	Settings.thickness = Component.Thickness;
	Settings.teleport_distance = Component.TeleportDistance;
	Settings.substep_rate = ToCount(Component.SubstepRate);
	Settings.meets_itself = Component.bCollidesWithSelf;
	Settings.tear_strain = Component.TearStrain;
	return Settings;
}
} // namespace Crumple

UCrumpleClothComponent::UCrumpleClothComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
}

UCrumpleAsset* UCrumpleClothComponent::GetCrumpleAsset() const
{
	return Asset.Get();
}

void UCrumpleClothComponent::StartSimulation(UCrumpleSubsystem& Subsystem)
{
	const USkeletalMeshComponent* Wearer = Cast<USkeletalMeshComponent>(GetAttachParent());
	Driver = Crumple::Cloth::create(Subsystem.GetScene(), Crumple::NameOf(*this),
		LoadCrumpleAsset().get(),
		Crumple::ReadSkeleton(Wearer ? Wearer->GetSkeletalMeshAsset() : nullptr),
		Crumple::ToBridge(GetComponentTransform()), Crumple::GetSettings(*this),
		{bCollidesWithWorld, bCollidesWithPawns});
	if (Driver)
	{
		WearerPose = std::make_shared<Crumple::Pose>();
		ShowMesh(Driver->mesh(), true);
		Subsystem.OnBeforeCloth.AddUObject(this, &ThisClass::FollowAnimation);
		Subsystem.OnSimulated.AddUObject(this, &ThisClass::ShowResult);
	}
}

void UCrumpleClothComponent::FollowAnimation()
{
	const USceneComponent* Anchor = this;
	WearerPose->bones.clear();
	const USkeletalMeshComponent* Wearer = Cast<USkeletalMeshComponent>(GetAttachParent());
	if (Wearer && Driver->is_worn())
	{
		Anchor = Wearer;
		for (const FTransform& Bone : Wearer->GetComponentSpaceTransforms())
		{
			WearerPose->bones.push_back(Crumple::ToBridge(Bone));
		}
	}
	Driver->configure(Crumple::GetSettings(*this));
	Driver->follow(Crumple::ToBridge(Anchor->GetComponentTransform()), *WearerPose,
		Crumple::ToBridge(TakeTeleport()));
}

void UCrumpleClothComponent::ShowResult()
{
	const bool bTorn = Driver->read(Crumple::ToBridge(GetComponentTransform()));
	ShowMesh(Driver->mesh(), bTorn);
}
