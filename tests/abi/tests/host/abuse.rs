//! Every function of the header, called in a seeded order with arguments good and bad.
//!
//! The calls are generated from the header, so a new function is abused from its first day.
//! `tests/abi/abuse.h` has the rest.

use std::fmt::Write;

use crumple_abi_tests::header::{Function, PRESENT, Variable};
use crumple_abi_tests::{TESTED, output, program};
use xtask::shell;

/// These take the caller's code or threads, or end the run.
const SPARED: &[&str] =
    &["shutdown", "set_allocator", "set_log", "set_profiler", "thread_pool_create"];
/// `abuse.h` makes these.
const HANDMADE: &[&str] = &["CrumplePose", "CrumpleInput", "CrumpleOutput"];

fn is_struct(kind: &str) -> bool {
    PRESENT.structs.contains_key(kind)
}

/// A statement that may spoil one value, which has its default if it is `preset`.
fn spoil(place: &str, kind: &str, preset: bool) -> String {
    match kind {
        _ if is_struct(kind) => format!("make_{kind}(&{place});"),
        "float" | "double" => {
            format!("if ({}) {place} = ({kind})real();", if preset { "rarely()" } else { "1" })
        }
        "uint32_t" => {
            format!("if ({}) {place} = whole();", if preset { "rarely()" } else { "one_in(3)" })
        }
        _ => String::new(),
    }
}

fn maker(name: &str, fields: &[Variable]) -> String {
    let fills = |it: &&Function| it.name.ends_with("_init") && it.parameters[0].kind == name;
    let init = PRESENT.functions.iter().find(fills);
    let mut code = format!("void make_{name}({name} *it) {{\nmemset(it, 0, sizeof *it);\n");
    if PRESENT.is_handle(name) {
        return code + &format!("it->id = handle(\"{name}\");\n}}\n");
    }
    init.iter().for_each(|init| code += &format!("{}(it, sizeof *it);\n", init.name));
    for Variable { name, kind, pointers, length, .. } in fields {
        code += &match (name.as_str(), pointers, length) {
            ("struct_size", ..) => "it->struct_size = size_of(sizeof *it);".into(),
            // Any other pointer comes with a count that would have to be true.
            ("settings", 1, _) => {
                format!("{{ OWN {kind} own[2]; make_{kind}(own); it->settings = own; }}")
            }
            (_, 1.., _) | ("reserved", ..) => continue,
            (_, _, Some(length)) => {
                format!(
                    "for (int i = 0; i < {length}; i++) {{ {} }}",
                    spoil(&format!("it->{name}[i]"), kind, init.is_some())
                )
            }
            _ => spoil(&format!("it->{name}"), kind, init.is_some()),
        };
        code.push('\n');
    }
    code + "}\n"
}

/// A case of a `switch` that makes the arguments, calls, and keeps any handle that comes back.
fn case(function: &Function) -> String {
    let (mut before, mut after, mut arguments) = (String::new(), String::new(), Vec::new());
    let mut element = "uint32_t";
    for (index, Variable { name, kind, pointers, constant, .. }) in
        function.parameters.iter().enumerate()
    {
        let own = format!("a{index}");
        if *pointers > 0 && is_struct(kind) {
            element = kind;
            // Those that are written may be read first.
            _ = writeln!(
                before,
                "OWN {kind} {own}[ROOM]; for (int i = 0; i < 8; i++) make_{kind}({own} + i);"
            );
            // A later release's struct is accepted only if its new fields are zero.
            _ = writeln!(before, "if (one_in(2)) memset({own} + 1, 0, sizeof *{own});");
            if !constant && PRESENT.is_handle(kind) {
                _ = write!(after, "if (result == CRUMPLE_OK) keep(\"{kind}\", {own}->id);");
            }
        } else if is_struct(kind) {
            _ = writeln!(before, "{kind} {own}; make_{kind}(&{own});");
        }
        arguments.push(match (kind.as_str(), name.as_str()) {
            _ if *pointers > 0 && is_struct(kind) => format!("absent() ? NULL : {own}"),
            _ if is_struct(kind) => own,
            ("char", _) if *constant => "absent() ? NULL : \"name\"".into(),
            _ if *pointers > 0 && *constant => {
                format!("absent() ? NULL : (const {kind} *)noise(\"{kind}\")")
            }
            _ if *pointers > 0 => format!("absent() ? NULL : ({kind} *)scratch"),
            ("uint32_t", _) if name == "size" || name.ends_with("stride") => {
                format!("size_of(sizeof({element}))")
            }
            (_, _) if name.ends_with("count") || name.ends_with("capacity") || name == "size" => {
                "amount()".into()
            }
            ("float" | "double", _) => format!("({kind})real()"),
            _ => format!("({kind})whole()"),
        });
    }
    let (name, arguments) = (&function.name, arguments.join(", "));
    // Or little would be left to call.
    let spare = if name.ends_with("_destroy") { "if (!rarely()) break;" } else { "" };
    format!("{{ {spare} called = \"{name}\"; {before} result = {name}({arguments}); {after} }}")
}

#[test]
fn no_call_crashes_or_leaks_and_one_that_fails_changes_nothing() {
    let mut code = format!("#include \"{}\"\n", shell::root().join("tests/abi/abuse.h").display());
    let structs = || PRESENT.structs.iter().filter(|it| !HANDMADE.contains(&it.0.as_str()));
    structs().for_each(|(name, _)| code += &format!("void make_{name}({name} *it);\n"));
    structs().for_each(|(name, fields)| code += &maker(name, fields));
    code += "static CrumpleResult call_any(void) {\nCrumpleResult result = CRUMPLE_OK;\n";
    let is_abused = |it: &&Function| {
        it.result.kind == "CrumpleResult" && !SPARED.contains(&&it.name["crumple_".len()..])
    };
    let cases = Vec::from_iter(PRESENT.functions.iter().filter(is_abused).map(case));
    code += &format!("switch (below({})) {{\n", cases.len());
    cases
        .iter()
        .enumerate()
        .for_each(|(index, case)| code += &format!("case {index}: {case} break;\n"));
    let source = shell::target_dir("tmp").unwrap().join("abuse.c");
    std::fs::write(&source, code + "}\nreturn result;\n}\n").unwrap();
    output(&mut program(&TESTED, source));
}
