#include "Bridge/Hooks.h"
#include "CoreMinimal.h"
#include "Modules/ModuleManager.h"

DEFINE_LOG_CATEGORY_STATIC(LogCrumple, Log, All);

/** Gives Crumple the engine's allocator, log and profiler before its first allocation. */
class FCrumpleModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		Crumple::Hooks Hooks;
		Hooks.allocate = [](std::size_t Size, uint32_t Alignment)
		{
			return FMemory::Malloc(Size, Alignment);
		};
		Hooks.release = [](void* Memory) { FMemory::Free(Memory); };
		Hooks.log = &WriteLog;
#if !UE_BUILD_SHIPPING
		Hooks.begin_zone = [](const char* Name)
		{
			FPlatformMisc::BeginNamedEvent(FColor::Orange, Name);
		};
		Hooks.end_zone = [] { FPlatformMisc::EndNamedEvent(); };
#endif
		Crumple::start(Hooks);
	}

	virtual void ShutdownModule() override { Crumple::stop(); }

private:
	static void WriteLog(Crumple::Severity Severity, [[maybe_unused]] const char* Message)
	{
		if (Severity == Crumple::Severity::Error)
		{
			UE_LOG(LogCrumple, Error, TEXT("%s"), UTF8_TO_TCHAR(Message));
		}
		else
		{
			UE_LOG(LogCrumple, Warning, TEXT("%s"), UTF8_TO_TCHAR(Message));
		}
	}
};

IMPLEMENT_MODULE(FCrumpleModule, Crumple)
