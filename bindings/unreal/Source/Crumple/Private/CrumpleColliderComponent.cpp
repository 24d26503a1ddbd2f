#include "CrumpleColliderComponent.h"

#include "Components/PrimitiveComponent.h"
#include "CrumpleSubsystem.h"
#include "GameFramework/Actor.h"

void UCrumpleColliderComponent::Refresh()
{
	if (UCrumpleSubsystem* Subsystem = UCrumpleSubsystem::Get(*this))
	{
		for (UActorComponent* Component : GetOwner()->GetComponents())
		{
			Subsystem->RefreshCollision(Cast<UPrimitiveComponent>(Component));
		}
	}
}

const UCrumpleColliderComponent* UCrumpleColliderComponent::Find(
	const UPrimitiveComponent& Primitive)
{
	const UCrumpleColliderComponent* ForAll = nullptr;
	if (const AActor* Actor = Primitive.GetOwner())
	{
		for (const UActorComponent* Component : Actor->GetComponents())
		{
			const UCrumpleColliderComponent* Collider = Cast<UCrumpleColliderComponent>(Component);
			if (Collider && Collider->PrimitiveName == Primitive.GetFName())
			{
				return Collider;
			}
			if (Collider && Collider->PrimitiveName.IsNone())
			{
				ForAll = Collider;
			}
		}
	}
	return ForAll;
}
