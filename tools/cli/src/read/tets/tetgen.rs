//! TetGen's `.node` and `.ele` pair. Either may be the one that is named.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use glam::DVec3;

use super::model::Shape;
use super::scanner::{finite, integer, real};
use super::{Model, Scanner, extension, without_mark};

pub fn read(path: &Path, bytes: &[u8], model: &mut Model) -> Result<()> {
    let has_nodes = extension(path) == "node";
    let partner = partner(path, if has_nodes { "ele" } else { "node" })?;
    let other = crate::files::read(&partner)?;
    let mut files = [(path, bytes), (&partner, &without_mark(&other))];
    files.rotate_left(usize::from(!has_nodes));
    for ((file, bytes), read) in files.into_iter().zip([nodes, elements]) {
        let result = Scanner::run(bytes, model, read);
        if file == path { result } else { result.with_context(|| file.display().to_string()) }?;
    }
    model.side_files.push(partner);
    Ok(())
}

fn partner(path: &Path, wanted: &str) -> Result<PathBuf> {
    let capital = wanted[..1].to_uppercase() + &wanted[1..];
    let paths = [wanted, &wanted.to_uppercase(), &capital].map(|it| path.with_extension(it));
    let found = paths.iter().find(|path| path.is_file()).cloned();
    found.with_context(|| format!("its other half, {}, is missing", paths[0].display()))
}

/// The fields of the next line that has any.
fn record(scanner: &mut Scanner) -> Vec<String> {
    scanner.comments = true;
    let mut fields = vec![scanner.word().into_owned()];
    while scanner.line_goes_on() {
        fields.push(scanner.word().into());
    }
    fields
}

/// A first line, with defaults for the fields that it leaves out.
fn header<const N: usize>(scanner: &mut Scanner, mut values: [usize; N]) -> Result<[usize; N]> {
    for (value, field) in values.iter_mut().zip(record(scanner)) {
        *value = u32::try_from(integer(&field)?).ok().context("a count is out of range")? as usize;
    }
    Ok(values)
}

/// A line of `least` fields or more.
fn row(scanner: &mut Scanner, least: usize, [index, count]: [usize; 2]) -> Result<Vec<String>> {
    let fields = record(scanner);
    ensure!(!fields[0].is_empty(), "it is cut short, at {index} of its {count} entries");
    ensure!(fields.len() >= least, "this line has {} numbers, and needs {least}", fields.len());
    Ok(fields)
}

fn check_end(scanner: &mut Scanner, count: usize) -> Result<()> {
    let goes_on = integer(&scanner.word()).is_ok();
    ensure!(!goes_on, "it has more than the {count} entries that its first line says");
    Ok(())
}

fn nodes(scanner: &mut Scanner, model: &mut Model) -> Result<()> {
    let [count, dimensions, attributes, markers] = header(scanner, [0, 3, 0, 0])?;
    ensure!(dimensions == 3, "its nodes have {dimensions} dimensions, not 3");
    for index in 0..count {
        let fields = row(scanner, 4, [index, count])?;
        let position = DVec3::new(real(&fields[1])?, real(&fields[2])?, real(&fields[3])?);
        let node = model.add_node(integer(&fields[0])?, finite(position)?)?;
        if let Some(marker) = fields[4..].get(attributes).filter(|_| markers > 0) {
            model.mark_node(node, integer(marker)?);
        }
    }
    check_end(scanner, count)
}

fn elements(scanner: &mut Scanner, model: &mut Model) -> Result<()> {
    let [count, width, attributes] = header(scanner, [0, 4, 0])?;
    ensure!(matches!(width, 4 | 10), "its elements have {width} nodes, where tets have 4 or 10");
    for index in 0..count {
        let fields = row(scanner, 1 + width, [index, count])?;
        let numbers = fields[..=width].iter().map(|it| integer(it)).collect::<Result<Vec<_>>>()?;
        let element = model.add_element(Shape::Tet, &numbers[1..])?;
        // The last attribute is the region, and is written as a float.
        if let Some(region) = fields[width + 1..].last().filter(|_| attributes > 0) {
            let region = real(region)?;
            if region != 0.0 {
                model.set(&region.to_string()).elements.push(element);
            }
        }
    }
    check_end(scanner, count)
}
