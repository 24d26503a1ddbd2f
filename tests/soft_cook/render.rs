//! The surface that the tets carry.

use crumple::cook::{self, SoftSource};
use crumple::glam::{Mat3, Vec3, Vec4};
use crumple::soft::{SoftData, SoftMaterial};
use crumple_scenes::mesh::Mesh;

use crate::solids::block;
use crate::{corners, count, fill, source};

/// For each vertex, the least of its weights in its tet, which is negative outside.
fn least_weights(data: &SoftData) -> impl Iterator<Item = f32> {
    let render = data.render.as_ref().unwrap();
    render.positions.iter().zip(&render.tets).map(|(&position, &tet)| {
        let [a, b, c, d] = corners(data, tet as usize);
        let weights = Mat3::from_cols(b - a, c - a, d - a).inverse() * (position - a);
        Vec4::from((weights, 1.0 - weights.element_sum())).min_element()
    })
}

#[test]
fn a_filled_surface_keeps_its_vertices_each_by_its_tet_and_is_smooth_across_seams() {
    let mesh = Mesh::ball(24, 1.0);
    let asset = fill(&mesh, 500);
    let render = asset.data().render.as_ref().unwrap();
    assert_eq!((&render.positions, &render.triangles), (&mesh.positions, &mesh.triangles));
    assert!(least_weights(asset.data()).all(|weight| weight > -0.25));
    for &vertex in mesh.triangles.as_flattened() {
        let (normal, position) = (render.normals[vertex as usize], mesh.positions[vertex as usize]);
        assert!(normal.distance(position) < 0.01, "{normal} at {position}");
    }
}

#[test]
fn given_tets_hold_a_surface_inside_them() {
    let SoftData { nodes, tets, .. } =
        &cook::soft_box(Vec3::splat(2.0), [5; 3], SoftMaterial::JELLY).unwrap();
    let mesh = Mesh::ball(12, 0.9);
    let asset = cook::soft(&SoftSource { nodes, tets, ..source(&mesh) }, &count(6)).unwrap();
    assert_eq!(&asset.data().tets, tets);
    assert!(least_weights(asset.data()).all(|weight| weight > -1e-5));
}

#[test]
fn split_creases_stay_sharp_and_given_normals_are_kept() {
    let cube = block(Vec3::ZERO, Vec3::ONE);
    let mesh = Mesh {
        positions: cube.triangles.iter().flatten().map(|&it| cube.positions[it as usize]).collect(),
        triangles: (0..12).map(|triangle| [0, 1, 2].map(|at| 3 * triangle + at)).collect(),
    };
    let mut normals = [Vec3::ZERO; 36];
    normals[0] = Vec3::Z * 7.0;
    let asset = cook::soft(&SoftSource { normals: &normals, ..source(&mesh) }, &count(6)).unwrap();
    let sides = [-Vec3::X, Vec3::X, -Vec3::Y, Vec3::Y, -Vec3::Z, Vec3::Z];
    let mut expected = Vec::from_iter(sides.into_iter().flat_map(|side| [side; 6]));
    expected[0] = Vec3::Z;
    assert_eq!(asset.data().render.as_ref().unwrap().normals, expected);
}
