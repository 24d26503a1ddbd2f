// Our own declarations of what the plugin's rules use of UnrealBuildTool, with enough to run them.
using System.Collections.Generic;

namespace UnrealBuildTool;

public readonly record struct UnrealTargetPlatform(string Name)
{
    public static UnrealTargetPlatform Win64 => new("Win64");
    public static UnrealTargetPlatform Mac => new("Mac");
    public static UnrealTargetPlatform IOS => new("IOS");
    public static UnrealTargetPlatform Android => new("Android");

    public override string ToString() => Name;
}

public readonly record struct UnrealArch(string Name)
{
    public static UnrealArch X64 => new("x64");
    public static UnrealArch Arm64 => new("arm64");
    public static UnrealArch IOSSimulator => new("iossimulator");

    public override string ToString() => Name;
}

public record UnrealArchitectures(List<UnrealArch> Architectures);

public record ReadOnlyTargetRules(UnrealTargetPlatform Platform, UnrealArchitectures Architectures);

public enum CppStandardVersion { Cpp20 }

public class ModuleRules
{
    public enum ModuleType { CPlusPlus, External }

    public enum PCHUsageMode { Default, UseExplicitOrSharedPCHs }

    /// <summary>Not Unreal's: what <see cref="ModuleDirectory"/> is to give.</summary>
    internal static string NextDirectory = "";

    public ModuleRules(ReadOnlyTargetRules Target) { }

    public string ModuleDirectory { get; } = NextDirectory;
    public ModuleType Type { get; set; }
    public PCHUsageMode PCHUsage { get; set; }
    public CppStandardVersion CppStandard { get; set; }
    public List<string> PublicDependencyModuleNames { get; } = new();
    public List<string> PrivateDependencyModuleNames { get; } = new();
    public List<string> PublicSystemIncludePaths { get; } = new();
    public List<string> PublicAdditionalLibraries { get; } = new();
    public List<string> PublicSystemLibraries { get; } = new();
}
