//! The cooker of soft bodies, through the public API.

mod filling;
mod given;
mod render;
mod solids;

use std::collections::HashMap;
use std::sync::Arc;

use crumple::cook::{self, SoftCookSettings, SoftSource};
use crumple::glam::Vec3;
use crumple::soft::{SoftAsset, SoftData};
use crumple_scenes::mesh::Mesh;

fn source(mesh: &Mesh) -> SoftSource<'_> {
    SoftSource { positions: &mesh.positions, triangles: &mesh.triangles, ..Default::default() }
}

fn count(tet_count: u32) -> SoftCookSettings {
    SoftCookSettings { tet_count, ..Default::default() }
}

fn fill(mesh: &Mesh, tets: u32) -> Arc<SoftAsset> {
    cook::soft(&source(mesh), &count(tets)).unwrap()
}

fn corners(data: &SoftData, tet: usize) -> [Vec3; 4] {
    data.tets[tet].map(|node| data.nodes[node as usize])
}

/// The faces that only one tet has, in order. It checks that no two tets lie on one side of a face.
fn boundary(data: &SoftData) -> Vec<[u32; 3]> {
    let mut faces = HashMap::new();
    for (index, &[a, b, c, d]) in data.tets.iter().enumerate() {
        for mut face in [[b, c, d], [a, d, c], [a, b, d], [a, c, b]] {
            let lowest = (0..3).min_by_key(|&at| face[at]).unwrap();
            face.rotate_left(lowest);
            assert_eq!(faces.insert(face, index), None, "tet {index} overlaps another");
        }
    }
    let lone = faces.keys().copied().filter(|&[a, b, c]| !faces.contains_key(&[a, c, b]));
    let mut lone = Vec::from_iter(lone);
    lone.sort_unstable();
    lone
}

#[track_caller]
fn assert_near(got: impl Into<f64>, expected: impl Into<f64>, share: f64) {
    let (got, expected) = (got.into(), expected.into());
    assert!((got - expected).abs() <= share * expected.abs(), "got {got}, expected {expected}");
}
