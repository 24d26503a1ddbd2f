//! The inspection, on small libraries with one fault each.

use super::*;
use crate::dist::isolate;
use crate::native::{HOST, Language};

const ANDROID: &str = "x86_64-linux-android";

/// Compiles an empty function of each name.
fn compile(names: &BTreeSet<String>, flags: &str) -> Vec<u8> {
    let scratch = tempfile::tempdir().unwrap();
    let code: String = names.iter().map(|name| format!("void {name}(void) {{}}\n")).collect();
    shell::write(&scratch.path().join("it.c"), code).unwrap();
    let mut compiler = Language::C.compiler(HOST).unwrap();
    compiler.current_dir(&scratch).args(["-O0", "it.c", "-o", "it"]).args(flags.split(' '));
    shell::output(&mut compiler).unwrap();
    shell::read(&scratch.path().join("it")).unwrap()
}

#[track_caller]
fn assert_refused(verdict: Result<()>, words: &str) {
    let message = verdict.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn an_android_library_must_suit_pages_of_16_kib() {
    let api = api().unwrap();
    let small = compile(&api, "-shared -Wl,-z,max-page-size=4096");
    shared(HOST, &small).unwrap();
    assert_refused(shared(ANDROID, &small), "alignment 4096");

    let mut large = compile(&api, "-shared -Wl,-z,max-page-size=16384");
    shared(ANDROID, &large).unwrap();

    // Its first segment now lies 4 KiB from where its offset would put it.
    let file = ElfFile64::<Endianness>::parse(&*large).unwrap();
    let is_loaded = |it: &&elf::ProgramHeader64<_>| it.p_type(file.endian()) == elf::PT_LOAD;
    let first = file.elf_program_headers().iter().find(is_loaded).unwrap();
    let address = (&raw const first.p_vaddr).addr() - large.as_ptr().addr();
    large[address + 1] ^= 0x10;
    assert_refused(shared(ANDROID, &large), "has address 0x1000");
}

#[test]
fn a_library_must_export_the_header_and_no_more() {
    let archived = |names: &BTreeSet<String>| isolate::wrap(compile(names, "-c")).unwrap();
    let mut names = api().unwrap();
    archive(HOST, &archived(&names)).unwrap();
    assert_refused(archive("aarch64-linux-android", &archived(&names)), "Elf for X86_64");
    assert_refused(archive("x86_64-apple-darwin", &archived(&names)), "Elf for X86_64");

    names.insert("rust_eh_personality".into());
    assert_refused(archive(HOST, &archived(&names)), "rust_eh_personality");
    assert_refused(shared(HOST, &compile(&names, "-shared")), "rust_eh_personality");
    assert!(names.remove("crumple_last_error"));
    assert_refused(archive(HOST, &archived(&names)), "crumple_last_error");
}

#[test]
fn arm64_code_must_have_four_lanes_and_fuse_nothing() {
    let verdict = |code: &[u32]| {
        let mut lanes = Neon::default();
        lanes.count_in(&code.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>());
        lanes.check("aarch64-apple-ios")
    };
    // As an assembler gives them: on v1.4s, v2.4s and v3.4s, or on s1, s2 and s3.
    let (multiply, root, fused) = (0x6E23_DC41, 0x6EA1_F841, 0x4E23_CC41);
    let (scalar_multiply, scalar_root) = (0x1E23_0841, 0x1E21_C041);
    verdict(&[multiply, root]).unwrap();
    assert_refused(verdict(&[scalar_multiply, scalar_root]), "lack NEON");
    assert_refused(verdict(&[multiply, root, fused]), "fuses");
}
