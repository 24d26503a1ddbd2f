#include "CrumpleSubsystem.h"

#include "Async/ParallelFor.h"
#include "Async/TaskGraphInterfaces.h"
#include "Bridge/Scene.h"
#include "CrumpleConvert.h"
#include "CrumpleHost.h"
#include "CrumpleSettings.h"
#include "DrawDebugHelpers.h"
#include "Engine/World.h"
#include "HAL/IConsoleManager.h"
#include "Misc/CoreDelegates.h"
#include "Physics/Experimental/PhysScene_Chaos.h"

namespace Crumple
{
static TAutoConsoleVariable<bool> CVarDraw(TEXT("crumple.Draw"), false,
	TEXT("Draws all that Crumple simulates, and its copies of Unreal's bodies."));

static CrumpleJobSystem MakeJobSystem()
{
	CrumpleJobSystem Jobs{};
	Jobs.parallel_for = [](void*, uint32_t Count, CrumpleJobFn Job, void* JobData)
	{
		ParallelFor(static_cast<int32>(Count),
			[Job, JobData](int32 Index) { Job(JobData, static_cast<uint32_t>(Index)); },
			EParallelForFlags::Unbalanced);
	};
	// The game thread takes jobs too.
	const int32 Workers = FTaskGraphInterface::Get().GetNumWorkerThreads() + 1;
	Jobs.workers = ToCount(FMath::Clamp(Workers, 1, 256));
	return Jobs;
}
} // namespace Crumple

UCrumpleSubsystem* UCrumpleSubsystem::Get(const UObject& Object)
{
	const UWorld* World = Object.GetWorld();
	return World ? World->GetSubsystem<UCrumpleSubsystem>() : nullptr;
}

bool UCrumpleSubsystem::DoesSupportWorldType(const EWorldType::Type WorldType) const
{
	return WorldType == EWorldType::Game || WorldType == EWorldType::PIE;
}

std::shared_ptr<Crumple::Scene> UCrumpleSubsystem::GetScene()
{
	UWorld* World = GetWorld();
	if (Scene || !World->GetPhysicsScene())
	{
		return Scene;
	}
	const UCrumpleSettings* Project = GetDefault<UCrumpleSettings>();
	Crumple::SceneSettings Settings;
	Settings.gravity = {0, 0, World->GetGravityZ()};
	Settings.substep_rate = Crumple::ToCount(Project->SubstepRate);
	Settings.max_host_speed = Project->MaxBodySpeed;
	Settings.max_debris = Crumple::ToCount(Project->MaxDebris);
	Settings.debris_lifetime = Project->DebrisLifetime;
	if (Project->bUseTasks)
	{
		Settings.jobs = Crumple::MakeJobSystem();
	}

	Scene = Crumple::Scene::create(std::make_unique<FCrumpleHost>(*World, *Project), Settings);
	if (Scene)
	{
		Host = static_cast<FCrumpleHost*>(&Scene->host());
		World->GetPhysicsScene()->OnPhysScenePreTick.AddUObject(this, &ThisClass::StepBodies);
		FCoreDelegates::PostWorldOriginOffset.AddUObject(this, &ThisClass::ShiftOrigin);
	}
	return Scene;
}

void UCrumpleSubsystem::Deinitialize()
{
	if (FPhysScene_Chaos* PhysicsScene = GetWorld()->GetPhysicsScene())
	{
		PhysicsScene->OnPhysScenePreTick.RemoveAll(this);
	}
	FCoreDelegates::PostWorldOriginOffset.RemoveAll(this);
	Host = nullptr;
	Scene.reset();
	Super::Deinitialize();
}

void UCrumpleSubsystem::StepBodies(FPhysScene_Chaos*, float DeltaTime)
{
	OnBeforeBodies.Broadcast();
	Scene->set_gravity({0, 0, GetWorld()->GetGravityZ()});
	Scene->step_bodies(DeltaTime);
}

void UCrumpleSubsystem::Tick(float DeltaTime)
{
	Super::Tick(DeltaTime);
	if (!Scene)
	{
		return;
	}
	OnBeforeCloth.Broadcast();
	Scene->finish_frame(DeltaTime);
	if (Crumple::CVarDraw.GetValueOnGameThread())
	{
		const std::vector<Crumple::Vec> Ends = Scene->outline();
		for (std::size_t Index = 0; Index < Ends.size(); Index += 2)
		{
			DrawDebugLine(GetWorld(), Crumple::ToUnreal(Ends[Index]),
				Crumple::ToUnreal(Ends[Index + 1]), FColor::Orange);
		}
	}
	OnSimulated.Broadcast();
}

TStatId UCrumpleSubsystem::GetStatId() const
{
	RETURN_QUICK_DECLARE_CYCLE_STAT(UCrumpleSubsystem, STATGROUP_Tickables);
}

void UCrumpleSubsystem::ShiftOrigin(UWorld* Shifted, FIntVector From, FIntVector To)
{
	if (Shifted == GetWorld())
	{
		Scene->shift_origin(Crumple::ToBridge(FVector(From)) - Crumple::ToBridge(FVector(To)));
	}
}

void UCrumpleSubsystem::Unbind(const UObject* Listener)
{
	OnBeforeBodies.RemoveAll(Listener);
	OnBeforeCloth.RemoveAll(Listener);
	OnSimulated.RemoveAll(Listener);
}

uint64 UCrumpleSubsystem::GetBodyId(UPrimitiveComponent& Primitive)
{
	return Host ? Host->GetId(Primitive, INDEX_NONE) : 0;
}

void UCrumpleSubsystem::RefreshCollision(UPrimitiveComponent* Primitive)
{
	if (Scene && Primitive)
	{
		const Crumple::BodyId First = GetBodyId(*Primitive) & ~FCrumpleHost::ItemMask;
		Scene->mirrors().refresh(First, First | FCrumpleHost::ItemMask);
	}
}

int32 UCrumpleSubsystem::GetMirrorCount() const
{
	return Scene ? static_cast<int32>(Scene->mirrors().count()) : 0;
}
