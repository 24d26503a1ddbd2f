//! The host makes the bodies.

use crumple::Pose;
use crumple::destruction::*;
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::Velocity;

use crate::counting::bytes_taken;
use crate::quarry::*;

fn hosted(asset: &Asset, anchored: bool) -> Site {
    Site::new(asset, DestructibleDesc { hosted: true, anchored, ..Default::default() })
}

#[test]
fn an_impact_at_once_gives_the_islands_and_the_impulse_that_is_left() {
    let mut site = hosted(&WALL, true);
    let blow = |impulse: f32| Damage::Impact {
        point: DVec3::new(0.0, 1.5, 0.1),
        impulse: Vec3::Z * -impulse,
    };
    assert_eq!(site.damage(blow(25.0)).unspent_impulse, Vec3::ZERO);
    let mut outcome = Outcome::default();
    assert_eq!(bytes_taken(|| outcome = site.damage(blow(3000.0))), 0);
    // It took the strongest of the bonds, which had nearly all of its 100 N·s left.
    assert!((-2925.0..=-2900.0).contains(&outcome.unspent_impulse.z), "{outcome:?}");

    let wall = site.get();
    let islands = Vec::from_iter(wall.pieces_from(outcome.born.start));
    assert_eq!((islands.len(), site.world.bodies().count()), (outcome.born.len(), 1));
    assert!(islands.iter().all(|it| it.parent() == Some(0) && it.body().is_none()));
    assert_eq!(islands.iter().filter(|island| island.is_anchored()).count(), 1);
    assert_near(islands.iter().map(|island| island.mass().mass).sum::<f32>(), 5760.0, 1e-4);
    for island in islands {
        let hulls = island.hulls().map(|(_, hull)| hull.mass_properties(2400.0).unwrap().mass);
        assert_near(hulls.sum::<f32>(), island.mass().mass, 1e-3);
    }
}

#[test]
fn islands_start_from_the_motion_that_the_host_gave() {
    let mut site = hosted(&column(2), false);
    let pose = Pose {
        position: DVec3::X * 50.0,
        rotation: Quat::from_rotation_z(std::f32::consts::FRAC_PI_2),
    };
    site.edit()
        .set_piece_motion(0, pose, Velocity { linear: Vec3::Z, angular: Vec3::Y * 2.0 })
        .unwrap();
    let blow = Damage::Impact { point: DVec3::new(49.0, 0.5, 0.5), impulse: Vec3::Y * 150.0 };
    assert_eq!(site.edit().damage(Some(0), &blow).unwrap().unspent_impulse, Vec3::Y * 50.0);
    for (piece, speed) in site.get().pieces().zip([0.0, 2.0]) {
        assert!(piece.velocity().linear.distance(Vec3::Z * speed) < 1e-4);
        assert!(piece.pose().position == pose.position);
    }
}
