//! Compiles an adapter for each peer that is installed, and sets a `cfg` of the peer's name.

use std::env;
use std::path::{Path, PathBuf};

/// What conda-forge's Jolt was built with. Jolt checks at start-up that its user agrees.
const JOLT_DEFINES: [&str; 2] = ["JPH_CROSS_PLATFORM_DETERMINISTIC", "JPH_OBJECT_STREAM"];
const JOLT_X86_FLAGS: [&str; 5] = ["-mavx2", "-mbmi", "-mpopcnt", "-mlzcnt", "-mf16c"];

fn main() {
    println!("cargo::rerun-if-changed=peers");
    println!("cargo::rustc-check-cfg=cfg(nvcloth, jolt, bullet, box3d)");
    adapter(&["character", "cloth", "rigid", "soft", "vehicle"], &[]).compile("families");
    if let Some(root) = installed("NVCLOTH_DIR", "include/NvCloth/Factory.h") {
        nvcloth(&root);
    }
    if let Some(root) = installed("JOLT_DIR", "include/Jolt/Jolt.h") {
        jolt(&root);
    }
    if let Some(root) = installed("BOX3D_DIR", "include/box3d/box3d.h") {
        box3d(&root);
    }
    bullet();
}

fn nvcloth(root: &Path) {
    adapter(&["nvcloth"], &[root.join("include")])
        .define("NV_CLOTH_IMPORT", "")
        .compile("nvcloth_adapter");
    link("nvcloth", root, "static=NvCloth");
}

fn jolt(root: &Path) {
    let sources = [
        "jolt_version",
        "jolt_character",
        "jolt_cloth",
        "jolt_ragdoll",
        "jolt_rigid",
        "jolt_soft",
        "jolt_vehicle",
    ];
    let mut build = adapter(&sources, &[root.join("include")]);
    for define in JOLT_DEFINES {
        build.define(define, None);
    }
    if env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "x86_64") {
        build.flags(JOLT_X86_FLAGS);
    }
    let is_static = root.join("lib/libJolt.a").exists();
    if !is_static {
        build.define("JPH_SHARED_LIBRARY", None);
        println!("cargo::rustc-link-arg=-Wl,-rpath,{}", root.join("lib").display());
    }
    build.flag("-fno-rtti").compile("jolt_adapter");
    link("jolt", root, if is_static { "static=Jolt" } else { "Jolt" });
}

fn box3d(root: &Path) {
    adapter(&["box3d", "box3d_ragdoll"], &[root.join("include")]).compile("box3d_adapter");
    link("box3d", root, "static=box3d");
}

fn bullet() {
    // The compiler's own header folders must stay out of the list, or their order would change.
    if let Ok(library) = pkg_config::Config::new().print_system_cflags(false).probe("bullet") {
        adapter(&["bullet_cloth", "bullet_soft"], &library.include_paths).compile("bullet_adapter");
        println!("cargo::rustc-cfg=bullet");
    }
}

/// The folder that `variable` names. One that is set but wrong is an error, not an absent peer.
fn installed(variable: &str, header: &str) -> Option<PathBuf> {
    println!("cargo::rerun-if-env-changed={variable}");
    let root = PathBuf::from(env::var_os(variable).filter(|value| !value.is_empty())?);
    if !root.is_absolute() || !root.join(header).exists() {
        println!("cargo::error={variable} must be the absolute path of a folder with {header}");
        return None;
    }
    Some(root)
}

fn adapter(sources: &[&str], includes: &[PathBuf]) -> cc::Build {
    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").opt_level(3).define("NDEBUG", None);
    build.files(sources.iter().map(|name| format!("peers/{name}.cpp")));
    for include in includes {
        // As system headers, so that only our own warnings show.
        build.flag("-isystem").flag(include);
    }
    build
}

fn link(peer: &str, root: &Path, library: &str) {
    let folder = root.join("lib");
    println!("cargo::rerun-if-changed={}", folder.display());
    println!("cargo::rustc-link-search=native={}", folder.display());
    println!("cargo::rustc-link-lib={library}");
    println!("cargo::rustc-cfg={peer}");
}
