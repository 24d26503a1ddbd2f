//! Seeded random walkers on real levels, and the faults that a controller makes with them.

mod judge;

use glam::{DVec3, Vec3};

use self::judge::Judge;
use crate::GRAVITY;
use crate::assets::{self, AssetError};
use crate::mesh::Mesh;
use crate::random::Random;

/// Of the walker's capsule, in metres.
pub const RADIUS: f32 = 0.3;
/// From its middle to the centre of a cap.
pub const HALF_HEIGHT: f32 = 0.6;
/// Around it. Its feet are at the bottom of this.
pub const SKIN: f32 = 0.02;
/// What the stairs need. It snaps down as far.
pub const STEP_HEIGHT: f32 = 0.55;
/// The names of the levels.
pub const LEVELS: [&str; 2] = ["nav_test", "test_map01"];

/// Where the stairs stand on the flat of `test_map01`.
const STAIRS_AT: Vec3 = Vec3::new(-10.0, 0.0, 0.0);
/// A walker starts afresh after this many moves, or once it has fallen off the level.
const LIFE: u32 = 200;
/// Deeper than this, in metres, it is inside.
const TOLERANCE: f64 = 1e-3;

/// A controller under trial.
pub trait Walker {
    /// Puts its feet somewhere.
    fn teleport(&mut self, feet: DVec3);

    /// Moves it by a displacement in `dt` seconds. Returns its feet, and whether it is grounded.
    fn move_by(&mut self, displacement: Vec3, dt: f32) -> (DVec3, bool);
}

/// What went wrong, in moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Faults {
    /// It ended inside the level.
    pub inside: u32,
    /// Its middle passed through a triangle.
    pub through: u32,
    /// It went less than half of a way that was clear, backing out of where it was stopped or not.
    pub stuck: u32,
    /// The first of them, to reproduce it by.
    pub first: Option<String>,
}

/// How a run went.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// What went wrong.
    pub faults: Faults,
    /// The moves that something stopped, which shows that the level was met.
    pub blocked: u32,
    /// The moves that ended on the ground.
    pub grounded: u32,
}

/// Reads one of [`LEVELS`].
pub fn level(name: &str) -> Result<Mesh, AssetError> {
    let mut level = assets::read_obj(format!("levels/{name}.obj"))?;
    if name == "test_map01" {
        let (stairs, first) =
            (assets::read_obj("levels/stairs.obj")?, level.positions.len() as u32);
        level.positions.extend(stairs.positions.iter().map(|&position| position + STAIRS_AT));
        level.triangles.extend(stairs.triangles.iter().map(|it| it.map(|vertex| first + vertex)));
    }
    Ok(level)
}

/// Walks, runs, creeps, jumps and falls about a level at 30 to 240 Hz, for a number of moves.
pub fn roam(level: &Mesh, walker: &mut dyn Walker, seed: u64, moves: u32) -> Report {
    let (judge, mut random, mut report) = (Judge::new(level), Random::new(seed), Report::default());
    let (mut feet, mut velocity, mut dt) = (DVec3::ZERO, Vec3::ZERO, 0.0);
    let bottom = level.positions.iter().map(|position| position.y).fold(f32::MAX, f32::min);
    for index in 0..moves {
        if index % LIFE == 0 || feet.y < f64::from(bottom - 2.0) {
            let goal;
            (feet, goal) = free_place(level, &judge, &mut random);
            walker.teleport(feet);
            velocity = (goal - feet.as_vec3()).with_y(0.0).normalize_or_zero()
                * heading(&mut random).length();
            dt = 1.0 / [30.0, 60.0, 60.0, 240.0][random.between(0.0, 4.0) as usize];
        }
        velocity += GRAVITY * dt;
        let (from, displacement) = (feet, velocity * dt);
        let grounded;
        (feet, grounded) = walker.move_by(displacement, dt);

        let across = displacement.with_y(0.0).as_dvec3();
        let blocked = (feet - from).dot(across) < 0.5 * across.length_squared();
        let middle = DVec3::Y * f64::from(SKIN + RADIUS + HALF_HEIGHT);
        let Faults { inside, through, stuck, first } = &mut report.faults;
        // A fall onto a steep side may rightly turn it back.
        let is_level = grounded && (feet.y - from.y).abs() < TOLERANCE && velocity.y <= 0.0;
        let verdicts = [
            ("inside", inside, clearance(&judge, feet) < -TOLERANCE),
            ("through", through, judge.distance([from + middle, feet + middle], 1e-6) == 0.0),
            ("stuck", stuck, blocked && is_level && is_clear(&judge, from, across)),
        ];
        for (name, count, _) in verdicts.into_iter().filter(|verdict| verdict.2) {
            *count += 1;
            first.get_or_insert_with(|| {
                format!("{name}: move {index}, {from} + {displacement} = {feet}")
            });
        }
        report.blocked += u32::from(blocked);
        report.grounded += u32::from(grounded);

        // It leans on what stops it for a while, so that it gets into every crack that it can.
        let (chance, fall) = (random.between(0.0, 1.0), if grounded { 0.0 } else { velocity.y });
        velocity = match chance {
            ..0.02 => heading(&mut random),
            ..0.05 if blocked => -velocity,
            ..0.08 if blocked => heading(&mut random),
            _ => velocity,
        };
        velocity.y = if grounded && chance > 0.99 { random.between(1.0, 7.0) } else { fall };
    }
    report
}

/// From 0.2 to 12 m/s, in any level direction.
fn heading(random: &mut Random) -> Vec3 {
    let (angle, pace) = (random.between(0.0, std::f32::consts::TAU), random.between(0.0, 1.0));
    Vec3::new(libm::cosf(angle), 0.0, libm::sinf(angle)) * (0.2 + 11.8 * pace * pace)
}

/// A place over ground, and a triangle's corner beside it: so most often where there is most detail.
fn free_place(level: &Mesh, judge: &Judge, random: &mut Random) -> (DVec3, Vec3) {
    loop {
        let triangle = level.triangles[random.between(0.0, level.triangles.len() as f32) as usize];
        let corner = level.positions[triangle[0] as usize];
        let feet = (corner + random.vector(-1.0, 1.0)).as_dvec3();
        let has_ground = judge.distance([feet, feet - DVec3::Y], 1e-6) == 0.0;
        if has_ground && clearance(judge, feet) >= f64::from(SKIN) {
            return (feet, corner);
        }
    }
}

/// Between the capsule and the level, up to twice the skin.
fn clearance(judge: &Judge, feet: DVec3) -> f64 {
    let low = feet + DVec3::Y * f64::from(SKIN + RADIUS);
    let axis = [low, low + DVec3::Y * f64::from(2.0 * HALF_HEIGHT)];
    judge.distance(axis, f64::from(RADIUS + 2.0 * SKIN)) - f64::from(RADIUS)
}

/// Whether a way keeps the whole skin clear, or at least leads away from all that is in it.
fn is_clear(judge: &Judge, from: DVec3, way: DVec3) -> bool {
    let start = clearance(judge, from);
    (1..=8).map(|eighth| way * f64::from(eighth) / 8.0).all(|part| {
        clearance(judge, from + part) >= (start + 0.1 * part.length()).min(f64::from(SKIN) - 1e-6)
    })
}
