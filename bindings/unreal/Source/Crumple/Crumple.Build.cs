using UnrealBuildTool;

public class Crumple : ModuleRules
{
	public Crumple(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		CppStandard = CppStandardVersion.Cpp20;

		PublicDependencyModuleNames.AddRange(new[]
		{
			"AnimGraphRuntime", "Core", "CoreUObject", "DeveloperSettings", "Engine",
			"ProceduralMeshComponent",
		});
		PrivateDependencyModuleNames.AddRange(new[]
		{
			"Chaos", "CrumpleLibrary", "Landscape", "PhysicsCore", "RenderCore", "RHI",
		});
	}
}
