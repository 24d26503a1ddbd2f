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
class FCrumpleHost final : public CrumpleBridge::Host
{
public:
	using BodyId = CrumpleBridge::BodyId;
	using Vec = CrumpleBridge::Vec;

	/** An id is a component's number, and in these bits 1 more than its bone or instance. */
	static constexpr BodyId ItemMask = 0xFFFFFFFF;

	FCrumpleHost(UWorld& InWorld, const UCrumpleSettings& Settings);

	/** What is welded has the id of what it is welded to. */
	BodyId GetId(UPrimitiveComponent& Primitive, int32 Item);

	virtual void find(const CrumpleBridge::Box& Area, std::vector<BodyId>& Found) override;
	virtual std::optional<CrumpleBridge::BodyState> state(BodyId Id) override;
	virtual CrumpleBridge::Geometry geometry(BodyId Id) override;
	virtual void push(BodyId Id, Vec Force, Vec Torque) override;
	virtual std::optional<CrumpleBridge::SweepHit> sweep(const CrumpleBridge::Probe& Probe,
		Vec Travel, std::span<const BodyId> Passed) override;
	virtual void overlap(const CrumpleBridge::Probe& Probe,
		std::vector<CrumpleBridge::Penetration>& Found) override;

private:
	UPrimitiveComponent* GetPrimitive(BodyId Id) const;
	FBodyInstance* GetBody(BodyId Id) const;
	FCollisionQueryParams GetParams(const CrumpleBridge::Probe& Probe) const;
	ECollisionChannel GetChannel(const CrumpleBridge::Probe& Probe) const;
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
