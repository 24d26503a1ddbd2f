#pragma once

#include "Bridge/Host.h"
#include "CollisionQueryParams.h"
#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "Engine/OverlapResult.h"
#include "UObject/ObjectKey.h"

class UCrumpleSettings;
class UPrimitiveComponent;
class UWorld;
struct FBodyInstance;

/** Answers the bridge from a world's Chaos scene. */
class FCrumpleHost final : public Crumple::Host
{
public:
	using BodyId = Crumple::BodyId;
	using Vec = Crumple::Vec;

	/** An id is a component's number, and in these bits 1 more than its bone or instance. */
	static constexpr BodyId ItemMask = 0xFFFFFFFF;

	FCrumpleHost(UWorld& InWorld, const UCrumpleSettings& Settings);

	/** What is welded has the id of what it is welded to. */
	BodyId GetId(UPrimitiveComponent& Primitive, int32 Item);

	virtual void find(const Crumple::Box& Area, std::vector<BodyId>& Found) override;
	virtual std::optional<Crumple::BodyState> state(BodyId Id) override;
	virtual Crumple::Geometry geometry(BodyId Id) override;
	virtual void push(BodyId Id, Vec Force, Vec Torque) override;
	virtual std::optional<Crumple::SweepHit> sweep(const Crumple::Probe& Probe,
		Vec Travel, std::span<const BodyId> Passed) override;
	virtual void overlap(const Crumple::Probe& Probe,
		std::vector<Crumple::Penetration>& Found) override;

private:
	UPrimitiveComponent* GetPrimitive(BodyId Id) const;
	FBodyInstance* GetBody(BodyId Id) const;
	FCollisionQueryParams GetParams(const Crumple::Probe& Probe) const;
	ECollisionChannel GetChannel(const Crumple::Probe& Probe) const;
	void ForgetDestroyed();

	TWeakObjectPtr<UWorld> World;
	ECollisionChannel BodyChannel;
	ECollisionChannel CharacterChannel;
	ECollisionChannel WheelChannel;

	TMap<FObjectKey, uint32> Numbers;
	TMap<uint32, TWeakObjectPtr<UPrimitiveComponent>> Primitives;
	uint32 LastNumber = 0;
	TArray<FOverlapResult> Overlaps;
};
