//! The world, which holds the objects and schedules their systems.

mod bodies;
mod budget;
mod chains;
mod characters;
mod destruction;
mod objects;
mod observe;
mod queries;
mod ragdolls;
mod settings;
mod snapshot;
mod soft;
mod step;
mod swept;
mod vehicles;

use std::sync::Arc;

use glam::DVec3;
pub use settings::WorldSettings;
pub use step::{Phase, Stages, Timings, WorldEvent, WorldEventKind};
pub use swept::SweptBounds;

use crate::capture::Recorder;
use crate::chain::ChainSystem;
use crate::character::CharacterSystem;
use crate::clock::Clock;
use crate::cloth::ClothSystem;
use crate::deform::ColliderSet;
use crate::destruction::DestructionSystem;
use crate::error::Result;
use crate::events::EventQueue;
use crate::jobs::{Jobs, Scheduler};
use crate::math::{MAX_COORDINATE, check_vector};
use crate::monitor::{Monitor, Reporter};
use crate::object::{Objects, Population};
use crate::ragdoll::RagdollSystem;
use crate::rigid::RigidSystem;
use crate::scene::Host;
use crate::simd::{InstructionSet, Simd};
use crate::soft::SoftSystem;
use crate::vehicle::VehicleSystem;

/// How a world runs. None of it changes what the world computes.
#[derive(Clone, Debug)]
pub struct WorldDesc {
    /// What it simulates with.
    pub settings: WorldSettings,
    /// What runs its jobs. With none, the thread that steps it does.
    pub scheduler: Option<Arc<dyn Scheduler>>,
    /// What hears its warnings and profiler zones.
    pub monitor: Option<Arc<dyn Monitor>>,
    /// The most lanes to use: 1 for scalar code, 4 for SSE2 or NEON, 8 for AVX2.
    pub max_lanes: u32,
    /// How many unread events of each type are kept.
    pub event_capacity: u32,
}

impl Default for WorldDesc {
    fn default() -> Self {
        Self {
            settings: WorldSettings::default(),
            scheduler: None,
            monitor: None,
            max_lanes: u32::MAX,
            event_capacity: 1024,
        }
    }
}

/// Objects that are stepped, saved and hashed together.
///
/// An empty world takes a few KiB, and starts no thread. Methods that take `&self` may be called
/// from many threads at once.
#[derive(Debug)]
pub struct World {
    state: State,
    collider_sets: Objects<ColliderSet>,
    cloth: ClothSystem,
    rigid: RigidSystem,
    characters: CharacterSystem,
    ragdolls: RagdollSystem,
    chains: ChainSystem,
    vehicles: VehicleSystem,
    destruction: DestructionSystem,
    soft: SoftSystem,
    host: Option<Arc<dyn Host>>,
    events: EventQueue<WorldEvent>,
    budget: budget::Budget,
    timings: Timings,
    recorder: Option<Box<Recorder>>,
    simd: Simd,
    jobs: Jobs,
    reporter: Reporter,
}

/// What a world saves beside its objects.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct State {
    settings: WorldSettings,
    origin: DVec3,
    tick: u64,
    /// Of the cloth stage, and of the cloths that are stepped with the bodies.
    cloth_clock: Clock,
    coupled_clock: Clock,
    /// Whether the bodies have been stepped since the cloth stage was.
    bodies_stepped: bool,
}

impl Default for World {
    fn default() -> Self {
        Self::new(WorldDesc::default()).expect("the defaults are valid")
    }
}

impl World {
    /// An empty world.
    pub fn new(desc: WorldDesc) -> Result<Self> {
        desc.settings.validate()?;
        crate::error::check_range("world.max_lanes", desc.max_lanes, 1..=u32::MAX)?;
        Ok(Self {
            state: State { settings: desc.settings, ..State::default() },
            collider_sets: Objects::empty(),
            cloth: ClothSystem::new(desc.event_capacity),
            rigid: RigidSystem::new(desc.event_capacity),
            characters: CharacterSystem::new(desc.event_capacity),
            ragdolls: RagdollSystem::new(desc.event_capacity),
            chains: ChainSystem::new(desc.event_capacity),
            vehicles: VehicleSystem::new(desc.event_capacity),
            destruction: DestructionSystem::new(desc.event_capacity),
            soft: SoftSystem::new(desc.event_capacity),
            host: None,
            events: EventQueue::new(desc.event_capacity),
            budget: Default::default(),
            timings: Timings::default(),
            recorder: None,
            simd: Simd::detect(desc.max_lanes),
            jobs: Jobs(desc.scheduler),
            reporter: Reporter(desc.monitor),
        })
    }

    /// What it simulates with.
    pub fn settings(&self) -> &WorldSettings {
        &self.state.settings
    }

    /// Changes the settings, from the next step. A change wakes every body.
    pub fn set_settings(&mut self, settings: &WorldSettings) -> Result<()> {
        settings.validate()?;
        if std::mem::replace(&mut self.state.settings, *settings) != *settings {
            self.rigid.wake_all();
        }
        Ok(())
    }

    /// The number of steps that moved time on.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The instructions that it solves with.
    pub fn instruction_set(&self) -> InstructionSet {
        self.simd.instruction_set()
    }

    /// How many jobs it can run at once.
    pub fn workers(&self) -> usize {
        self.jobs.workers()
    }

    /// Where its coordinates are measured from: the sum of all shifts.
    pub fn origin(&self) -> DVec3 {
        self.state.origin
    }

    /// Moves the origin by `offset`, so that every coordinate falls by as much. Nothing feels it.
    pub fn shift_origin(&mut self, offset: DVec3) -> Result<()> {
        check_vector("the shifted origin", self.state.origin + offset, MAX_COORDINATE)?;
        self.state.origin += offset;
        self.populations_mut().into_iter().for_each(|objects| objects.shift_origin(offset));
        Ok(())
    }

    fn populations(&self) -> [&dyn Population; 9] {
        [
            &self.collider_sets,
            &self.cloth.cloths,
            &self.rigid,
            &self.characters.characters,
            &self.ragdolls.ragdolls,
            &self.chains.chains,
            &self.vehicles.vehicles,
            &self.destruction,
            &self.soft.softs,
        ]
    }

    fn populations_mut(&mut self) -> [&mut dyn Population; 9] {
        [
            &mut self.collider_sets,
            &mut self.cloth.cloths,
            &mut self.rigid,
            &mut self.characters.characters,
            &mut self.ragdolls.ragdolls,
            &mut self.chains.chains,
            &mut self.vehicles.vehicles,
            &mut self.destruction,
            &mut self.soft.softs,
        ]
    }
}
