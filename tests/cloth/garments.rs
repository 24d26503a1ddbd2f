//! Real garments, with the default settings.

use crumple::cloth::ClothSettings;
use crumple::cook::{self, Bending, ClothCookSettings};
use crumple::glam::DVec3;
use crumple_scenes::assets::{self, AssetError};
use crumple_scenes::mesh::Mesh;

use crate::common::*;

/// Each garment in metres, with its top at the origin.
fn garments() -> Vec<(&'static str, Mesh)> {
    let read =
        |(name, scale): (&'static str, f32)| match assets::read_obj(format!("garments/{name}.obj"))
        {
            Ok(mut mesh) => {
                let height = crumple::Bounds::of(mesh.positions.iter().copied()).size().y;
                mesh.hang_at_height(height * scale);
                Some((name, mesh))
            }
            Err(absent @ AssetError::Absent(_)) => {
                eprintln!("skipped: {absent}");
                None
            }
            Err(error) => panic!("{error}"),
        };
    let all =
        [("dress-handsup-drape", 1.0 / 24.44), ("female_elegantsuit01", 0.1), ("skirthelper", 0.1)];
    all.into_iter().filter_map(read).collect()
}

#[test]
fn garments_hang_and_come_to_rest_with_little_strain() {
    for (name, mesh) in garments() {
        for bending in [Bending::Edge, Bending::Dihedral] {
            let settings = ClothCookSettings { bending, ..Default::default() };
            let mut rig = Rig::new(
                &cook::cloth(&source(&mesh), &settings).unwrap(),
                ClothSettings::default(),
            );
            rig.run(12.0);
            let (strain, speed) = (rig.strain(&mesh), rig.speed());
            println!("{name}, {bending:?}: {strain:?}, {speed} m/s");
            assert!(strain.mean < 0.02 && strain.p99 < 0.1 && speed < 0.01);
        }
    }
}

#[test]
fn unpinned_garments_collapse() {
    for (name, mesh) in garments() {
        let height = -mesh.positions.iter().map(|p| f64::from(p.y)).fold(0.0, f64::min);
        let mut rig = Rig::at(&loose(&mesh), ClothSettings::default(), DVec3::Y * (height + 0.05));
        rig.set_colliders(&[FLOOR]);
        rig.run(5.0);
        let top = rig.positions().iter().map(|p| p.y).fold(0.0, f64::max);
        println!("{name}: {top} m of {height} m, {} m/s", rig.speed());
        assert!(top < 0.25 * height);
    }
}
