use glam::Vec3;

use super::{ELEMENTS, NODES, sparse};
use crate::Folder;

fn nodes() -> String {
    let line = |(node, [x, y, z]): (usize, [f64; 3])| format!("{}, {x}, {y}, {z}\n", sparse(node));
    NODES.into_iter().enumerate().map(line).collect()
}

fn elements() -> String {
    let kinds = ["C3D8R", "C3D5", "C3D6", "C3D10MH", "S4R"];
    let card = |((number, kind), nodes): ((i32, &str), &[usize])| {
        let nodes = Vec::from_iter(nodes.iter().map(|&node| sparse(node).to_string()));
        let lines = Vec::from_iter(nodes.chunks(7).map(|line| line.join(", "))).join(",\n");
        format!("*Element, type={kind},\n elset=E{number}\n{number}0, {lines}\n")
    };
    (1..).zip(kinds).zip(ELEMENTS).map(card).collect()
}

fn flat() -> String {
    let step = "*Step\n*Node Output\nU, RF\n*Element Output\nS\n*End Step\n";
    format!("*Heading\nA solid, 1\n** A comment\n*Node, nset=all\n{}{}{step}", nodes(), elements())
}

#[test]
fn a_flat_file_is_read_however_its_lines_are_broken() {
    let (folder, text) = (Folder::new(), flat());
    assert_eq!(folder.holds_the_solid("a.inp", &text, "E5"), ["E1", "E2", "E3", "E4"]);
    folder.holds_the_solid_in_any_dress("a.inp", &text, "E5");
    folder.holds_the_solid("a.inp", text.replace("0,\n1", "0\n1"), "E5");
    folder.holds_the_solid("a.inp", text.replace("0\n", "0,\n"), "E5");
}

#[test]
fn sets_and_surfaces_name_nodes() {
    let folder = Folder::new();
    for cards in [
        "*Nset, nset=floor\n1000, 1070,\n1140, 1030\n",
        "*Nset, nset=a, generate\n1000, 1140, 70\n*Nset, nset=floor\nA, 1030\n",
        "*Nset, nset=floor, elset=E5\n",
        "*Nset, nset=floor, elset=E5\n*Elset, elset=floor\n10, 20\n",
        "*Surface, name=floor\n10, S1\n",
        "*Elset, elset=_f, internal\n10\n*Surface, type=ELEMENT, name=floor\n_f, S1\n",
        "*Nset, nset=a, elset=E5\n*Surface, type=NODE, name=floor\na, 1.\n",
    ] {
        assert_eq!(folder.holds_the_solid("a.inp", flat() + cards, "floor")[0], "E1");
    }
}

#[test]
fn other_files_are_included() {
    let folder = Folder::new();
    folder.write("nodes.txt", nodes());
    folder.write("the elements.inp", elements());
    let text = "*Include, input=\"the elements.inp\"\n*Node, input=.\\nodes.txt\n";
    folder.holds_the_solid("a.inp", text, "E5");
    folder.fails("cook soft a.inp -o nodes.txt", "input");
    folder.write("nodes.txt", "1, 0, 0, 0\n2, x\n");
    folder.fails("cook soft a.inp -o x", "nodes.txt: line 2");
    folder.write("a.inp", "*Include, input=a.inp\n");
    folder.fails("cook soft a.inp -o x", "includes itself");
}

#[test]
fn instances_are_shifted_and_then_turned_and_sections_make_regions() {
    let folder = Folder::new();
    let text = "*Part, name=Tet\n*Node\n1, 0., 0., 0.\n2, 1.\n3, , 1.\n4, 0., 0., 1.\n\
                *Element, type=C3D4, elset=Other\n1, 1, 2, 3, 4\n*Elset, elset=Flesh\n1,\n\
                *Solid Section, elset=Flesh, material=M\n,\n*End Part\n*Assembly, name=Assembly\n\
                *Instance, name=A, part=Tet\n*End Instance\n\
                *Instance, name=B, part=Tet\n5., 0., 0.\n0., 0., 0., 0., 0., 1., 90.\n*End Instance\n\
                *Nset, nset=Tip, instance=B\n2,\n*End Assembly\n";
    folder.write("a.inp", text);
    let (asset, said) = folder.soft("a.inp --pin-set tip");
    assert_eq!(asset.data().pins, [5]);
    assert!(asset.data().nodes[5].distance(Vec3::Y * 6.0) < 1e-6);
    assert!(said.contains("\"A.Flesh\"") && said.contains("\"B.Flesh\""), "{said}");
    assert_eq!(folder.soft("a.inp --part B.flesh").0.data().tets, [[4, 5, 6, 7]]);
    assert!((folder.soft("a.inp --region flesh=rubber").0.mass() - 2200.0 / 6.0).abs() < 1e-3);
}

#[test]
fn errors_name_their_line() {
    let (folder, text) = (Folder::new(), flat());
    let blames = |change, expected| folder.blames("a.inp", &text, change, expected);
    blames(["0.5, 0.5, 2", "0,5, 0,5, 2"], "a node is its number and x, y, z");
    blames(["0.5, 0.5, 2", "0.5, half, 2"], "\"half\" is not a number");
    blames(["20, 1100", "20, 7"], "there is no node 7");
    blames(["20, 1100", "20"], "this element has 4 nodes, and its type has 5");
    blames(["*Element, type=C3D6", "*Element, type=C3D7"], "the element type C3D7 is not read");
    blames(["*Step", "*Elgen"], "*elgen is not read");
}
