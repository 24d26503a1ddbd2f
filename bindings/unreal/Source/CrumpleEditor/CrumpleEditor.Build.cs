using UnrealBuildTool;

public class CrumpleEditor : ModuleRules
{
	public CrumpleEditor(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PrivateDependencyModuleNames.AddRange(new[]
		{
			"Core", "CoreUObject", "Crumple", "EditorSubsystem", "Engine", "UnrealEd",
		});
	}
}
