//! What chunks are made of.

use crumple::collision::StartOverlap;
use crumple::cook::{self, Anchor, FractureLevel, FractureSettings, FractureSource, Pattern};
use crumple::destruction::DestructibleAsset;
use crumple::glam::{DVec3, Mat3, Vec2, Vec3, Vec3Swizzles};
use crumple::{Asset as _, ErrorKind};
use crumple_scenes::destruction::{block, together, torus, tube};

use crate::quarry::*;

fn plane(point: Vec3, normal: Vec3) -> FractureLevel {
    FractureLevel { pattern: Pattern::Planes, planes: vec![[point, normal]], ..Default::default() }
}

/// D2.
#[test]
fn a_cut_through_a_tube_is_closed_by_a_ring() {
    let pipe = tube([0.4, 0.5], 1.0, 32);
    let asset = cut(&pipe, plane(Vec3::Y * 0.5, Vec3::Y));
    assert_eq!(asset.leaves().len(), 2);
    for chunk in leaves(&asset) {
        let cap = triangles(&chunk.mesh).filter(|it| it.1 == asset.data().interior_material);
        assert_near(cap.map(|it| area(it.0)).sum::<f64>(), 0.2809, 1e-3);
        let on_axis = |[a, b, c]: [DVec3; 3]| {
            let turns = [(a, b), (b, c), (c, a)].map(|(p, q)| p.xz().perp_dot(q.xz()));
            turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0)
        };
        assert!(!triangles(&chunk.mesh).any(|it| on_axis(it.0)));
        for hull in chunk.hulls.iter().map(|&hull| &asset.data().hulls[hull as usize]) {
            assert!(hull.cast_ray(-DVec3::Y, DVec3::Y * 3.0, StartOverlap::Report).is_none());
        }
    }
    let [bond] = asset.data().bonds[..] else { panic!("one face is shared") };
    assert_near(bond.area, 0.2809, 1e-3);
    assert!(bond.centre.distance(Vec3::Y * 0.5) < 1e-5 && bond.normal.distance(Vec3::Y) < 1e-6);
    assert_near(sound_volume(&cut(&pipe, FractureLevel::uniform(30))), 0.2809, 1e-3);
}

/// D9.
#[test]
fn outer_faces_keep_their_materials_and_uvs_and_new_ones_get_the_interior() {
    let mesh = cube();
    let uv_at = |p: Vec3, axis: usize| Vec2::new(p[(axis + 1) % 3] * 2.0, 3.0 - p[(axis + 2) % 3]);
    let uvs = Vec::from_iter(mesh.positions.iter().enumerate().map(|(i, &p)| uv_at(p, i / 8)));
    let triangle_materials = &Vec::from_iter((0..12).map(|triangle| triangle / 4));
    let source = FractureSource { uvs: &uvs, triangle_materials, ..source(&mesh) };
    let asset = cook::fracture(&source, &levels([FractureLevel::uniform(25)])).unwrap();
    assert_eq!(asset.data().interior_material, 3);

    let (mut areas, mut inner) = ([0.0; 4], Vec::new());
    for mesh in leaves(&asset).map(|chunk| &chunk.mesh) {
        for ((corners @ [a, b, c], material), indices) in triangles(mesh).zip(&mesh.triangles) {
            areas[material as usize] += area(corners);
            let facing = (b - a).cross(c - a).normalize().as_vec3();
            let [p, q, r] = indices.map(|index| mesh.vertices[index as usize]);
            for vertex in [p, q, r] {
                let along = vertex.tangent.truncate();
                assert!(
                    vertex.normal.is_normalized() && along.is_normalized() && vertex.uv.is_finite()
                );
                assert!(area(corners) < 1e-5 || vertex.normal.dot(facing) > 0.999);
                match material {
                    3 => inner.push(vertex),
                    axis => {
                        assert!(vertex.uv.distance(uv_at(vertex.position, axis as usize)) < 1e-4)
                    }
                }
            }
            // The tangent frame is the way that the UVs rise.
            let (along, step) = (p.tangent.truncate(), q.position - p.position);
            let rise = Vec2::new(step.dot(along), step.dot(p.normal.cross(along) * p.tangent.w));
            let scale = if material == 3 { Vec2::ONE } else { Vec2::new(2.0, 1.0) };
            assert!((rise * scale).distance(q.uv - p.uv) < 1e-4);
        }
    }
    areas[..3].iter().for_each(|&area| assert_near(area, 2.0, 1e-4));
    assert_near(asset.data().bonds.iter().map(|bond| bond.area).sum::<f32>(), areas[3] / 2.0, 1e-3);
    for a in &inner {
        let mut twins = inner.iter().filter(|b| a.normal.dot(b.normal) < -0.999_999);
        assert!(
            twins.any(|b| a.position.distance(b.position) < 1e-4 && a.uv.distance(b.uv) < 1e-4)
        );
    }
}

#[test]
fn given_normals_are_kept() {
    let mesh = torus(1.0, 0.3, 24);
    let outwards = |p: Vec3| (p - p.with_y(0.0).normalize()).normalize();
    let normals = &Vec::from_iter(mesh.positions.iter().map(|&p| outwards(p)));
    let asset =
        cook::fracture(&FractureSource { normals, ..source(&mesh) }, &Default::default()).unwrap();
    for mesh in leaves(&asset).map(|chunk| &chunk.mesh) {
        let outer = mesh.triangles.iter().zip(&mesh.materials).filter(|it| *it.1 == 0);
        for vertex in outer.flat_map(|it| it.0).map(|&index| mesh.vertices[index as usize]) {
            assert!(vertex.normal.dot(outwards(vertex.position)) > 0.995);
        }
    }
}

#[test]
fn the_separate_parts_of_a_cell_are_separate_chunks_with_their_own_bonds() {
    let mut slabs = plane(Vec3::X * 0.2, Vec3::X);
    slabs.planes.push([Vec3::X * -0.2, Vec3::X]);
    let asset = cut(&torus(1.0, 0.3, 24), slabs);
    assert_eq!((asset.leaves().len(), asset.data().bonds.len()), (4, 4));
    assert!(asset.data().bonds.iter().all(|bond| bond.centre.z.abs() > 0.9));
}

#[test]
fn a_cavity_stays_in_the_chunk_around_it() {
    let mut hollow = block(Vec3::splat(0.1), Vec3::splat(0.4));
    hollow.triangles.iter_mut().for_each(|triangle| triangle.reverse());
    let asset = cut(&together([cube(), hollow]), grid([2, 1, 1]));
    let volumes = Vec::from_iter(leaves(&asset).map(|chunk| (chunk.volume * 1e3).round()));
    assert_eq!(volumes, [473.0, 500.0]);
    assert_eq!(asset.data().report.flipped_triangles, 0);
}

#[test]
fn chunks_add_up_to_the_mass_and_inertia_of_the_whole() {
    let size = Vec3::new(1.0, 2.0, 3.0);
    let mass = cut(&block(Vec3::ZERO, size), FractureLevel::uniform(40)).mass();
    assert_near(mass.mass, 14_400.0, 1e-5);
    assert!(mass.centre.distance(size / 2.0) < 1e-5);
    assert!(
        mass.inertia.abs_diff_eq(Mat3::from_diagonal(Vec3::new(13.0, 10.0, 5.0) * 1200.0), 0.5)
    );
}

#[test]
fn levels_nest_and_their_leaves_bond_across_parents() {
    let cuts = [FractureLevel::uniform(6), FractureLevel::uniform(5), grid([2, 1, 1])];
    let asset = cook::fracture(&source(&cube()), &levels(cuts)).unwrap();
    assert_near(sound_volume(&asset), 1.0, 1e-4);
    assert_eq!((asset.data().chunks.len(), asset.leaves().len()), (1 + 6 + 30 + 60, 60));
    for (index, chunk) in (0..).zip(&asset.data().chunks) {
        let below =
            asset.leaves_of(index).iter().map(|&leaf| asset.data().chunks[leaf as usize].volume);
        assert_near(below.sum::<f32>(), chunk.volume, 1e-3);
        assert_eq!(chunk.hulls.len(), 1);
    }
    let faces = leaves(&asset).flat_map(|chunk| triangles(&chunk.mesh)).filter(|it| it.1 == 1);
    let bonded: f32 = asset.data().bonds.iter().map(|bond| bond.area).sum();
    assert_near(2.0 * bonded, faces.map(|it| area(it.0)).sum::<f64>(), 1e-3);
}

#[test]
fn an_artists_pieces_bond_where_they_touch_and_to_their_anchors() {
    // Two bricks with one across them, half a millimetre up, and one far off.
    let brick = |x: f32, y: f32| block(Vec3::new(x, y, 0.0), Vec3::new(x + 2.0, y + 1.0, 1.0));
    let mesh = together([brick(0.0, 0.0), brick(2.0, 0.0), brick(0.5, 1.0005), brick(9.0, 5.0)]);
    let triangle_pieces = &Vec::from_iter((0..48).map(|triangle| triangle / 12 * 10));
    let anchors = vec![Anchor::Box { min: Vec3::splat(-1.0), max: Vec3::new(1.0, 0.0, 2.0) }];
    let settings = FractureSettings { anchors, bond_health_per_area: 2.0, ..levels([]) };
    let asset =
        cook::fracture(&FractureSource { triangle_pieces, ..source(&mesh) }, &settings).unwrap();

    assert_near(sound_volume(&asset), 8.0, 1e-6);
    let round = |value: f32| (value * 100.0).round() / 100.0;
    let bonds =
        asset.data().bonds.iter().map(|b| (b.chunk, b.other, round(b.area), round(b.health)));
    let expected = [
        (0, Some(1), 1.0, 3.0),
        (0, Some(2), 1.5, 4.0),
        (1, Some(2), 0.5, 2.0),
        (0, None, 1.0, f32::INFINITY),
    ];
    assert_eq!(Vec::from_iter(bonds), expected);
}

#[test]
fn an_asset_is_the_same_for_a_seed_and_loads_as_it_was_stored() {
    let cook =
        |seed| cook::fracture(&source(&cube()), &FractureSettings { seed, ..Default::default() });
    let (asset, bytes) = (cook(1).unwrap(), cook(1).unwrap().to_bytes());
    assert_eq!(asset.to_bytes(), bytes);
    assert_ne!(cook(2).unwrap().content_hash(), asset.content_hash());
    assert_eq!(DestructibleAsset::from_bytes(&bytes).unwrap().to_bytes(), bytes);
    for length in [0, 20, bytes.len() - 1] {
        let error = DestructibleAsset::from_bytes(&bytes[..length]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidData);
    }
    let mut data = asset.data().clone();
    data.bonds[3].other = Some(0);
    assert!(
        DestructibleAsset::new(data).unwrap_err().to_string().contains("bonds[3] must join a leaf")
    );
}

#[test]
fn bad_input_is_refused_by_name() {
    let mesh = cube();
    let refusal = |source: FractureSource<'_>, settings: FractureSettings| {
        cook::fracture(&source, &settings).unwrap_err().to_string()
    };
    let good = source(&mesh);
    for (source, word) in [
        (FractureSource { triangles: &[], ..good }, "source.triangles must not be empty"),
        (
            FractureSource { triangles: &[[0, 1, 24]], ..good },
            "source.triangles[0] must be below 24",
        ),
        (FractureSource { triangles: &[[0, 1, 1]], ..good }, "must enclose a volume"),
        (FractureSource { positions: &[Vec3::NAN; 24], ..good }, "source.positions[0]"),
        (FractureSource { positions: &[Vec3::ONE; 24], ..good }, "must enclose a volume"),
        (FractureSource { uvs: &[Vec2::ZERO], ..good }, "source.uvs must number 0 or 24"),
        (FractureSource { normals: &[Vec3::NAN; 24], ..good }, "source.normals[0] must be finite"),
    ] {
        let message = refusal(source, Default::default());
        assert!(message.contains(word), "{message}");
    }
    for (settings, word) in [
        (levels([FractureLevel::uniform(0)]), "fracture.levels[0].chunks"),
        (levels([FractureLevel::of_sites(vec![Vec3::NAN])]), "sites[0]"),
        (levels([FractureLevel::of_sites(Vec::new())]), "sites must be given"),
        (levels([plane(Vec3::ZERO, Vec3::ZERO)]), "planes[0]'s normal"),
        (FractureSettings { density: -1.0, ..Default::default() }, "fracture.density"),
    ] {
        let message = refusal(good, settings);
        assert!(message.contains(word), "{message}");
    }
}
