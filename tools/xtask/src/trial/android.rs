//! Android, as far as it can be tried with no device.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{Desk, define, host_sdk};
use crate::dist::Order;
use crate::native::{Flavour, Recipe};
use crate::{shell, target};

/// Builds, links and inspects the libraries of each ABI, which includes their alignment.
pub fn libraries() -> Result<()> {
    let ndk = target::installed_ndk().map_or_else(stand_in_ndk, Ok)?;
    let recipe = Recipe { ndk: Some(ndk), ..Flavour::Draft.into() };
    let shipment = Order::new("android", recipe)?.fill(&shell::target_dir("tmp/dist")?)?;
    ensure!(shipment.libraries.iter().all(|it| it.shared.is_some()), "a library was not linked");
    Ok(())
}

/// Clang and empty system libraries, laid out as an NDK. What it links has the real segments and
/// exports, but no unwinder, so it must not ship.
fn stand_in_ndk() -> Result<PathBuf> {
    eprintln!("no NDK is named, so empty system libraries stand in for it");
    let ndk = shell::target_dir("tmp/ndk")?;
    let bin = ndk.join("toolchains/llvm/prebuilt/stand-in/bin");
    for name in ["c", "m", "dl", "log", "unwind"] {
        shell::write(&bin.join(format!("lib{name}.a")), "!<arch>\n")?;
    }
    // Pages of 4 KiB come first, as the default of NDKs before r28.
    let script = "#!/bin/sh\n\
        exec clang -fuse-ld=lld -nostdlib -L\"${0%/*}\" -Wl,-z,max-page-size=4096 \"$@\"\n";
    shell::write(&bin.join("clang"), script)?;
    shell::run(shell::command("chmod", "+x").arg(bin.join("clang")))?;
    Ok(ndk)
}

/// Builds the sample's native half for this machine, and drives it from a desktop JVM.
pub fn jni() -> Result<()> {
    let desk = Desk::new()?;
    let sdk = desk.unpack(host_sdk()?)?;
    desk.take(&["samples/android", "samples/scenes/c/flag.h", "tests/abi/java"])?;
    let settings =
        [define("crumple_DIR", &sdk.join("lib/cmake/crumple")), define("JAVA_HOME", &java_home()?)];
    let products = desk.cmake(&desk.path("samples/android"), "build", &settings)?;

    let sources = "samples/android/java/com/example/flag/Flag.java tests/abi/java/Waving.java";
    shell::output(&mut desk.command("javac", &format!("-Xlint:all -Werror -d classes {sources}")))?;
    let mut java = desk.command("java", "-Xcheck:jni -enableassertions -cp classes");
    java.arg(format!("-Djava.library.path={}", products.display()));
    shell::run(java.arg("com.example.flag.Waving"))
}

/// CMake guesses at a list of folders, and so misses many a JDK.
fn java_home() -> Result<PathBuf> {
    let printed = shell::command("java", "-XshowSettings:properties -version").output()?.stderr;
    let printed = String::from_utf8_lossy(&printed);
    let home = printed.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    ensure!(home.is_some_and(|home| Path::new(home).is_dir()), "java did not name its home");
    Ok(home.unwrap_or_default().into())
}
