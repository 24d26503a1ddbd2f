//! Medit's `.mesh`, and its binary `.meshb`.

use anyhow::{Result, ensure};

use super::model::Shape::{self, *};
use super::scanner::{clipped, integer, real};
use super::{Model, Scanner};

/// Each section of elements: its keyword, its code in binary, its shape and its count of nodes.
const ELEMENTS: &[(&str, i64, Shape, usize)] = &[
    ("edges", 5, Edge, 2),
    ("triangles", 6, Face, 3),
    ("quadrilaterals", 7, Face, 4),
    ("tetrahedra", 8, Tet, 4),
    ("prisms", 9, Wedge, 6),
    ("pentahedra", 9, Wedge, 6),
    ("hexahedra", 10, Hex, 8),
    ("hexaedra", 10, Hex, 8),
    ("trianglesp2", 24, Face, 6),
    ("tetrahedrap2", 30, Tet, 10),
    ("hexahedraq2", 33, Hex, 27),
    ("pyramids", 49, Pyramid, 5),
    ("prismsp2", 86, Wedge, 18),
    ("pyramidsp2", 87, Pyramid, 14),
];
const DIMENSION: i64 = 3;
const VERTICES: i64 = 4;
const END: i64 = 54;

pub fn read(scanner: &mut Scanner, model: &mut Model) -> Result<()> {
    match scanner.rest() {
        [1, 0, 0, 0, ..] | [0, 0, 0, 1, ..] => binary(scanner, model),
        _ => text(scanner, model),
    }
}

fn text(scanner: &mut Scanner, model: &mut Model) -> Result<()> {
    scanner.comments = true;
    let is_medit = scanner.accept("MeshVersionFormatted");
    ensure!(is_medit, "it does not start with MeshVersionFormatted, as Medit's files do");
    let mut skipping = true;
    loop {
        let word = scanner.keyword();
        if let Some(&(_, _, shape, width)) = ELEMENTS.iter().find(|it| it.0 == word) {
            for _ in 0..scanner.count(4)? {
                // Gmsh writes higher orders under the plain keyword, so the line's length decides.
                scanner.begin_record();
                let mut numbers = scanner.integers(width + 1, 4)?;
                while scanner.line_goes_on() {
                    numbers.push(integer(&scanner.word())?);
                }
                let is_known = [width, 6, 9, 10, 14, 18, 20, 27].contains(&(numbers.len() - 1));
                ensure!(is_known, "this line has {} numbers, not {}", numbers.len(), width + 1);
                element(model, shape, &numbers)?;
                scanner.end_record()?;
            }
            skipping = false;
            continue;
        }
        match &*word {
            "" | "end" => return Ok(()),
            "dimension" => check_dimension(scanner)?,
            "vertices" => vertices(scanner, model, [4, 8])?,
            _ if word.starts_with(char::is_alphabetic) => {
                let is_solid = ["tetrahedra", "hexahedra", "prisms", "pyramids"].iter().any(|it| {
                    word.strip_prefix(it)
                        .is_some_and(|order| ["p3", "p4", "q3", "q4"].contains(&order))
                });
                ensure!(!is_solid, "{word} is not read; mesh it at order 1 or 2");
                skipping = true;
                continue;
            }
            _ => {
                let (is_number, word) = (real(&word).is_ok(), clipped(&word));
                ensure!(skipping || !is_number, "{word:?} is past the count of its section");
                continue;
            }
        }
        skipping = false;
    }
}

fn binary(scanner: &mut Scanner, model: &mut Model) -> Result<()> {
    scanner.learn_byte_order()?;
    let version = scanner.integer(4)?;
    ensure!((1..=4).contains(&version), "it is of version {version}, not 1 to 4");
    let [real, offset, integer] = [2, 3, 4].map(|since| if version >= since { 8 } else { 4 });
    loop {
        let code = scanner.integer(4)?;
        if code == END {
            break;
        }
        let next = scanner.integer(offset)?;
        match (code, ELEMENTS.iter().find(|it| it.1 == code)) {
            (DIMENSION, _) => check_dimension(scanner)?,
            (VERTICES, _) => vertices(scanner, model, [integer, real])?,
            (_, Some(&(_, _, shape, width))) => {
                for _ in 0..scanner.count(integer)? {
                    element(model, shape, &scanner.integers(width + 1, integer)?)?;
                }
            }
            _ if next == 0 => break,
            _ => scanner.skip_to(next as usize)?,
        }
    }
    Ok(())
}

fn check_dimension(scanner: &mut Scanner) -> Result<()> {
    let dimensions = scanner.integer(4)?;
    ensure!(dimensions == 3, "it has {dimensions} dimensions, not 3");
    Ok(())
}

fn vertices(scanner: &mut Scanner, model: &mut Model, [integer, real]: [usize; 2]) -> Result<()> {
    for number in 1..=scanner.count(integer)? {
        scanner.begin_record();
        let node = model.add_node(number as i64, scanner.point(real)?)?;
        model.mark_node(node, scanner.integer(integer)?);
        scanner.end_record()?;
    }
    Ok(())
}

/// The last number is the element's reference.
fn element(model: &mut Model, shape: Shape, numbers: &[i64]) -> Result<()> {
    let (nodes, reference) = numbers.split_at(numbers.len() - 1);
    model.add_element(shape, nodes).map(|element| model.mark(element, reference[0]))
}
