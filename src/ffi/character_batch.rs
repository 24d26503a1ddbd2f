//! Moving, placing and reading many characters.

use super::call::{exclusive, shared};
use super::memory::{Elements, Out, Slots, check_flags, growable, read_handles};
use super::query::write_owner;
use super::{
    CRUMPLE_SET_POSE, CRUMPLE_SET_VELOCITY, CrumpleBody, CrumpleCharacter, CrumpleHit, CrumplePose,
    CrumpleResult, CrumpleWorld,
};
use crate::character::{Character, Footing, MAX_CHARACTER_HITS, MAX_MOVE, Move, Sides};
use crate::error::{Result, ensure};
use crate::math::{check_vector, checked_direction, checked_rotation};
use crate::{Handle, Pose, World};

/// A move's flag: the motor works out the displacement, from `velocity` and gravity.
pub const CRUMPLE_MOVE_DRIVEN: u32 = 1;
/// Jump was pressed since the last move. It needs `CRUMPLE_MOVE_DRIVEN`.
pub const CRUMPLE_MOVE_JUMP: u32 = 2;
/// The character lets itself down through the one-way platform that it stands on.
pub const CRUMPLE_MOVE_DROP_THROUGH: u32 = 4;

/// One move of one character, in world space.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleCharacterMove {
    /// The character to move.
    pub character: CrumpleCharacter,
    /// Bits of `CRUMPLE_MOVE_*`.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
    /// In metres within ±1e4. Nothing is added, not even gravity, and any part upwards leaves the
    /// ground. It is ignored with `CRUMPLE_MOVE_DRIVEN`.
    pub displacement: [f32; 3],
    /// What the motor is to reach over the ground, in m/s within ±1e4, but for its part along the
    /// character's up. It is ignored without `CRUMPLE_MOVE_DRIVEN`.
    pub velocity: [f32; 3],
}

/// A character write's flag: it turns about its middle to `pose.rotation`, and keeps its ground if
/// it can still stand on it. Its next move gets it out of what it has turned into.
pub const CRUMPLE_SET_ROTATION: u32 = 16;
/// It turns likewise, the shortest way to `up`.
pub const CRUMPLE_SET_UP: u32 = 32;

/// A change to one character that sweeps nothing. Fields that its flags do not name are ignored.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleCharacterWrite {
    /// The character to write.
    pub character: CrumpleCharacter,
    /// Any of `CRUMPLE_SET_POSE`, `_ROTATION`, `_UP` and `_VELOCITY`, which act in that order.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
    /// Of its feet. `CRUMPLE_SET_POSE` puts them there through anything: it leaves its ground, and
    /// its motor keeps its velocity.
    pub pose: CrumplePose,
    /// In world space, of any length but zero.
    pub up: [f32; 3],
    /// Its new `motor_velocity`, in m/s within ±1e4: for a knock-back, or a jump cut short.
    pub velocity: [f32; 3],
}

/// A footing: nothing bears it.
pub const CRUMPLE_FOOTING_AIR: u32 = 0;
/// It can walk and jump: on walkable ground, on the edge of a step, or wedged between steep sides.
pub const CRUMPLE_FOOTING_GROUND: u32 = 1;
/// It is on steep ground, and stays there.
pub const CRUMPLE_FOOTING_HELD: u32 = 2;
/// It is on steep ground, and slides down.
pub const CRUMPLE_FOOTING_SLIDING: u32 = 3;

/// A side that a move was blocked on: by a wall, or by ground too steep to walk up. These have the
/// values of Unity's `CollisionFlags`.
pub const CRUMPLE_SIDE_AROUND: u32 = 1;
/// By a ceiling.
pub const CRUMPLE_SIDE_ABOVE: u32 = 2;
/// By ground, however steep.
pub const CRUMPLE_SIDE_BELOW: u32 = 4;

/// The most hits that a move keeps.
pub const CRUMPLE_MAX_CHARACTER_HITS: u32 = 8;

const _: () = {
    assert!(CRUMPLE_SIDE_AROUND == Sides::AROUND.0);
    assert!(CRUMPLE_SIDE_ABOVE == Sides::ABOVE.0);
    assert!(CRUMPLE_SIDE_BELOW == Sides::BELOW.0);
    assert!(CRUMPLE_MAX_CHARACTER_HITS as usize == MAX_CHARACTER_HITS);
};

/// Where a character is, and what its last move did, in world space. In the air, all that is said
/// of its ground is zero.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleCharacterState {
    /// Whose it is.
    pub character: CrumpleCharacter,
    /// The character's.
    pub user_data: u64,
    /// Of its feet.
    pub pose: CrumplePose,
    /// A `CRUMPLE_FOOTING_*`.
    pub footing: u32,
    /// Bits of `CRUMPLE_SIDE_*`.
    pub sides: u32,
    /// 1 while it is being crushed, or else 0. Its info says by what.
    pub crushed: u32,
    /// The hits that `crumple_character_read_hits` has for it.
    pub hit_count: u32,
    /// How fast the move really went, in m/s, without what its ground or a wall moved it by.
    pub velocity: [f32; 3],
    /// What its motor goes on with, in m/s: over its ground, or in the air over the world.
    pub motor_velocity: [f32; 3],
    /// How far its ground carried it between the ends of its last two moves, in metres.
    pub carried: [f32; 3],
    /// How far its ground turned about its up in that time, in radians: what to add to a heading.
    pub turned: f32,
    /// What to add to a camera's height along its up, in metres, for it to glide over steps.
    pub camera_offset: f32,
    /// A `CRUMPLE_HIT_*`.
    pub ground_kind: u32,
    /// The body that it is on, or null for a thing of the host's.
    pub ground_body: CrumpleBody,
    /// That body's user data, or the host's id.
    pub ground_user_data: u64,
    /// Where they touch.
    pub ground_point: [f64; 3],
    /// From there towards the character. It tilts as a capsule rounds an edge.
    pub ground_normal: [f32; 3],
    /// Of the face that it stands on: at a step's edge, the tread.
    pub ground_face_normal: [f32; 3],
    /// Of the surface at `ground_point`, in m/s.
    pub ground_velocity: [f32; 3],
    /// Of the body or thing, in rad/s.
    pub ground_angular_velocity: [f32; 3],
    /// The child or triangle that it is on.
    pub ground_part: u32,
    /// Of the part's material.
    pub ground_friction: f32,
    /// Of the part's material.
    pub ground_restitution: f32,
    /// The `user_id` of the part's material.
    pub ground_material_id: u32,
}

growable!(CrumpleCharacterMove, CrumpleCharacterWrite, CrumpleCharacterState);

impl CrumpleCharacterMove {
    fn read(&self) -> Result<Move> {
        let known = CRUMPLE_MOVE_DRIVEN | CRUMPLE_MOVE_JUMP | CRUMPLE_MOVE_DROP_THROUGH;
        check_flags("flags", self.flags, known)?;
        check_flags("reserved", self.reserved, 0)?;
        let (character, has) = (self.character.into(), |flag: u32| self.flags & flag != 0);
        let request = if has(CRUMPLE_MOVE_DRIVEN) {
            Move::driven(character, self.velocity.into(), has(CRUMPLE_MOVE_JUMP))
        } else {
            let jumps = has(CRUMPLE_MOVE_JUMP);
            ensure!(!jumps, InvalidArgument, "flags must have CRUMPLE_MOVE_DRIVEN to jump");
            Move::by(character, self.displacement.into())
        };
        Ok(if has(CRUMPLE_MOVE_DROP_THROUGH) { request.dropping() } else { request })
    }
}

impl CrumpleCharacterWrite {
    fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    fn check(&self, world: &World) -> Result<()> {
        world.character(self.character.into())?;
        let known = CRUMPLE_SET_POSE | CRUMPLE_SET_ROTATION | CRUMPLE_SET_UP | CRUMPLE_SET_VELOCITY;
        check_flags("flags", self.flags, known)?;
        check_flags("reserved", self.reserved, 0)?;
        let pose = Pose::from(self.pose);
        if self.has(CRUMPLE_SET_POSE) {
            pose.checked("pose")?;
        }
        if self.has(CRUMPLE_SET_ROTATION) {
            checked_rotation("pose.rotation", pose.rotation)?;
        }
        if self.has(CRUMPLE_SET_UP) {
            checked_direction("up", self.up.into())?;
        }
        if self.has(CRUMPLE_SET_VELOCITY) {
            check_vector("velocity", glam::Vec3::from(self.velocity), MAX_MOVE.into())?;
        }
        Ok(())
    }

    fn apply(&self, world: &mut World) -> Result<()> {
        let (character, pose) = (self.character.into(), Pose::from(self.pose));
        if self.has(CRUMPLE_SET_POSE) {
            world.teleport_character(character, pose)?;
        }
        if self.has(CRUMPLE_SET_ROTATION) {
            world.turn_character(character, pose.rotation)?;
        }
        if self.has(CRUMPLE_SET_UP) {
            world.set_character_up(character, self.up.into())?;
        }
        if self.has(CRUMPLE_SET_VELOCITY) {
            world.character_mut(character)?.set_motor_velocity(self.velocity.into())?;
        }
        Ok(())
    }
}

impl CrumpleCharacterState {
    fn of(world: &World, handle: Handle<Character>) -> Option<Self> {
        let character = world.character(handle).ok()?;
        let state = Self {
            character: handle.into(),
            user_data: character.label().user_data,
            pose: character.pose().into(),
            footing: match character.footing() {
                Footing::Air => CRUMPLE_FOOTING_AIR,
                Footing::Ground => CRUMPLE_FOOTING_GROUND,
                Footing::Held => CRUMPLE_FOOTING_HELD,
                Footing::Sliding => CRUMPLE_FOOTING_SLIDING,
            },
            sides: character.sides().0,
            crushed: character.crusher().is_some().into(),
            hit_count: character.hits().len() as u32,
            velocity: character.velocity().into(),
            motor_velocity: character.motor_velocity().into(),
            carried: character.carried().into(),
            turned: character.turned(),
            camera_offset: character.camera_offset(),
            ..Self::default()
        };
        let Some(ground) = character.ground() else { return Some(state) };
        let (ground_kind, ground_body) = write_owner(ground.owner);
        Some(Self {
            ground_kind,
            ground_body,
            ground_user_data: ground.user_data,
            ground_point: ground.point.into(),
            ground_normal: ground.normal.into(),
            ground_face_normal: ground.face_normal.into(),
            ground_velocity: ground.velocity.into(),
            ground_angular_velocity: ground.angular_velocity.into(),
            ground_part: ground.part,
            ground_friction: ground.material.friction,
            ground_restitution: ground.material.restitution,
            ground_material_id: ground.material.user_id,
            ..state
        })
    }
}

/// Moves `count` characters at once, each at most once, or none if any move is invalid. A move
/// needs no step. It stands for `dt` seconds, from 0 to 10, which motors, pushes and cameras go by.
/// `states`, unless null, gets one for each move. `stride` is `sizeof(*moves)`, and `state_stride`
/// is `sizeof(*states)`.
///
/// They move in parallel, with the same result on any number of threads: of two that want one
/// place, the earlier gets it. With a host they move on the calling thread, and its callbacks can
/// make no call on this world.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_character_move(
    world: CrumpleWorld,
    moves: *const CrumpleCharacterMove,
    count: u32,
    stride: u32,
    dt: f32,
    states: *mut CrumpleCharacterState,
    state_stride: u32,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let moves = unsafe { Elements::new("moves", moves, count, stride) }?;
        let wanted = if states.is_null() { 0 } else { count };
        let slots = unsafe { Slots::new("states", states, wanted, state_stride) }?;
        let (world, requests) = (&mut hosted.world, &mut hosted.moves);
        requests.clear();
        moves.check_each("moves", |given| given.read().map(|request| requests.push(request)))?;
        world.move_characters(requests, dt)?;
        slots.fill(requests.iter().filter_map(|it| CrumpleCharacterState::of(world, it.character)));
        Ok(())
    })
}

/// Writes many characters in order, or none if any write is invalid. `stride` is `sizeof(*writes)`.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_character_write(
    world: CrumpleWorld,
    writes: *const CrumpleCharacterWrite,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        let mut writes = unsafe { Elements::new("writes", writes, count, stride) }?;
        writes.check_each("writes", |write| write.check(&hosted.world))?;
        writes.try_for_each(|write| write.apply(&mut hosted.world))
    })
}

/// Writes the state of each of `count` characters, or of none if any handle is invalid. A step can
/// carry or push a character, so read it after one. `stride` is `sizeof(*states)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_character_read(
    world: CrumpleWorld,
    characters: *const CrumpleCharacter,
    states: *mut CrumpleCharacterState,
    count: u32,
    stride: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let slots = unsafe { Slots::new("states", states, count, stride) }?;
        let check =
            |character: CrumpleCharacter| hosted.world.character(character.into()).map(drop);
        let characters = unsafe { read_handles("characters", characters, count, &check) }?;
        slots.fill(characters.filter_map(|it| CrumpleCharacterState::of(&hosted.world, it.into())));
        Ok(())
    })
}

/// Writes up to `capacity` hits of the last moves of `count` characters: for each, what it ran into
/// in order, and then its ground. A hit's `query` is its character's index, and its `fraction` is 0.
/// `hit_count` gets the number that there are, which may exceed `capacity`. A restore clears them.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_character_read_hits(
    world: CrumpleWorld,
    characters: *const CrumpleCharacter,
    count: u32,
    hits: *mut CrumpleHit,
    capacity: u32,
    hit_stride: u32,
    hit_count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let mut slots = unsafe { Slots::new("hits", hits, capacity, hit_stride) }?;
        let (out, mut found) = (unsafe { Out::new("hit_count", hit_count) }?, 0_u32);
        let find = |character: CrumpleCharacter| hosted.world.character(character.into());
        let characters =
            unsafe { read_handles("characters", characters, count, &|it| find(it).map(drop)) }?;
        for (index, character) in characters.enumerate() {
            for hit in find(character)?.hits() {
                slots.push(&CrumpleHit::new(index, Some(hit)));
                found = found.saturating_add(1);
            }
        }
        out.set(found);
        Ok(())
    })
}
