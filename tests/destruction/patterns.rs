//! Where sites go.

use crumple::cook::{FractureLevel, Pattern, Region};
use crumple::glam::{Quat, Vec3};
use crumple_scenes::destruction::{block, torus};

use crate::quarry::*;

fn volumes(asset: &Asset) -> Vec<f32> {
    let mut volumes = Vec::from_iter(leaves(asset).map(|chunk| chunk.volume));
    volumes.sort_by(f32::total_cmp);
    volumes
}

#[test]
fn every_site_in_a_thin_ring_gets_a_chunk() {
    let asset = cut(&torus(1.0, 0.03, 48), FractureLevel::uniform(60));
    assert!((60..70).contains(&asset.leaves().len()), "{}", asset.leaves().len());
}

#[test]
fn flat_cells_go_right_through_a_pane_however_it_is_turned() {
    let (mut pane, turn) =
        (block(Vec3::ZERO, Vec3::new(2.0, 1.0, 0.1)), Quat::from_scaled_axis(Vec3::ONE));
    pane.positions.iter_mut().for_each(|position| *position = turn * *position);
    let asset = cut(&pane, FractureLevel { flat: true, ..FractureLevel::uniform(80) });
    assert_eq!(asset.leaves().len(), 80);
    assert!(leaves(&asset).all(|chunk| (chunk.centre.dot(turn * Vec3::Z) - 0.05).abs() < 1e-3));
    assert!(asset.data().bonds.iter().all(|bond| bond.normal.dot(turn * Vec3::Z).abs() < 1e-4));
}

#[test]
fn glass_breaks_along_spokes_into_shards_that_grow_outwards() {
    let (pane, centre) =
        (block(Vec3::ZERO, Vec3::new(1.0, 1.0, 0.004)), Vec3::new(0.4, 0.5, 0.002));
    let level = FractureLevel {
        pattern: Pattern::Radial,
        centre: Some(centre),
        spokes: 12,
        jitter: 0.0,
        ..FractureLevel::uniform(72)
    };
    let asset = cut(&pane, level);
    assert_near(sound_volume(&asset), 0.004, 1e-4);
    let within =
        |radius: f32| leaves(&asset).filter(|c| c.centre.distance(centre) < radius).count();
    assert!(within(0.2) >= 24, "{} shards cover an eighth of it", within(0.2));
    let along_spokes =
        asset.data().bonds.iter().filter(|b| b.normal.dot(b.centre - centre).abs() < 1e-4);
    assert!(along_spokes.count() >= 60);
}

#[test]
fn regions_bias_and_clusters_crowd_the_small_chunks() {
    let (centre, plain) = (Vec3::splat(0.3), FractureLevel::uniform(150));
    let near = |level: FractureLevel| {
        let asset = cut(&cube(), FractureLevel { centre: Some(centre), ..level });
        assert_near(sound_volume(&asset), 1.0, 1e-4);
        leaves(&asset).filter(|chunk| chunk.centre.distance(centre) < 0.2).count()
    };
    // That ball is a thirtieth of the cube.
    assert!(near(plain.clone()) < 15);
    assert!(near(FractureLevel { bias: 1.0, ..plain.clone() }) > 50);
    for region in [
        Region::Sphere { radius: 0.15 },
        Region::Box { half_extents: Vec3::splat(0.1) },
        Region::Cylinder { radius: 0.1, half_height: 0.1 },
    ] {
        assert!(near(FractureLevel { region, ..plain.clone() }) > 60, "{region:?}");
    }
    let spread = |level| volumes(&cut(&cube(), level)).into_iter().take(75).sum::<f32>();
    assert!(
        spread(FractureLevel { pattern: Pattern::Clustered, ..plain.clone() })
            < 0.1 * spread(plain)
    );
}

#[test]
fn slices_make_a_grid_whose_bonds_are_its_faces() {
    let asset = cut(&cube(), grid([2, 3, 4]));
    volumes(&asset).into_iter().for_each(|volume| assert_near(volume, 1.0 / 24.0, 1e-4));
    assert_eq!(asset.data().bonds.len(), 12 + 16 + 18);
    let rough = cut(&cube(), FractureLevel { jitter: 1.0, ..grid([2, 3, 4]) });
    assert_eq!(rough.leaves().len(), 24);
    assert!(volumes(&rough)[0] < 0.9 / 24.0);
}
