#pragma once

#include "CoreMinimal.h"
#include "CrumpleFwd.h"
#include "Subsystems/WorldSubsystem.h"
#include "CrumpleSubsystem.generated.h"

class FPhysScene_Chaos;
class UPrimitiveComponent;

/** The Crumple world beside a game's. It costs nothing until a component needs it. */
UCLASS()
class CRUMPLE_API UCrumpleSubsystem : public UTickableWorldSubsystem
{
	GENERATED_BODY()

public:
	/** Null in a world that is no game's. */
	static UCrumpleSubsystem* Get(const UObject& Object);

	/** Has Crumple copy a component's collision again, after its mesh or shapes have changed. */
	UFUNCTION(BlueprintCallable, Category = "Crumple")
	void RefreshCollision(UPrimitiveComponent* Primitive);

	/** How many of Unreal's bodies have a copy in Crumple. */
	UFUNCTION(BlueprintPure, Category = "Crumple")
	int32 GetMirrorCount() const;

	/** Just before Crumple's bodies and then Chaos step. */
	FSimpleMulticastDelegate OnBeforeBodies;
	/** After Chaos has stepped and the animation is known, and just before cloth steps. */
	FSimpleMulticastDelegate OnBeforeCloth;
	/** When the frame's results can be read. */
	FSimpleMulticastDelegate OnSimulated;

	/** Takes a component off all three. */
	void Unbind(const UObject* Listener);

	/** For the plugin's components. It is null if the settings are invalid. */
	std::shared_ptr<Crumple::Scene> GetScene();
	/** The scene's name for a component's body. It needs the scene. */
	uint64 GetBodyId(UPrimitiveComponent& Primitive);

	virtual void Deinitialize() override;
	virtual void Tick(float DeltaTime) override;
	virtual TStatId GetStatId() const override;

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const override;

private:
	void StepBodies(FPhysScene_Chaos* PhysicsScene, float DeltaTime);
	void ShiftOrigin(UWorld* Shifted, FIntVector From, FIntVector To);

	std::shared_ptr<Crumple::Scene> Scene;
	/** The scene owns it. */
	FCrumpleHost* Host = nullptr;
};
