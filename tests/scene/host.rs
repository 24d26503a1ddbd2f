//! A host that says no more than Unity does, and hosts that talk nonsense.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Weak};

use crumple::collision::{Material, Probe, Shape, StartOverlap};
use crumple::glam::{DVec3, Vec3};
use crumple::rigid::Velocity;
use crumple::scene::*;
use crumple::{ErrorKind, LogLevel, Monitor, Pose, World, WorldDesc};

use crate::counting::bytes_taken;
use crate::yard::*;

/// Answers from a world of its own, with the newest body first.
struct Terse(World);

impl Terse {
    fn ask(&self, queries: &[HostQuery<'_>], mut ask: impl FnMut(usize, Subject<'_>)) {
        let material = Material::default();
        for (index, query) in queries.iter().enumerate() {
            let shape = match query.shape {
                HostShape::Point => None,
                HostShape::Sphere { radius } => Some(ball(radius)),
                HostShape::Capsule { radius, half_height } => {
                    Shape::capsule(radius, half_height, material).ok()
                }
                HostShape::Cuboid { half_extents } => Shape::cuboid(half_extents, material).ok(),
            };
            let probe = shape.as_ref().map(|shape| Probe::new(shape, query.pose).into());
            ask(index, probe.unwrap_or(query.pose.position.into()));
        }
    }

    fn name(&self, hit: &Hit) -> HostHit {
        let Owner::Body(body) = hit.owner else { unreachable!() };
        let body = self.0.body(body).unwrap();
        let (centre, velocity) = (body.centre(), body.velocity());
        HostHit { id: hit.user_data, centre, velocity, ..Default::default() }
    }
}

impl Host for Terse {
    fn cast(&self, queries: &[HostQuery<'_>], answers: &mut HostAnswers) {
        self.ask(queries, |index, subject| {
            let cast = Cast::new(subject, queries[index].translation);
            if let Some(hit) = self.0.cast(&Cast { start: StartOverlap::Ignore, ..cast }).unwrap() {
                let Hit { fraction, normal, point, .. } = hit;
                answers.push(
                    index,
                    HostHit { fraction, normal, point: Some(point), ..self.name(&hit) },
                );
            }
            for hit in overlaps(&self.0, &Overlap::new(subject)) {
                answers.push(index, HostHit { point: Some(DVec3::ZERO), ..self.name(&hit) });
            }
        });
    }

    fn overlap(&self, queries: &[HostQuery<'_>], answers: &mut HostAnswers) {
        self.ask(queries, |index, subject| {
            for hit in overlaps(&self.0, &Overlap::new(subject)).iter().rev() {
                let (depth, normal) = (-hit.separation as f32, hit.normal);
                answers.push(index, HostHit { depth, normal, ..self.name(hit) });
            }
        });
    }
}

/// Answers casts and overlaps alike with a closure.
struct Scripted<F>(F);

impl<F: Fn(&[HostQuery<'_>], &mut HostAnswers) + Send + Sync> Host for Scripted<F> {
    fn cast(&self, queries: &[HostQuery<'_>], answers: &mut HostAnswers) {
        self.0(queries, answers);
    }

    fn overlap(&self, queries: &[HostQuery<'_>], answers: &mut HostAnswers) {
        self.0(queries, answers);
    }
}

fn script(answer: impl Fn(&[HostQuery<'_>], &mut HostAnswers) + Send + Sync) -> impl Host {
    Scripted(answer)
}

#[derive(Default)]
struct Warnings(Mutex<Vec<String>>);

impl Monitor for Warnings {
    fn log(&self, _: LogLevel, message: std::fmt::Arguments<'_>) {
        self.0.lock().unwrap().push(message.to_string());
    }
}

fn hosted(host: impl Host + 'static) -> (World, Arc<Warnings>) {
    let warnings = Arc::new(Warnings::default());
    let desc = WorldDesc { monitor: Some(warnings.clone()), ..Default::default() };
    let mut world = World::new(desc).unwrap();
    world.set_host(Some(Arc::new(host)));
    (world, warnings)
}

fn halfway(id: u64) -> HostHit {
    HostHit { id, fraction: 0.5, depth: 0.25, normal: Vec3::Y * 9.0, ..Default::default() }
}

#[track_caller]
fn assert_alike(own: Option<Hit>, hosted: Option<Hit>, exact_point: bool) {
    assert_eq!(own.map(|hit| Owner::Host(hit.user_data)), hosted.map(|hit| hit.owner));
    if let Some((own, hosted)) = own.zip(hosted) {
        let alike = (own.fraction - hosted.fraction).abs() < 1e-6
            && (own.separation - hosted.separation).abs() < 1e-5
            && own.normal.abs_diff_eq(hosted.normal, 1e-3)
            && (!exact_point
                || own.point.abs_diff_eq(hosted.point, 1e-3)
                    && own.velocity.abs_diff_eq(hosted.velocity, 1e-2));
        assert!(alike, "{own:?}\n{hosted:?}");
    }
}

#[test]
fn a_terse_host_gives_the_answers_of_the_same_bodies() {
    let (own, (world, warnings), shapes) = (yard(FAR), hosted(Terse(yard(FAR))), primitives());
    let casts = casts(&shapes, FAR);
    let mut hits = vec![None; casts.len()];
    world.cast_batch(&casts, &mut hits).unwrap();
    for (index, (cast, hit)) in casts.iter().zip(hits).enumerate() {
        // One direction and no point fix the point only for what is round all over.
        let (round, boxy) = ([0, 3].contains(&(index % 4)), index % 4 == 2);
        assert_alike(own.cast(cast).unwrap(), hit, round || !hit.is_some_and(|h| h.overlaps()));

        let query = Overlap::new(cast.subject);
        let (expected, found) = (overlaps(&own, &query), overlaps(&world, &query));
        assert_eq!(expected.len(), found.len());
        expected
            .iter()
            .zip(found)
            .for_each(|(&own, hit)| assert_alike(Some(own), Some(hit), round));

        if !boxy {
            let query = Closest::new(cast.subject, 1.0);
            assert_alike(own.closest(&query).unwrap(), world.closest(&query).unwrap(), round);
        }
    }
    assert_eq!(*warnings.0.lock().unwrap(), [""; 0]);
}

#[test]
fn the_nearer_of_a_body_and_the_host_wins_as_the_filter_allows() {
    let (mut world, _) = hosted(script(|_, answers| answers.push(0, halfway(u64::MAX))));
    let body = Owner::Body(place(&mut world, &block(1.0, 1.0, 1.0), at(0.0, -3.0, 0.0)));
    let (all, host) = (Filter::default(), Owner::Host(u64::MAX));
    for (length, filter, expected) in [
        (3.0, all, host),
        (4.0, all, body),
        (5.0, all, body),
        (3.0, all.including(Include::SOLIDS - Include::HOST), body),
        (3.0, all.ignoring_host_ids(&[1, u64::MAX]), body),
        (5.0, all.including(Include::SOLIDS - Include::BODIES), host),
    ] {
        let cast = Cast { filter, ..Cast::new(DVec3::ZERO, DVec3::NEG_Y * length) };
        let taken = bytes_taken(|| {
            let hit = world.cast(&cast).unwrap().unwrap();
            assert_eq!((hit.owner, hit.normal), (expected, Vec3::Y));
        });
        assert_eq!(taken, 0);
    }
}

#[test]
fn a_touch_with_no_way_out_stops_a_cast_head_on() {
    let (world, _) = hosted(script(|queries, answers| {
        if queries[0].translation != DVec3::ZERO {
            answers.push(0, HostHit { id: 4, normal: Vec3::NAN, ..Default::default() });
        }
    }));
    let probe = ball(0.5);
    let hit =
        world.cast(&Cast::new(Probe::new(&probe, Pose::IDENTITY), DVec3::X)).unwrap().unwrap();
    assert_eq!((hit.fraction, hit.overlaps()), (0.0, false));
    assert_eq!((hit.normal, hit.point), (Vec3::NEG_X, DVec3::X * 0.5));
}

#[test]
fn a_host_is_asked_about_what_encloses_a_shape_that_it_lacks() {
    let material = Material::default();
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y * 2.0, Vec3::Z * 3.0];
    let half_extents = Vec3::new(0.75, 1.25, 1.75);
    for (shape, expected, middle) in [
        (Shape::hull(&corners, material), HostShape::Cuboid { half_extents }, [0.5, 1.0, 1.5]),
        (
            Shape::cylinder(0.5, 0.1, material),
            HostShape::Capsule { radius: 0.75, half_height: 0.1 },
            [0.0; 3],
        ),
    ] {
        let (world, _) = hosted(script(move |queries, answers| {
            assert_eq!((queries[0].shape, queries[0].pose.position), (expected, middle.into()));
            answers.push(0, halfway(1));
        }));
        let shape = shape.unwrap();
        let probe = Probe { margin: 0.25, ..Probe::new(&shape, Pose::IDENTITY) };
        assert_eq!(overlaps(&world, &Overlap::new(probe)).len(), 1);
    }
}

#[test]
fn nonsense_is_dropped_with_a_warning_and_the_sound_hit_stands() {
    let near = HostHit { fraction: 0.1, ..halfway(2) };
    for (query, nonsense, words) in [
        (1, near, "query"),
        (0, HostHit { fraction: f64::NAN, ..near }, "fraction"),
        (0, HostHit { fraction: 1.5, ..near }, "fraction"),
        (0, HostHit { fraction: -0.5, ..near }, "fraction"),
        (0, HostHit { normal: Vec3::ZERO, ..near }, "normal"),
        (0, HostHit { face_normal: Some(Vec3::NAN), ..near }, "face_normal"),
        (0, HostHit { point: Some(DVec3::INFINITY), ..near }, "point"),
        (
            0,
            HostHit { velocity: Velocity { linear: Vec3::NAN, ..Velocity::ZERO }, ..near },
            "velocity",
        ),
        (0, HostHit { material: Material { friction: -1.0, ..near.material }, ..near }, "friction"),
    ] {
        let (world, warnings) = hosted(script(move |_, answers| {
            answers.push(query, nonsense);
            answers.push(0, halfway(1));
        }));
        let hit = world.cast(&Cast::new(DVec3::ZERO, DVec3::NEG_Y)).unwrap().unwrap();
        assert_eq!((hit.owner, hit.point), (Owner::Host(1), DVec3::NEG_Y * 0.5));
        let warnings = warnings.0.lock().unwrap();
        assert!(warnings.len() == 1 && warnings[0].contains(words), "{warnings:?}");
    }
}

#[test]
fn a_batch_with_too_many_hits_is_asked_again_in_parts() {
    for each in [MAX_HOST_HITS / 3, MAX_HOST_HITS + 1] {
        let (mut world, warnings) = hosted(script(move |queries, answers| {
            for query in (0..queries.len()).rev() {
                (1..=each as u64).for_each(|id| answers.push(query, halfway(id)));
            }
        }));
        place(&mut world, &ball(1.0), Pose::IDENTITY);
        let mut found = Vec::new();
        let queries = [Overlap::new(DVec3::X * 0.5); 70];
        world.overlap_batch(&queries, |query, hit| found.push((query, hit.user_data))).unwrap();
        let kept = each.min(MAX_HOST_HITS) as u64;
        assert!(found.into_iter().eq((0..70).flat_map(|q| (0..=kept).map(move |id| (q, id)))));
        assert_eq!(warnings.0.lock().unwrap().is_empty(), each <= MAX_HOST_HITS);
    }
}

#[test]
fn a_host_can_query_the_bodies_but_not_itself() {
    let (calls, thread) = (Arc::new(AtomicUsize::new(0)), std::thread::current().id());
    let ray = Cast::new(DVec3::Y * 3.0, DVec3::NEG_Y * 4.0);
    let world = Arc::new_cyclic(|world: &Weak<World>| {
        let (world, calls) = (world.clone(), calls.clone());
        let (mut hosted, _) = hosted(script(move |_, _| {
            let world = world.upgrade().unwrap();
            assert_eq!(world.cast(&ray).unwrap_err().kind(), ErrorKind::Busy);
            let filter = ray.filter.including(Include::SOLIDS - Include::HOST);
            assert!(world.cast(&Cast { filter, ..ray }).unwrap().is_some());
            assert_eq!(std::thread::current().id(), thread);
            calls.fetch_add(1, Ordering::Relaxed);
        }));
        place(&mut hosted, &ball(1.0), Pose::IDENTITY);
        hosted
    });
    (0..2).for_each(|_| assert_eq!(world.cast(&ray).unwrap().unwrap().fraction, 0.5));
    assert_eq!(calls.load(Ordering::Relaxed), 2);
}
