// Runs the rules of a packaged plugin whose libraries each hold the name of their Rust target, and
// prints the modules that each of its own modules depends on.
using System;
using System.IO;
using System.Linq;
using UnrealBuildTool;

string source = Path.Combine(args[0], "Source");
ModuleRules.NextDirectory = Path.Combine(source, "ThirdParty", "CrumpleLibrary");

ExpectLibraries("Win64", "x64", "x86_64-pc-windows-msvc", "ntdll.lib");
ExpectLibraries("Linux", "x64", "x86_64-unknown-linux-gnu", "pthread");
ExpectLibraries("LinuxArm64", "arm64", "aarch64-unknown-linux-gnu", "dl");
ExpectLibraries("Mac", "arm64 x64", "aarch64-apple-darwin x86_64-apple-darwin", "iconv");
ExpectLibraries("Android", "arm64 x64", "aarch64-linux-android x86_64-linux-android", "log");
ExpectLibraries("IOS", "arm64", "aarch64-apple-ios", "iconv");
ExpectLibraries("IOS", "iossimulator", "aarch64-apple-ios-sim", "iconv");
ExpectRefusal("Win64", "arm64");

ReadOnlyTargetRules editor = TargetOf("Linux", "x64");
foreach (ModuleRules module in new ModuleRules[]
    { new Crumple(editor), new CrumpleAnimGraph(editor), new CrumpleEditor(editor) })
{
    var needs = module.PublicDependencyModuleNames.Concat(module.PrivateDependencyModuleNames);
    Console.WriteLine($"{module.GetType().Name} {string.Join(' ', needs)}");
}

static ReadOnlyTargetRules TargetOf(string platform, string architectures) =>
    new(new(platform), new(architectures.Split(' ').Select(name => new UnrealArch(name)).ToList()));

static void Expect(bool holds, string problem)
{
    if (!holds) throw new InvalidOperationException(problem);
}

static void ExpectLibraries(string platform, string architectures, string triples, string system)
{
    var rules = new CrumpleLibrary(TargetOf(platform, architectures));
    string found = string.Join(' ', rules.PublicAdditionalLibraries.Select(File.ReadAllText));
    Expect(found == triples, $"{platform} links {found}, and should link {triples}");
    Expect(rules.PublicSystemLibraries.Contains(system), $"{platform} lacks {system}");
    Expect(rules.Type == ModuleRules.ModuleType.External, "the library's module is not external");
    string header = Path.Combine(rules.PublicSystemIncludePaths.Single(), "crumple.h");
    Expect(File.Exists(header), $"there is no {header}");
}

static void ExpectRefusal(string platform, string architectures)
{
    try
    {
        _ = new CrumpleLibrary(TargetOf(platform, architectures));
        Expect(false, $"{platform} on {architectures} has no library, and was not refused");
    }
    catch (FileNotFoundException error)
    {
        Expect(error.Message.Contains($"no library for {platform}"), error.Message);
    }
}
