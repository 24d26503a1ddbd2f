//! The walkers' level can be walked, and stalls are counted.

use crumple_scenes::character::quality::{self, Tally};
use crumple_scenes::character::{self, WalkerScene};
use crumple_scenes::{FRAME_TIME, FRAMES};
use glam::Vec3;

/// Where walkers that nothing hinders are after a frame.
fn glide(scene: &WalkerScene, frame: u32, feet: &[Vec3]) -> Vec<Vec3> {
    let moved =
        feet.iter().zip(&scene.walkers).map(|(foot, w)| foot + w.velocity(frame) * FRAME_TIME);
    moved.map(|foot| foot.with_y(scene.ground.height(foot).unwrap())).collect()
}

fn starts(scene: &WalkerScene) -> Vec<Vec3> {
    scene.walkers.iter().map(|walker| walker.start).collect()
}

#[test]
fn the_heights_are_those_of_35000_triangles() {
    let ground = character::walkers_of(0).ground;
    let mesh = ground.mesh();
    assert_eq!(mesh.triangles.len() / 100, 350);
    let mut on_top = 0;
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|corner| mesh.positions[corner as usize]);
        let (normal, inside) = ((b - a).cross(c - a).normalize(), 0.5 * a + 0.45 * b + 0.05 * c);
        if normal.y == 0.0 {
            let [before, behind] =
                [0.01, -0.01].map(|way| ground.height(inside + normal * way).unwrap());
            assert!(before < behind + 0.01, "a riser faces inwards");
        } else {
            let cover = ground.height(inside).unwrap() - inside.y;
            assert!(normal.y > 0.9 && cover > -1e-4);
            on_top += usize::from(cover < 1e-4);
        }
    }
    // The pyramids cover a sixth of the bumps.
    assert!(on_top > 27_000);
}

#[test]
fn many_circles_cross_stairs_and_none_meets_a_wall_or_the_edge() {
    let scene = character::walkers();
    let (mut feet, mut tally) = (glide(&scene, 0, &starts(&scene)), Tally::default());
    let mut climbed = vec![false; 500];
    for frame in 1..=FRAMES {
        let next = glide(&scene, frame, &feet);
        tally.add(&scene, frame, &feet, &next);
        for ((from, to), climbed) in feet.iter().zip(&next).zip(&mut climbed) {
            assert!(to.y - from.y < 0.2);
            *climbed |= to.y - from.y > 0.17;
        }
        feet = next;
    }
    assert!(climbed.iter().filter(|&&climbed| climbed).count() > 250);
    assert_eq!((tally.stalls, tally.lurches), (0, 0));
    assert!(tally.slowing() < 1e-3 && quality::depth(&scene.ground, &feet) == 0.0);
}

#[test]
fn stalls_lurches_and_depth_are_measured() {
    let scene = character::walkers_of(4);
    let from = starts(&scene);
    let after = |shares: [f32; 4]| -> Vec<Vec3> {
        (0..4).map(|i| from[i] + scene.walkers[i].velocity(99) * FRAME_TIME * shares[i]).collect()
    };
    let mut tally = Tally::default();
    tally.add(&scene, 99, &from, &after([0.2, 0.4, 1.0, 1.5]));
    assert_eq!((tally.moves, tally.stalls, tally.lurches), (4, 1, 1));
    assert!((tally.slowing() - (0.8 + 0.6) / 4.0).abs() < 1e-3);
    tally.add(&scene, 99, &from, &after([1.0, f32::NAN, 1.0, -1.0]));
    assert_eq!(tally.stalls, 3);

    let sunk = glide(&scene, 1, &from)[0] - Vec3::Y * 0.25;
    assert!((quality::depth(&scene.ground, &[from[1], sunk]) - 0.25).abs() < 1e-5);
    assert_eq!(quality::depth(&scene.ground, &[Vec3::NAN]), f32::INFINITY);
}
