//! VTK's legacy `.vtk`: an unstructured grid of any version to 5.1, as text or binary.

mod arrays;

use anyhow::{Context, Result, bail, ensure};
use arrays::{Arrays, Kind, skip_metadata};

use super::model::Shape::{self, *};
use super::scanner::{Encoding, clipped, finite};
use super::{Model, Scanner};

const VOXEL: i64 = 11;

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
    let mut arrays = Arrays::default();
    loop {
        match &*scanner.keyword() {
            "" => break,
            "points" => {
                points = scanner.written_count()?;
                let kind = Kind::read(scanner)?;
                for number in 0..points {
                    let position =
                        [kind.value(scanner)?, kind.value(scanner)?, kind.value(scanner)?];
                    model.add_node(number as i64, finite(position.into())?)?;
                }
                skip_metadata(scanner, 3);
            }
            "cells" => {
                cells = read_cells(scanner, points as i64)?;
                skip_metadata(scanner, 1);
            }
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
            word if arrays.read(word, scanner)? => {}
            // What is left says nothing of the mesh.
            word if typed && word.starts_with(char::is_alphabetic) => break,
            word => bail!("{:?} should be a keyword; is the count before it right?", clipped(word)),
        }
    }
    ensure!(typed || cells.is_empty(), "it has no CELL_TYPES, so it may be cut short");
    let [of_points, of_cells] = arrays.labels();
    (0..points as u32).zip(of_points).for_each(|(node, label)| model.mark_node(node, label));
    (0..cells.len() as u32).zip(of_cells).for_each(|(cell, label)| model.mark(cell, label));
    Ok(())
}

fn read_cells(scanner: &mut Scanner, points: i64) -> Result<Vec<Vec<i64>>> {
    // TetGen 1.5 counts nodes from 1, which shows in a node past the last and in none being 0.
    let (mut has_zero, mut from_one) = (false, false);
    let mut cells = read_lists(scanner, |node| {
        (has_zero, from_one) = (has_zero || node == 0, from_one || node == points);
        ensure!((0..=points).contains(&node), "there is no node {node}");
        ensure!(!(has_zero && from_one), "there is no node {points}, since there is a node 0");
        Ok(())
    })?;
    cells.iter_mut().flatten().for_each(|node| *node -= i64::from(from_one));
    Ok(cells)
}

/// Each cell's nodes, after its count or between offsets.
fn read_lists(
    scanner: &mut Scanner,
    mut check: impl FnMut(i64) -> Result<()>,
) -> Result<Vec<Vec<i64>>> {
    let (count, _) = (scanner.written_count()?, scanner.written_count()?);
    let mut cell = |scanner: &mut Scanner, width, size| {
        let nodes = scanner.integers(width, size)?;
        nodes.iter().try_for_each(|&node| check(node)).map(|()| nodes)
    };
    if !scanner.accept("OFFSETS") {
        scanner.line();
        let counted = |_| scanner.count(4).and_then(|width| cell(scanner, width, 4));
        return (0..count).map(counted).collect();
    }
    let size = Kind::read(scanner)?.size;
    let offsets = scanner.integers(count, size)?;
    skip_metadata(scanner, 1);
    ensure!(scanner.accept("CONNECTIVITY"), "CONNECTIVITY should follow its {count} OFFSETS");
    let size = Kind::read(scanner)?.size;
    let between = |ends: &[i64]| {
        let width = ends[1].checked_sub(ends[0]).and_then(|width| usize::try_from(width).ok());
        cell(scanner, width.context("its OFFSETS do not rise")?, size)
    };
    offsets.windows(2).map(between).collect()
}
