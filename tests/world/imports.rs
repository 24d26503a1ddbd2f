//! Imports point down the rows of the architecture page, or along one, and no system imports another.

use std::fs;
use std::path::Path;

/// The modules of each row, from the top.
fn rows() -> Vec<Vec<String>> {
    let page =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/architecture.md"))
            .unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| Row |")).skip(2);
    let modules = |line: &str| {
        line.split('|').nth(2).unwrap().split('`').skip(1).step_by(2).map(String::from).collect()
    };
    table.take_while(|line| line.starts_with('|')).map(modules).collect()
}

/// All that follows `crate::` in a file or folder, but in its comments and tests.
fn imports(path: &Path) -> Vec<String> {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|entry| imports(&entry.unwrap().path()))
            .collect();
    }
    let text =
        if path.ends_with("tests.rs") { String::new() } else { fs::read_to_string(path).unwrap() };
    let code = text.lines().take_while(|line| !line.starts_with("mod tests {"));
    let paths = code
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| line.split("crate::").skip(1));
    paths
        .map(|rest| rest.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect())
        .collect()
}

#[test]
fn imports_keep_to_the_rows() {
    let rows = rows();
    let row = |module: &str| rows.iter().position(|row| row.iter().any(|it| it == module));
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module == "lib" {
            continue;
        }
        let own = row(module).unwrap_or_else(|| panic!("{module} is in no row"));
        for other in imports(&path).iter().filter(|&other| other != module) {
            let highest = own + usize::from(Some(own) == row("cloth"));
            assert!(row(other).is_none_or(|row| row >= highest), "{module} imports {other}");
        }
    }
}
