#include "CrumpleRagdollComponent.h"

#include "Bridge/Ragdoll.h"
#include "Components/SkeletalMeshComponent.h"
#include "CrumpleConvert.h"
#include "CrumpleRagdollAsset.h"
#include "CrumpleReadMesh.h"
#include "CrumpleSubsystem.h"
#include "Engine/World.h"

namespace Crumple
{
static RagdollMode ToRagdollMode(ECrumpleRagdollMode Mode)
{
	if (Mode == ECrumpleRagdollMode::Animated)
	{
		return RagdollMode::Animated;
	}
	return Mode == ECrumpleRagdollMode::Powered ? RagdollMode::Powered : RagdollMode::Limp;
}
} // namespace Crumple

void UCrumpleRagdollComponent::BeginPlay()
{
	Super::BeginPlay();
	Restart();
}

void UCrumpleRagdollComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	Stop();
	Super::EndPlay(EndPlayReason);
}

void UCrumpleRagdollComponent::Restart()
{
	Stop();
	UCrumpleSubsystem* Subsystem = UCrumpleSubsystem::Get(*this);
	if (!HasBegunPlay() || !Subsystem || !Subsystem->GetScene())
	{
		return;
	}
	auto* Mesh = Crumple::FindComponent<USkeletalMeshComponent>(GetOwner(), MeshName);
	if (!Mesh || !Mesh->GetSkeletalMeshAsset())
	{
		Crumple::fail(Crumple::NameOf(*this), "the actor has no such skeletal mesh");
		return;
	}
	Driver = Crumple::Ragdoll::create(Subsystem->GetScene(), Crumple::NameOf(*this),
		Asset ? Asset->Load().get() : nullptr, Crumple::ReadSkeleton(Mesh->GetSkeletalMeshAsset()),
		Crumple::ToBridge(Mesh->GetComponentTransform()), Crumple::ToRagdollMode(StartMode), 1.0f);
	if (Driver)
	{
		DrivenMesh = Mesh;
		Subsystem->RefreshCollision(Mesh);
		// A step that missed a frame's animation would take the next for twice the speed.
		GetWorld()->StartPhysicsTickFunction.AddPrerequisite(Mesh, Mesh->PrimaryComponentTick);
		Subsystem->OnSimulated.AddUObject(this, &ThisClass::SendEvents);
	}
}

void UCrumpleRagdollComponent::Stop()
{
	if (UCrumpleSubsystem* Subsystem = UCrumpleSubsystem::Get(*this))
	{
		Subsystem->Unbind(this);
	}
	USkeletalMeshComponent* Mesh = DrivenMesh.Get(true);
	if (Mesh && GetWorld())
	{
		GetWorld()->StartPhysicsTickFunction.RemovePrerequisite(Mesh, Mesh->PrimaryComponentTick);
	}
	DrivenMesh.Reset();
	Driver.reset();
}

std::weak_ptr<Crumple::Ragdoll> UCrumpleRagdollComponent::FindDriver(
	const USkeletalMeshComponent& Mesh)
{
	if (const AActor* Actor = Mesh.GetOwner())
	{
		for (const UActorComponent* Component : Actor->GetComponents())
		{
			const UCrumpleRagdollComponent* Ragdoll = Cast<UCrumpleRagdollComponent>(Component);
			if (Ragdoll && Ragdoll->DrivenMesh.Get() == &Mesh)
			{
				return Ragdoll->Driver;
			}
		}
	}
	return {};
}

void UCrumpleRagdollComponent::SendEvents()
{
	const Crumple::RagdollState State = Driver->state();
	if (State.came_to_rest)
	{
		OnRested.Broadcast();
	}
	if (State.rejoined)
	{
		OnRejoined.Broadcast();
	}
}

bool UCrumpleRagdollComponent::SetMode(ECrumpleRagdollMode Mode, FName Bone, float Strength,
	float BlendTime)
{
	return Driver &&
		Driver->set_mode(Crumple::ToUtf8(Bone), Crumple::ToRagdollMode(Mode), Strength, BlendTime);
}

bool UCrumpleRagdollComponent::SetWeight(float Weight, FName Bone, float BlendTime)
{
	return Driver && Driver->set_weight(Crumple::ToUtf8(Bone), Weight, BlendTime);
}

bool UCrumpleRagdollComponent::Strike(FName Bone, FVector Impulse, FVector Location,
	float RecoveryTime)
{
	return Driver && Driver->hit(Crumple::ToUtf8(Bone), Crumple::ToBridge(Impulse),
		Crumple::ToBridge(Location), RecoveryTime);
}

bool UCrumpleRagdollComponent::Sever(FName Bone)
{
	return Driver && Driver->sever(Crumple::ToUtf8(Bone));
}

bool UCrumpleRagdollComponent::IsAtRest() const
{
	return Driver && Driver->state().at_rest;
}

bool UCrumpleRagdollComponent::IsFaceUp() const
{
	return Driver && Driver->state().face_up;
}

FTransform UCrumpleRagdollComponent::GetStandingTransform() const
{
	return Driver ? Crumple::ToUnreal(Driver->state().standing) : FTransform::Identity;
}
