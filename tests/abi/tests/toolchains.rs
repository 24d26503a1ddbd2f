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

    /// Runs a program against the shared library, as an editor loads a plug-in.
    #[cfg(target_os = "linux")]
    fn host_plugin(name: &str) {
        let path = shell::target_dir("tmp/plugin").unwrap().join(name);
        let mut compiler = Language::C.compiler(HOST).unwrap();
        compiler.arg(shell::root().join(format!("tests/abi/plugin/{name}.c")));
        compiler.args(["-D_POSIX_C_SOURCE=200809L", "-lm", "-o"]).arg(&path);
        output(compiler.arg(SHIPPED.shared()));
        let folder = SHIPPED.shared().with_file_name("");
        output(shell::command(path, "").env("LD_LIBRARY_PATH", folder));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_host_with_no_callbacks_runs_every_system_and_reads_into_its_own_buffers() {
        host_plugin("polling");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn two_hundred_reloads_leave_no_thread_byte_callback_or_handle() {
        host_plugin("reloads");
    }
}

#[cfg(target_os = "linux")]
mod neighbours {
    use xtask::dist::Built;
    use xtask::{native, target};

    use super::*;

    #[test]
    fn the_sdks_archive_links_beside_cpp_another_rust_library_and_jemalloc() {
        let folder = shell::target_dir("tmp/neighbours").unwrap();
        let host = target::select(HOST).unwrap()[0];
        // This also holds both libraries to the header's names.
        let built = Built::make(host, &Flavour::Shipped.into(), &folder).unwrap();
        shell::copy(&built.archive, &folder.join("libcrumple.a")).unwrap();

        let sources = shell::root().join("tests/abi/neighbours");
        for (language, file) in [(Language::C, "game.c"), (Language::Cpp, "thrower.cpp")] {
            let mut compiler = language.compiler(HOST).unwrap();
            compiler.current_dir(&folder).args(["-fexceptions", "-c"]);
            output(compiler.arg(sources.join(file)));
        }

        // Under CI these are two versions of Rust, whose symbols collide in different ways.
        for mut rustc in [shell::command("rustc", ""), native::cross_tool("rustc").unwrap()] {
            rustc.args(["--edition=2024", "--crate-type=staticlib", "-O", "-Clto", "--out-dir"]);
            output(rustc.arg(&folder).arg(sources.join("other.rs")));
            for order in ["-lcrumple -lother", "-lother -lcrumple"] {
                // A clash of unwind tables is only a warning.
                let flags = format!(
                    "game.o thrower.o -L. {order} -ljemalloc_pic -pthread -ldl \
                     -Wl,--fatal-warnings -o game"
                );
                let mut linker = Language::Cpp.compiler(HOST).unwrap();
                output(linker.current_dir(&folder).args(flags.split(' ')));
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
