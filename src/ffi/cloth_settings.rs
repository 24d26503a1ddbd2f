//! A cloth's settings.

use super::CrumpleResult;
use super::call::call;
use super::deform::{read_teleport, write_teleport};
use super::memory::{growable, read_switch, write_sized};
use crate::cloth::{ClothSettings, Fabric, Method};
use crate::error::{Error, Result, error};

/// A fabric: light and limp.
pub const CRUMPLE_FABRIC_SILK: u32 = 0;
/// A shirt or a summer skirt.
pub const CRUMPLE_FABRIC_COTTON: u32 = 1;
/// Heavy, with broad folds.
pub const CRUMPLE_FABRIC_DENIM: u32 = 2;
/// It hardly shears, and keeps its shape.
pub const CRUMPLE_FABRIC_LEATHER: u32 = 3;

/// A way to meet a cloth's constraints: by compliances, in lanes. It is the fastest, and stiffness does
/// not depend on the substeps.
pub const CRUMPLE_METHOD_XPBD: u32 = 0;
/// By stiffnesses from 0 to 1, in iterations. What those mean depends on the mesh and the substeps.
pub const CRUMPLE_METHOD_PBD: u32 = 1;
/// By the forces of damped springs of the compliances, with the substeps that those need.
pub const CRUMPLE_METHOD_MASS_SPRING: u32 = 2;

/// A cloth's material and solver settings. All can change between steps, and the defaults are a
/// light cotton. Compliances belong to the fabric, so a finer mesh stretches just as far.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleClothSettings {
    /// Set by `crumple_cloth_settings_init`.
    pub struct_size: u32,
    /// Mass per area, in kg/m²: above 0, up to 1e4. Default 0.2.
    pub density: f32,
    /// Strain per tension along the weave, in m/N, from 0 to 1e9. Default 0: as stiff as the
    /// substeps allow.
    pub stretch_compliance: f32,
    /// Shear strain per tension, in m/N, from 0 to 1e9. It acts where triangles pair up into quads.
    /// Default 0.1.
    pub shear_compliance: f32,
    /// Curvature per moment and width, in 1/(N·m), from 0 to 1e9. Default 1e5.
    pub bend_compliance: f32,
    /// The rate at which velocity in the world decays, in 1/s, from 0 to 1e4. Default 1.
    pub damping: f32,
    /// Viscosity over stiffness, in seconds, from 0 to 10. It calms stretching and bending, and
    /// leaves flight and spin alone. Above 0, constraints cost up to twice as much. Default 0.
    pub internal_damping: f32,
    /// Coulomb's coefficient against colliders, from 0 to 100. Default 0.3.
    pub friction: f32,
    /// How far particles stay from colliders, in metres, from 0 to 10. Default 0.005.
    pub thickness: f32,
    /// Multiplies the asset's maximum distances, from 0 to 1e4. Default 1.
    pub max_distance_scale: f32,
    /// Substeps a second, whatever the frame rate, from 10 to 400000. Twice as many cost twice as
    /// much, and make cloth of zero compliance four times as stiff. Default 960.
    pub substep_rate: u32,
    /// 1 keeps each particle within its rest distance, over the surface, of its nearest pin; 0 does
    /// not. Default 1.
    pub tethers: u32,
    /// Multiplies the world's gravity, from -1000 to 1000. Default 1.
    pub gravity_scale: f32,
    /// The share of its speed that a particle leaves a collider with, from 0 to 1. Default 0.
    pub restitution: f32,
    /// The strain that tethers allow, from 0 to 100. Default 0.
    pub stretch_limit: f32,
    /// The drag coefficient of its faces in air: about 1.2 for real cloth, from 0 to 1000. With
    /// neither this nor `lift`, it feels no wind. Default 0.
    pub drag: f32,
    /// Their lift coefficient, from 0 to 1000. At the value of `drag`, air only presses square on
    /// them. Default 0.
    pub lift: f32,
    /// The mean velocity of the air, in m/s, within ±1000. Default none.
    pub wind: [f32; 3],
    /// The share by which the wind rises and falls, from 0 to 1. Default 0.
    pub gust: f32,
    /// About how many gusts come in a second, from 0 to 100. Default 0.5.
    pub gust_frequency: f32,
    /// The share of its anchor's travel that it feels, from 0 to 1. It and its air are carried
    /// along by the rest. Default 1.
    pub linear_inertia: f32,
    /// The same for its anchor's turning, from 0 to 1. Default 1.
    pub angular_inertia: f32,
    /// Of the spring that pulls each particle to its animated place, in Hz, from 0 to 1000.
    /// Default 0.
    pub pull_frequency: f32,
    /// Of the ball that a backstop is, in metres, from 0.001 to 100. Default 0.25.
    pub backstop_radius: f32,
    /// How much of the simulation shows, from 0 to 1. The rest is the animation and any bake. At 0 it
    /// is not simulated. Default 1.
    pub blend: f32,
    /// An anchor that moves further than this in one step, in metres, has been teleported, and its
    /// colliders with it, from 0. Infinite by default.
    pub teleport_distance: f32,
    /// So has one that turns further than this, in radians, from 0. Infinite by default.
    pub teleport_angle: f32,
    /// What it does then. Default `CRUMPLE_TELEPORT_KEEP`.
    pub teleport: u32,
    /// It sleeps once no particle has been this fast, in m/s, for half a second in which nothing
    /// acting on it changed, from 0 to 1000. Zero keeps it awake. Default 0.002.
    pub sleep_speed: f32,
    /// Its size, from 0.001 to 1000. It multiplies every length, thicknesses and bone colliders
    /// too; poses stay in the asset's size. With a `gravity_scale` alike, it moves alike at any
    /// size. Default 1.
    pub scale: f32,
    /// The share by which rest lengths grow, so that it hangs looser, from -0.9 to 10. Below 0 it
    /// shrinks. Default 0.
    pub relaxation: f32,
    /// The strain by which a fibre shortens at `fibre_compliance`, before stretch alone resists,
    /// from 0 to 1. Default 0.
    pub fibre_compression: f32,
    /// The same for its lengthening, as in a knit, from 0 to 100. Default 0.
    pub fibre_expansion: f32,
    /// Strain per tension between those two, in m/N, from 0 to 1e9. Default 0.1.
    pub fibre_compliance: f32,
    /// A `CRUMPLE_METHOD_*`. Default `CRUMPLE_METHOD_XPBD`.
    pub method: u32,
    /// For PBD, the share of its stretch that a substep undoes, from 0 to 1. Default 1.
    pub stretch_stiffness: f32,
    /// Likewise for shear, from 0 to 1. Default 0.5.
    pub shear_stiffness: f32,
    /// Likewise for bending, from 0 to 1. Default 0.01.
    pub bend_stiffness: f32,
    /// For PBD, the most passes in a substep, from 1 to 1000. Default 8.
    pub iterations: u32,
    /// For PBD, passes end once no edge is strained by this much, from 0 to 1. Default 0.
    pub tolerance: f32,
    /// How far its particles keep from each other, in metres; 0 lets it pass through itself, from 0
    /// to 10. Any other is raised to about three quarters of an edge, so that none slips between
    /// others. Default 0.
    pub self_thickness: f32,
    /// Coulomb's coefficient against itself, and against the garments under it, from 0 to 100.
    /// Default 0.3.
    pub self_friction: f32,
    /// Garments with the same number, other than 0, are worn together. Default 0.
    pub outfit: u32,
    /// Its place in its outfit, from 0 to 15. It stays in front of the garments that have a lower
    /// one. Default 0.
    pub layer: u32,
    /// How far it keeps from those, in metres, from 0 to 10. Default 0.015.
    pub layer_thickness: f32,
    /// The layers of the world's bodies that it collides with, as bits. Default 0.
    pub body_mask: u32,
    /// 1 has those bodies feel it too, unless it is cosmetic; it is then stepped with them. Default
    /// 0.
    pub pushes_bodies: u32,
    /// Of the gas in each closed part at its rest volume, in Pa, from 0 to 1e7. Pressure times
    /// volume stays the same. Default 0.
    pub pressure: f32,
    /// The strain at which an edge tears, from 0.001. A cloth that can tear has no tethers.
    /// Infinite by default.
    pub tear_strain: f32,
}

growable!(CrumpleClothSettings);

impl Default for CrumpleClothSettings {
    fn default() -> Self {
        ClothSettings::default().into()
    }
}

impl From<ClothSettings> for CrumpleClothSettings {
    fn from(settings: ClothSettings) -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            density: settings.density,
            stretch_compliance: settings.stretch_compliance,
            shear_compliance: settings.shear_compliance,
            bend_compliance: settings.bend_compliance,
            damping: settings.damping,
            internal_damping: settings.internal_damping,
            friction: settings.friction,
            thickness: settings.thickness,
            max_distance_scale: settings.max_distance_scale,
            substep_rate: settings.substep_rate,
            tethers: settings.tethers.into(),
            gravity_scale: settings.gravity_scale,
            restitution: settings.restitution,
            stretch_limit: settings.stretch_limit,
            drag: settings.drag,
            lift: settings.lift,
            wind: settings.wind.into(),
            gust: settings.gust,
            gust_frequency: settings.gust_frequency,
            linear_inertia: settings.linear_inertia,
            angular_inertia: settings.angular_inertia,
            pull_frequency: settings.pull_frequency,
            backstop_radius: settings.backstop_radius,
            blend: settings.blend,
            teleport_distance: settings.teleport_distance,
            teleport_angle: settings.teleport_angle,
            teleport: write_teleport(settings.teleport),
            sleep_speed: settings.sleep_speed,
            scale: settings.scale,
            relaxation: settings.relaxation,
            fibre_compression: settings.fibre_compression,
            fibre_expansion: settings.fibre_expansion,
            fibre_compliance: settings.fibre_compliance,
            method: settings.method as u32,
            stretch_stiffness: settings.stretch_stiffness,
            shear_stiffness: settings.shear_stiffness,
            bend_stiffness: settings.bend_stiffness,
            iterations: settings.iterations,
            tolerance: settings.tolerance,
            self_thickness: settings.self_thickness,
            self_friction: settings.self_friction,
            outfit: settings.outfit,
            layer: settings.layer,
            layer_thickness: settings.layer_thickness,
            body_mask: settings.body_mask,
            pushes_bodies: settings.pushes_bodies.into(),
            pressure: settings.pressure,
            tear_strain: settings.tear_strain,
        }
    }
}

impl TryFrom<CrumpleClothSettings> for ClothSettings {
    type Error = Error;

    fn try_from(settings: CrumpleClothSettings) -> Result<Self> {
        Ok(Self {
            density: settings.density,
            stretch_compliance: settings.stretch_compliance,
            shear_compliance: settings.shear_compliance,
            bend_compliance: settings.bend_compliance,
            damping: settings.damping,
            internal_damping: settings.internal_damping,
            friction: settings.friction,
            thickness: settings.thickness,
            max_distance_scale: settings.max_distance_scale,
            substep_rate: settings.substep_rate,
            tethers: read_switch("cloth.tethers", settings.tethers)?,
            gravity_scale: settings.gravity_scale,
            restitution: settings.restitution,
            stretch_limit: settings.stretch_limit,
            drag: settings.drag,
            lift: settings.lift,
            wind: settings.wind.into(),
            gust: settings.gust,
            gust_frequency: settings.gust_frequency,
            linear_inertia: settings.linear_inertia,
            angular_inertia: settings.angular_inertia,
            pull_frequency: settings.pull_frequency,
            backstop_radius: settings.backstop_radius,
            blend: settings.blend,
            teleport_distance: settings.teleport_distance,
            teleport_angle: settings.teleport_angle,
            teleport: read_teleport("cloth.teleport", settings.teleport)?,
            sleep_speed: settings.sleep_speed,
            scale: settings.scale,
            relaxation: settings.relaxation,
            fibre_compression: settings.fibre_compression,
            fibre_expansion: settings.fibre_expansion,
            fibre_compliance: settings.fibre_compliance,
            method: method(settings.method)?,
            stretch_stiffness: settings.stretch_stiffness,
            shear_stiffness: settings.shear_stiffness,
            bend_stiffness: settings.bend_stiffness,
            iterations: settings.iterations,
            tolerance: settings.tolerance,
            self_thickness: settings.self_thickness,
            self_friction: settings.self_friction,
            outfit: settings.outfit,
            layer: settings.layer,
            layer_thickness: settings.layer_thickness,
            body_mask: settings.body_mask,
            pushes_bodies: read_switch("cloth.pushes_bodies", settings.pushes_bodies)?,
            pressure: settings.pressure,
            tear_strain: settings.tear_strain,
        })
    }
}

fn method(number: u32) -> Result<Method> {
    let unknown =
        || error!(InvalidArgument, "cloth.method must be a CRUMPLE_METHOD_*, got {number}");
    [Method::Xpbd, Method::Pbd, Method::MassSpring]
        .get(number as usize)
        .copied()
        .ok_or_else(unknown)
}

/// Fills in the defaults. `size` is `sizeof(*settings)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_settings_init(
    settings: *mut CrumpleClothSettings,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("settings", settings, size, Default::default()) })
}

/// Fills in the defaults, with the weight and stiffness of a `CRUMPLE_FABRIC_*`, and with the drag
/// and lift of real air. `size` is `sizeof(*settings)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_settings_init_preset(
    settings: *mut CrumpleClothSettings,
    size: u32,
    fabric: u32,
) -> CrumpleResult {
    call(|| {
        let fabrics = [Fabric::Silk, Fabric::Cotton, Fabric::Denim, Fabric::Leather];
        let unknown = || error!(InvalidArgument, "fabric must be a CRUMPLE_FABRIC_*, got {fabric}");
        let fabric = *fabrics.get(fabric as usize).ok_or_else(unknown)?;
        unsafe { write_sized("settings", settings, size, ClothSettings::of(fabric).into()) }
    })
}
