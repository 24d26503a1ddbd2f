//! Convex pairs at random poses, against references that share no code with them.

use glam::DVec3;

use super::super::hulls::Feature;
use super::*;
use crate::collision::{Child, Kind, separation};
use crate::simd::Simd;

fn distance(a: &Shape, b: &Shape, frame: Isometry) -> f32 {
    let (a, b) = (Convex::of(a, &Isometry::IDENTITY).unwrap(), Convex::of(b, &frame).unwrap());
    separation(&a, &b, f64::MAX).unwrap().distance as f32
}

/// A random pose at about `gap`. One in three is square with the axes, where ties abound.
fn pose_at(random: &mut Random, a: &Shape, b: &Shape, gap: f32) -> Isometry {
    let mut frame = Isometry { position: random.direction() * 3.0, rotation: random.rotation() };
    if random.range(0.0, 3.0) < 1.0 {
        let quarters = (random.vector(2.0).round() * std::f32::consts::FRAC_PI_2).to_array();
        frame.rotation =
            Quat::from_euler(glam::EulerRot::XYZ, quarters[0], quarters[1], quarters[2]);
        frame.position = frame.position.round();
    }
    let way = frame.position.normalize();
    for _ in 0..6 {
        frame.position -= way * (distance(a, b, frame) - gap);
    }
    frame
}

#[track_caller]
fn check(a: &Shape, b: &Shape, frame: Isometry, margin: f32, found: &[Manifold], is_fresh: bool) {
    let truth = distance(a, b, frame);
    let context =
        || format!("{:?} {:?} {truth} {frame:?} {found:#?}", a.shape_type(), b.shape_type());
    let [manifold] = found else {
        assert!(found.is_empty() && truth > margin - TOLERANCE, "{}", context());
        return;
    };
    let (normal, least) = (manifold.normal, deepest(manifold).separation);
    let along = -reach(b, frame, -normal) - reach(a, Isometry::IDENTITY, normal);
    assert!((least - along).abs() < TOLERANCE, "{along} along the normal: {}", context());
    // In overlap, a way out that works is kept while it is within 5 mm of the best.
    let allowed = if truth > 0.0 {
        TOLERANCE
    } else if is_fresh {
        5e-3
    } else {
        1e-2
    };
    assert!((least - truth).abs() < allowed, "{}", context());
    for point in &manifold.points {
        for (shape, frame, sign) in [(a, Isometry::IDENTITY, -0.5), (b, frame, 0.5)] {
            let on_surface =
                Convex::point((point.position + normal * point.separation * sign).into());
            let off =
                separation(&on_surface, &Convex::of(shape, &frame).unwrap(), f64::MAX).unwrap();
            // The ends of edges that are nearly parallel lie beside each other.
            let aside = if point.separation > least {
                point.separation - least + 0.1 * point.separation.abs()
            } else {
                0.0
            };
            assert!((off.distance.abs() as f32) < TOLERANCE + aside, "{off:?} {}", context());
        }
    }
}

#[test]
fn every_pair_has_the_true_gap_and_points_on_both_surfaces() {
    let mut random = Random::new(1);
    for round in 0..KINDS * KINDS * 600 {
        let a = any_of_kind(&mut random, round % KINDS);
        let b = any_of_kind(&mut random, round / KINDS % KINDS);
        let cases = [(-0.004, 0.03, MARGIN), (-0.2, 0.0, MARGIN), (0.0, 1.2, 1.0)];
        let (low, high, margin) = cases[round / (KINDS * KINDS) % 3];
        let gap = random.range(low, high);
        let frame = pose_at(&mut random, &a, &b, gap);
        check(&a, &b, frame, margin, &contacts(&a, &b, frame, margin), true);
    }
}

#[test]
fn hulls_overlap_as_deeply_as_a_trial_of_every_axis_says() {
    let mut random = Random::new(2);
    for _ in 0..300 {
        let (a, b) = (rock(&mut random, 12), rock(&mut random, 30));
        let frame = pose_at(&mut random, &a, &b, -0.05);
        let (Kind::Hull(first), Kind::Hull(second)) = (a.kind(), b.kind()) else { unreachable!() };
        let edges = |hull: &crate::collision::Hull, turn: Quat| -> Vec<DVec3> {
            let ends =
                hull.edges().iter().map(|e| e.vertices.map(|v| hull.vertices()[usize::from(v)]));
            ends.map(|[p, q]| (turn * (q - p)).into()).collect()
        };
        let all = [edges(first, Quat::IDENTITY), edges(second, frame.rotation)].concat();
        let axes = all.iter().flat_map(|u| all.iter().filter_map(|v| u.cross(*v).try_normalize()));
        let gap =
            |n: DVec3| -reach(&b, frame, -n.as_vec3()) - reach(&a, Isometry::IDENTITY, n.as_vec3());
        let truth = axes.map(gap).fold(f32::MIN, f32::max);
        assert!(
            (deepest(&only(contacts(&a, &b, frame, MARGIN))).separation - truth).abs() < TOLERANCE
        );
    }
}

#[test]
fn a_cache_keeps_up_with_hulls_that_tumble_past_each_other() {
    let mut random = Random::new(3);
    for round in 0..200 {
        let (a, b) =
            (any_of_kind(&mut random, 3 + round % 3), any_of_kind(&mut random, 3 + round / 3 % 3));
        let (mut frame, mut cache) = (pose_at(&mut random, &a, &b, 0.0), PairCache::default());
        let (spin, drift) = (Quat::from_scaled_axis(random.vector(0.02)), random.vector(0.005));
        for _ in 0..100 {
            frame.rotation = (spin * frame.rotation).normalize();
            let gap = distance(&a, &b, frame);
            frame.position += drift - frame.position.normalize() * (gap - gap.clamp(-0.01, 0.03));
            check(&a, &b, frame, MARGIN, &cached(&a, &b, frame, MARGIN, &mut cache), false);
        }
    }
}

#[test]
fn any_cache_is_safe() {
    let mut random = Random::new(4);
    let (a, b) = (rock(&mut random, 16), cuboid(0.2, 0.3, 0.4));
    let features = [
        Feature::Face { of_b: false, face: u16::MAX },
        Feature::Face { of_b: true, face: 6 },
        Feature::Face { of_b: true, face: 5 },
        Feature::Edges([0, 12]),
        Feature::Edges([u16::MAX, 0]),
        Feature::Edges([3, 4]),
        Feature::Direction(Vec3::NAN),
        Feature::Direction(Vec3::ZERO),
        Feature::Direction(Vec3::splat(1e30)),
    ];
    for feature in features {
        for separation in [f32::NAN, f32::INFINITY, 0.0] {
            let frame = pose_at(&mut random, &a, &b, 0.01);
            check(
                &a,
                &b,
                frame,
                MARGIN,
                &cached(&a, &b, frame, MARGIN, &mut PairCache { feature, separation }),
                true,
            );
        }
    }
}

#[test]
fn swapping_the_shapes_turns_the_contact_round() {
    let mut random = Random::new(5);
    for round in 0..KINDS * KINDS * 30 {
        let a = any_of_kind(&mut random, round % KINDS);
        let b = any_of_kind(&mut random, round / KINDS % KINDS);
        let frame = pose_at(&mut random, &a, &b, 0.05);
        let (one, other) =
            (only(contacts(&a, &b, frame, 1.0)), only(contacts(&b, &a, frame.inverse(), 1.0)));
        assert!((deepest(&one).separation - deepest(&other).separation).abs() < TOLERANCE);
        // A slop in 5 cm leaves the normal this much play.
        assert!(one.normal.dot(frame.rotation * other.normal) < -0.98);
    }
}

#[test]
fn every_lane_width_gives_the_same_bits() {
    let mut random = Random::new(6);
    let mut scratches = [1, 4, 8].map(|lanes| ContactScratch::new(Simd::detect(lanes)));
    for _ in 0..500 {
        let (a, b) = (any_of_kind(&mut random, 5), any_of_kind(&mut random, 4));
        let frame = pose_at(&mut random, &a, &b, -0.002);
        let [scalar, four, eight] = scratches.each_mut().map(|scratch| {
            let (mut cache, mut out) = (PairCache::default(), Vec::new());
            collide(&a, &b, frame, MARGIN, &mut cache, scratch, &mut out);
            format!("{cache:?} {out:?}")
        });
        assert!(scalar == four && scalar == eight);
    }
}

#[test]
fn shapes_with_one_centre_are_parted() {
    let mut random = Random::new(7);
    for round in 0..KINDS * KINDS {
        let a = any_of_kind(&mut random, round % KINDS);
        for b in [any_of_kind(&mut random, round / KINDS), a.clone()] {
            check(
                &a,
                &b,
                Isometry::IDENTITY,
                MARGIN,
                &contacts(&a, &b, Isometry::IDENTITY, MARGIN),
                true,
            );
        }
    }
}

#[test]
fn compounds_touch_where_their_children_do() {
    let mut random = Random::new(8);
    let mut touching = 0;
    for _ in 0..100 {
        let [first, second] = [(); 2].map(|()| {
            let child = |kind| Child {
                shape: any_of_kind(&mut random, kind),
                frame: Isometry { position: random.vector(0.8), rotation: random.rotation() },
            };
            (0..KINDS).map(child).collect::<Vec<_>>()
        });
        let frame = Isometry { position: random.vector(1.0), rotation: random.rotation() };
        let found = contacts(
            &Shape::compound(&first).unwrap(),
            &Shape::compound(&second).unwrap(),
            frame,
            MARGIN,
        );
        for (i, j) in (0..KINDS * KINDS).map(|n| (n / KINDS, n % KINDS)) {
            let into_child = first[i].frame.inverse();
            let mut own = found.clone();
            own.retain(|manifold| manifold.parts == [i as u32, j as u32]);
            own.iter_mut().for_each(|manifold| manifold.transform(&into_child));
            check(
                &first[i].shape,
                &second[j].shape,
                into_child * frame * second[j].frame,
                MARGIN,
                &own,
                true,
            );
        }
        touching += found.len();
    }
    assert!(touching > 100);
}

#[test]
fn the_gap_is_true_at_any_scale() {
    let mut random = Random::new(9);
    for round in 0..KINDS * KINDS * 40 {
        let a = any_of_kind(&mut random, round % KINDS);
        let b = any_of_kind(&mut random, round / KINDS % KINDS);
        let frame = pose_at(&mut random, &a, &b, 0.01);
        let truth = distance(&a, &b, frame);
        for scale in [1e-3, 200.0] {
            let [a, b] = [&a, &b].map(|shape| Shape::scaled(shape, Vec3::splat(scale)).unwrap());
            let frame = Isometry { position: frame.position * scale, ..frame };
            let found = deepest(&only(contacts(&a, &b, frame, scale))).separation;
            assert!((found / scale - truth).abs() < 2.0 * TOLERANCE, "{round} at {scale}");
        }
    }
}
