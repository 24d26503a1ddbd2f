//! The cloth scenes are what they claim to be, and the measures agree with geometry.

use crumple_scenes::assets::AssetError;
use crumple_scenes::cloth::quality::{self, Strain};
use crumple_scenes::cloth::{self, ClothScene};
use crumple_scenes::mesh::Mesh;
use crumple_scenes::shape::Capsule;
use crumple_scenes::{FRAME_TIME, FRAMES};
use glam::Vec3;

fn extent(mesh: &Mesh) -> Vec3 {
    let points = || mesh.positions.iter().copied();
    points().fold(Vec3::NEG_INFINITY, Vec3::max) - points().fold(Vec3::INFINITY, Vec3::min)
}

fn at_rest_on_anchor(scene: &ClothScene, frame: u32) -> Vec<Vec3> {
    let anchor = scene.inputs(frame).anchors[0];
    scene.mesh.positions.iter().map(|&p| anchor.transform(p)).collect()
}

#[test]
fn the_sheet_is_a_level_square_metre_pinned_along_one_edge() {
    let sheet = cloth::sheet();
    assert_eq!(extent(&sheet.mesh), Vec3::new(1.0, 0.0, 1.0));
    assert_eq!(sheet.mesh.positions.len(), 64 * 64);
    assert_eq!(sheet.structural_edges.len(), 2 * 64 * 63);
    assert_eq!(sheet.pins.len(), 64);
    assert!(sheet.pins.iter().all(|&pin| sheet.mesh.positions[pin as usize].z == 0.0));
}

#[test]
fn the_dress_is_a_metre_tall_and_pinned_at_the_waist() {
    let dress = match cloth::dress() {
        Err(absent @ AssetError::Absent(_)) => return eprintln!("skipped: {absent}"),
        dress => dress.unwrap(),
    };
    assert!((extent(&dress.mesh).y - 1.0).abs() < 1e-5);
    assert!(dress.pins.len() >= 3);
    assert!(dress.pins.iter().all(|&pin| dress.mesh.positions[pin as usize].y > -0.15));
}

#[test]
fn the_cape_starts_clear_of_eight_capsules() {
    let cape = cloth::cape();
    let capsules = cape.inputs(0).capsules;
    assert_eq!(capsules.iter().map(|capsule| capsule.radius).collect::<Vec<_>>(), [0.06; 8]);
    assert_eq!(quality::penetration(&at_rest_on_anchor(&cape, 0), &capsules), 0.0);
    assert_eq!(quality::largest(cape.max_distances), 0.5);
}

#[test]
fn every_vertex_of_the_cape_has_room_to_get_out_of_the_body() {
    let cape = cloth::cape();
    for frame in 0..=FRAMES {
        let capsules = cape.inputs(frame).capsules;
        for (place, room) in at_rest_on_anchor(&cape, frame).iter().zip(&cape.max_distances) {
            assert!(quality::penetration(&[*place], &capsules) <= *room, "frame {frame}");
        }
    }
}

#[test]
fn the_crowd_moves_smoothly_and_no_two_alike() {
    let crowd = cloth::crowd();
    let (before, after) = (crowd.inputs(99).anchors, crowd.inputs(100).anchors);
    let speeds = before.iter().zip(&after).map(|(a, b)| a.position.distance(b.position));
    let mut speeds: Vec<f32> = speeds.map(|distance| distance / FRAME_TIME).collect();
    assert!(speeds.iter().all(|&speed| speed > 0.0 && speed < 4.0), "{speeds:?}");
    speeds.sort_by(f32::total_cmp);
    speeds.dedup();
    assert_eq!(speeds.len(), 64);
}

#[test]
fn stretch_and_squash_both_count_as_strain() {
    let rest = [0.0, 1.0, 2.0].map(|x| Vec3::X * x);
    let strained = [0.0, 1.5, 2.25].map(|x| Vec3::X * x);
    let strain = Strain::measure(&[[0, 1], [1, 2]], &rest, &strained);
    assert_eq!(strain, Strain { mean: 0.375, p99: 0.5, max: 0.5 });
}

#[test]
fn the_99th_percentile_leaves_out_the_worst_hundredth() {
    let strain = Strain::summarise((1..=200).rev().map(|n| n as f32).collect());
    assert_eq!(strain, Strain { mean: 100.5, p99: 198.0, max: 200.0 });
}

#[test]
fn penetration_is_the_depth_under_a_side_or_a_cap() {
    let capsule = [Capsule { start: Vec3::ZERO, end: Vec3::Y, radius: 0.5 }];
    assert_eq!(quality::penetration(&[Vec3::new(0.25, 0.5, 0.0)], &capsule), 0.25);
    assert_eq!(quality::penetration(&[Vec3::Y * 1.375], &capsule), 0.125);
    assert_eq!(quality::penetration(&[Vec3::X], &capsule), 0.0);
}

#[test]
fn a_blow_up_spoils_the_measures() {
    let (rest, broken) = ([Vec3::ZERO, Vec3::X], [Vec3::NAN, Vec3::X]);
    let capsule = [Capsule { start: Vec3::ZERO, end: Vec3::Y, radius: 0.5 }];
    assert!(Strain::measure(&[[0, 1]], &rest, &broken).max.is_nan());
    assert!(quality::penetration(&broken, &capsule).is_nan());
}
