//! The Unreal plugin: packaging it, and checking it without Unreal.

mod headers;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::dist::licences;
use crate::native::{self, Flavour, Language, Library};
use crate::shell::{self, root};

const PLUGIN: &str = "bindings/unreal";
const TESTS: &str = "tests/unreal";
const LIBRARY_MODULE: &str = "Source/ThirdParty/CrumpleLibrary";

/// Each Rust target that Unreal 5 has, and where `CrumpleLibrary.Build.cs` looks for its library.
const LIBRARIES: &[(&str, &str)] = &[
    ("x86_64-pc-windows-msvc", "Win64/x86_64/crumple.lib"),
    ("x86_64-unknown-linux-gnu", "Linux/x86_64/libcrumple.a"),
    ("aarch64-unknown-linux-gnu", "LinuxArm64/arm64/libcrumple.a"),
    ("aarch64-apple-darwin", "Mac/arm64/libcrumple.a"),
    ("x86_64-apple-darwin", "Mac/x86_64/libcrumple.a"),
    ("aarch64-linux-android", "Android/arm64-v8a/libcrumple.a"),
    ("x86_64-linux-android", "Android/x86_64/libcrumple.a"),
    ("aarch64-apple-ios", "IOS/arm64/libcrumple.a"),
    ("aarch64-apple-ios-sim", "IOS/simulator/libcrumple.a"),
];

/// Writes the plugin as `out/Crumple`, in place of any that is there, and gives that folder.
///
/// `libraries` are static ones by their Rust targets. Those of targets that Unreal 5 lacks, such as
/// ARMv7 and MinGW, are left out.
pub fn package(out: &Path, libraries: &[(&str, PathBuf)]) -> Result<PathBuf> {
    let plugin = assemble(out, libraries)?;
    let targets: Vec<_> = libraries.iter().map(|(target, _)| *target).collect();
    licences::write(&plugin, &targets)?;
    Ok(plugin)
}

/// All but the licences, which take the targets' toolchains to list.
fn assemble(out: &Path, libraries: &[(&str, PathBuf)]) -> Result<PathBuf> {
    let plugin = out.join("Crumple");
    if plugin.exists() {
        fs::remove_dir_all(&plugin).with_context(|| format!("removing {}", plugin.display()))?;
    }
    shell::copy(&root().join(PLUGIN), &plugin)?;
    let module = plugin.join(LIBRARY_MODULE);
    shell::copy(&root().join("include"), &module.join("include"))?;
    for (target, library) in libraries {
        if let Some((_, place)) = LIBRARIES.iter().find(|(known, _)| known == target) {
            shell::copy(library, &module.join("lib").join(place))?;
        }
    }
    Ok(plugin)
}

/// Compiles a packaged plugin against our declarations of Unreal, and runs its engine-free layer.
/// It needs g++, clang++ and dotnet.
pub fn check() -> Result<()> {
    let scratch = shell::target_dir("unreal")?;
    let library = Library::build(native::HOST, Flavour::Shipped)?;
    let plugin = package(&scratch, &[(native::HOST, library.archive())])?;

    let modules = run_rules(&scratch)?;
    check_descriptor(&plugin, &modules)?;
    headers::generate(&plugin.join("Source"), &scratch.join("generated"))?;
    for module in &modules {
        compile_module(&plugin, &scratch, module)?;
    }
    compile_wrapper()?;
    test_bridge(&library, &scratch)
}

/// One of the plugin's C++ modules, as its `Build.cs` describes it.
struct Module {
    name: String,
    dependencies: Vec<String>,
}

/// Runs the rules for every platform, in a plugin whose libraries only hold their targets' names.
fn run_rules(scratch: &Path) -> Result<Vec<Module>> {
    let folder = scratch.join("stand-ins");
    let stand_ins: Vec<_> = LIBRARIES.iter().map(|&(name, _)| (name, folder.join(name))).collect();
    stand_ins.iter().try_for_each(|(target, path)| shell::write(path, target))?;
    let plugin = assemble(&folder, &stand_ins)?;

    let artifacts = scratch.join("rules");
    let mut build = shell::command("dotnet", "build --nologo --disable-build-servers");
    build.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
    build.env("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1");
    shell::output(build.arg(format!("{TESTS}/rules")).arg("--artifacts-path").arg(&artifacts))?;

    let program = artifacts.join("bin/Rules/debug/Rules.dll");
    let printed = shell::output(shell::command("dotnet", "").arg(program).arg(plugin))?;
    let module = |line: &str| {
        let mut words = line.split(' ').map(String::from);
        Module { name: words.next().unwrap_or_default(), dependencies: words.collect() }
    };
    Ok(printed.lines().map(module).collect())
}

/// That the descriptor and the filter agree with what is there.
fn check_descriptor(plugin: &Path, modules: &[Module]) -> Result<()> {
    let descriptor: serde_json::Value =
        serde_json::from_slice(&shell::read(&plugin.join("Crumple.uplugin"))?)?;
    ensure!(
        descriptor["VersionName"] == env!("CARGO_PKG_VERSION"),
        "Crumple.uplugin's VersionName is not the library's version"
    );
    let listed = descriptor["Modules"].as_array().context("Crumple.uplugin has no modules")?;
    ensure!(
        listed.iter().map(|entry| &entry["Name"]).eq(modules.iter().map(|module| &module.name)),
        "Crumple.uplugin lists other modules than those that have rules"
    );
    let filter = fs::read_to_string(plugin.join("Config/FilterPlugin.ini"))?;
    for file in filter.lines().filter_map(|line| line.strip_prefix('/')) {
        ensure!(plugin.join(file).exists(), "FilterPlugin.ini lists {file}, which is not there");
    }
    Ok(())
}

/// Writes one file that includes all the C++ under some folders, as Unreal's unity builds do.
fn write_unity(path: &Path, folders: &[PathBuf]) -> Result<()> {
    let mut text = String::new();
    for folder in folders {
        for file in shell::tree(folder)? {
            if file.extension().is_some_and(|extension| extension == "cpp") {
                text += &format!("#include \"{}\"\n", folder.join(file).display());
            }
        }
    }
    shell::write(path, text)
}

fn strict_compiler(name: &str) -> std::process::Command {
    let mut compiler = shell::command(name, "");
    compiler.args(Language::Cpp.strict_flags()).arg("-std=c++20");
    compiler
}

/// A module sees only the headers of those that its rules name.
fn compile_module(plugin: &Path, scratch: &Path, module: &Module) -> Result<()> {
    let source = plugin.join("Source");
    let own = source.join(&module.name);
    let mut includes = vec![own.join("Public"), own.join("Private"), scratch.join("generated")];
    for name in &module.dependencies {
        includes.push(root().join(TESTS).join("engine").join(name));
        includes.push(source.join(name).join("Public"));
        includes.push(source.join("ThirdParty").join(name).join("include"));
    }
    let unity = scratch.join(format!("{}.cpp", module.name));
    write_unity(&unity, &[own])?;

    let editor = "-DWITH_EDITOR=1 -DWITH_EDITORONLY_DATA=1 -DUE_BUILD_SHIPPING=0";
    let shipping = "-DWITH_EDITOR=0 -DWITH_EDITORONLY_DATA=0 -DUE_BUILD_SHIPPING=1";
    let mut builds = vec![("g++", editor), ("clang++", editor)];
    if module.name == "Crumple" {
        builds.push(("clang++", shipping));
    }
    for (name, definitions) in builds {
        let mut compiler = strict_compiler(name);
        compiler.args(["-fsyntax-only", "-DCRUMPLE_API="]).args(definitions.split(' '));
        for folder in includes.iter().filter(|folder| folder.is_dir()) {
            compiler.arg("-I").arg(folder);
        }
        shell::output(compiler.arg(&unity))?;
    }
    Ok(())
}

fn compile_wrapper() -> Result<()> {
    // MinGW has the real <windows.h>.
    let mingw = Some("x86_64-w64-mingw32-g++").filter(|name| shell::has(name));
    ["g++", "clang++"].into_iter().chain(mingw).try_for_each(|name| {
        let mut compiler = strict_compiler(name);
        compiler.args(["-fsyntax-only", "-Iinclude", "-Ibindings/cpp"]);
        shell::output(compiler.arg(format!("{TESTS}/wrapper.cpp"))).map(drop)
    })
}

fn test_bridge(library: &Library, scratch: &Path) -> Result<()> {
    let private = root().join(PLUGIN).join("Source/Crumple/Private");
    let unity = scratch.join("unreal_bridge.cpp");
    write_unity(&unity, &[private.join("Bridge"), root().join(TESTS).join("bridge")])?;
    let flags = ["-std=c++20".to_owned(), "-O0".to_owned(), format!("-I{}", private.display())];
    shell::run(&mut library.link_with(&unity, &flags)?.command())
}
