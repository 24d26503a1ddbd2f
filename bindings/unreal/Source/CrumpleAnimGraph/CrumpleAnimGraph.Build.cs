using UnrealBuildTool;

public class CrumpleAnimGraph : ModuleRules
{
	public CrumpleAnimGraph(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PrivateDependencyModuleNames.AddRange(new[]
		{
			"AnimGraph", "AnimGraphRuntime", "BlueprintGraph", "Core", "CoreUObject", "Crumple",
			"Engine", "UnrealEd",
		});
	}
}
