//! Random walkers on real levels, judged on every move.

use std::rc::Rc;

use crumple::ffi::*;
use crumple_scenes::mesh::Mesh;
use crumple_scenes::roam::{self, Report, Walker};
use glam::{DVec3, Vec3};

use super::ours::{add_capsule, move_all};
use crate::Result;
use crate::host::{self, World, check, size};
use crate::options::Options;
use crate::race::{Field, Outcome, Trial};

/// On each level, in each frame.
const MOVES: u32 = 1000;

pub fn enter(options: &Options, thread_counts: &[u32]) -> Result<Field> {
    let levels = roam::LEVELS.into_iter().map(|name| roam::level(name).map(Rc::new));
    let levels = levels.collect::<std::result::Result<Vec<_>, _>>()?;
    let moves = u64::from(options.frames) * u64::from(MOVES) * levels.len() as u64;
    let summary = format!("{moves} moves on {} levels", levels.len());
    let mut field = Field { summary, ..Field::default() };
    host::enter(&mut field, options, thread_counts, |world| {
        Ok(Box::new(Roam::new(world, &levels)?))
    })?;
    Ok(field)
}

/// Judging a move takes longer than making it. So a frame's moves are judged as it is prepared, and
/// are then made again to be timed.
struct Roam {
    world: World,
    /// Each level is on a layer of its own, with its own character.
    levels: Vec<(Rc<Mesh>, CrumpleCharacter)>,
    orders: Vec<(CrumpleCharacter, Order)>,
    total: Report,
    moves: u32,
}

#[derive(Clone, Copy)]
enum Order {
    Teleport(DVec3),
    Move(Vec3, f32),
}

impl Roam {
    fn new(world: World, meshes: &[Rc<Mesh>]) -> Result<Self> {
        let add = |(index, mesh): (usize, &Rc<Mesh>)| {
            world.add_level(mesh, 0.0, 1 << index)?;
            let settings = CrumpleCharacterSettings {
                skin: roam::SKIN,
                step_height: roam::STEP_HEIGHT,
                snap_distance: roam::STEP_HEIGHT,
                layers: 1 << index,
                mask: 1 << index,
                ..Default::default()
            };
            let size = (roam::RADIUS, roam::HALF_HEIGHT);
            Ok((mesh.clone(), add_capsule(&world, size, Vec3::ZERO, &settings)?))
        };
        let levels = meshes.iter().enumerate().map(add).collect::<Result<_>>()?;
        Ok(Self { world, levels, orders: Vec::new(), total: Report::default(), moves: 0 })
    }
}

impl Trial for Roam {
    fn prepare(&mut self, frame: u32) {
        let Self { world, levels, orders, total, moves } = self;
        orders.clear();
        for (name, &(ref level, character)) in roam::LEVELS.into_iter().zip(&*levels) {
            let mut walker = Recorder { world, character, orders };
            let Report { faults, blocked, grounded } =
                roam::roam(level, &mut walker, frame.into(), MOVES);
            if let Some(fault) = faults.first.filter(|_| total.faults.first.is_none()) {
                total.faults.first = Some(format!("{name}, seed {frame}, {fault}"));
            }
            total.faults.inside += faults.inside;
            total.faults.through += faults.through;
            total.faults.stuck += faults.stuck;
            total.blocked += blocked;
            total.grounded += grounded;
            *moves += MOVES;
        }
    }

    fn frame(&mut self) -> Result<()> {
        self.orders
            .iter()
            .try_for_each(|&(character, order)| obey(&self.world, character, order).map(drop))
    }

    fn sample(&mut self) {}

    fn finish(self: Box<Self>) -> Result<Outcome> {
        let Report { faults, blocked, grounded } = self.total;
        if let Some(fault) = faults.first {
            eprintln!("roam: the first fault: {fault}");
        }
        let percent = |count: u32| count as f32 / self.moves as f32 * 100.0;
        let quality = vec![
            ("inside", faults.inside as f32),
            ("through", faults.through as f32),
            ("stuck", faults.stuck as f32),
            ("blocked_pct", percent(blocked)),
            ("grounded_pct", percent(grounded)),
        ];
        Ok(Outcome { quality, bytes_per_particle: None })
    }
}

/// A character that keeps what it was told. An order that fails here fails again in the frame,
/// which reports it.
struct Recorder<'a> {
    world: &'a World,
    character: CrumpleCharacter,
    orders: &'a mut Vec<(CrumpleCharacter, Order)>,
}

impl Recorder<'_> {
    fn obey(&mut self, order: Order) -> CrumpleCharacterState {
        self.orders.push((self.character, order));
        obey(self.world, self.character, order).unwrap_or_default()
    }
}

impl Walker for Recorder<'_> {
    fn teleport(&mut self, feet: DVec3) {
        self.obey(Order::Teleport(feet));
    }

    fn move_by(&mut self, displacement: Vec3, dt: f32) -> (DVec3, bool) {
        let state = self.obey(Order::Move(displacement, dt));
        (state.pose.position.into(), state.footing == CRUMPLE_FOOTING_GROUND)
    }
}

/// Gives the state after a move, and a blank one after a teleport.
fn obey(world: &World, character: CrumpleCharacter, order: Order) -> Result<CrumpleCharacterState> {
    let mut states = [CrumpleCharacterState::default()];
    match order {
        Order::Teleport(feet) => {
            let pose = CrumplePose { position: feet.into(), ..Default::default() };
            let write = CrumpleCharacterWrite {
                character,
                flags: CRUMPLE_SET_POSE,
                pose,
                ..Default::default()
            };
            let stride = size::<CrumpleCharacterWrite>();
            // SAFETY: the pointer is to one write, of that size.
            check(unsafe { crumple_character_write(world.handle, &write, 1, stride) })?;
        }
        Order::Move(by, dt) => {
            let request =
                CrumpleCharacterMove { character, displacement: by.into(), ..Default::default() };
            move_all(world, &[request], dt, &mut states)?;
        }
    }
    Ok(states[0])
}
