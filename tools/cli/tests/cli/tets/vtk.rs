use super::Encoding::{self, *};
use super::{ELEMENTS, NODES, Writer};
use crate::Folder;

fn grid(encoding: Encoding, has_offsets: bool) -> Writer {
    let mut file = Writer::new(encoding);
    let version = if has_offsets { "5.1" } else { "2.0" };
    let form = if encoding == Text { "ASCII" } else { "BINARY" };
    file.text(format!("# vtk DataFile Version {version}\n\n{form}\nDATASET UNSTRUCTURED_GRID\n"));
    let lists = ELEMENTS.map(|nodes| nodes.iter().map(|&node| node as i64));
    if has_offsets {
        file.text("FIELD FieldData 1\nTIME 1 1 double\n").reals(8, [0.5]);
        file.text("\nPOINTS 18 float\n").reals(4, NODES.concat());
        file.text("\nMETADATA\nCOMPONENT_NAMES\n\ny\n\nINFORMATION 0\n\n");
        file.text("CELLS 6 33\nOFFSETS vtktypeint64\n").integers(8, [0, 8, 13, 19, 29, 33]);
        file.text("\nCONNECTIVITY vtktypeint64\n").integers(8, lists.into_iter().flatten());
    } else {
        file.text("POINTS 18 double\n").reals(8, NODES.concat()).text("\nCELLS 5 38\n");
        for nodes in lists {
            file.integers(4, [nodes.len() as i64]).integers(4, nodes).end();
        }
    }
    file.text("\nCELL_TYPES 5\n").integers(4, [12, 14, 13, 24, 9]).text("\n");
    file
}

fn labelled(encoding: Encoding, has_offsets: bool) -> Vec<u8> {
    let mut file = grid(encoding, has_offsets);
    file.text("POINT_DATA 18\nTEXTURE_COORDINATES uv 2 float\n").reals(4, [0.5; 36]);
    file.text("\nCELL_DATA 5\nCOLOR_SCALARS paint 3\n").integers(1, [1; 15]);
    file.text("\nSCALARS deformation float\nLOOKUP_TABLE default\n").reals(4, [0.0; 5]);
    file.text("\nFIELD FieldData 2\nnotes 1 5 string\n");
    for _ in 0..5 {
        if encoding != Text {
            file.integers(1, [0xc0 + 6]);
        }
        file.text("POINTS").end();
    }
    file.text("\nRegion%20Id 1 5 unsigned_char\n").integers(1, [1, 2, 3, 200, 5]).text("\n");
    file.bytes
}

#[test]
fn both_layouts_are_read_as_text_and_binary_past_other_arrays() {
    let folder = Folder::new();
    for has_offsets in [false, true] {
        let regions = folder.holds_the_solid("a.vtk", labelled(Big, has_offsets), "face-5");
        assert_eq!(regions, ["1", "2", "3", "200"]);
        let text = String::from_utf8(labelled(Text, has_offsets)).unwrap();
        folder.holds_the_solid_in_any_dress("a.vtk", &text, "face-5");
    }
}

#[test]
fn a_voxel_lists_its_corners_in_rows() {
    let (folder, text) = (Folder::new(), String::from_utf8(labelled(Text, false)).unwrap());
    let text = text.replace("8 0 1 2 3 4 5 6 7", "8 0 1 3 2 4 5 7 6").replace("12 14", "11 14");
    folder.holds_the_solid("a.vtk", text, "face-5");
}

#[test]
fn tetgen_counts_nodes_from_one() {
    let folder = Folder::new();
    let text = "# vtk DataFile Version 2.0\nUnstructured Grid\nASCII\nDATASET UNSTRUCTURED_GRID\n\
                POINTS 4 double\n0 0 0\n1 0 0\n0 1 0\n0 0 1\nCELLS 1 5\n4 1 2 3 4\nCELL_TYPES 1\n10\n\
                CELL_DATA 1\nSCALARS cell_scalars int 1\nLOOKUP_TABLE default\n3\n";
    folder.write("a.vtk", text);
    assert_eq!(folder.soft("a.vtk --part 3").0.data().tets, [[0, 1, 2, 3]]);
}

#[test]
fn errors_name_their_line() {
    let (folder, text) = (Folder::new(), String::from_utf8(grid(Text, false).bytes).unwrap());
    let blames = |change, expected| folder.blames("a.vtk", &text, change, expected);
    blames(["UNSTRUCTURED_GRID", "POLYDATA"], "its DATASET is not an UNSTRUCTURED_GRID");
    blames(["5 4 5 6 7 8", "5 4 5 6 7 18"], "there is no node 18");
    blames(["12 14", "12 42"], "cell type 42 is not read");
    blames(["12 14", "12 12"], "an element of 8 corners has only 5 nodes");
    blames(["CELL_TYPES 5", "CELL_TYPES 4"], "it has 4 types for 5 cells");
    for file in [grid(Text, false), grid(Big, true)] {
        folder.refuses_the_start_of("a.vtk", &file.bytes, file.bytes.len() - 4);
    }
    folder.write("a.vtu", "<VTKFile/>");
    folder.fails("cook soft a.vtu -o x", "save it as a legacy .vtk file");
}
