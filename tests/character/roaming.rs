//! Random walkers on real levels. The benchmarks make the long run.

use crumple::Pose;
use crumple::collision::{MeshDesc, Shape};
use crumple::glam::{DVec3, Vec3};
use crumple::rigid::BodyKind;
use crumple_scenes::assets::AssetError;
use crumple_scenes::mesh::Mesh;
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
    let moves = std::env::var("MOVES").map_or(30_000, |it| it.parse().unwrap());
    for (name, level) in roam::LEVELS.into_iter().filter_map(|name| Some((name, level(name)?))) {
        for (seed, way) in (1..).zip(WAYS) {
            let report = roam::roam(&level, &mut course_on(&level, way), seed, moves);
            eprintln!("{name} {way:?} {report:?}");
            assert_eq!(report.faults, Faults::default(), "{name} {way:?}");
            assert!(report.blocked > moves / 100 && report.grounded > moves / 5, "{report:?}");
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
