//! What was written against the released header still holds.
//!
//! `tests/abi/released/crumple.h` is that header without its comments. It changes only by being
//! replaced with a later release's.

use crumple_abi_tests::header::{Function, Header, PRESENT, Variable};
use crumple_abi_tests::{TESTED, output, program};
use xtask::shell;

const RELEASED: &str = include_str!("../../released/crumple.h");

fn form(it: &Variable) -> (&str, usize, Option<usize>) {
    (&it.kind, it.pointers, it.length)
}

#[test]
fn every_released_declaration_is_kept() {
    let released = Header::parse(RELEASED);
    assert!(released.functions.len() > 200 && released.structs.len() > 100);
    for (name, value) in released.constants.iter().filter(|it| !it.0.contains("VERSION")) {
        assert_eq!(PRESENT.constants.get(name), Some(value), "{name}");
    }
    for (name, fields) in &released.structs {
        let present = &PRESENT.structs[name];
        assert!(present.len() >= fields.len(), "{name}");
        for (old, new) in fields.iter().zip(present) {
            assert!(old.name == new.name && form(old) == form(new), "{name}.{}", old.name);
        }
    }
    let all = |header: &Header| {
        Vec::from_iter(header.functions.iter().chain(&header.callbacks).map(signature))
    };
    let present = all(&PRESENT);
    all(&released).iter().for_each(|old| assert!(present.contains(old), "{old}"));
}

fn signature(function: &Function) -> String {
    let parts =
        Vec::from_iter([&function.result].into_iter().chain(&function.parameters).map(form));
    format!("{} {parts:?}", function.name)
}

#[test]
fn a_game_built_against_the_released_header_plays() {
    let (root, source) = (shell::root(), shell::target_dir("tmp").unwrap().join("released.c"));
    // The header's guard keeps today's out.
    let includes = ["tests/abi/released/crumple.h", "samples/c/game.c"];
    std::fs::write(
        &source,
        includes.map(|it| format!("#include \"{}\"\n", root.join(it).display())).concat(),
    )
    .unwrap();
    let printed = output(&mut program(&TESTED, source));
    let last = printed.lines().rfind(|line| line.ends_with("chunks")).unwrap();
    let last = last.split([' ', ',']).flat_map(str::parse);
    let [_, wheel, rider, hips, chunks] = Vec::<f64>::from_iter(last)[..] else {
        panic!("{printed}")
    };
    // The car is through the wall with its rider, the victim is down, and wall and sign are in pieces.
    assert!(wheel > 6.0 && (wheel - rider).abs() < 2.5 && hips < 0.5 && chunks > 20.0, "{printed}");
}
