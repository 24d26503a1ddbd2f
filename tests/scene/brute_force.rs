//! The trees lose nothing, and their history shows in no answer.

use crumple::collision::{Probe, Shape};
use crumple::glam::{DQuat, DVec3};
use crumple::scene::{Cast, Closest, Hit, Overlap, Subject};
use crumple::{Pose, Stages, World};

use crate::counting::bytes_taken;
use crate::yard::*;

/// The least that any body answers, and its user data, after asking each in its own frame.
fn ask_each(
    world: &World,
    subject: Subject<'_>,
    ask: impl Fn(&Shape, Subject<'_>, DQuat) -> Option<f64>,
) -> Vec<(f64, u64)> {
    let answers = world.bodies().filter_map(|(_, body)| {
        let inverse = body.pose().rotation.as_dquat().normalize().inverse();
        let local = |point: DVec3| inverse * (point - body.pose().position);
        let subject = match subject {
            Subject::Point(point) => local(point).into(),
            Subject::Shape(Probe { shape, pose, .. }) => {
                let rotation = (inverse * pose.rotation.as_dquat()).as_quat();
                Probe::new(shape, Pose { position: local(pose.position), rotation }).into()
            }
        };
        Some((ask(body.shape(), subject, inverse)?, body.label().user_data))
    });
    answers.collect()
}

fn least(answers: Vec<(f64, u64)>) -> Option<(f64, u64)> {
    answers.into_iter().min_by(|a, b| a.partial_cmp(b).unwrap())
}

fn gap(shape: &Shape, subject: Subject<'_>, reach: f64) -> Option<f64> {
    let nearest = match subject {
        Subject::Point(point) => shape.closest_point(point, reach),
        Subject::Shape(probe) => shape.distance(&probe, reach),
    };
    nearest.map(|nearest| nearest.distance)
}

#[test]
fn every_query_agrees_with_asking_each_body_after_they_have_moved() {
    for centre in [DVec3::ZERO, FAR] {
        let (mut world, shapes) = (yard(centre), primitives());
        (0..20).for_each(|_| world.step(1.0 / 60.0, Stages::ALL).unwrap());
        let (mut hits, mut starts) = (0, 0);
        for cast in casts(&shapes, centre) {
            let first = ask_each(&world, cast.subject, |shape, subject, inverse| {
                let translation = inverse * cast.translation;
                let hit = match subject {
                    Subject::Point(origin) => shape.cast_ray(origin, translation, cast.start),
                    Subject::Shape(probe) => shape.cast_shape(&probe, translation, cast.start),
                };
                hit.map(|hit| hit.fraction - f64::from(hit.depth))
            });
            let hit = world.cast(&cast).unwrap();
            assert_eq!(hit.map(|hit| (hit.fraction + hit.separation, hit.user_data)), least(first));
            hits += usize::from(hit.is_some());
            starts += usize::from(hit.is_some_and(|hit| hit.overlaps()));

            for reach in [0.5, f64::INFINITY] {
                let gaps =
                    ask_each(&world, cast.subject, |shape, local, _| gap(shape, local, reach));
                let hit = world.closest(&Closest::new(cast.subject, reach)).unwrap();
                assert_eq!(hit.map(|hit| (hit.separation, hit.user_data)), least(gaps));
            }

            let touched = ask_each(&world, cast.subject, |shape, local, _| gap(shape, local, 0.0));
            let found = overlaps(&world, &Overlap::new(cast.subject));
            assert!(found.iter().map(|hit| hit.user_data).eq(touched.iter().map(|t| t.1)));
        }
        assert!(hits > 500 && starts > 50, "{hits} {starts}");
    }
}

#[test]
fn five_kilometres_out_is_as_exact_as_home() {
    let (home, far, shapes) = (yard(DVec3::ZERO), yard(FAR), primitives());
    for (here, there) in casts(&shapes, DVec3::ZERO).iter().zip(&casts(&shapes, FAR)) {
        let (here, there) = (home.cast(here).unwrap(), far.cast(there).unwrap());
        assert_eq!(here.map(|hit| hit.user_data), there.map(|hit| hit.user_data));
        if let Some((here, there)) = here.zip(there) {
            assert!((here.fraction - there.fraction).abs() < 1e-7);
            assert!((here.separation - there.separation).abs() < 1e-6);
        }
    }
}

#[test]
fn a_tie_goes_to_the_oldest_body_whatever_the_trees_went_through() {
    let (mut world, tile) = (World::default(), block(1.0, 1.0, 1.0));
    // Later bodies take over the slots and the places of these.
    let gone: Vec<_> = (0..40).map(|i| place(&mut world, &tile, at(i.into(), 0.0, 0.0))).collect();
    let twins: Vec<_> = (gone.iter().rev())
        .map(|&gone| {
            world.destroy_body(gone).unwrap();
            place(&mut world, &tile, Pose::IDENTITY)
        })
        .collect();
    for &twin in twins.iter().step_by(3) {
        world.body_mut(twin).unwrap().teleport(at(50.0, 0.0, 0.0)).unwrap();
        world.body_mut(twin).unwrap().teleport(Pose::IDENTITY).unwrap();
    }
    let owners: Vec<_> = twins.iter().map(|&twin| crumple::scene::Owner::Body(twin)).collect();
    for (index, &oldest) in twins.iter().enumerate() {
        let above = DVec3::Y * 3.0;
        let cast = world.cast(&Cast::new(above, DVec3::NEG_Y * 9.0)).unwrap().unwrap();
        let closest = world.closest(&Closest::new(above, 9.0)).unwrap().unwrap();
        assert_eq!([cast.owner, closest.owner], [owners[index]; 2]);
        let inside = overlaps(&world, &Overlap::new(DVec3::ZERO));
        assert!(inside.iter().map(|hit| &hit.owner).eq(&owners[index..]));
        world.destroy_body(oldest).unwrap();
    }
}

#[test]
fn an_overlap_of_thousands_is_complete_and_in_order() {
    let (mut world, pebble, mut random) =
        (World::default(), ball(0.1), crumple_scenes::random::Random::new(3));
    for _ in 0..3000 {
        place(&mut world, &pebble, Pose::at(random.vector(-9.0, 9.0).as_dvec3()));
    }
    let found = overlaps(&world, &Overlap::new(Probe::new(&ball(20.0), Pose::IDENTITY)));
    assert!(found.iter().map(|hit| hit.user_data).eq(0..3000));
}

#[test]
fn batches_on_many_threads_give_the_single_answers_and_allocate_nothing() {
    let (world, shapes) = (yard(FAR), primitives());
    let casts = casts(&shapes, FAR);
    let near: Vec<_> = casts.iter().map(|cast| Closest::new(cast.subject, 2.0)).collect();
    let inside: Vec<_> = casts.iter().map(|cast| Overlap::new(cast.subject)).collect();
    let first: Vec<_> = casts.iter().map(|cast| world.cast(cast).unwrap()).collect();
    let nearest: Vec<_> = near.iter().map(|query| world.closest(query).unwrap()).collect();
    let touched: Vec<_> = inside.iter().map(|query| overlaps(&world, query)).collect();

    let compare = || {
        let mut hits: Vec<Option<Hit>> = vec![None; casts.len()];
        let mut expected =
            (0..).zip(&touched).flat_map(|(i, hits)| hits.iter().map(move |h| (i, h)));
        let taken = bytes_taken(|| {
            world.cast_batch(&casts, &mut hits).unwrap();
            assert_eq!(hits, first);
            world.closest_batch(&near, &mut hits).unwrap();
            assert_eq!(hits, nearest);
            let check = |index, hit: &Hit| assert_eq!(Some((index, hit)), expected.next());
            world.overlap_batch(&inside, check).unwrap();
        });
        assert_eq!((taken, expected.next()), (0, None));
    };
    std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(compare)));
}
