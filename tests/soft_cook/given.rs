//! Cooking tets that another tool made.

use std::sync::Arc;

use crumple::cook::Slivers::{self, *};
use crumple::cook::{self, SoftCookSettings, SoftSource};
use crumple::glam::Vec3;
use crumple::soft::{SoftAsset, SoftData, SoftMaterial};

use crate::{assert_near, boundary, corners};

/// A unit cube about the origin.
fn cube(cells: u32) -> SoftData {
    cook::soft_box(Vec3::ONE, [cells; 3], SoftMaterial::default()).unwrap()
}

fn cook(data: &SoftData, slivers: Slivers) -> Arc<SoftAsset> {
    let SoftData { nodes, tets, materials, pins, .. } = data;
    let regions = &Vec::from_iter(data.regions.iter().map(|&region| u32::from(region)));
    let source = SoftSource { nodes, tets, materials, pins, regions, ..Default::default() };
    cook::soft(&source, &SoftCookSettings { slivers, ..Default::default() }).unwrap()
}

/// A cube of 4 cells a side, with two inner nodes all but on a face across from them. One is on x = 0.
fn squashed() -> SoftData {
    let mut data = cube(4);
    data.nodes[1 + 5 * (1 + 5)].z -= 0.24;
    data.nodes[2 + 5 * (3 + 5 * 3)].z += 0.24;
    data
}

#[test]
fn good_tets_are_kept_in_any_winding() {
    let mut data = cube(3);
    data.tets.iter_mut().step_by(3).for_each(|tet| tet.swap(2, 3));
    data.nodes.push(Vec3::splat(9.0));
    let asset = cook(&data, Mend);
    assert_eq!((&asset.data().nodes, &asset.data().tets), (&data.nodes, &cube(3).tets));

    // Each is a path along three edges of a cell.
    let quality = asset.quality();
    assert_near(quality.min_dihedral_angle, 45.0, 1e-5);
    assert_near(quality.max_dihedral_angle, 90.0, 1e-5);
    assert_near(quality.min_height, 0.5_f64.sqrt() / 3.0, 1e-5);
    assert_near(quality.max_volume, 1.0 / 162.0, 1e-5);
    assert_eq!((quality.parts, quality.unused_nodes), (1, 1));
}

#[test]
fn flat_and_repeated_tets_are_dropped_and_counted() {
    let mut data = cube(1);
    let [a, b, c, d] = data.tets[2];
    data.tets.extend([[d, a, b, c], [0, 0, 1, 2], [0, 1, 2, 3]]);
    for mends in [Keep, Mend, Remesh] {
        let asset = cook(&data, mends);
        let report = asset.data().report;
        assert_eq!((asset.data().tets.len(), report.repeated_tets, report.flat_tets), (6, 1, 2));
        assert_near(asset.volume(), 1.0, 1e-6);
    }
    let flat = SoftSource { nodes: &data.nodes, tets: &[[0, 1, 2, 3]], ..Default::default() };
    let error = cook::soft(&flat, &SoftCookSettings::default()).unwrap_err();
    assert!(error.to_string().contains("must hold one that has volume"), "{error}");
}

#[test]
fn slivers_are_mended_with_no_change_to_the_count_the_boundary_or_the_volume() {
    let data = squashed();
    let (before, after) = (cook(&data, Keep), cook(&data, Mend));
    let slivers = before.quality().slivers;
    let is_moved = |node: &Vec3| node.z.abs() > 0.48 && node.z.abs() < 0.5;
    assert!(!slivers.is_empty());
    assert!(slivers.iter().all(|&tet| corners(&data, tet as usize).iter().any(is_moved)));

    assert!(after.quality().min_dihedral_angle > 10.0, "{:?}", after.quality());
    assert_eq!(after.data().report.mended_slivers as usize, slivers.len());
    assert_eq!(after.data().tets.len(), data.tets.len());
    assert_eq!(boundary(after.data()), boundary(&data));
    assert_near(after.volume(), 1.0, 1e-6);
}

#[test]
fn mending_moves_no_pin_and_keeps_each_regions_mass() {
    let mut data = squashed();
    let is_right = |tet| corners(&data, tet).iter().sum::<Vec3>().x > 0.0;
    data.regions = (0..data.tets.len()).map(|tet| u8::from(is_right(tet))).collect();
    data.materials.push(SoftMaterial { density: 3000.0, ..Default::default() });
    data.pins = vec![31];
    let asset = cook(&data, Mend);
    assert_eq!(asset.data().nodes[31], data.nodes[31]);
    assert_near(asset.mass(), 2000.0, 1e-6);
}

#[test]
fn only_remeshing_changes_the_count() {
    // Of three tets round an edge, one is all but flat. Two can share the face that the edge crosses.
    let tip = |z| Vec3::new(0.0, 0.02, z);
    let nodes = vec![-Vec3::X, Vec3::X, Vec3::Y * 1.5, tip(1.0), tip(-1.0)];
    let three = vec![[3, 4, 0, 1], [3, 4, 1, 2], [3, 4, 2, 0]];
    let data = SoftData { nodes, tets: three, ..Default::default() };
    let [mended, remeshed] = [Mend, Remesh].map(|slivers| cook(&data, slivers));
    assert_eq!((mended.data().tets.len(), mended.quality().slivers.len()), (3, 1));
    assert_eq!((remeshed.data().tets.len(), remeshed.quality().slivers.len()), (2, 0));
    assert_near(remeshed.volume(), mended.volume(), 1e-6);
}

#[test]
fn a_flat_tet_between_others_leaves_no_crack() {
    // An octahedron, whose halves cut the square between them along different diagonals.
    let nodes = vec![Vec3::X, Vec3::Y, -Vec3::X, -Vec3::Y, Vec3::Z, -Vec3::Z];
    let tets = vec![[0, 1, 2, 4], [0, 2, 3, 4], [1, 2, 3, 5], [1, 3, 0, 5], [0, 1, 2, 3]];
    let asset = cook(&SoftData { nodes, tets, ..Default::default() }, Mend);
    assert_eq!((asset.data().tets.len(), boundary(asset.data()).len()), (4, 8));
    assert_near(asset.volume(), 4.0 / 3.0, 1e-6);
}
