//! The C API under other compilers, languages and processors. `cargo xtask check` runs each module
//! whose tools are installed.

use std::sync::LazyLock;

use crumple_abi_tests::{LAYOUTS, TESTED, output, program};
use xtask::native::{ARM64_LINUX, Flavour, HOST, Language, Library};
use xtask::shell;

static SHIPPED: LazyLock<Library> =
    LazyLock::new(|| Library::build(HOST, Flavour::Shipped).unwrap());

mod headers {
    use super::*;

    fn compile(compiler: &str, language: Language, flags: &str, source: &str) {
        let mut command = shell::command(compiler, "-fsyntax-only -Iinclude -Ibindings/cpp");
        output(command.args(language.strict_flags()).args(flags.split(' ')).arg(source));
    }

    #[test]
    fn no_struct_is_padded_on_any_target() {
        let targets = [
            "x86_64-linux-gnu",
            "i686-linux-android",
            "armv7a-linux-androideabi",
            "arm64-apple-ios",
            "x86_64-pc-windows-msvc",
            "i686-pc-windows-msvc",
            "wasm32",
        ];
        for target in targets {
            // Clang lays out a struct, and so warns, only once its size is asked for.
            let sizes: Vec<_> = LAYOUTS.iter().map(|l| format!("sizeof({})", l.name)).collect();
            let source = shell::target_dir("tmp").unwrap().join("padding.c");
            let code = format!("#include <crumple.h>\nenum {{ ALL = {} }};\n", sizes.join(" + "));
            std::fs::write(&source, code).unwrap();
            let flags = format!("--target={target} -ffreestanding -Wpadded -Wdocumentation");
            compile("clang", Language::C, &flags, source.to_str().unwrap());
        }
    }

    #[test]
    fn the_wrapper_is_clean_under_gcc_and_clang_in_old_and_new_standards() {
        for compiler in ["g++", "clang++"] {
            for standard in ["-std=c++11", "-std=c++20"] {
                for source in [
                    "tests/abi/cpp/wrapper.cpp",
                    "tests/abi/cpp/rigid.cpp",
                    "samples/cpp/showcase/main.cpp",
                ] {
                    compile(compiler, Language::Cpp, standard, source);
                }
            }
        }
    }

    #[test]
    fn each_wrapper_header_stands_alone() {
        for header in shell::files("bindings/cpp/crumple", "hpp").unwrap() {
            let flags = "-xc++ -Wno-pragma-once-outside-header -Wzero-as-null-pointer-constant";
            compile("clang++", Language::Cpp, flags, header.to_str().unwrap());
        }
    }
}

#[path = "toolchains/csharp.rs"]
mod csharp;

mod shipped {
    use super::*;

    #[test]
    fn the_optimised_library_gives_the_hashes_of_the_tested_one() {
        let [shipped, tested] = [&SHIPPED, &TESTED]
            .map(|library| output(&mut program(library, "tests/abi/c/determinism.c")));
        assert!(tested.contains("digest: "));
        assert_eq!(shipped, tested);
    }

    #[test]
    fn the_optimised_library_refuses_bad_input_and_gives_memory_back() {
        for source in ["c/handles.c", "c/arguments.c", "c/rigid_arguments.c", "cpp/memory.cpp"] {
            output(&mut program(&SHIPPED, format!("tests/abi/{source}")));
        }
    }

    /// Follows the manual's recipe for an archive that sits beside another Rust library.
    #[cfg(target_os = "linux")]
    #[test]
    fn the_archive_links_beside_another_rust_library_once_its_runtime_is_hidden() {
        let manual = include_str!("../../../docs/c-api.md");
        let recipe = manual.split("```").find_map(|block| block.strip_prefix("sh\nobjcopy"));
        let folder = shell::target_dir("tmp/neighbours").unwrap();
        std::fs::copy(SHIPPED.archive(), folder.join("libcrumple.a")).unwrap();
        let recipe = format!("objcopy{}", recipe.unwrap());
        output(shell::command("sh", "-c").arg(recipe).current_dir(&folder));

        // Under CI these are two versions of Rust, whose symbols collide in different ways.
        for mut rustc in [shell::command("rustc", ""), xtask::native::cross_tool("rustc").unwrap()]
        {
            rustc.args(["--edition=2024", "--crate-type=staticlib", "-O", "-Clto", "--out-dir"]);
            output(rustc.arg(&folder).arg("tests/abi/neighbours/other.rs"));
            for order in ["-lcrumple -lother", "-lother -lcrumple"] {
                let mut cpp = Language::Cpp.compiler(HOST).unwrap();
                cpp.arg(shell::root().join("tests/abi/neighbours/game.cpp")).current_dir(&folder);
                output(
                    cpp.args(format!("-fexceptions -L. {order} -pthread -ldl -o game").split(' ')),
                );
                output(&mut shell::command(folder.join("game"), ""));
            }
        }
    }
}

mod arm64 {
    use super::*;

    #[test]
    fn every_c_program_passes_and_prints_what_it_does_on_the_host() {
        let arm = Library::build(ARM64_LINUX, Flavour::Tested).unwrap();
        let sources = ["tests/abi/c", "samples/c"].map(|folder| shell::files(folder, "c").unwrap());
        for source in sources.concat() {
            let [there, here] =
                [&arm, &TESTED].map(|library| output(&mut program(library, &source)));
            assert_eq!(there, here, "{}", source.display());
        }
    }
}
