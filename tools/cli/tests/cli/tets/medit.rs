use super::Encoding::{self, *};
use super::{ELEMENTS, NODES, Writer};
use crate::Folder;

const SECTIONS: [(&str, i64); 5] = [
    ("Hexahedra", 10),
    ("Pyramids", 49),
    ("Prisms", 9),
    ("TetrahedraP2", 30),
    ("Quadrilaterals", 7),
];

fn file(encoding: Encoding, version: i64) -> Vec<u8> {
    let [real, offset, integer] = [2, 3, 4].map(|since| if version >= since { 8 } else { 4 });
    let mut file = Writer::new(encoding);
    match encoding {
        Text => file.text("# A solid\nMeshVersionFormatted 2\n"),
        _ => file.integers(4, [1, version]),
    };
    let mut section = |(name, code): (&str, i64), fill: &dyn Fn(&mut Writer) -> &mut Writer| {
        let mut body = Writer::new(encoding);
        let next = file.bytes.len() + 4 + offset + fill(&mut body).bytes.len();
        match encoding {
            Text => file.text(format!("\n {name}\n")),
            _ => file.integers(4, [code]).integers(offset, [next as i64]),
        };
        file.bytes.extend(body.bytes);
    };
    section(("Dimension", 3), &|body| body.integers(4, [3]));
    section(("Vertices", 4), &|body| {
        let row = |body, node| Writer::reals(body, real, node).integers(integer, [0]).end();
        NODES.into_iter().fold(body.integers(integer, [18]).end(), row)
    });
    section(("Corners", 13), &|body| body.integers(integer, [2, 1, 2]));
    for (reference, (keyword, nodes)) in (1..).zip(SECTIONS.into_iter().zip(ELEMENTS)) {
        section(keyword, &|body| {
            let nodes = nodes.iter().map(|&node| node as i64 + 1);
            body.integers(integer, [1]).end().integers(integer, nodes.chain([reference])).end()
        });
    }
    section(("End", 54), &|body| body);
    file.bytes
}

#[test]
fn text_and_all_binary_versions_are_read() {
    let (folder, text) = (Folder::new(), String::from_utf8(file(Text, 2)).unwrap());
    folder.holds_the_solid_in_any_dress("a.mesh", &text, "face-5");
    // Gmsh does not say that its tets are of the second order.
    folder.holds_the_solid("a.mesh", text.replace("P2", ""), "face-5");
    for (encoding, version) in [(Little, 1), (Big, 2), (Little, 3), (Little, 4)] {
        let regions = folder.holds_the_solid("a.meshb", file(encoding, version), "face-5");
        assert_eq!(regions, ["1", "2", "3", "4"]);
    }
}

#[test]
fn errors_name_their_line() {
    let (folder, text) = (Folder::new(), String::from_utf8(file(Text, 2)).unwrap());
    let blames = |change, expected| folder.blames("a.mesh", &text, change, expected);
    blames(["3 \n", "2\n"], "it has 2 dimensions, not 3");
    blames(["5 6 7 8 9 2", "5 6 7 8 19 2"], "there is no node 19");
    blames(["5 6 7 8 9 2", "5 6 7 8 9.5 2"], "\"9.5\" is not a whole number");
    blames(["5 6 7 8 9 2", "5 6 7 8 9"], "a number is missing");
    blames(["5e-1 5e-1 2e0 0", "0.5 0.5 2"], "a number is missing");
    blames(["TetrahedraP2", "TetrahedraP3"], "tetrahedrap3 is not read");
    folder.write("a.mesh", text.replace("Prisms\n1", "Prisms\n0"));
    folder.fails("cook soft a.mesh -o x", "past the count of its section");
    let binary = file(Little, 3);
    folder.refuses_the_start_of("a.meshb", &binary, binary.len() - 13);
}
