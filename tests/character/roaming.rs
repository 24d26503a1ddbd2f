//! Random walkers on real levels. The benchmarks make the long run.

use crumple::Pose;
use crumple::collision::{MeshDesc, Shape};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::rigid::BodyKind;
use crumple_scenes::assets::AssetError;
use crumple_scenes::mesh::Mesh;
use crumple_scenes::random::Random;
use crumple_scenes::roam::{self, Faults, Walker};

use crate::course::*;

impl Walker for Course {
    fn teleport(&mut self, feet: DVec3) {
        self.world.teleport_character(self.hero, Pose::at(feet)).unwrap();
    }

    fn move_by(&mut self, displacement: Vec3, dt: f32) -> (DVec3, bool) {
        self.dt = dt;
        self.shift(displacement);
        (self.feet(), self.hero().is_grounded())
    }
}

fn level(name: &str) -> Option<Mesh> {
    match roam::level(name) {
        Err(absent @ AssetError::Absent(_)) => {
            eprintln!("skipped: {absent}");
            None
        }
        level => Some(level.unwrap()),
    }
}

fn course_on(Mesh { positions, triangles }: &Mesh, way: Way) -> Course {
    let mut course = Course::new(way);
    let shape = Shape::mesh(&MeshDesc { positions, triangles, ..Default::default() }).unwrap();
    course.add(&shape, BodyKind::Static, Pose::IDENTITY);
    course.with(|it| (it.step_height, it.snap_distance) = (roam::STEP_HEIGHT, roam::STEP_HEIGHT))
}

#[test]
fn random_walkers_never_end_inside_pass_through_or_stick() {
    let moves = 20_000;
    for (name, level) in roam::LEVELS.into_iter().filter_map(|name| Some((name, level(name)?))) {
        for (seed, way) in (1..).zip(WAYS) {
            let report = roam::roam(&level, &mut course_on(&level, way), seed, moves);
            assert_eq!(report.faults, Faults::default(), "{name} {way:?}");
            assert!(report.blocked > moves / 200 && report.grounded > moves / 5, "{report:?}");
        }
    }
}

/// Blocks, plates and poles of all sizes, lying anyhow through each other and a floor.
fn rubble() -> Vec<Block> {
    let mut random = Random::new(7);
    let piece = |_| {
        let half = random.vector(0.1, 1.2).map(|side| side * side);
        // None can hold a walker, who must not start inside a solid.
        let half = half.min(Vec3::new(2.0, 0.8, 0.28));
        let (place, rotation) =
            (random.vector(-9.0, 9.0) * Vec3::new(1.0, 0.1, 1.0), random.rotation());
        let rotation = if random.between(0.0, 1.0) < 0.4 {
            Quat::from_rotation_y(9.0 * rotation.x)
        } else {
            rotation
        };
        block((-half).into(), half.into()).map(|corner| place + rotation * corner)
    };
    (0..90).map(piece).chain([block([-30.0, -0.5, -30.0], [30.0, 0.0, 30.0])]).collect()
}

#[test]
fn nor_do_they_in_rubble() {
    let moves = 6_000;
    let blocks = rubble();
    for (seed, (way, made)) in (1..).zip(ways_and_makes()) {
        let course = Course::of(way, made, &blocks);
        let mut course =
            course.with(|it| (it.step_height, it.slides) = (roam::STEP_HEIGHT, seed % 3 != 0));
        let report = roam::roam(&mesh_of(&blocks), &mut course, seed, moves);
        assert!(report.blocked > moves / 50, "{report:?}");
        assert_eq!(report.faults, Faults::default(), "{way:?} {made:?}");
    }
}

#[test]
fn in_rubble_any_shape_comes_to_rest_and_does_not_shake_where_it_is_stopped() {
    let (blocks, mut random) = (rubble(), Random::new(3));
    for (way, made) in ways_and_makes() {
        for (kind, shape) in [capsule(0.3, 1.8), cuboid(0.6, 1.8, 0.4)].iter().enumerate() {
            let mut course = Course::of(way, made, &blocks).shaped(shape);
            for round in 0..15 {
                let case = (way, made, kind, round);
                let start = random.vector(-8.0, 8.0).with_y(3.0).as_dvec3();
                course.world.teleport_character(course.hero, Pose::at(start)).unwrap();
                let velocity = random.vector(-2.0, 2.0).with_y(0.0);
                let mut steps = Vec::new();
                for _ in 0..180 {
                    steps.push(course.walk(velocity));
                    assert_eq!(course.penetration(), 0.0, "{case:?}");
                }
                let turns = steps[120..].windows(2).filter(|it| it[0].dot(it[1]) < -1e-8).count();
                assert!(turns <= 6, "{case:?}: it turned back {turns} times in a second");
                let rest = course.walk_for(1.5, Vec3::ZERO);
                assert!(rest[89] == rest[80] && course.hero().is_grounded(), "{case:?}");
            }
        }
    }
}

#[test]
fn the_real_stairs_are_climbed() {
    let Some(level) = level("test_map01") else { return };
    for way in WAYS {
        let path =
            course_on(&level, way).placed(-12.5, 0.0, 0.0).landed().walk_for(1.8, Vec3::X * 2.0);
        near!(highest(&path), 1.9126, 1e-3, way);
    }
}

#[test]
fn the_judge_finds_the_faults_of_a_ghost_and_of_a_statue() {
    struct Fake(DVec3, f64);
    impl Walker for Fake {
        fn teleport(&mut self, feet: DVec3) {
            self.0 = feet;
        }

        fn move_by(&mut self, displacement: Vec3, _: f32) -> (DVec3, bool) {
            self.0 += displacement.as_dvec3() * self.1;
            (self.0, self.1 == 0.0)
        }
    }
    let floor = Mesh::grid(20, 20, Vec3::X * 40.0, Vec3::Z * 40.0);
    let [ghost, statue] =
        [1.0, 0.0].map(|pace| roam::roam(&floor, &mut Fake(DVec3::ZERO, pace), 1, 2000).faults);
    assert!(ghost.inside > 0 && ghost.through > 0 && ghost.stuck == 0, "{ghost:?}");
    assert!(statue.inside + statue.through == 0 && statue.stuck > 1000, "{statue:?}");
}
