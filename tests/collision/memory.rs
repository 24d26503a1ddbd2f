//! What is allocated, and when.

use crumple::collision::Shape;
use crumple::glam::Vec3;

use crate::counting::bytes_taken;
use crate::reference::Terrain;
use crate::storage::{one_of_each, question};

#[test]
fn no_query_allocates() {
    let shapes = one_of_each();
    for shape in &shapes {
        for probe in &shapes {
            assert_eq!(bytes_taken(|| _ = question(shape, probe)), 0);
        }
    }
}

#[test]
fn a_scaled_mesh_shares_its_triangles() {
    let terrain = Terrain::new(50, 1.0, |_, _| 0.0);
    for shape in [terrain.mesh, terrain.field] {
        assert!(
            bytes_taken(|| _ = Shape::scaled(&shape, Vec3::new(1.0, 2.0, -3.0)).unwrap()) < 500
        );
    }
}
