#pragma once

#include "CoreMinimal.h"
#include "CrumpleFwd.h"
#include "ProceduralMeshComponent.h"
#include "CrumpleMeshComponent.generated.h"

class UCrumpleAsset;
class UCrumpleSubsystem;

/** Shows an asset at rest in the editor, and simulates it in play. */
UCLASS(Abstract, ClassGroup = "Crumple")
class CRUMPLE_API UCrumpleMeshComponent : public UProceduralMeshComponent
{
	GENERATED_BODY()

public:
	UCrumpleMeshComponent(const FObjectInitializer& ObjectInitializer);

	/** Starts again where the component is, whole and at rest. Call it after changing the asset. */
	UFUNCTION(BlueprintCallable, Category = "Crumple")
	void Restart();

	virtual UCrumpleAsset* GetCrumpleAsset() const { return nullptr; }
	/** Does nothing in play. */
	void ShowAtRest();

	virtual UMaterialInterface* GetMaterial(int32 ElementIndex) const override;
	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

protected:
	virtual void OnRegister() override;
	virtual void OnUpdateTransform(EUpdateTransformFlags UpdateTransformFlags,
		ETeleportType Teleport) override;

	/** The subsystem has a scene. */
	virtual void StartSimulation(UCrumpleSubsystem&) {}
	virtual void StopSimulation() {}

	std::shared_ptr<const Crumple::Asset> LoadCrumpleAsset() const;
	void ShowMesh(const Crumple::Mesh& Shown, bool bNewTriangles);
	/** The strongest teleport since it was last asked. */
	ETeleportType TakeTeleport();

private:
	void Stop();

	std::shared_ptr<FCrumpleMeshWriter> Writer;
	ETeleportType PendingTeleport = ETeleportType::None;
};
