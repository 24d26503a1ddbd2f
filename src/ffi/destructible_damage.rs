//! Damage and stress.

use super::call::{call, exclusive, shared};
use super::memory::{
    Growable, Out, Slots, check_flags, check_not_null, growable, read_sized, write_sized,
};
use super::{CRUMPLE_NO_INDEX, CrumpleDestructible, CrumpleResult, CrumpleWorld};
use crate::destruction::{BondStress, Damage, Falloff};
use crate::error::{Result, error};

/// A damage's kind: a blow of impulse `vector` at `point`, as a host reports one. The destructible's
/// settings say what it does. It moves nothing.
pub const CRUMPLE_DAMAGE_IMPACT: u32 = 1;
/// `damage` that fades from `point` as an impact's does, by `min_radius`, `radius` and `falloff`.
/// Loose pieces gain `speed` outwards, which fades alike.
pub const CRUMPLE_DAMAGE_BLAST: u32 = 2;
/// `damage` to every bond of the leaves that the line from `point` to `point` + `vector` passes
/// through, and to the bonds within `radius` of it. Pieces that it frees on its way gain `speed`.
pub const CRUMPLE_DAMAGE_BULLET: u32 = 3;
/// `damage` to the bonds within `radius` of `point` whose leaves' centres lie on either side of the
/// plane through it with the normal `vector`.
pub const CRUMPLE_DAMAGE_CUT: u32 = 4;
/// `damage` to the bonds that hold the chunk `index`, of any level, to all else.
pub const CRUMPLE_DAMAGE_CHUNK: u32 = 5;
/// `damage` to the bond `index`, whatever its level's threshold.
pub const CRUMPLE_DAMAGE_BOND: u32 = 6;

/// Something that hurts bonds. Each kind says which fields it uses.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleDamage {
    /// Set by `crumple_damage_init`.
    pub struct_size: u32,
    /// Default `CRUMPLE_DAMAGE_IMPACT`.
    pub kind: u32,
    /// In world space.
    pub point: [f64; 3],
    /// In world axes: N·s, metres or a direction.
    pub vector: [f32; 3],
    /// The number of the one piece to hurt, or none for all. Default `CRUMPLE_NO_INDEX`.
    pub piece: u32,
    /// Of a chunk or a bond. Default 0.
    pub index: u32,
    /// What a bond loses, from 0 to 1e18. Default 1.
    pub damage: f32,
    /// In metres. Default 0.
    pub min_radius: f32,
    /// In metres. Default 0.
    pub radius: f32,
    /// From 0 to 100. Default 1.
    pub falloff: f32,
    /// In m/s within ±1000. Default 0.
    pub speed: f32,
    /// Must be 0.
    pub reserved: [u32; 2],
}

/// What some damage did.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleDamageOutcome {
    /// Set by `crumple_destructible_damage`.
    pub struct_size: u32,
    /// How many bonds broke.
    pub broken_bond_count: u32,
    /// The number of the first new piece. Each replaces part of its parent, which is gone.
    pub first_born: u32,
    /// How many there are, with any that the budget has already removed.
    pub born_count: u32,
    /// What of an impact's impulse the object did not take, because the leaf that was struck came
    /// away, in N·s. A host whose solver stopped the projectile gives this back to it.
    pub unspent_impulse: [f32; 3],
}

/// How one of a destructible's bonds is doing. Stresses are in Pa, where each is greatest on its
/// face, and are 0 unless stress is on.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleBondState {
    /// What it has left: 0 once it is broken.
    pub health: f32,
    /// From pressure and bending.
    pub compression: f32,
    /// From pulling and bending.
    pub tension: f32,
    /// From sliding and twisting.
    pub shear: f32,
}

growable!(CrumpleDamage, CrumpleDamageOutcome, CrumpleBondState);

impl Default for CrumpleDamage {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            kind: CRUMPLE_DAMAGE_IMPACT,
            point: [0.0; 3],
            vector: [0.0; 3],
            piece: CRUMPLE_NO_INDEX,
            index: 0,
            damage: 1.0,
            min_radius: 0.0,
            radius: 0.0,
            falloff: 1.0,
            speed: 0.0,
            reserved: [0; 2],
        }
    }
}

impl CrumpleDamage {
    fn read(self) -> Result<Damage> {
        let Self { index, damage, min_radius, radius, speed, .. } = self;
        let (point, vector) = (glam::DVec3::from(self.point), glam::Vec3::from(self.vector));
        let falloff = Falloff { min_radius, max_radius: radius, exponent: self.falloff };
        check_flags("damage.reserved", self.reserved[0] | self.reserved[1], 0)?;
        Ok(match self.kind {
            CRUMPLE_DAMAGE_IMPACT => Damage::Impact { point, impulse: vector },
            CRUMPLE_DAMAGE_BLAST => Damage::Blast { centre: point, damage, falloff, speed },
            CRUMPLE_DAMAGE_BULLET => {
                Damage::Bullet { from: point, to: point + vector.as_dvec3(), radius, damage, speed }
            }
            CRUMPLE_DAMAGE_CUT => Damage::Cut { point, normal: vector, radius, damage },
            CRUMPLE_DAMAGE_CHUNK => Damage::Chunk { chunk: index, damage },
            CRUMPLE_DAMAGE_BOND => Damage::Bond { bond: index, damage },
            other => {
                return Err(error!(
                    InvalidArgument,
                    "damage.kind must be a CRUMPLE_DAMAGE_*, got {other}"
                ));
            }
        })
    }
}

/// Fills in the defaults. `size` is `sizeof(*damage)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_damage_init(
    damage: *mut CrumpleDamage,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("damage", damage, size, Default::default()) })
}

/// Damages a destructible, and at once splits what no longer holds together. It builds no hull and
/// allocates nothing. `size` is `sizeof(*outcome)`.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_damage(
    world: CrumpleWorld,
    destructible: CrumpleDestructible,
    damage: *const CrumpleDamage,
    outcome: *mut CrumpleDamageOutcome,
    size: u32,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        check_not_null("outcome", outcome).and(CrumpleDamageOutcome::check_size("size", size))?;
        let damage = unsafe { read_sized("damage", damage) }?;
        let piece = Some(damage.piece).filter(|&piece| piece != CRUMPLE_NO_INDEX);
        let done =
            hosted.world.destructible_mut(destructible.into())?.damage(piece, &damage.read()?)?;
        let facts = CrumpleDamageOutcome {
            struct_size: size,
            broken_bond_count: done.broken_bonds,
            first_born: done.born.start,
            born_count: done.born.len() as u32,
            unspent_impulse: done.unspent_impulse.into(),
        };
        unsafe { write_sized("outcome", outcome, size, facts) }
    })
}

/// Sets a lasting force on a leaf, in N and world axes, for stress to carry. The weight of Crumple's
/// own bodies is found without it.
///
/// Threads: exclusive.
#[unsafe(no_mangle)]
pub extern "C" fn crumple_destructible_set_load(
    world: CrumpleWorld,
    destructible: CrumpleDestructible,
    chunk: u32,
    x: f32,
    y: f32,
    z: f32,
) -> CrumpleResult {
    exclusive(world, |hosted| {
        hosted.world.destructible_mut(destructible.into())?.set_load(chunk, [x, y, z].into())
    })
}

/// Copies out the lasting force on a chunk, as three floats.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_get_load(
    world: CrumpleWorld,
    destructible: CrumpleDestructible,
    chunk: u32,
    force: *mut f32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let out = unsafe { Out::new("force", force.cast::<[f32; 3]>()) }?;
        out.set(hosted.world.destructible(destructible.into())?.load_on(chunk)?.into());
        Ok(())
    })
}

/// Writes the states of as many bonds as fit, in the asset's order. `count` gets how many there are.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_destructible_read_bonds(
    world: CrumpleWorld,
    destructible: CrumpleDestructible,
    bonds: *mut CrumpleBondState,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> CrumpleResult {
    shared(world, |hosted| unsafe {
        let object = hosted.world.destructible(destructible.into())?;
        let states = (0..).zip(object.bond_health()).map(|(bond, &health)| {
            let BondStress { compression, tension, shear } = object.bond_stress(bond);
            CrumpleBondState { health, compression, tension, shear }
        });
        Slots::new("bonds", bonds, capacity, stride)?.list(states, Out::new("count", count)?);
        Ok(())
    })
}
