//! What the header declares, against what Rust lays out and the library exports.

use std::collections::BTreeSet;
use std::fs;

use crumple_abi_tests::{LAYOUTS, TESTED, output, program};
use object::Object;
use xtask::shell;

const HEADER: &str = include_str!("../../../../include/crumple.h");

/// The functions that a text names.
fn functions(text: &str) -> BTreeSet<String> {
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| word.starts_with("crumple_")).map(String::from).collect()
}

#[test]
fn the_generated_files_are_fresh() {
    xtask::generate::check().unwrap();
}

#[test]
fn the_shared_library_exports_the_header_and_nothing_else() {
    let bytes = fs::read(TESTED.shared()).unwrap();
    let exports = object::File::parse(&*bytes).unwrap().exports().unwrap();
    let name = |export: &object::Export<'_>| {
        // Mach-O puts an underscore first.
        String::from_utf8_lossy(export.name()).trim_start_matches('_').to_owned()
    };
    let mut exported: BTreeSet<_> = exports.iter().map(name).collect();
    assert!(exported.remove("crumple_test_panic"));
    assert_eq!(exported, functions(HEADER));
}

#[test]
fn the_cpp_wrapper_covers_every_function() {
    let headers = shell::files("bindings/cpp/crumple", "hpp").unwrap();
    let text: String = headers.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    assert_eq!(functions(&text), functions(HEADER));
}

#[test]
fn c_lays_out_every_struct_as_rust_does_with_no_padding() {
    assert!(LAYOUTS.iter().any(|layout| layout.name == "CrumplePose" && layout.size == 40));
    let mut checks = String::new();
    for layout in LAYOUTS {
        let (name, size) = (layout.name, layout.size);
        checks += &format!("EXPECT(sizeof({name}) == {size});\n");
        let ends = layout.fields.iter().skip(1).map(|field| field.1).chain([size]);
        for (&(field, offset), end) in layout.fields.iter().zip(ends) {
            checks += &format!("EXPECT(offsetof({name}, {field}) == {offset});\n");
            checks += &format!("EXPECT(sizeof((({name} *)0)->{field}) == {end} - {offset});\n");
        }
    }
    run_in_c("layouts.c", &checks);
}

#[test]
fn the_defaults_that_the_header_states_are_those_that_init_sets() {
    let mut checks = String::new();
    for declaration in HEADER.split("typedef struct ").skip(1) {
        let body = declaration.split('}').next().unwrap();
        let init = body.split('`').nth(1).filter(|function| function.ends_with("_init"));
        let (Some(init), Some(name)) = (init, body.split(' ').next()) else { continue };
        checks += &format!("{{\n{name} it;\nOK({init}(&it, sizeof it));\n");
        for (comment, line) in body.lines().zip(body.lines().skip(1)) {
            let stated =
                comment.split_once("Default ").map(|(_, rest)| rest.trim_matches(['`', '.']));
            let value = stated.filter(|v| v.starts_with("CRUMPLE_") || v.parse::<f64>().is_ok());
            if let (Some(value), Some(field)) = (value, line.rsplit(' ').next()) {
                let field = field.trim_end_matches(';');
                checks += &format!("EXPECT((float)it.{field} == (float){value});\n");
            }
        }
        checks += "}\n";
    }
    assert!(checks.contains("it.substep_rate"));
    run_in_c("defaults.c", &checks);
}

fn run_in_c(file: &str, statements: &str) {
    let support = shell::root().join("tests/abi/c/support.h");
    let source = shell::target_dir("tmp").unwrap().join(file);
    let includes = format!("#include <stddef.h>\n#include \"{}\"", support.display());
    fs::write(&source, format!("{includes}\nint main(void) {{\n{statements}}}\n")).unwrap();
    output(&mut program(&TESTED, source));
}
