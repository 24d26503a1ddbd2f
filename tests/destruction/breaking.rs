//! Damage, and the pieces that it makes.

use crumple::collision::StartOverlap;
use crumple::cook::{self, FractureLevel};
use crumple::destruction::*;
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::{BodyKind, Velocity};
use crumple::{ErrorKind, Pose, Stages, WorldSettings};
use crumple_scenes::destruction::block;

use crate::quarry::*;

const MIDDLE: DVec3 = DVec3::new(0.0, 1.5, 0.1);

fn brittle() -> DestructibleSettings {
    let falloff = Falloff { min_radius: 0.5, max_radius: 0.7, exponent: 1.0 };
    DestructibleSettings { hardness: 500.0, falloff, ..Default::default() }
}

#[test]
fn an_impact_does_its_impulse_over_the_hardness_and_fades_with_distance() {
    let falloff = Falloff { min_radius: 0.3, max_radius: 1.0, exponent: 2.0 };
    for (speed, dt) in [(2.0, FRAME), (8.0, 0.005), (8.0, 0.05), (13.7, FRAME), (120.0, FRAME)] {
        let mut site = Site::with(
            &WALL,
            DestructibleSettings { hardness: 200.0, falloff, ..Default::default() },
        );
        site.throw(MIDDLE + DVec3::Z, Vec3::NEG_Z * speed, 80.0 / speed);
        (0..(0.6 / dt) as u32).for_each(|_| site.world.step(dt, Stages::ALL).unwrap());
        for (bond, &health) in WALL.data().bonds.iter().zip(site.get().bond_health()) {
            let share = ((1.0 - bond.centre.distance(MIDDLE.as_vec3())) / 0.7).clamp(0.0, 1.0);
            let expected = bond.health - 0.4 * share * share;
            assert!(
                health == expected || (health - expected).abs() < 0.002,
                "{speed}: {health}, {expected}"
            );
        }
        let [hit] = drain(site.world.damage_events())[..] else { panic!("one hit at {speed} m/s") };
        assert!(
            matches!(hit.kind, DamageEventKind::PieceHit { impulse, .. } if (impulse - 80.0).abs() < 0.1)
        );
    }
}

#[test]
fn damage_adds_up_until_bonds_break() {
    let mut site = Site::with(&WALL, brittle());
    let blow = Damage::Impact { point: MIDDLE, impulse: Vec3::Z * -200.0 };
    let broken = [(); 3].map(|()| site.damage(blow).broken_bonds);
    assert!(broken[..2] == [0, 0] && broken[2] > 20 && site.loose() > 5, "{broken:?}");
}

#[test]
fn resting_weight_is_no_impact() {
    let mut site = Site::with(&column(2), DestructibleSettings { hardness: 1e-3, ..brittle() });
    let ball = site.throw(DVec3::new(0.5, 2.2, 0.5), Vec3::ZERO, 1e5);
    site.world.body_mut(ball).unwrap().set_settings(&Default::default()).unwrap();
    site.run(120);
    assert_eq!(site.get().bond_health(), [1.0, f32::INFINITY]);
}

#[test]
fn a_cannonball_goes_on_through_the_hole_that_it_makes() {
    for (speed, place) in
        [(20.0, DVec3::ZERO), (150.0, DVec3::ZERO), (40.0, DVec3::new(5000.0, 0.0, -5000.0))]
    {
        let desc =
            DestructibleDesc { pose: Pose::at(place), settings: brittle(), ..Default::default() };
        let mut site = Site::new(&WALL, desc);
        let ball = site.throw(MIDDLE + DVec3::Z * 2.0, Vec3::NEG_Z * speed, 400.0);
        site.run(30);
        // It takes about a fifth of its own mass along.
        let left = -site.world.body(ball).unwrap().velocity().linear.z;
        assert!((0.5 * speed..0.95 * speed).contains(&left), "{left} of {speed} m/s");

        let wall = site.get();
        let rest = wall.pieces().find(|piece| piece.is_anchored()).unwrap();
        assert!((200..290).contains(&rest.leaves().len()), "{}", rest.leaves().len());
        let body = site.world.body(rest.body().unwrap()).unwrap();
        assert_eq!((body.kind(), body.pose()), (BodyKind::Static, Pose::at(place)));
        let blocks = |x: f64| {
            body.shape().cast_ray(
                MIDDLE.with_x(x) + DVec3::Z,
                DVec3::Z * -2.0,
                StartOverlap::Report,
            )
        };
        assert!(blocks(0.0).is_none() && blocks(1.8).is_some());
    }
}

#[test]
fn a_mirrored_body_breaks_a_wall_and_its_host_hears_of_it() {
    let mut site = Site::with(&WALL, brittle());
    let car = site.throw(MIDDLE + DVec3::Z * 0.5, Vec3::NEG_Z * 10.0, 1000.0);
    site.world.body_mut(car).unwrap().set_kind(BodyKind::Mirrored).unwrap();
    site.run(5);
    assert!(site.loose() > 10);
    assert!(site.world.body_mut(car).unwrap().take_impulse().linear.z > 500.0);
}

#[test]
fn pieces_keep_the_motion_that_they_had_and_can_break_again() {
    let velocity = Velocity { linear: Vec3::new(1.0, 2.0, 0.0), angular: Vec3::new(0.0, 1.0, 3.0) };
    let pose = Pose { position: DVec3::Y * 20.0, rotation: Quat::from_rotation_y(0.6) };
    let mut site = Site::new(
        &column(8),
        DestructibleDesc { pose, velocity, anchored: false, ..Default::default() },
    );
    let centre = pose.transform(Vec3::new(0.5, 4.0, 0.5));
    for (height, counts) in [(4.0, vec![4, 4]), (5.0, vec![4, 1, 3])] {
        site.damage(Damage::Cut {
            point: DVec3::Y * (20.0 + height),
            normal: Vec3::Y,
            radius: 9.0,
            damage: 1.0,
        });
        let object = site.get();
        assert_eq!(Vec::from_iter(object.pieces().map(|piece| piece.leaves().len())), counts);
        for piece in object.pieces() {
            let body = site.world.body(piece.body().unwrap()).unwrap();
            assert_near(body.mass().mass, 2400.0 * piece.leaves().len() as f32, 1e-4);
            assert!(body.velocity_at(centre).distance(velocity.linear) < 1e-4);
            assert_eq!((body.velocity().angular, body.pose()), (velocity.angular, piece.pose()));
            assert_eq!(
                site.world.destructible_piece(piece.body().unwrap()),
                Some((site.object, piece.id()))
            );
        }
    }
}

#[test]
fn a_crate_that_falls_breaks_on_the_floor_and_gains_no_energy() {
    let (asset, pose) = (cut(&cube(), FractureLevel::uniform(30)), Pose::at(DVec3::Y * 3.0));
    let falloff = Falloff { min_radius: 0.5, max_radius: 2.0, exponent: 1.0 };
    let settings = DestructibleSettings { hardness: 2000.0, falloff, ..Default::default() };
    let mut site = Site::new(&asset, DestructibleDesc { pose, settings, ..Default::default() });
    for _ in 0..240 {
        site.run(1);
        let bodies = site
            .world
            .bodies()
            .map(|(_, body)| body)
            .filter(|body| body.kind() == BodyKind::Dynamic);
        let energy = bodies.map(|it| {
            it.mass().mass
                * (9.81 * it.centre().y as f32 + it.velocity().linear.length_squared() / 2.0)
        });
        assert!(energy.sum::<f32>() < 1.01 * 2400.0 * 9.81 * 3.5);
    }
    assert!(site.loose() > 20);
    assert!(site.get().pieces().all(|piece| piece.pose().transform(piece.mass().centre).y > 0.0));
}

#[test]
fn a_blow_under_a_levels_threshold_leaves_its_chunks_whole() {
    let cuts = [grid([2, 1, 1]), FractureLevel { threshold: 5.0, ..FractureLevel::uniform(6) }];
    let asset = cook::fracture(&source(&cube()), &levels(cuts)).unwrap();
    let mut site = Site::new(&asset, Default::default());
    let shown = |site: &Site| {
        Vec::from_iter(
            site.get().visible_chunks(1.0).unwrap().map(|it| asset.level(it.chunk).unwrap()),
        )
    };
    assert_eq!(shown(&site), [0]);
    let falloff = Falloff { min_radius: 5.0, max_radius: 5.0, exponent: 1.0 };
    for (damage, levels) in [(4.0, vec![1; 2]), (4.0, vec![1; 2]), (5.0, vec![2; 12])] {
        site.damage(Damage::Blast { centre: DVec3::ZERO, damage, falloff, speed: 0.0 });
        assert_eq!(shown(&site), levels);
    }
}

#[test]
fn blasts_bullets_and_direct_damage_free_what_they_reach() {
    let bricks = standing(&block(Vec3::ZERO, Vec3::new(5.0, 5.0, 1.0)), [grid([5, 5, 1])]);
    let middle = DVec3::new(2.5, 2.5, 0.5);
    let (_, chunk) = Site::new(&bricks, Default::default()).get().leaf_near(middle).unwrap();
    let (from, to) = (middle + DVec3::Z * 900.0, middle - DVec3::Z);
    for (damage, velocity) in [
        (Damage::Bullet { from, to, radius: 0.0, damage: 1.0, speed: 7.0 }, Vec3::Z * -7.0),
        (blast(middle - DVec3::Z * 0.4, 0.7, 3.0), Vec3::Z * 3.0),
        (Damage::Chunk { chunk, damage: 1.0 }, Vec3::ZERO),
    ] {
        let mut site = Site::new(&bricks, Default::default());
        let outcome = site.damage(damage);
        assert_eq!((outcome.broken_bonds, outcome.born), (4, 1..3), "{damage:?}");
        let wall = site.get();
        let brick = wall.piece(2).unwrap();
        assert!(brick.chunks() == [chunk] && brick.velocity().linear.distance(velocity) < 1e-3);
    }
}

#[test]
fn events_tell_the_life_of_a_piece() {
    let mut site = Site::new(&column(3), Default::default());
    site.damage(Damage::Bond { bond: 0, damage: 1.0 });
    let [broken] = drain(site.world.damage_events())[..] else { panic!("one bond broke") };
    assert_eq!(broken.kind, DamageEventKind::BondBroken { bond: 0 });
    assert!(broken.point.distance(DVec3::new(0.5, 1.0, 0.5)) < 1e-4);
    site.run(90);
    site.edit().remove_piece(2).unwrap();

    use PieceEventKind::*;
    let events = drain(site.world.piece_events());
    let story = Vec::from_iter(events.iter().map(|event| (event.kind, event.piece, event.parent)));
    let from = Some(0);
    assert_eq!(
        story,
        [(Split, 0, None), (Born, 1, from), (Born, 2, from), (Asleep, 2, from), (Removed, 2, from)]
    );
    let [min, max] = events[0].bounds;
    assert!(min.distance(DVec3::Y) < 1e-4 && max.distance(DVec3::new(1.0, 3.0, 1.0)) < 1e-4);
    assert_eq!(site.world.bodies().count(), 2);
}

#[test]
fn a_chunk_between_steps_turns_about_its_own_centre() {
    let mut site = Site::new(&column(10), Default::default());
    site.world.set_settings(&WorldSettings { gravity: Vec3::ZERO, ..Default::default() }).unwrap();
    site.damage(Damage::Bond { bond: 8, damage: 1.0 });
    let (top, angular) = (site.get().piece(2).unwrap().body().unwrap(), Vec3::X * 30.0);
    site.edit().remove_piece(1).unwrap();
    site.world
        .body_mut(top)
        .unwrap()
        .set_velocity(Velocity { linear: Vec3::ZERO, angular })
        .unwrap();
    site.run(1);
    let halfway = site.get().visible_chunks(0.5).unwrap().next().unwrap().pose;
    assert!(halfway.transform(Vec3::new(0.5, 9.5, 0.5)).distance(DVec3::new(0.5, 9.5, 0.5)) < 1e-3);
    assert_near(halfway.rotation.to_scaled_axis().x, 0.25, 0.02);
}

#[test]
fn a_fracture_made_around_an_impact_can_be_swapped_in() {
    let pane = block(Vec3::new(-2.0, 0.0, -0.1), Vec3::new(2.0, 3.0, 0.1));
    let mut site = Site::with(&standing(&pane, []), brittle());
    let body = site.get().piece(0).unwrap().body();
    site.edit().set_asset(&WALL).unwrap();
    assert_eq!(site.get().pieces().next().unwrap().body(), body);
    site.damage(blast(MIDDLE, 0.5, 0.0));
    assert!(site.loose() > 5);
    assert!(site.edit().set_asset(&WALL).unwrap_err().to_string().contains("in one piece"));
}

#[test]
fn bad_calls_change_nothing() {
    let mut site = Site::new(&column(3), Default::default());
    let (hash, body) = (site.world.hash(), site.get().piece(0).unwrap().body().unwrap());
    let mut object = site.edit();
    let errors = [
        object.damage(None, &blast(DVec3::NAN, 1.0, 0.0)).map(drop),
        object.damage(None, &blast(DVec3::ZERO, -1.0, 0.0)).map(drop),
        object.damage(Some(7), &blast(DVec3::ZERO, 9.0, 0.0)).map(drop),
        object.damage(None, &Damage::Bond { bond: 99, damage: 1.0 }).map(drop),
        object.damage(None, &Damage::Chunk { chunk: 1, damage: f32::NAN }).map(drop),
        object.set_settings(&DestructibleSettings { hardness: 0.0, ..Default::default() }),
        object.set_piece_motion(0, Pose::IDENTITY, Velocity::ZERO),
        object.set_load(1, Vec3::Y),
        site.world.destroy_body(body),
        site.world.set_debris_settings(&DebrisSettings { max_age: 0.0, ..Default::default() }),
    ];
    assert!(
        errors.into_iter().all(|error| error.unwrap_err().kind() == ErrorKind::InvalidArgument)
    );
    assert_eq!(site.world.hash(), hash);
}
