//! How cost follows size: ten times the objects, and a thousand that sleep. Nothing is read back.

use std::time::Instant;

use crumple::character::{CharacterDesc, Move};
use crumple::cloth::ClothDesc;
use crumple::collision::{Material, Shape};
use crumple::rigid::{BodyDesc, BodyKind};
use crumple::soft::{SoftAsset, SoftDesc};
use crumple::vehicle::{Preset, VehicleInput};
use crumple::{Pose, Stages, World, WorldDesc, cook};
use crumple_scenes::FRAME_TIME;
use crumple_scenes::mesh::Mesh;
use glam::{DVec3, Vec3};

use crate::options::{Engine, Options};
use crate::race::{Entrant, Field, Outcome, Trial};
use crate::targets::Targets;
use crate::{Result, Scene, host, memory};

/// Long enough for all that lies still to fall asleep.
const SETTLING_FRAMES: u32 = 300;

/// Puts one object, or one stack, at each place.
type Fill = fn(&mut World, &[DVec3], bool) -> crumple::Result<()>;

const fn ceilings(ceilings: &'static [(&'static str, f32)]) -> Targets {
    Targets { peers: &[], by_lanes: &[], two_threads: None, quality: &[], ceilings }
}

macro_rules! growth {
    ($name:literal, $fill:ident, $count:literal) => {
        Scene {
            name: $name,
            enter: |options, _| enter(options, $count, |lanes| Growth::start(lanes, $fill, $count)),
            targets: ceilings(&[("time_ratio", 12.0), ("memory_ratio", 12.0)]),
        }
    };
}

macro_rules! asleep {
    ($name:literal, $fill:ident, $count:literal) => {
        Scene {
            name: $name,
            enter: |options, _| {
                enter(options, $count, |lanes| Dormitory::start(lanes, $fill, $count))
            },
            targets: ceilings(&[("awake", 0.0)]),
        }
    };
}

pub const SCENES: &[Scene] = &[
    growth!("growth-stacks", stacks, 1000),
    growth!("growth-cloths", cloths, 320),
    growth!("growth-walkers", walkers, 2000),
    growth!("growth-cars", cars, 400),
    growth!("growth-jellies", jellies, 40),
    asleep!("asleep-boxes", stacks, 250),
    asleep!("asleep-cloths", cloths, 1000),
];

fn enter(
    options: &Options,
    count: usize,
    start: impl Fn(u32) -> Result<Box<dyn Trial>>,
) -> Result<Field> {
    let mut field = Field { summary: format!("{count} places"), ..Field::default() };
    for &lanes in options.lanes.iter().filter(|_| options.wants(Engine::Crumple)) {
        let (engine, version) = (Engine::Crumple, host::version());
        if World::new(WorldDesc { max_lanes: lanes, ..Default::default() })?
            .instruction_set()
            .lanes()
            == lanes
        {
            let entrant = Entrant { engine, version, lanes: Some(lanes), threads: 1 };
            field.trials.push((entrant, start(lanes)?));
        }
    }
    Ok(field)
}

fn populate(max_lanes: u32, fill: Fill, count: usize, may_sleep: bool) -> Result<World> {
    let mut world = World::new(WorldDesc { max_lanes, ..Default::default() })?;
    let floor = Shape::plane(Vec3::Y, 0.0, Material::default())?;
    world.create_body(&floor, &BodyDesc { kind: BodyKind::Static, ..Default::default() })?;
    let place = |index: usize| DVec3::new((index % 40) as f64, 0.0, (index / 40) as f64) * 8.0;
    fill(&mut world, &Vec::from_iter((0..count).map(place)), may_sleep)?;
    Ok(world)
}

/// Of four boxes each.
fn stacks(world: &mut World, places: &[DVec3], may_sleep: bool) -> crumple::Result<()> {
    let cube = Shape::cuboid(Vec3::splat(0.25), Material::default())?;
    let mut desc = BodyDesc::default();
    desc.settings.can_sleep = may_sleep;
    for place in places {
        for height in [0.25, 0.75, 1.25, 1.75] {
            desc.pose = Pose::at(place + DVec3::Y * height);
            world.create_body(&cube, &desc)?;
        }
    }
    Ok(())
}

/// Of 16 × 16 particles.
fn cloths(world: &mut World, places: &[DVec3], may_sleep: bool) -> crumple::Result<()> {
    let Mesh { positions, triangles } = &Mesh::grid(16, 16, Vec3::X, Vec3::NEG_Y);
    let source = cook::ClothSource { positions, triangles, ..Default::default() };
    let (asset, mut desc) = (cook::cloth(&source, &Default::default())?, ClothDesc::default());
    if !may_sleep {
        desc.settings.sleep_speed = 0.0;
    }
    for place in places {
        desc.anchor = Pose::at(place + DVec3::Y * 2.0);
        world.create_cloth(&asset, &desc)?;
    }
    Ok(())
}

fn walkers(world: &mut World, places: &[DVec3], _: bool) -> crumple::Result<()> {
    let capsule = Shape::capsule(0.3, 0.6, Material::default())?;
    places.iter().try_for_each(|&place| {
        let desc = CharacterDesc { pose: Pose::at(place), ..Default::default() };
        world.create_character(&capsule, &desc).map(drop)
    })
}

fn cars(world: &mut World, places: &[DVec3], _: bool) -> crumple::Result<()> {
    let ((shape, mut body), desc) = (Preset::Saloon.chassis(Pose::IDENTITY), Preset::Saloon.desc());
    for &place in places {
        body.pose = Pose::at(place);
        let chassis = world.create_body(&shape, &body)?;
        let car = world.create_vehicle(chassis, &desc)?;
        world.vehicle_mut(car)?.set_input(&VehicleInput { throttle: 0.2, ..Default::default() })?;
    }
    Ok(())
}

/// Of 384 tets.
fn jellies(world: &mut World, places: &[DVec3], _: bool) -> crumple::Result<()> {
    let asset = SoftAsset::new(cook::soft_box(Vec3::splat(0.4), [4; 3], Default::default())?)?;
    let mut desc = SoftDesc::default();
    desc.settings.can_sleep = false;
    for place in places {
        desc.pose = Pose::at(place + DVec3::Y * 0.3);
        world.create_soft(&asset, &desc)?;
    }
    Ok(())
}

/// A world, and the times of its frames.
struct Timed {
    world: World,
    moves: Vec<Move>,
    times: Vec<f32>,
}

impl Timed {
    fn new(world: World) -> Self {
        let moves = world.characters().map(|it| Move::driven(it, Vec3::X * 3.0, false)).collect();
        Self { world, moves, times: Vec::new() }
    }

    fn frame(&mut self) -> Result<()> {
        let start = Instant::now();
        self.world.move_characters(&self.moves, FRAME_TIME)?;
        self.world.step(FRAME_TIME, Stages::ALL)?;
        self.times.push(start.elapsed().as_secs_f32());
        Ok(())
    }

    /// Its median time, and the bytes that it held.
    fn finish(mut self) -> [f32; 2] {
        self.times.sort_by(f32::total_cmp);
        let before = memory::live_bytes();
        drop(self.world);
        [self.times[self.times.len() / 2], (before - memory::live_bytes()) as f32]
    }
}

/// The runner times the large world. The small one keeps pace, a turn at a time.
struct Growth {
    small: Timed,
    large: Timed,
}

impl Growth {
    fn start(lanes: u32, fill: Fill, count: usize) -> Result<Box<dyn Trial>> {
        let build = |count| populate(lanes, fill, count, false).map(Timed::new);
        Ok(Box::new(Self { small: build(count / 10)?, large: build(count)? }))
    }
}

impl Trial for Growth {
    fn prepare(&mut self, _: u32) {}

    fn frame(&mut self) -> Result<()> {
        self.large.frame()
    }

    fn sample(&mut self) {
        while self.small.times.len() < self.large.times.len() {
            self.small.frame().expect("the large world took the same calls");
        }
    }

    fn finish(self: Box<Self>) -> Result<Outcome> {
        let (small, large) = (self.small.finish(), self.large.finish());
        let quality =
            vec![("time_ratio", large[0] / small[0]), ("memory_ratio", large[1] / small[1])];
        Ok(Outcome { quality, bytes_per_particle: None })
    }
}

struct Dormitory(World);

impl Dormitory {
    fn start(lanes: u32, fill: Fill, count: usize) -> Result<Box<dyn Trial>> {
        let mut it = Self(populate(lanes, fill, count, true)?);
        (0..SETTLING_FRAMES).try_for_each(|_| it.frame())?;
        Ok(Box::new(it))
    }
}

impl Trial for Dormitory {
    fn prepare(&mut self, _: u32) {}

    fn frame(&mut self) -> Result<()> {
        Ok(self.0.step(FRAME_TIME, Stages::ALL)?)
    }

    fn sample(&mut self) {}

    fn finish(self: Box<Self>) -> Result<Outcome> {
        let bodies =
            self.0.bodies().filter(|(_, it)| it.kind() == BodyKind::Dynamic && !it.is_asleep());
        let cloths = self.0.cloths().filter(|&it| self.0.cloth(it).is_ok_and(|it| !it.is_asleep()));
        let quality = vec![("awake", (bodies.count() + cloths.count()) as f32)];
        Ok(Outcome { quality, bytes_per_particle: None })
    }
}
