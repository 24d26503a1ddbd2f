//! Rays, probes and blades.

use glam::DVec3;

use super::call::{call, shared};
use super::memory::{growable, read_sized, read_value, write_sized};
use super::{CrumplePose, CrumpleResult, CrumpleSoft, CrumpleWorld};
use crate::soft::SoftProbe;

/// Where a ray meets the surface of a soft body's tets.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleSoftHit {
    /// Set by `crumple_soft_cast_ray`.
    pub struct_size: u32,
    /// The tet behind it.
    pub tet: u32,
    /// Null if the ray met none.
    pub soft: CrumpleSoft,
    /// The share of the ray before it.
    pub fraction: f64,
    /// In world space.
    pub point: [f64; 3],
    /// Out of the body.
    pub normal: [f32; 3],
    /// The corner of the face that is nearest.
    pub node: u32,
}

/// A rod with round ends that the host moves. Its tip is at its origin, and its shaft lies along +y.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleSoftProbe {
    /// Set by `crumple_soft_probe_init`.
    pub struct_size: u32,
    /// In metres, from 0.0001 to 10. Default 0.005.
    pub radius: f32,
    /// At the end of the next step. Default the identity.
    pub pose: CrumplePose,
    /// From tip to tail, in metres: from twice the radius to 100. Default 0.2.
    pub length: f32,
    /// From 0 to 10. Default 0.6.
    pub friction: f32,
    /// The force along its shaft at which it goes in, in N: above 0. Default infinite.
    pub puncture_force: f32,
    /// The force that it then takes to slide in or out, in N from 0 to 1e9. Default 0.5.
    pub drag: f32,
}

/// A probe, and what it felt in the last step.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleSoftProbeInfo {
    /// Set by `crumple_soft_get_probe`.
    pub struct_size: u32,
    /// 1 if there is one at that index. If not, the rest means nothing.
    pub present: u32,
    /// As last set.
    pub pose: CrumplePose,
    /// Likewise.
    pub radius: f32,
    /// Likewise.
    pub length: f32,
    /// Likewise.
    pub friction: f32,
    /// Likewise.
    pub puncture_force: f32,
    /// Likewise.
    pub drag: f32,
    /// On the probe, in N and in the world's axes.
    pub force: [f32; 3],
    /// 1 if it has gone in, and not yet come out.
    pub inside: u32,
    /// Always 0.
    pub reserved: u32,
}

/// An edge that sweeps from one place to another, in world space.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleSoftBlade {
    /// One end, before.
    pub heel_before: [f64; 3],
    /// The other.
    pub tip_before: [f64; 3],
    /// The first, after.
    pub heel_after: [f64; 3],
    /// The other.
    pub tip_after: [f64; 3],
}

/// What a cut did.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleSoftCutOutcome {
    /// Set by `crumple_soft_cut`.
    pub struct_size: u32,
    /// With none, nothing has changed.
    pub new_node_count: u32,
    /// The pieces that the body is now in.
    pub piece_count: u32,
    /// Of one side of the new surface, in m² at rest.
    pub area: f32,
}

growable!(CrumpleSoftHit, CrumpleSoftProbe, CrumpleSoftProbeInfo, CrumpleSoftCutOutcome);

impl Default for CrumpleSoftProbe {
    fn default() -> Self {
        let SoftProbe { pose, radius, length, friction, puncture_force, drag } =
            SoftProbe::default();
        Self {
            struct_size: size_of::<Self>() as u32,
            pose: pose.into(),
            radius,
            length,
            friction,
            puncture_force,
            drag,
        }
    }
}

impl From<CrumpleSoftProbe> for SoftProbe {
    fn from(it: CrumpleSoftProbe) -> Self {
        let CrumpleSoftProbe { pose, radius, length, friction, puncture_force, drag, .. } = it;
        Self { pose: pose.into(), radius, length, friction, puncture_force, drag }
    }
}

/// Finds the first soft body on a layer in `mask` that a ray enters, on its way from `origin` to
/// `origin + translation`, each of three doubles. `size` is `sizeof(*hit)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_cast_ray(
    world: CrumpleWorld,
    origin: *const f64,
    translation: *const f64,
    mask: u32,
    hit: *mut CrumpleSoftHit,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let origin = unsafe { read_value("origin", origin.cast()) }?;
        let translation = unsafe { read_value("translation", translation.cast()) }?;
        let found = hosted.world.cast_ray_at_softs(origin, translation, mask)?.map(|(soft, it)| {
            CrumpleSoftHit {
                struct_size: size,
                tet: it.tet,
                soft: CrumpleSoft { id: soft.to_bits() },
                fraction: it.fraction,
                point: it.point.into(),
                normal: it.normal.into(),
                node: it.node,
            }
        });
        let none = CrumpleSoftHit { struct_size: size, ..Default::default() };
        unsafe { write_sized("hit", hit, size, found.unwrap_or(none)) }
    })
}

/// Fills in the defaults. `size` is `sizeof(*probe)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_probe_init(
    probe: *mut CrumpleSoftProbe,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("probe", probe, size, Default::default()) })
}

/// Sets or moves one of a soft body's four probes, or removes it if `probe` is null. One that is new
/// starts at its pose, and one that was there goes to it smoothly.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_set_probe(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    index: u32,
    probe: *const CrumpleSoftProbe,
) -> CrumpleResult {
    shared(world, |hosted| {
        let probe =
            (!probe.is_null()).then(|| unsafe { read_sized("probe", probe) }).transpose()?;
        hosted.world.soft_mut(soft.into())?.set_probe(index, probe.map(SoftProbe::from).as_ref())
    })
}

/// Copies out a probe, and what it feels. `size` is `sizeof(*info)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_get_probe(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    index: u32,
    info: *mut CrumpleSoftProbeInfo,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let found = hosted.world.soft(soft.into())?.probe(index)?;
        let (SoftProbe { pose, radius, length, friction, puncture_force, drag }, felt) =
            found.unwrap_or_default();
        let facts = CrumpleSoftProbeInfo {
            struct_size: size,
            present: found.is_some().into(),
            pose: pose.into(),
            radius,
            length,
            friction,
            puncture_force,
            drag,
            force: felt.force.into(),
            inside: felt.is_inside.into(),
            reserved: 0,
        };
        unsafe { write_sized("info", info, size, facts) }
    })
}

/// Cuts a soft body with a blade. The cut opens wherever it parts all the tets around a node, and the
/// body keeps its mass. It takes as long as loading the asset does. `outcome` may be null, and `size`
/// is `sizeof(*outcome)`.
///
/// Threads: shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_cut(
    world: CrumpleWorld,
    soft: CrumpleSoft,
    blade: *const CrumpleSoftBlade,
    outcome: *mut CrumpleSoftCutOutcome,
    size: u32,
) -> CrumpleResult {
    shared(world, |hosted| {
        let blade = unsafe { read_value("blade", blade) }?;
        let report = |it| match outcome.is_null() {
            true => Ok(()),
            false => unsafe { write_sized("outcome", outcome, size, it) },
        };
        // A bad size must not leave the body cut.
        let untouched = CrumpleSoftCutOutcome { struct_size: size, ..Default::default() };
        report(untouched)?;
        let (from, to) =
            ([blade.heel_before, blade.tip_before], [blade.heel_after, blade.tip_after]);
        let it =
            hosted.world.soft_mut(soft.into())?.cut(from.map(DVec3::from), to.map(DVec3::from))?;
        report(CrumpleSoftCutOutcome {
            new_node_count: it.new_nodes,
            piece_count: it.pieces,
            area: it.area,
            ..untouched
        })
    })
}
