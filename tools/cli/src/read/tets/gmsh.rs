//! Gmsh's `.msh`, in versions 2 and 4.1, as text or binary.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};

use super::model::Shape::{self, *};
use super::scanner::{Encoding, clipped, integer, real};
use super::{Model, Scanner};

/// For each shape, the numbers of its types, and their counts of nodes.
#[rustfmt::skip]
const TYPES: &[(Shape, &[(i64, usize)])] = &[
    (Point, &[(15, 1)]),
    (Edge, &[(1, 2), (8, 3), (26, 4), (27, 5), (28, 6)]),
    (Face, &[(2, 3), (9, 6), (20, 9), (21, 10), (22, 12), (23, 15), (24, 15), (25, 21)]),
    (Face, &[(3, 4), (16, 8), (10, 9), (39, 12), (36, 16), (40, 16), (41, 20), (37, 25), (38, 36)]),
    (Tet, &[(4, 4), (11, 10), (137, 16), (29, 20), (32, 22), (33, 28), (30, 35), (31, 56)]),
    (Pyramid, &[(7, 5), (19, 13), (14, 14), (125, 21), (126, 29), (127, 37), (118, 30), (119, 55), (120, 91)]),
    (Wedge, &[(6, 6), (18, 15), (13, 18), (111, 24), (112, 33), (113, 42), (90, 40), (91, 75), (106, 126)]),
    (Hex, &[(5, 8), (17, 20), (12, 27), (99, 32), (100, 44), (101, 56), (92, 64), (93, 125), (94, 216)]),
];
/// A shape of each dimension.
const DIMENSIONS: [Shape; 4] = [Point, Edge, Face, Tet];

struct Reader<'s, 'a> {
    scanner: &'s mut Scanner<'a>,
    model: &'s mut Model,
    /// The bytes of a count or a tag in version 4.
    size: usize,
    /// The physical groups of each entity, by its dimension and tag.
    groups: HashMap<[i64; 2], Vec<i64>>,
}

pub fn read(scanner: &mut Scanner, model: &mut Model) -> Result<()> {
    let is_gmsh = scanner.skip_past("$MeshFormat").is_ok();
    ensure!(is_gmsh, "it has no $MeshFormat; save it from Gmsh as version 2.2 or 4.1");
    let (version, binary, size) =
        (real(&scanner.word())?, scanner.integer(4)?, scanner.integer(4)?);
    let is_old = (2.0..3.0).contains(&version);
    ensure!(is_old || version == 4.1, "it is of version {version}; save it as 2.2 or 4.1");
    if binary != 0 {
        ensure!(size == 8 || size == 4 && !is_old, "its data size is {size}, not 8");
        scanner.line();
        scanner.learn_byte_order()?;
    }
    scanner.skip_past("$EndMeshFormat")?;

    let mut reader = Reader { scanner, model, size: size as usize, groups: HashMap::new() };
    let mut names = HashMap::new();
    loop {
        let word = reader.scanner.word();
        let Some(section) = word.strip_prefix('$') else {
            // Gmsh too passes over what lies between sections.
            if word.is_empty() {
                break;
            }
            continue;
        };
        reader.scanner.line();
        let end = format!("$End{section}");
        match (&*section.to_lowercase(), is_old) {
            ("physicalnames", _) => names = reader.names()?,
            ("nodes", true) => reader.old_nodes(false)?,
            ("parametricnodes", true) => reader.old_nodes(true)?,
            ("elements", true) => reader.old_elements()?,
            ("entities", false) => reader.entities(false)?,
            ("partitionedentities", false) => reader.entities(true)?,
            ("nodes", false) => reader.nodes()?,
            ("elements", false) => reader.elements()?,
            _ => {
                reader.scanner.skip_past(&end)?;
                continue;
            }
        }
        let found = reader.scanner.word();
        let (ends, found) = (found.eq_ignore_ascii_case(&end), clipped(&found));
        ensure!(ends, "{end} should follow the last of its count, not {found:?}");
    }
    for set in &mut model.sets {
        set.name = names.remove(&set.name).unwrap_or_else(|| set.name.clone());
    }
    Ok(())
}

fn element_type(number: i64) -> Result<(Shape, usize)> {
    let find = |&(shape, types): &(Shape, &[(i64, usize)])| {
        types.iter().find(|it| it.0 == number).map(|it| (shape, it.1))
    };
    let found = TYPES.iter().find_map(find);
    found.with_context(|| format!("element type {number} is not read; mesh it at order 5 or less"))
}

impl Reader<'_, '_> {
    /// The names of the sets, by what they are called without.
    fn names(&mut self) -> Result<HashMap<String, String>> {
        let mut names = HashMap::new();
        for _ in 0..self.scanner.written_count()? {
            let (dimension, tag) = (integer(&self.scanner.word())?, integer(&self.scanner.word())?);
            let shape = DIMENSIONS.get(dimension as usize).context("a dimension is not 0 to 3")?;
            names.insert(shape.set_name(tag), self.scanner.line().trim_matches('"').into());
        }
        Ok(names)
    }

    fn old_nodes(&mut self, parametric: bool) -> Result<()> {
        let count = self.scanner.written_count()?;
        self.scanner.line();
        for _ in 0..count {
            self.scanner.begin_record();
            self.model.add_node(self.scanner.integer(4)?, self.scanner.point(8)?)?;
            if parametric {
                // Its entity's dimension and tag, and its place on a curve or a surface.
                let dimension = self.scanner.integers(2, 4)?[0];
                (0..dimension % 3).try_for_each(|_| self.scanner.real(8).map(drop))?;
            }
            self.scanner.end_record()?;
        }
        Ok(())
    }

    fn old_elements(&mut self) -> Result<()> {
        let Self { scanner, model, .. } = self;
        let count = scanner.written_count()?;
        scanner.line();
        let (mut run, mut kind, mut tag_count, mut last) = (0, 0, 0, (Vec::new(), 0));
        for _ in 0..count {
            scanner.begin_record();
            // Text gives each element its type, and binary gives one to a run of them.
            if scanner.encoding == Encoding::Text {
                scanner.integer(4)?;
                (kind, tag_count) = (scanner.integer(4)?, scanner.count(4)?);
            } else {
                while run == 0 {
                    (kind, run, tag_count) =
                        (scanner.integer(4)?, scanner.count(4)?, scanner.count(4)?);
                }
                run -= 1;
                scanner.integer(4)?;
            }
            let ((shape, width), tags) = (element_type(kind)?, scanner.integers(tag_count, 4)?);
            let nodes = scanner.integers(width, 4)?;
            scanner.end_record()?;
            // One that is in several groups is written again for each.
            if nodes != last.0 {
                last = (nodes.clone(), model.add_element(shape, &nodes)?);
            }
            model.mark(last.1, tags.first().map_or(0, |tag| tag.saturating_abs()));
        }
        Ok(())
    }

    fn tags(&mut self) -> Result<Vec<i64>> {
        let count = self.scanner.count(self.size)?;
        self.scanner.integers(count, 4)
    }

    fn entities(&mut self, partitioned: bool) -> Result<()> {
        if partitioned {
            self.scanner.integer(self.size)?;
            let ghosts = self.scanner.count(self.size)?;
            self.scanner.integers(2 * ghosts, 4)?;
        }
        for (dimension, count) in (0..).zip(self.scanner.integers(4, self.size)?) {
            for _ in 0..count {
                let tag = self.scanner.integer(4)?;
                if partitioned {
                    self.scanner.integers(2, 4)?;
                    self.tags()?;
                }
                for _ in 0..if dimension == 0 { 3 } else { 6 } {
                    self.scanner.real(8)?;
                }
                let groups = self.tags()?;
                self.groups.insert([dimension, tag], groups);
                if dimension > 0 {
                    self.tags()?;
                }
            }
        }
        Ok(())
    }

    fn nodes(&mut self) -> Result<()> {
        let Self { scanner, model, size, .. } = self;
        for _ in 0..scanner.integers(4, *size)?[0] {
            let (block, count) = (scanner.integers(3, 4)?, scanner.count(*size)?);
            let parameters = if block[2] == 0 { 0 } else { block[0] };
            for number in scanner.integers(count, *size)? {
                scanner.begin_record();
                model.add_node(number, scanner.point(8)?)?;
                (0..parameters).try_for_each(|_| scanner.real(8).map(drop))?;
                scanner.end_record()?;
            }
        }
        Ok(())
    }

    fn elements(&mut self) -> Result<()> {
        let Self { scanner, model, size, groups } = self;
        for _ in 0..scanner.integers(4, *size)?[0] {
            let (block, count) = (scanner.integers(3, 4)?, scanner.count(*size)?);
            let (shape, width) = element_type(block[2])?;
            let groups = groups.get(&block[..2]).map_or(&[][..], Vec::as_slice);
            for _ in 0..count {
                scanner.begin_record();
                let element =
                    model.add_element(shape, &scanner.integers(1 + width, *size)?[1..])?;
                scanner.end_record()?;
                model.spend(groups.len())?;
                groups.iter().for_each(|group| model.mark(element, group.saturating_abs()));
            }
        }
        Ok(())
    }
}
