#pragma once

#include "CoreMinimal.h"
#include "CrumpleMeshComponent.h"
#include "CrumpleDestructibleComponent.generated.h"

class UCrumpleDestructibleAsset;
class UCrumpleDestructibleComponent;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FCrumpleFracturedSignature, int32, NewPieces);

/** Shows one piece of a destructible, and is what a trace hits. Crumple moves it. */
UCLASS(BlueprintType)
class CRUMPLE_API UCrumplePieceComponent : public UProceduralMeshComponent
{
	GENERATED_BODY()

public:
	UCrumplePieceComponent(const FObjectInitializer& ObjectInitializer);

	/** What it is a piece of. */
	UPROPERTY(BlueprintReadOnly, Transient, Category = "Destructible")
	TObjectPtr<UCrumpleDestructibleComponent> Destructible;
};

/** Something that breaks. In play its pieces are Crumple's bodies, and leave it behind. */
UCLASS(ClassGroup = "Crumple", meta = (BlueprintSpawnableComponent))
class CRUMPLE_API UCrumpleDestructibleComponent : public UCrumpleMeshComponent
{
	GENERATED_BODY()

public:
	UCrumpleDestructibleComponent(const FObjectInitializer& ObjectInitializer);

	/** The fractured mesh. A change to this or to those below takes a Restart. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Destructible")
	TObjectPtr<UCrumpleDestructibleAsset> Asset;

	/** The impulse that breaks a bond, in kg*cm/s. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Destructible", meta = (ClampMin = 1))
	float Hardness = 10000.0f;

	/** An impact does all of its damage within this. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Destructible",
		meta = (ClampMin = 0, ForceUnits = "cm"))
	float InnerRadius = 10.0f;

	/** An impact does no damage past this. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Destructible",
		meta = (ClampMin = 0, ForceUnits = "cm"))
	float OuterRadius = 50.0f;

	/** Has the asset's anchor hold it to the world. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Destructible")
	bool bAnchored = true;

	/** Has bonds carry its weight, so that what is undermined comes down. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Destructible")
	bool bBearsWeight = false;

	/** Has pieces block Unreal's traces, projectiles and characters. Each is then cooked. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Destructible")
	bool bPiecesBlockQueries = true;

	/** It has broken further. */
	UPROPERTY(BlueprintAssignable, Category = "Destructible")
	FCrumpleFracturedSignature OnFractured;

	/**
	 * Damages it as a collision would, and moves nothing.
	 * @param Impulse In kg*cm/s.
	 * @return How many bonds broke.
	 */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Destructible")
	int32 ApplyImpact(FVector Location, FVector Impulse);

	/**
	 * Damages the bonds round a point, the nearest most. A bond breaks at 1.
	 * @param Radius In cm.
	 * @param Speed What loose pieces gain outwards, in cm/s.
	 * @return How many bonds broke.
	 */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Destructible")
	int32 ApplyBlast(FVector Location, float Radius = 200.0f, float Damage = 5.0f,
		float Speed = 600.0f);

	/**
	 * Damages the bonds along a line. A bond breaks at 1.
	 * @param Radius In cm.
	 * @param Speed What freed pieces gain, in cm/s.
	 * @return How many bonds broke.
	 */
	UFUNCTION(BlueprintCallable, Category = "Crumple|Destructible")
	int32 ApplyShot(FVector Start, FVector End, float Radius = 5.0f, float Damage = 1.0f,
		float Speed = 300.0f);

	/** How many pieces it is in. */
	UFUNCTION(BlueprintPure, Category = "Crumple|Destructible")
	int32 GetPieceCount() const { return Pieces.Num(); }

	virtual UCrumpleAsset* GetCrumpleAsset() const override;

protected:
	virtual void StartSimulation(UCrumpleSubsystem& Subsystem) override;
	virtual void StopSimulation() override;

private:
	int32 UpdatePieces();
	void ShowResult();
	void AddPiece(const Crumple::Piece& Piece);

	/** By their numbers. */
	UPROPERTY(Transient)
	TMap<uint32, TObjectPtr<UCrumplePieceComponent>> Pieces;

	std::shared_ptr<Crumple::Destructible> Driver;
};
