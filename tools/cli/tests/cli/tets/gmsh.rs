use super::Encoding::{self, *};
use super::{ELEMENTS, NODES, Writer, sparse};
use crate::Folder;

const TYPES: [i64; 5] = [5, 7, 6, 11, 3];
/// Of each element's group. The floor's is the cube's too, in another dimension.
const TAGS: [i64; 5] = [1, 2, 3, 4, 1];

fn start(version: &str, encoding: Encoding) -> Writer {
    let mut file = Writer::new(encoding);
    file.text(format!("$MeshFormat\n{version} {} 8\n", u8::from(encoding != Text)));
    if encoding != Text {
        file.integers(4, [1]).text("\n");
    }
    file.text("$EndMeshFormat\n$Comments\nno $Nodes here\n$EndComments\n")
        .text("$PhysicalNames\n2\n2 1 \"floor\"\n3 1 \"big cube\"\n$EndPhysicalNames\n");
    file
}

fn old(encoding: Encoding, nodes: &str) -> Vec<u8> {
    let mut file = start("2.2", encoding);
    file.text(format!("${nodes}\n18\n"));
    for (node, at) in NODES.into_iter().enumerate() {
        file.integers(4, [sparse(node)]).reals(8, at);
        if nodes == "ParametricNodes" {
            file.integers(4, [node as i64 % 4, 1]).reals(8, vec![0.5; node % 4 % 3]);
        }
        file.end();
    }
    file.text(format!("\n$End{nodes}\n$Elements\n6\n"));
    // The floor is in a second group, and so comes twice.
    for (number, (element, tag)) in (50..).zip((0..5).zip(TAGS).chain([(4, 9)])) {
        match encoding {
            Text => file.integers(4, [number, TYPES[element], 2]),
            _ => file.integers(4, [TYPES[element], 1, 2, number]),
        };
        file.integers(4, [tag, 77])
            .integers(4, ELEMENTS[element].iter().map(|&it| sparse(it)))
            .end();
    }
    file.text("\n$EndElements\n");
    file.bytes
}

fn new(encoding: Encoding) -> Vec<u8> {
    let mut file = start("4.1", encoding);
    file.text("$Entities\n").integers(8, [1, 0, 1, 4]).end();
    file.integers(4, [1]).reals(8, [0.0; 3]).integers(8, [0]).end();
    for element in [4, 0, 1, 2, 3] {
        file.integers(4, [20 + element as i64]).reals(8, [0.0; 6]);
        file.integers(8, [1]).integers(4, [TAGS[element]]).integers(8, [1]).integers(4, [-3]).end();
    }
    file.text("\n$EndEntities\n$Nodes\n").integers(8, [2, 18, 1000, 1170]).end();
    // The floor's nodes have parameters.
    for (block, nodes, parameters) in [([2, 24, 1], 0..4, 2), ([3, 20, 0], 4..18, 0)] {
        file.integers(4, block).integers(8, [nodes.len() as i64]).end();
        for node in nodes.clone() {
            file.integers(8, [sparse(node)]).end();
        }
        for node in nodes {
            file.reals(8, NODES[node]).reals(8, vec![0.25; parameters]).end();
        }
    }
    file.text("\n$EndNodes\n$Elements\n").integers(8, [5, 5, 50, 54]).end();
    for (element, (nodes, kind)) in (0..).zip(ELEMENTS.into_iter().zip(TYPES)) {
        file.integers(4, [3 - element / 4, 20 + element, kind]).integers(8, [1]).end();
        file.integers(8, [50 + element]).integers(8, nodes.iter().map(|&it| sparse(it))).end();
    }
    file.text("\n$EndElements\n");
    file.bytes
}

#[test]
fn both_versions_are_read_as_text_and_in_either_byte_order() {
    let folder = Folder::new();
    for encoding in [Text, Little, Big] {
        for file in [old(encoding, "Nodes"), old(encoding, "ParametricNodes"), new(encoding)] {
            assert_eq!(folder.holds_the_solid("a.msh", file, "floor"), ["big cube", "2", "3", "4"]);
        }
    }
    folder.holds_the_solid("no-extension", old(Text, "Nodes"), "face-9");
    for file in [old(Text, "Nodes"), new(Text)] {
        folder.holds_the_solid_in_any_dress("a.msh", str::from_utf8(&file).unwrap(), "floor");
    }
}

#[test]
fn errors_name_their_place() {
    let (folder, text) = (Folder::new(), String::from_utf8(old(Text, "Nodes")).unwrap());
    let blames = |change, expected| folder.blames("a.msh", &text, change, expected);
    blames(["2.2 0", "4 0"], "it is of version 4; save it as 2.2 or 4.1");
    blames(["5e-1 5e-1 2e0", "0,5 0,5 2"], "\"0,5\" is not a number; use decimal points");
    blames(["5e-1 5e-1 2e0", "0 nan 2"], "the point [0, NaN, 2] is not finite");
    blames(["5e-1 5e-1 2e0", "0 2"], "a number is missing");
    blames(["77 1000", "77 5"], "there is no node 5");
    blames(["52 6 2", "52 600 2"], "element type 600 is not read");
    blames(["18\n", "99999999999\n"], "it cannot hold 99999999999 things");
    for file in [old(Text, "Nodes"), old(Little, "Nodes"), new(Text), new(Little)] {
        folder.refuses_the_start_of("a.msh", &file, file.len() - 2);
    }
    folder.write("a.msh", &new(Little)[..900]);
    folder.fails("cook soft a.msh -o x", "byte 8");
    folder.write("a.msh", &text[..text.find("$Elements").unwrap()]);
    folder.fails("cook soft a.msh -o x", "mesh its volume, not just its surface");
}
