//! Native libraries in the package, with the settings of Unity's importer.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};

use crate::generate::meta;

/// Unity 2022.3 may not know a simulator's library from a device's, and would then link both.
const SIMULATORS: &str = "UNITY_6000_0_OR_NEWER";

/// A platform as the importer knows it.
struct Platform {
    /// The library, from the folder of plug-ins.
    file: &'static str,
    key: &'static str,
    cpu: &'static str,
    /// Further settings, a line each.
    settings: &'static [&'static str],
    /// The system whose editor loads it too.
    editor: Option<&'static str>,
    /// The symbol without which it is left out.
    constraint: Option<&'static str>,
}

fn platform(triple: &str) -> Result<Option<Platform>> {
    let player = |file, key, cpu, settings| Platform {
        file,
        key,
        cpu,
        settings,
        editor: None,
        constraint: None,
    };
    let desktop = |file, key, cpu, os| Platform { editor: Some(os), ..player(file, key, cpu, &[]) };
    let mac = |file, cpu| desktop(file, "Standalone: OSXUniversal", cpu, "OSX");
    let android = |file, cpu, settings| player(file, "Android: Android", cpu, settings);
    let ios = |file, cpu| player(file, "iPhone: iOS", cpu, &["AddToEmbeddedBinaries: false"]);
    let simulator = |file, cpu| Platform { constraint: Some(SIMULATORS), ..ios(file, cpu) };
    let aligned = &["Is16KbAligned: true"];

    Ok(Some(match triple {
        "x86_64-pc-windows-msvc" | "x86_64-pc-windows-gnu" => {
            desktop("Windows/x86_64/crumple.dll", "Standalone: Win64", "x86_64", "Windows")
        }
        "x86_64-unknown-linux-gnu" => {
            desktop("Linux/x86_64/libcrumple.so", "Standalone: Linux64", "x86_64", "Linux")
        }
        "aarch64-apple-darwin" => mac("macOS/arm64/libcrumple.dylib", "ARM64"),
        "x86_64-apple-darwin" => mac("macOS/x86_64/libcrumple.dylib", "x86_64"),
        "aarch64-linux-android" => android("Android/arm64-v8a/libcrumple.so", "ARM64", aligned),
        "armv7-linux-androideabi" => android("Android/armeabi-v7a/libcrumple.so", "ARMv7", &[]),
        "x86_64-linux-android" => android("Android/x86_64/libcrumple.so", "X86_64", aligned),
        "aarch64-apple-ios" => ios("iOS/device/libcrumple.a", "ARM64"),
        "aarch64-apple-ios-sim" => simulator("iOS/simulator-arm64/libcrumple.a", "ARM64Simulator"),
        "x86_64-apple-ios" => simulator("iOS/simulator-x86_64/libcrumple.a", "X64"),
        "aarch64-unknown-linux-gnu" => return Ok(None),
        _ => bail!("{triple} has no platform of Unity's in {}", file!()),
    }))
}

/// Copies a library into the package in `folder`, unless its platform has one or is not Unity's.
pub fn add(folder: &Path, triple: &str, library: &Path) -> Result<()> {
    let Some(platform) = platform(triple)? else { return Ok(()) };
    let entry = format!("Plugins/{}", platform.file);
    if !folder.join(&entry).exists() {
        crate::shell::copy(library, &folder.join(&entry))?;
        let text = meta::text(folder, &entry, "PluginImporter", &importer(&platform));
        fs::write(folder.join(format!("{entry}.meta")), text)?;
    }
    Ok(())
}

fn importer(platform: &Platform) -> String {
    let (cpu, constraint) = (format!("CPU: {}", platform.cpu), platform.constraint.unwrap_or(""));
    let mut text = format!(
        "  serializedVersion: 2\n  iconMap: {{}}\n  executionOrder: {{}}\n  \
         defineConstraints: [{constraint}]\n  isPreloaded: 0\n  isOverridable: 0\n  \
         isExplicitlyReferenced: 0\n  validateReferences: 1\n  platformData:\n"
    );
    text += &entry("Any: ", false, &[]);
    text += &match platform.editor.map(|system| format!("OS: {system}")) {
        Some(os) => entry("Editor: Editor", true, &[&cpu, "DefaultValueInitialized: true", &os]),
        None => entry("Editor: Editor", false, &["DefaultValueInitialized: true"]),
    };
    text + &entry(platform.key, true, &[&[&*cpu], platform.settings].concat())
}

fn entry(key: &str, enabled: bool, settings: &[&str]) -> String {
    let lines: String = settings.iter().map(|line| format!("\n        {line}")).collect();
    let (enabled, settings) = (u8::from(enabled), if lines.is_empty() { " {}" } else { &lines });
    format!(
        "  - first:\n      {key}\n    second:\n      enabled: {enabled}\n      \
         settings:{settings}\n"
    )
}
