//! The readers of meshers' files. Most are given one solid that has an element of each shape.

mod abaqus;
mod gmsh;
mod medit;
mod tetgen;
mod vtk;

use std::collections::HashMap;

use crate::Folder;

/// A unit cube, a pyramid on it, a wedge beside it and a tet on that. The last six halve its edges.
#[rustfmt::skip]
const NODES: [[f64; 3]; 18] = [
    [0., 0., 0.], [1., 0., 0.], [1., 1., 0.], [0., 1., 0.],
    [0., 0., 1.], [1., 0., 1.], [1., 1., 1.], [0., 1., 1.],
    [0.5, 0.5, 2.], [2., 0., 0.], [2., 1., 0.], [1., -1., 0.],
    [1.5, 0., 0.], [1.5, 0., 0.5], [1., 0., 0.5], [1., -0.5, 0.], [1.5, -0.5, 0.], [1., -0.5, 0.5],
];
/// The hex, the pyramid, the wedge and the tet, of the second order, are regions 1 to 4. Last is the
/// cube's floor.
const ELEMENTS: [&[usize]; 5] = [
    &[0, 1, 2, 3, 4, 5, 6, 7],
    &[4, 5, 6, 7, 8],
    &[1, 9, 5, 2, 10, 6],
    &[1, 9, 5, 11, 12, 13, 14, 15, 16, 17],
    &[0, 1, 2, 3],
];
const VOLUMES: [f64; 4] = [1.0, 1.0 / 3.0, 1.0 / 2.0, 1.0 / 6.0];

/// A node's number, where numbers may have gaps and come in any order.
fn sparse(node: usize) -> i64 {
    1000 + 10 * (node as i64 * 7 % 18)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Encoding {
    Text,
    Little,
    Big,
}

struct Writer {
    encoding: Encoding,
    bytes: Vec<u8>,
}

impl Writer {
    fn new(encoding: Encoding) -> Self {
        Self { encoding, bytes: Vec::new() }
    }

    fn text(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.bytes.extend(text.as_ref().bytes());
        self
    }

    fn number(&mut self, text: String, little: &[u8]) {
        match self.encoding {
            Encoding::Text => self.bytes.extend(text.bytes()),
            Encoding::Little => self.bytes.extend(little),
            Encoding::Big => self.bytes.extend(little.iter().rev()),
        }
    }

    fn integers(&mut self, size: usize, values: impl IntoIterator<Item = i64>) -> &mut Self {
        values.into_iter().for_each(|it| self.number(format!("{it} "), &it.to_le_bytes()[..size]));
        self
    }

    fn reals(&mut self, size: usize, values: impl IntoIterator<Item = f64>) -> &mut Self {
        for value in values {
            let (single, double) = ((value as f32).to_le_bytes(), value.to_le_bytes());
            self.number(format!("{value:e} "), if size == 4 { &single } else { &double });
        }
        self
    }

    /// Ends a record, which only text shows.
    fn end(&mut self) -> &mut Self {
        self.text(if self.encoding == Encoding::Text { "\n" } else { "" })
    }
}

impl Folder {
    /// Checks that a file is the solid, with its floor in a set. Returns the regions' names.
    fn holds_the_solid(&self, name: &str, contents: impl AsRef<[u8]>, floor: &str) -> Vec<String> {
        self.write(name, contents);
        let (asset, said) = self.soft(&format!("{name} --slivers keep --pin-set {floor}"));
        let data = asset.data();
        let corners = NODES[..12].iter().map(|&node| glam::DVec3::from(node).as_vec3());
        assert_eq!(data.nodes, Vec::from_iter(corners));
        assert_eq!(data.pins, [0, 1, 2, 3]);

        let (mut volumes, mut faces) = ([0.0; 4], HashMap::new());
        for (index, &(mut tet)) in data.tets.iter().enumerate() {
            volumes[data.region(index)] += data.signed_volume(index);
            tet.sort_unstable();
            let [a, b, c, d] = tet;
            for face in [[a, b, c], [a, b, d], [a, c, d], [b, c, d]] {
                *faces.entry(face).or_insert(0) += 1;
            }
        }
        assert!(volumes.iter().zip(VOLUMES).all(|(a, b)| (a - b).abs() < 1e-6), "{volumes:?}");
        // Six quads and eight triangles face out. Neighbours that cut a quad two ways would add more.
        assert_eq!(faces.values().filter(|&&uses| uses == 1).count(), 20);
        said.lines().filter_map(|line| Some(line.split('"').nth(1)?.into())).collect()
    }

    /// Checks that text is the solid however it was saved.
    fn holds_the_solid_in_any_dress(&self, name: &str, text: &str, floor: &str) {
        let wide = format!("\u{feff}{text}");
        for contents in [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into(),
            text.replace(' ', " \t").into(),
            text.trim_end().into(),
            text.to_uppercase().into(),
            text.to_lowercase().into(),
            wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            wide.into(),
        ] {
            self.holds_the_solid(&name.to_uppercase(), contents, floor);
        }
    }

    /// Checks that changing some text gives an error that names its line.
    fn blames(&self, name: &str, text: &str, [old, new]: [&str; 2], expected: &str) {
        let line = 1 + text[..text.find(old).expect(old)].matches('\n').count();
        for ending in ["\n", "\r\n", "\r"] {
            self.write(name, text.replacen(old, new, 1).replace('\n', ending));
            self.fails(&format!("cook soft {name} -o x"), &format!("line {line}: {expected}"));
        }
    }

    /// Checks that a file is refused if it is cut anywhere before `end`.
    fn refuses_the_start_of(&self, name: &str, bytes: &[u8], end: usize) {
        for length in (0..end).step_by(end / 12) {
            self.write(name, &bytes[..length]);
            self.fails(&format!("cook soft {name} -o x"), "cannot read");
        }
    }
}
