//! The platforms that Crumple ships for, and what linking takes on each.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::native::HOST;
use crate::shell;

/// The oldest Android that the libraries load on.
pub const ANDROID_API: u32 = 21;
/// The largest page that Android uses, in bytes.
pub const ANDROID_PAGE: u64 = 16384;
/// The oldest iOS that the libraries run on, unless `IPHONEOS_DEPLOYMENT_TARGET` says otherwise.
pub const IOS_VERSION: &str = "12.0";

/// One build of the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// The SDK that it is part of.
    pub platform: &'static str,
    /// Its place under the SDK's `lib`. Targets that share one become a universal library.
    pub folder: &'static str,
    /// Rust's name for it.
    pub triple: &'static str,
}

const fn target(platform: &'static str, folder: &'static str, triple: &'static str) -> Target {
    Target { platform, folder, triple }
}

/// `cmake/crumple-platform.cmake` finds the same folders and triples from a C toolchain.
pub const TARGETS: &[Target] = &[
    target("linux-x86_64", "linux-x86_64", "x86_64-unknown-linux-gnu"),
    target("linux-arm64", "linux-arm64", "aarch64-unknown-linux-gnu"),
    target("windows-x86_64", "windows-x86_64", "x86_64-pc-windows-msvc"),
    target("mingw-x86_64", "mingw-x86_64", "x86_64-pc-windows-gnu"),
    target("macos", "macos", "aarch64-apple-darwin"),
    target("macos", "macos", "x86_64-apple-darwin"),
    target("android", "android-arm64-v8a", "aarch64-linux-android"),
    target("android", "android-armeabi-v7a", "armv7-linux-androideabi"),
    target("android", "android-x86_64", "x86_64-linux-android"),
    target("ios", "ios", "aarch64-apple-ios"),
    target("ios", "ios-simulator", "aarch64-apple-ios-sim"),
    target("ios", "ios-simulator", "x86_64-apple-ios"),
];

/// The targets of a platform, or the one of a triple.
pub fn select(name: &str) -> Result<Vec<Target>> {
    let named = |target: &&Target| target.platform == name || target.triple == name;
    let found: Vec<_> = TARGETS.iter().filter(named).copied().collect();
    if found.is_empty() {
        let mut platforms: Vec<_> = TARGETS.iter().map(|target| target.platform).collect();
        platforms.dedup();
        bail!(
            "there is no target {name:?}: choose from {}, or one of their Rust triples",
            platforms.join(", ")
        );
    }
    Ok(found)
}

/// A family of triples that link alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    /// And any other that uses ELF.
    Linux,
    /// With the NDK.
    Android,
    /// On either processor.
    MacOs,
    /// A device or the simulator.
    Ios,
    /// Windows with Microsoft's compiler.
    Msvc,
    /// Windows with GCC.
    MinGw,
}

impl System {
    /// The family of a triple.
    pub fn of(triple: &str) -> Self {
        match triple {
            _ if triple.contains("-android") => Self::Android,
            _ if triple.contains("-darwin") => Self::MacOs,
            _ if triple.contains("-ios") => Self::Ios,
            _ if triple.ends_with("-msvc") => Self::Msvc,
            _ if triple.contains("-windows") => Self::MinGw,
            _ => Self::Linux,
        }
    }

    /// The static library's file name.
    pub fn archive(self, name: &str) -> String {
        match self {
            Self::Msvc => format!("{name}.lib"),
            _ => format!("lib{name}.a"),
        }
    }

    /// The shared library's file name.
    pub fn shared(self, name: &str) -> String {
        match self {
            Self::Linux | Self::Android => format!("lib{name}.so"),
            Self::MacOs | Self::Ios => format!("lib{name}.dylib"),
            Self::Msvc | Self::MinGw => format!("{name}.dll"),
        }
    }

    /// The file name of what a program links to use the DLL.
    pub fn import_library(self, name: &str) -> Option<String> {
        match self {
            Self::Msvc => Some(format!("{name}.dll.lib")),
            Self::MinGw => Some(format!("lib{name}.dll.a")),
            _ => None,
        }
    }

    /// What Rust's standard library needs beside the C library.
    pub fn libraries(self) -> &'static [&'static str] {
        match self {
            Self::Linux => &["pthread", "dl", "m"],
            Self::Android => &["dl", "log", "unwind", "m"],
            Self::MacOs | Self::Ios => &["iconv"],
            Self::Msvc | Self::MinGw => &["kernel32", "ntdll", "userenv", "ws2_32", "dbghelp"],
        }
    }
}

/// The NDK that the environment names.
pub fn installed_ndk() -> Option<PathBuf> {
    let names = ["ANDROID_NDK_HOME", "ANDROID_NDK_ROOT", "ANDROID_NDK"];
    names.iter().filter_map(env::var_os).find(|path| !path.is_empty()).map(PathBuf::from)
}

/// What rustc needs to link a triple's shared library, or `None` if nothing here can link it.
pub fn shared_flags(triple: &str, ndk: Option<&Path>) -> Result<Option<Vec<String>>> {
    let system = System::of(triple);
    let variable = format!("CARGO_TARGET_{}_LINKER", triple.to_uppercase().replace('-', "_"));
    let has_linker = triple == HOST || env::var_os(variable).is_some();
    let processor = triple.split('-').next().unwrap_or_default();

    let mut flags = match (system, ndk) {
        (System::Ios, _) => return Ok(None),
        _ if has_linker => Vec::new(),
        (System::Android, Some(ndk)) => vec![
            format!("-Clinker={}", ndk_compiler(ndk)?.display()),
            format!("-Clink-arg=--target={}{ANDROID_API}", triple.replace("armv7", "armv7a")),
        ],
        (System::MacOs | System::Msvc, _) if system == System::of(HOST) => Vec::new(),
        (System::Linux | System::MinGw, _) => {
            let vendor = if system == System::Linux { "linux-gnu" } else { "w64-mingw32" };
            let gcc = format!("{processor}-{vendor}-gcc");
            if !shell::has(&gcc) {
                return Ok(None);
            }
            vec![format!("-Clinker={gcc}")]
        }
        _ => return Ok(None),
    };
    // Without a name of its own, a program would look for it by the path that it was linked from.
    let soname = "-Clink-arg=-Wl,-soname,libcrumple.so";
    flags.extend(match system {
        System::Linux => vec![soname.into()],
        // Also in .cargo/config.toml, which any RUSTFLAGS would override.
        System::Android => {
            vec![soname.into(), format!("-Clink-arg=-Wl,-z,max-page-size={ANDROID_PAGE}")]
        }
        System::MacOs => vec!["-Clink-arg=-Wl,-install_name,@rpath/libcrumple.dylib".into()],
        // So that players need no Visual C++ redistributable.
        System::Msvc => vec!["-Ctarget-feature=+crt-static".into()],
        System::MinGw | System::Ios => Vec::new(),
    });
    Ok(Some(flags))
}

fn ndk_compiler(ndk: &Path) -> Result<PathBuf> {
    let hosts = ndk.join("toolchains/llvm/prebuilt").read_dir().into_iter().flatten().flatten();
    let name = format!("bin/clang{}", env::consts::EXE_SUFFIX);
    let found = hosts.map(|host| host.path().join(&name)).find(|clang| clang.is_file());
    let clang = found.with_context(|| {
        format!("{} is not an NDK: it has no toolchains/llvm/prebuilt/*/{name}", ndk.display())
    })?;
    Ok(std::path::absolute(clang)?)
}
