//! Lists the header's structs and their fields, so that no test can miss one.

use std::path::Path;
use std::{env, fs};

const HEADER: &str = "../../include/crumple.h";

fn main() {
    println!("cargo::rerun-if-changed={HEADER}");
    let header = fs::read_to_string(HEADER).expect("the header is checked in");
    let mut list = String::new();
    for declaration in header.split("typedef struct ").skip(1) {
        let (name, rest) = declaration.split_once(" {").unwrap();
        let lines = rest.lines().skip(1).take_while(|line| !line.starts_with('}'));
        let fields: Vec<_> = (lines.filter(|line| !line.contains("///")))
            .filter_map(|line| line.split(['[', ';']).next()?.rsplit([' ', '*']).next())
            .collect();
        list += &format!("layout!({name}: {}),\n", fields.join(", "));
    }
    let path = Path::new(&env::var_os("OUT_DIR").unwrap()).join("layouts.rs");
    fs::write(path, format!("[\n{list}]\n")).unwrap();
}
