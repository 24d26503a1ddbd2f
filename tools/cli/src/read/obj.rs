//! Wavefront OBJ. The usual crates renumber vertices, and a cooked asset must keep the file's
//! own `v` list.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use glam::Vec3;

use super::{Choice, Look, MAX_ELEMENTS, Mesh, polygon};

/// Splitting a face takes time in the square of this, or worse.
const MAX_CORNERS: usize = 4096;

/// Statements that say nothing of the surface's shape.
const IGNORED: &str = "vt vn vp s l p mg mtllib usemap maplib lod bevel c_interp d_interp \
    shadow_obj trace_obj ctech stech cstype deg bmat step curv curv2 parm trim hole scrv sp end con";

pub(super) fn parse(text: &str, choice: &mut Choice) -> Result<Mesh> {
    let text = text.replace("\r\n", "\n");
    let mut parser = Parser::default();
    let mut statement = String::new();
    let mut lines = text.split(['\n', '\r']).zip(1..);
    while let Some((mut line, number)) = lines.next() {
        statement.clear();
        while let Some(start) = line.trim_end().strip_suffix('\\').filter(|s| !s.contains('#')) {
            statement.extend([start, " "]);
            line = lines.next().map_or("", |(next, _)| next);
        }
        statement.push_str(line);
        parser.statement(&statement, number, choice).with_context(|| format!("line {number}"))?;
    }
    parser.finish()
}

#[derive(Default)]
struct Parser {
    mesh: Mesh,
    /// Faces wait for the end of the file, since they may come before their vertices.
    faces: Vec<Face>,
    corners: Vec<u32>,
    /// The `vt` and `vn` lists, and each corner's indices into them.
    shading: [Vec<Vec3>; 2],
    corner_shading: Vec<[Option<usize>; 2]>,
    /// Counts the `o` and `g` statements.
    part: u32,
    object: String,
    groups: String,
    material: String,
    /// Whether faces under the current names are wanted, once that has been asked.
    wanted: Option<bool>,
}

struct Face {
    line: usize,
    corners: Range<usize>,
    material: u32,
    part: u32,
}

impl Parser {
    fn statement(&mut self, statement: &str, line: usize, choice: &mut Choice) -> Result<()> {
        // Files joined end to end have a byte order mark inside; old ones end with NUL or Ctrl-Z.
        let statement =
            statement.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\0\x1a".contains(c));
        let (keyword, rest) = statement.split_once(char::is_whitespace).unwrap_or((statement, ""));
        let fields = rest.split('#').next().unwrap_or_default().split_whitespace();
        self.part += u32::from(matches!(keyword, "o" | "g"));
        match keyword {
            "v" => self.vertex(fields)?,
            "vt" | "vn" if choice.looks => {
                let mut numbers = fields.map(number).collect::<Result<Vec<f32>>>()?;
                numbers.resize(3, 0.0);
                self.shading[usize::from(keyword == "vn")].push(Vec3::from_slice(&numbers));
            }
            "f" | "fo" if self.wants_faces(choice) => {
                if choice.looks {
                    fields.clone().try_for_each(|field| self.shade(field))?;
                }
                self.face(fields, line)?;
            }
            "o" => (self.object, self.groups, self.wanted) = (rest.trim().into(), "".into(), None),
            "g" => (self.groups, self.wanted) = (rest.trim().into(), None),
            "usemtl" => (self.material, self.wanted) = (rest.trim().into(), None),
            "surf" => bail!("free-form surfaces are not read; export polygons"),
            "" | "f" | "fo" => {}
            _ if keyword.starts_with('#') || IGNORED.split(' ').any(|known| known == keyword) => {}
            // Skipping a damaged vertex would shift every later index.
            _ if keyword.trim_end_matches(|c: char| !c.is_alphabetic()).len() == 1 => {
                bail!("{keyword:?} is not an OBJ statement")
            }
            _ if self.mesh.warnings.is_empty() => {
                let keyword: String = keyword.chars().take(40).collect();
                let warning =
                    format!("unknown statements were skipped, first {keyword:?} on line {line}");
                self.mesh.warnings.push(warning);
            }
            _ => {}
        }
        Ok(())
    }

    fn wants_faces(&mut self, choice: &mut Choice) -> bool {
        // `g left sleeve` is two groups by the format, and one name to most exporters.
        let names = [&self.object, &self.groups, &self.material].map(String::as_str);
        let names = names.into_iter().chain(self.groups.split_whitespace());
        *self.wanted.get_or_insert_with(|| choice.takes(names))
    }

    fn vertex<'a>(&mut self, fields: impl Iterator<Item = &'a str>) -> Result<()> {
        let numbers = fields.map(number).collect::<Result<Vec<f32>>>()?;
        let colour = match numbers[..] {
            [_, _, _] | [_, _, _, _] => None,
            [_, _, _, r, g, b] => Some([r, g, b, 1.0]),
            [_, _, _, r, g, b, a] => Some([r, g, b, a]),
            _ => bail!(
                "a vertex is `x y z` or `x y z r g b`, but this has {} numbers",
                numbers.len()
            ),
        };
        ensure!(self.mesh.positions.len() < MAX_ELEMENTS, "more than {MAX_ELEMENTS} vertices");
        self.mesh.positions.push(Vec3::from_slice(&numbers));
        self.mesh.colours.push(colour);
        Ok(())
    }

    fn shade(&mut self, field: &str) -> Result<()> {
        let mut indices = [None; 2];
        for (list, written) in
            field.split('/').skip(1).take(2).enumerate().filter(|it| !it.1.is_empty())
        {
            indices[list] = match written.parse::<isize>() {
                // Some exporters write 0 for none.
                Ok(0) => None,
                Ok(index @ 1..) => Some(index as usize - 1),
                Ok(index) => Some(self.shading[list].len().wrapping_add_signed(index)),
                Err(_) => bail!("{field:?} is not a list of indices"),
            };
        }
        self.corner_shading.push(indices);
        Ok(())
    }

    fn face<'a>(&mut self, fields: impl Iterator<Item = &'a str>, line: usize) -> Result<()> {
        let start = self.corners.len();
        for field in fields {
            let written = field.split('/').next().unwrap_or_default();
            let Ok(index) = written.parse::<i32>() else {
                bail!("{field:?} is not a vertex index");
            };
            ensure!(index != 0, "vertex indices start at 1, but this face has a 0");
            let count = self.mesh.positions.len() as i32;
            let corner = if index < 0 { count + index } else { index - 1 };
            ensure!(corner >= 0, "index {index} reaches back past the {count} vertices so far");
            self.corners.push(corner as u32);
        }
        let corners = start..self.corners.len();
        ensure!(
            (3..=MAX_CORNERS).contains(&corners.len()),
            "a face needs 3 to {MAX_CORNERS} corners, but this has {}",
            corners.len()
        );
        let material = self.mesh.material(&self.material);
        self.faces.push(Face { line, corners, material, part: self.part });
        Ok(())
    }

    fn finish(self) -> Result<Mesh> {
        let Self { mut mesh, faces, corners, shading, corner_shading, .. } = self;
        let count = mesh.positions.len();
        for Face { line, corners: range, material, part } in faces {
            let face = &corners[range.clone()];
            if let Some(index) = face.iter().find(|&&index| index as usize >= count) {
                bail!("line {line}: the face uses vertex {}, but there are {count}", index + 1);
            }
            polygon::triangulate(face, &mesh.positions, &mut mesh.triangles);
            mesh.paint(material);
            mesh.triangle_objects.resize(mesh.triangles.len(), part);
            if let Some(indices) = corner_shading.get(range) {
                let looks = looks(indices, &shading).with_context(|| format!("line {line}"))?;
                let look = |vertex| looks[face.iter().position(|&it| it == vertex).unwrap_or(0)];
                mesh.looks.extend(mesh.triangles[mesh.looks.len()..].iter().map(|it| it.map(look)));
            }
            ensure!(mesh.triangles.len() <= MAX_ELEMENTS, "more than {MAX_ELEMENTS} triangles");
        }
        for channels in [0..3, 3..4] {
            shrink_byte_colours(&mut mesh.colours, channels);
        }
        Ok(mesh)
    }
}

fn looks(corners: &[[Option<usize>; 2]], lists: &[Vec<Vec3>; 2]) -> Result<Vec<Look>> {
    let look = |indices: &[Option<usize>; 2]| {
        let [uv, normal] = [0, 1].map(|list| {
            let found = indices[list].map_or(Some(&Vec3::ZERO), |index| lists[list].get(index));
            found.with_context(|| {
                format!("the face uses a {} that does not exist", ["vt", "vn"][list])
            })
        });
        Ok(Look { uv: uv?.truncate(), normal: normal?.normalize_or_zero(), ..Look::default() })
    };
    corners.iter().map(look).collect()
}

fn number(field: &str) -> Result<f32> {
    match field.parse::<f32>() {
        Ok(number) if number.is_finite() => Ok(number),
        Ok(_) => bail!("{field:?} is not a finite number"),
        Err(_) if field.contains(',') => {
            bail!("{field:?} is not a number; OBJ has decimal points, and spaces between numbers")
        }
        Err(_) => bail!("{field:?} is not a number"),
    }
}

/// Scanners write colours from 0 to 255, and modellers from 0 to 1 or slightly past it.
fn shrink_byte_colours(colours: &mut [Option<[f32; 4]>], channels: Range<usize>) {
    let bytes = colours.iter().flatten().any(|c| c[channels.clone()].iter().any(|&x| x >= 2.0));
    if bytes {
        colours
            .iter_mut()
            .flatten()
            .flat_map(|c| &mut c[channels.clone()])
            .for_each(|x| *x /= 255.0);
    }
}

#[cfg(test)]
mod tests {
    use crate::read::{Mesh, mesh};

    const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

    fn read_parts(bytes: impl AsRef<[u8]>, parts: &[String]) -> Result<Mesh, String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("model.obj");
        std::fs::write(&path, bytes).unwrap();
        mesh(&path, parts).map_err(|error| format!("{error:#}"))
    }

    fn read(bytes: impl AsRef<[u8]>) -> Result<Mesh, String> {
        read_parts(bytes, &[])
    }

    #[test]
    fn vertices_keep_their_order_whether_used_or_not() {
        let mesh = read(format!("v 9 9 9\n{SQUARE}vt 0 0\nf 5/1 4/1/1 3//1\n")).unwrap();
        assert_eq!(mesh.positions.len(), 5);
        assert_eq!(mesh.positions[0].to_array(), [9.0; 3]);
        assert_eq!(mesh.triangles, [[4, 3, 2]]);
    }

    #[test]
    fn every_spelling_of_a_square_reads_the_same() {
        let plain = format!("{SQUARE}f 1 2 3 4\n");
        let utf16 = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let spellings = [
            plain.replace('\n', "\r\n"),
            plain.replace('\n', "\r"),
            plain.replace('\n', " # note \\\n"),
            plain.replace(' ', "\t  "),
            plain.replace("f 1 2", "f 1 \\\n2"),
            plain.replace("v 1 1 0", "v +1.0e0 1. -0 1"),
            format!("\u{feff}{plain}\x1a"),
            format!("{SQUARE}f -4 -3 -2 -1"),
            format!("f 1 2 3 4\n{SQUARE}"),
        ];
        let latin1 = [b"# caf\xe9\n", plain.as_bytes()].concat();
        let expected = read(&plain).unwrap();
        assert_eq!(expected.triangles, [[0, 1, 2], [0, 2, 3]]);
        for bytes in spellings.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
            let mesh = read(&bytes).unwrap();
            assert_eq!(
                (&mesh.positions, &mesh.triangles),
                (&expected.positions, &expected.triangles)
            );
            assert!(mesh.warnings.is_empty());
        }
    }

    #[test]
    fn colours_run_to_one_or_to_255() {
        for red in ["1 0.2 0", "255 51 0"] {
            let mesh = read(format!("v 0 0 0 {red}\nv 1 0 0\nv 0 1 0\nf 1 2 3")).unwrap();
            assert_eq!(mesh.colours, [Some([1.0, 0.2, 0.0, 1.0]), None, None]);
        }
    }

    #[test]
    fn a_part_is_an_object_a_group_or_a_material() {
        let text = format!("{SQUARE}o Body\nf 1 2 3\no Cape\ng left side\nusemtl Silk\nf 1 3 4\n");
        for name in ["Cape", "left", "left side", "Silk"] {
            assert_eq!(read_parts(&text, &[name.into()]).unwrap().triangles, [[0, 2, 3]]);
        }
        assert!(read_parts(&text, &["Hat".into()]).unwrap_err().contains("\"Body\", \"Cape\""));
    }

    #[test]
    fn errors_name_the_line_and_the_fault() {
        for (line, expected) in [
            ("f 1 2 5", "line 5: the face uses vertex 5, but there are 4"),
            ("f 0 1 2", "line 5: vertex indices start at 1"),
            ("f -1 -2 -5", "reaches back"),
            ("f 1 2", "3 to 4096 corners"),
            ("f 1 2 x", "not a vertex index"),
            ("v 1 nan 0", "not a finite number"),
            ("v 1,5 0 0", "decimal points"),
            ("v 1 2", "has 2 numbers"),
            ("v1 2 3", "not an OBJ statement"),
            ("l 1 2", "no faces"),
        ] {
            let error = read(format!("{SQUARE}{line}")).unwrap_err();
            assert!(error.contains(expected), "{error}");
        }
    }
}
