//! The SDK on a desktop: through CMake, through pkg-config, and on Windows under Wine.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{Desk, check_drop, check_swing, define, host_sdk, pack};
use crate::dist::VERSION;
use crate::native::{Flavour, HOST};
use crate::shell;
use crate::target::{self, System};

/// Builds the SDK's own sample, which links one program to each library.
pub fn cmake_package() -> Result<()> {
    let desk = Desk::new()?;
    let sdk = desk.unpack(host_sdk()?)?;
    let found_here = define("CMAKE_PREFIX_PATH", &sdk);
    let products =
        desk.cmake(&sdk.join("samples/cmake"), "build", std::slice::from_ref(&found_here))?;
    desk.run_samples(&products)?;

    let notices = String::from_utf8(shell::read(&sdk.join("licenses/THIRD-PARTY.txt"))?)?;
    for words in
        ["parking_lot v", "glam v", "Boost Software License", "Permission is hereby granted"]
    {
        ensure!(notices.contains(words), "the third parties' notices lack {words:?}");
    }

    super::toolchains::agree(&desk)?;

    // The package says no when it must, and why.
    let elsewhere = ["-DCMAKE_SYSTEM_NAME=Plan9".to_owned(), found_here.clone()];
    refuse(&desk, "99", std::slice::from_ref(&found_here), "compatible")?;
    refuse(&desk, VERSION, &elsewhere, "has no library for")
}

fn refuse(desk: &Desk, version: &str, settings: &[String], reason: &str) -> Result<()> {
    let project = desk.path(version);
    let lists = format!(
        "cmake_minimum_required(VERSION 3.21)\nproject(game NONE)\n\
         find_package(crumple {version} REQUIRED)\n"
    );
    shell::write(&project.join("CMakeLists.txt"), lists)?;
    let outcome = desk.cmake(&project, &format!("build {version}"), settings);
    let complaint = outcome.err().map(|error| error.to_string()).unwrap_or_default();
    ensure!(complaint.contains(reason), "CMake should have said {reason:?}: {complaint}");
    Ok(())
}

/// Links the C sample to each library by what pkg-config prints, as a makefile would.
pub fn pkg_config() -> Result<()> {
    let desk = Desk::new()?;
    let sdk = desk.unpack(host_sdk()?)?;
    let libraries = sdk.join("lib").join(target::select(HOST)?[0].folder);
    for package in ["crumple", "crumple-shared"] {
        let mut query = desk.command("pkg-config", "--cflags --libs");
        query
            .arg(format!("{package} = {VERSION}"))
            .env("PKG_CONFIG_PATH", libraries.join("pkgconfig"));
        let flags = shell::output(&mut query)?;
        let mut compile = desk.command("sh", "-c");
        compile.arg(format!("cc \"$0\" -o swing {flags}")).arg(sdk.join("samples/c/swing.c"));
        shell::output(&mut compile)?;

        let mut swing = desk.command(desk.path("swing"), "");
        if package == "crumple-shared" {
            ensure!(
                shell::output(&mut swing).is_err(),
                "{package} did not link the shared library"
            );
            let apple = System::of(HOST) == System::MacOs;
            swing.env(if apple { "DYLD_LIBRARY_PATH" } else { "LD_LIBRARY_PATH" }, &libraries);
        }
        check_swing(&shell::output(&mut swing)?)?;
    }
    Ok(())
}

/// Cross-builds the sample with MinGW, and runs it on the archive and on the DLL.
pub fn wine() -> Result<()> {
    let desk = Desk::new()?;
    let sdk = desk.unpack(&pack("mingw-x86_64", Flavour::Draft)?)?;
    let settings = [
        define("CMAKE_PREFIX_PATH", &sdk),
        "-DCMAKE_SYSTEM_NAME=Windows".into(),
        "-DCMAKE_SYSTEM_PROCESSOR=AMD64".into(),
        "-DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc".into(),
        "-DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++".into(),
        "-DCMAKE_EXE_LINKER_FLAGS=-static-libgcc -static-libstdc++".into(),
    ];
    let products = desk.cmake(&sdk.join("samples/cmake"), "build", &settings)?;
    supply_random_bytes(&products)?;
    check_swing(&under_wine(&desk, &products.join("swing.exe"))?)?;
    check_drop(&under_wine(&desk, &products.join("drop.exe"))?)
}

/// Rust imports `ProcessPrng`, which Windows 10 has and Debian 12's Wine lacks. This forwards it to
/// its older twin, `RtlGenRandom`.
fn supply_random_bytes(folder: &Path) -> Result<()> {
    shell::write(
        &folder.join("random.def"),
        "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n",
    )?;
    let mut gcc = shell::command("x86_64-w64-mingw32-gcc", "-shared random.def");
    shell::run(gcc.args(["-o", "bcryptprimitives.dll"]).current_dir(folder))
}

fn under_wine(desk: &Desk, program: &Path) -> Result<String> {
    let mut wine = desk.command("wine", "");
    wine.env("WINEPREFIX", shell::target_dir("tmp/wine")?).env("WINEDEBUG", "-all,err+module");
    // Or a new prefix would offer to download .NET and a browser.
    shell::output(wine.env("WINEDLLOVERRIDES", "mscoree,mshtml=").arg(program))
}
