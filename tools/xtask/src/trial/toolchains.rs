//! CMake's idea of each platform, against the table that the SDKs are laid out by.

use anyhow::{Result, ensure};

use super::{Desk, define};
use crate::shell::{self, root};
use crate::target::{System, TARGETS};

/// What CMake sets for each entry of `TARGETS`, in its order.
const TOOLCHAINS: [&str; TARGETS.len()] = [
    "CMAKE_SYSTEM_NAME=Linux CMAKE_SYSTEM_PROCESSOR=x86_64",
    "CMAKE_SYSTEM_NAME=Linux CMAKE_SYSTEM_PROCESSOR=aarch64",
    "WIN32=1 CMAKE_SYSTEM_PROCESSOR=ARM64 CMAKE_CXX_COMPILER_ARCHITECTURE_ID=x64",
    "WIN32=1 MINGW=1 CMAKE_SYSTEM_PROCESSOR=AMD64",
    "APPLE=1 CMAKE_SYSTEM_NAME=Darwin CMAKE_SYSTEM_PROCESSOR=arm64",
    "APPLE=1 CMAKE_SYSTEM_NAME=Darwin CMAKE_SYSTEM_PROCESSOR=arm64 CMAKE_OSX_ARCHITECTURES=x86_64",
    "ANDROID=1 CMAKE_ANDROID_ARCH_ABI=arm64-v8a",
    "ANDROID=1 CMAKE_ANDROID_ARCH_ABI=armeabi-v7a",
    "ANDROID=1 CMAKE_ANDROID_ARCH_ABI=x86_64",
    "APPLE=1 CMAKE_SYSTEM_NAME=iOS CMAKE_OSX_SYSROOT=/SDKs/iPhoneOS18.0.sdk",
    "APPLE=1 CMAKE_SYSTEM_NAME=iOS CMAKE_OSX_SYSROOT=/SDKs/iPhoneSimulator18.0.sdk",
    "APPLE=1 CMAKE_SYSTEM_NAME=iOS CMAKE_OSX_SYSROOT=iphonesimulator \
     CMAKE_OSX_ARCHITECTURES=x86_64",
];

const SCRIPT: &str = r#"
cmake_minimum_required(VERSION 3.21)
foreach(name ANDROID APPLE MINGW WIN32)
  set(${name} "$CACHE{${name}}")
endforeach()
include("${MODULE}")
crumple_describe_platform()
message(STATUS "${crumple_folder} ${crumple_triples} ${crumple_archive} ${crumple_system}")
"#;

pub fn agree(desk: &Desk) -> Result<()> {
    shell::write(&desk.path("describe.cmake"), SCRIPT)?;
    for (target, toolchain) in TARGETS.iter().zip(TOOLCHAINS) {
        let mut cmake = desk.command("cmake", "");
        cmake.args(toolchain.split(' ').map(|setting| format!("-D{setting}")));
        cmake.arg(define("MODULE", &root().join("cmake/crumple-platform.cmake")));
        let found = shell::output(cmake.args(["-P", "describe.cmake"]))?;

        let system = System::of(target.triple);
        let (archive, libraries) = (system.archive("crumple"), system.libraries().join(";"));
        let wanted = format!("-- {} {} {archive} {libraries}\n", target.folder, target.triple);
        ensure!(found == wanted, "for {toolchain}, CMake gives\n{found}instead of\n{wanted}");
    }
    Ok(())
}
