//! Tells `cc` the host's triple, which cargo gives only to build scripts.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=HOST={}", std::env::var("TARGET").expect("cargo sets TARGET"));
}
