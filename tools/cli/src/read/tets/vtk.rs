//! VTK's legacy `.vtk`: an unstructured grid of any version to 5.1, as text or binary.

use anyhow::{Context, Result, bail, ensure};

use super::model::Shape::{self, *};
use super::scanner::{Encoding, clipped};
use super::{Model, Scanner};

const VOXEL: i64 = 11;
/// An array whose name holds one of these numbers regions or boundaries. Earlier ones say it better.
const LABELS: [&str; 10] =
    ["physical", "mat", "region", "domain", "ref", "label", "group", "mark", "entity", "part"];

fn shape(kind: i64) -> Result<Shape> {
    Ok(match kind {
        0..=2 => Point,
        3 | 4 | 21 | 35 | 68 | 75 => Edge,
        5..=9 | 22 | 23 | 28 | 30 | 34 | 36 | 69 | 70 | 76 | 77 => Face,
        10 | 24 | 71 | 78 => Tet,
        14 | 27 | 37 | 74 | 81 => Pyramid,
        13 | 26 | 31 | 32 | 73 | 80 => Wedge,
        VOXEL | 12 | 25 | 29 | 33 | 72 | 79 => Hex,
        _ => bail!("cell type {kind} is not read; turn its cells into tets"),
    })
}

pub fn read(scanner: &mut Scanner, model: &mut Model) -> Result<()> {
    let is_vtk = scanner.word() == "#" && scanner.accept("vtk");
    ensure!(is_vtk, "it does not start with `# vtk`; save it in VTK's legacy format");
    scanner.line();
    scanner.line();
    let encoding = match &*scanner.keyword() {
        "ascii" => Encoding::Text,
        "binary" => Encoding::Big,
        "dataset" => bail!("its title line, or ASCII or BINARY, is missing"),
        other => bail!("{:?} should be ASCII or BINARY", clipped(other)),
    };
    let is_grid = scanner.accept("DATASET") && scanner.accept("UNSTRUCTURED_GRID");
    ensure!(is_grid, "its DATASET is not an UNSTRUCTURED_GRID, which is the kind that holds tets");
    scanner.encoding = encoding;

    let (mut points, mut cells, mut typed) = (0, Vec::new(), false);
    let mut attributes = Attributes::default();
    loop {
        match &*scanner.keyword() {
            "" => break,
            "points" => {
                points = scanner.written_count()?;
                let kind = Kind::read(scanner)?;
                for number in 0..points {
                    let position =
                        [kind.value(scanner)?, kind.value(scanner)?, kind.value(scanner)?];
                    model.add_node(number as i64, super::scanner::finite(position.into())?)?;
                }
            }
            "cells" => cells = read_cells(scanner, model)?,
            "cell_types" if !typed => {
                let count = scanner.written_count()?;
                ensure!(count == cells.len(), "it has {count} types for {} cells", cells.len());
                scanner.line();
                for nodes in &mut cells {
                    let kind = scanner.integer(4)?;
                    if kind == VOXEL && nodes.len() == 8 {
                        nodes.swap(2, 3);
                        nodes.swap(6, 7);
                    }
                    model.add_element(shape(kind)?, nodes)?;
                }
                typed = true;
            }
            "metadata" => skip_metadata(scanner),
            word if attributes.read(word, scanner)? => {}
            // What is left says nothing of the mesh.
            word if typed && word.starts_with(char::is_alphabetic) => break,
            word => bail!("{:?} should be a keyword; is the count before it right?", clipped(word)),
        }
    }
    ensure!(typed || cells.is_empty(), "it has no CELL_TYPES, so it may be cut short");
    let [of_points, of_cells] =
        attributes.labels.map(|best| best.map(|it| it.1).unwrap_or_default());
    (0..points as u32).zip(of_points).for_each(|(node, label)| model.mark_node(node, label));
    (0..cells.len() as u32).zip(of_cells).for_each(|(cell, label)| model.mark(cell, label));
    Ok(())
}

fn read_cells(scanner: &mut Scanner, model: &Model) -> Result<Vec<Vec<i64>>> {
    let (count, _) = (scanner.written_count()?, scanner.written_count()?);
    let cell = |scanner: &mut Scanner, width, size| {
        let nodes = scanner.integers(width, size)?;
        nodes.iter().try_for_each(|&node| model.node(node).map(drop)).map(|()| nodes)
    };
    if !scanner.accept("OFFSETS") {
        scanner.line();
        let counted = |_| scanner.count(4).and_then(|width| cell(scanner, width, 4));
        return (0..count).map(counted).collect();
    }
    let size = Kind::read(scanner)?.size;
    let offsets = scanner.integers(count, size)?;
    if scanner.accept("METADATA") {
        skip_metadata(scanner);
    }
    ensure!(scanner.accept("CONNECTIVITY"), "CONNECTIVITY should follow its {count} OFFSETS");
    let size = Kind::read(scanner)?.size;
    let between = |ends: &[i64]| {
        let width = ends[1].checked_sub(ends[0]).and_then(|width| usize::try_from(width).ok());
        cell(scanner, width.context("its OFFSETS do not rise")?, size)
    };
    offsets.windows(2).map(between).collect()
}

fn skip_metadata(scanner: &mut Scanner) {
    scanner.line();
    while !scanner.line().is_empty() {}
}

/// A type of number.
#[derive(Clone, Copy)]
struct Kind {
    size: usize,
    is_real: bool,
}

impl Kind {
    /// Reads the name of one, which ends its line.
    fn read(scanner: &mut Scanner) -> Result<Self> {
        let name = scanner.keyword();
        let kind =
            Self::named(&name).with_context(|| format!("{:?} is no type", clipped(&name)))?;
        scanner.line();
        Ok(kind)
    }

    fn named(name: &str) -> Option<Self> {
        let name = name.trim_start_matches("vtktype").trim_start_matches("unsigned_");
        let size = match name.trim_start_matches('u') {
            "char" | "signed_char" | "int8" => 1,
            "short" | "int16" => 2,
            "int" | "int32" | "vtkidtype" | "float" | "float32" => 4,
            "long" | "long_long" | "int64" | "double" | "float64" => 8,
            _ => return None,
        };
        Some(Self { size, is_real: name == "double" || name.starts_with("float") })
    }

    fn value(self, scanner: &mut Scanner) -> Result<f64> {
        match self.is_real || scanner.encoding == Encoding::Text {
            true => scanner.real(self.size),
            false => scanner.integer(self.size).map(|value| value as f64),
        }
    }
}

/// The arrays of values on points and cells.
#[derive(Default)]
struct Attributes {
    /// Points are 0 and cells are 1. With it is how many they are.
    owner: Option<(usize, usize)>,
    /// For each owner, the best array of labels so far, and its rank.
    labels: [Option<(usize, Vec<i64>)>; 2],
}

impl Attributes {
    /// Reads the section of a keyword. Returns whether it knows how.
    fn read(&mut self, keyword: &str, scanner: &mut Scanner) -> Result<bool> {
        let rows = self.owner.map_or(0, |owner| owner.1);
        let width = match keyword {
            "point_data" | "cell_data" => {
                self.owner = Some((usize::from(keyword == "cell_data"), scanner.written_count()?));
                return Ok(true);
            }
            "field" => return self.field(scanner),
            "scalars" | "global_ids" | "pedigree_ids" => 1,
            "vectors" | "normals" => 3,
            "tensors" => 9,
            _ => return Ok(false),
        };
        let (name, kind) = (scanner.keyword(), Kind::named(&scanner.keyword()));
        let width = if scanner.line_goes_on() { scanner.written_count()? } else { width };
        scanner.line();
        if scanner.accept("LOOKUP_TABLE") {
            scanner.line();
        }
        kind.map_or(Ok(false), |kind| {
            self.array(scanner, &name, kind, [width, rows]).map(|()| true)
        })
    }

    fn field(&mut self, scanner: &mut Scanner) -> Result<bool> {
        scanner.word();
        for _ in 0..scanner.written_count()? {
            if scanner.accept("METADATA") {
                skip_metadata(scanner);
            }
            let (name, width, rows) =
                (scanner.keyword(), scanner.written_count()?, scanner.written_count()?);
            let Some(kind) = Kind::named(&scanner.keyword()) else {
                // Strings, for one. Before the points they can be passed over, and after need not be.
                ensure!(self.owner.is_some() || scanner.skip_to_word("POINTS"), "it has no POINTS");
                return Ok(self.owner.is_none());
            };
            scanner.line();
            self.array(scanner, &name, kind, [width, rows])?;
        }
        Ok(true)
    }

    fn array(
        &mut self,
        scanner: &mut Scanner,
        name: &str,
        kind: Kind,
        [width, rows]: [usize; 2],
    ) -> Result<()> {
        let values = (0..width.saturating_mul(rows)).map(|_| kind.value(scanner));
        let values = values.collect::<Result<Vec<f64>>>()?;
        let are_labels = width == 1 && values.iter().all(|value| value.fract() == 0.0);
        let rank = LABELS.iter().position(|label| name.contains(label)).filter(|_| are_labels);
        if let (Some(rank), Some((owner, _))) = (rank, self.owner)
            && self.labels[owner].as_ref().is_none_or(|best| rank < best.0)
        {
            self.labels[owner] =
                Some((rank, values.into_iter().map(|value| value as i64).collect()));
        }
        Ok(())
    }
}
