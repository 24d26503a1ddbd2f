//! The arrays of values on a VTK file's points and cells, of which one may number its regions.

use anyhow::{Context, Result};

use crate::read::tets::scanner::{Encoding, Scanner, clipped};

/// An array whose name holds one of these numbers regions or boundaries. Earlier ones say it better.
#[rustfmt::skip]
const LABELS: &[&str] = &[
    "physical", "mat", "region", "domain", "ref", "label", "group", "mark", "entity", "part",
    "cell_scalars",
];

/// A type of number.
#[derive(Clone, Copy)]
pub struct Kind {
    pub size: usize,
    is_real: bool,
    is_unsigned: bool,
}

impl Kind {
    /// Reads the name of one, which ends its line.
    pub fn read(scanner: &mut Scanner) -> Result<Self> {
        let name = scanner.keyword();
        let kind =
            Self::named(&name).with_context(|| format!("{:?} is no type", clipped(&name)))?;
        scanner.line();
        Ok(kind)
    }

    fn named(name: &str) -> Option<Self> {
        let name = name.trim_start_matches("vtktype");
        let size = match name.trim_start_matches("unsigned_").trim_start_matches('u') {
            "char" | "signed_char" | "int8" => 1,
            "short" | "int16" => 2,
            "int" | "int32" | "vtkidtype" | "float" | "float32" => 4,
            "long" | "long_long" | "int64" | "double" | "float64" => 8,
            _ => return None,
        };
        let is_real = name == "double" || name.starts_with("float");
        Some(Self { size, is_real, is_unsigned: name.starts_with('u') })
    }

    pub fn value(self, scanner: &mut Scanner) -> Result<f64> {
        if self.is_real || scanner.encoding == Encoding::Text {
            return scanner.real(self.size);
        }
        let value = scanner.integer(self.size)?;
        let wraps = self.is_unsigned && value < 0;
        Ok(value as f64 + if wraps { 256_f64.powi(self.size as i32) } else { 0.0 })
    }
}

/// Passes over what may follow any array of so many components, up to its blank line.
pub fn skip_metadata(scanner: &mut Scanner, width: usize) {
    if !scanner.accept("METADATA") {
        return;
    }
    // A component with no name is a blank line too.
    let names = if scanner.accept("COMPONENT_NAMES") { width } else { 0 };
    (0..=names).for_each(|_| drop(scanner.line()));
    while !scanner.line().is_empty() {}
}

#[derive(Default)]
pub struct Arrays {
    /// Points are 0 and cells are 1. With it is how many they are.
    owner: Option<(usize, usize)>,
    /// For each owner, the best array of labels so far, and its rank.
    best: [Option<(usize, Vec<i64>)>; 2],
}

impl Arrays {
    /// Those of the points and of the cells. Either may be empty.
    pub fn labels(self) -> [Vec<i64>; 2] {
        self.best.map(|best| best.map(|it| it.1).unwrap_or_default())
    }

    /// Reads the section of a keyword. Returns whether it knows how.
    pub fn read(&mut self, keyword: &str, scanner: &mut Scanner) -> Result<bool> {
        let rows = self.owner.map_or(0, |owner| owner.1);
        let width = match keyword {
            "point_data" | "cell_data" => {
                self.owner = Some((usize::from(keyword == "cell_data"), scanner.written_count()?));
                return Ok(true);
            }
            "field" => return self.field(scanner),
            "color_scalars" | "lookup_table" => {
                let (_, count) = (scanner.word(), scanner.written_count()?);
                scanner.line();
                let rows = if keyword == "lookup_table" { 4 } else { rows };
                return self.array(scanner, "", "unsigned_char", [count, rows]);
            }
            "texture_coordinates" => None,
            "scalars" | "global_ids" | "pedigree_ids" | "edge_flags" => Some(1),
            "vectors" | "normals" => Some(3),
            "tensors6" => Some(6),
            "tensors" => Some(9),
            _ => return Ok(false),
        };
        let name = scanner.keyword();
        let width = width.map_or_else(|| scanner.written_count(), Ok)?;
        let kind = scanner.keyword();
        let width = if scanner.line_goes_on() { scanner.written_count()? } else { width };
        scanner.line();
        if keyword == "scalars" && scanner.accept("LOOKUP_TABLE") {
            scanner.line();
        }
        self.array(scanner, &name, &kind, [width, rows])
    }

    fn field(&mut self, scanner: &mut Scanner) -> Result<bool> {
        scanner.word();
        for _ in 0..scanner.written_count()? {
            let name = scanner.keyword();
            if name == "null_array" {
                continue;
            }
            let size = [scanner.written_count()?, scanner.written_count()?];
            let kind = scanner.keyword();
            scanner.line();
            if !self.array(scanner, &name, &kind, size)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns whether it knows the kind.
    fn array(
        &mut self,
        scanner: &mut Scanner,
        name: &str,
        kind: &str,
        [width, rows]: [usize; 2],
    ) -> Result<bool> {
        let (count, is_text) = (width.saturating_mul(rows), scanner.encoding == Encoding::Text);
        match (kind, Kind::named(kind)) {
            ("string" | "utf8_string", _) => (0..count).try_for_each(|_| skip_string(scanner))?,
            ("bit", _) if is_text => scanner.integers(count, 1).map(drop)?,
            ("bit", _) => scanner.skip(count.div_ceil(8))?,
            (_, None) => return Ok(false),
            (_, Some(kind)) => {
                let values = (0..count).map(|_| kind.value(scanner)).collect::<Result<Vec<_>>>()?;
                if width == 1 {
                    self.offer(name, &values);
                }
            }
        }
        skip_metadata(scanner, width);
        Ok(true)
    }

    fn offer(&mut self, name: &str, values: &[f64]) {
        let are_labels =
            values.iter().all(|it| it.fract() == 0.0) && values.iter().any(|&it| it != 0.0);
        let rank = LABELS.iter().position(|label| name.contains(label)).filter(|_| are_labels);
        if let (Some(rank), Some((owner, _))) = (rank, self.owner)
            && self.best[owner].as_ref().is_none_or(|best| rank < best.0)
        {
            self.best[owner] = Some((rank, values.iter().map(|&value| value as i64).collect()));
        }
    }
}

/// As text it is a line. In binary, its top two bits say how many bytes hold its length.
fn skip_string(scanner: &mut Scanner) -> Result<()> {
    let first = scanner.rest().first().context("it is cut short")?;
    if scanner.encoding == Encoding::Text {
        scanner.line();
        return Ok(());
    }
    let size = 8 >> (first >> 6);
    let length = scanner.integer(size)? & ((1 << (8 * size - 2)) - 1);
    scanner.skip(length as usize)
}
