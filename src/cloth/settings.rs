//! What an instance is made of, and how finely it is solved.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::deform::Teleport;
use crate::error::{Result, check_positive, check_range};
use crate::math::check_vector;

/// A compliance at which a constraint does nothing that can be seen.
const MAX_COMPLIANCE: f32 = 1e9;

/// The most substeps in a second.
pub(super) const MAX_SUBSTEP_RATE: u32 = 400_000;
/// The outermost layer of an outfit.
pub const MAX_LAYER: u32 = 15;

/// How a cloth's constraints are met. All else is the same for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// By compliances, in lanes. It is the fastest, and stiffness does not depend on the substeps.
    #[default]
    Xpbd,
    /// By stiffnesses from 0 to 1, in iterations. What those mean depends on the mesh and the substeps.
    Pbd,
    /// By the forces of damped springs of the compliances, with the substeps that those need.
    MassSpring,
}

/// A cloth's material and solver settings. All can change between steps.
///
/// Compliances belong to the fabric, not to its edges, so a finer mesh stretches just as far.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClothSettings {
    /// Mass per area, in kg/m².
    pub density: f32,
    /// Strain per tension along the weave, in m/N. Zero is as stiff as the substeps allow.
    pub stretch_compliance: f32,
    /// Shear strain per tension, in m/N. It acts where triangles pair up into quads.
    pub shear_compliance: f32,
    /// Curvature per moment and width, in 1/(N·m).
    pub bend_compliance: f32,
    /// The rate at which velocity in the world decays, in 1/s, as in still air.
    pub damping: f32,
    /// Viscosity over stiffness, in seconds. It calms stretching and bending, and leaves flight and
    /// spin alone. Above zero, constraints cost up to twice as much.
    pub internal_damping: f32,
    /// Coulomb's coefficient against colliders.
    pub friction: f32,
    /// How far particles stay from colliders, in metres.
    pub thickness: f32,
    /// Multiplies the asset's maximum distances.
    pub max_distance_scale: f32,
    /// Substeps a second, whatever the frame rate. Twice as many cost twice as much, and make cloth
    /// of zero compliance four times as stiff. A multiple of the frame rate saves a pass.
    pub substep_rate: u32,
    /// Whether each particle is kept within its rest distance, over the surface, of its nearest pin.
    pub tethers: bool,
    /// Multiplies the world's gravity.
    pub gravity_scale: f32,
    /// The share of its speed that a particle leaves a collider with.
    pub restitution: f32,
    /// The strain that tethers allow.
    pub stretch_limit: f32,
    /// The drag coefficient of its faces in air: about 1.2 for real cloth. With neither this nor
    /// `lift`, it feels no wind.
    pub drag: f32,
    /// Their lift coefficient. At the value of `drag`, air only presses square on them.
    pub lift: f32,
    /// The mean velocity of the air, in m/s.
    pub wind: Vec3,
    /// The share by which the wind rises and falls.
    pub gust: f32,
    /// About how many gusts come in a second.
    pub gust_frequency: f32,
    /// The share of its anchor's travel that it feels. It and its air are carried along by the
    /// rest.
    pub linear_inertia: f32,
    /// The same for its anchor's turning.
    pub angular_inertia: f32,
    /// Of the spring that pulls each particle to its animated place, in Hz.
    pub pull_frequency: f32,
    /// Of the ball that a backstop is, in metres.
    pub backstop_radius: f32,
    /// How much of the simulation shows. The rest is the animation and any bake. At 0 it is not simulated.
    pub blend: f32,
    /// An anchor that moves further than this in one step, in metres, has been teleported, and its
    /// colliders with it.
    pub teleport_distance: f32,
    /// So has one that turns further than this, in radians.
    pub teleport_angle: f32,
    /// What it does then.
    pub teleport: Teleport,
    /// It sleeps once no particle has been this fast, in m/s, for half a second in which nothing
    /// acting on it changed. Zero keeps it awake.
    pub sleep_speed: f32,
    /// Its size. It multiplies every length, thicknesses and bone colliders too; poses stay in the
    /// asset's size. With a `gravity_scale` alike, it moves alike at any size.
    pub scale: f32,
    /// The share by which rest lengths grow, so that it hangs looser. Below 0 it shrinks.
    pub relaxation: f32,
    /// The strain by which a fibre shortens at `fibre_compliance`, before stretch alone resists.
    pub fibre_compression: f32,
    /// The same for its lengthening, as in a knit.
    pub fibre_expansion: f32,
    /// Strain per tension between those two, in m/N.
    pub fibre_compliance: f32,
    /// How its constraints are met.
    pub method: Method,
    /// For PBD, the share of its stretch that a substep undoes.
    pub stretch_stiffness: f32,
    /// Likewise for shear.
    pub shear_stiffness: f32,
    /// Likewise for bending.
    pub bend_stiffness: f32,
    /// For PBD, the most passes in a substep.
    pub iterations: u32,
    /// For PBD, passes end once no edge is strained by this much.
    pub tolerance: f32,
    /// How far its particles keep from each other, in metres; 0 lets it pass through itself. Any
    /// other is raised to about three quarters of an edge, so that none slips between others.
    pub self_thickness: f32,
    /// Coulomb's coefficient against itself, and against the garments under it.
    pub self_friction: f32,
    /// Garments with the same number, other than 0, are worn together.
    pub outfit: u32,
    /// Its place in its outfit. It stays in front of the garments that have a lower one.
    pub layer: u32,
    /// How far it keeps from those, in metres.
    pub layer_thickness: f32,
    /// The layers of the world's bodies that it collides with, as bits.
    pub body_mask: u32,
    /// Whether those bodies feel it too, unless it is cosmetic. It is then stepped with them.
    pub pushes_bodies: bool,
    /// Of the gas in each closed part at its rest volume, in Pa. Pressure times volume stays the
    /// same.
    pub pressure: f32,
    /// The strain at which an edge tears. A cloth that can tear has no tethers.
    pub tear_strain: f32,
}

impl Default for ClothSettings {
    /// A light cotton.
    fn default() -> Self {
        Self {
            density: 0.2,
            stretch_compliance: 0.0,
            shear_compliance: 0.1,
            bend_compliance: 1e5,
            damping: 1.0,
            internal_damping: 0.0,
            friction: 0.3,
            thickness: 0.005,
            max_distance_scale: 1.0,
            substep_rate: 960,
            tethers: true,
            gravity_scale: 1.0,
            restitution: 0.0,
            stretch_limit: 0.0,
            drag: 0.0,
            lift: 0.0,
            wind: Vec3::ZERO,
            gust: 0.0,
            gust_frequency: 0.5,
            linear_inertia: 1.0,
            angular_inertia: 1.0,
            pull_frequency: 0.0,
            backstop_radius: 0.25,
            blend: 1.0,
            teleport_distance: f32::INFINITY,
            teleport_angle: f32::INFINITY,
            teleport: Teleport::Keep,
            sleep_speed: 0.002,
            scale: 1.0,
            relaxation: 0.0,
            fibre_compression: 0.0,
            fibre_expansion: 0.0,
            fibre_compliance: 0.1,
            method: Method::Xpbd,
            stretch_stiffness: 1.0,
            shear_stiffness: 0.5,
            bend_stiffness: 0.01,
            iterations: 8,
            tolerance: 0.0,
            self_thickness: 0.0,
            self_friction: 0.3,
            outfit: 0,
            layer: 0,
            layer_thickness: 0.015,
            body_mask: 0,
            pushes_bodies: false,
            pressure: 0.0,
            tear_strain: f32::INFINITY,
        }
    }
}

/// A material to start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fabric {
    /// Light and limp: it floats.
    Silk,
    /// A shirt or a summer skirt.
    Cotton,
    /// Heavy, with broad folds.
    Denim,
    /// It hardly shears, and keeps its shape.
    Leather,
}

impl ClothSettings {
    /// The defaults, with the weight and stiffness of a fabric, and in real air.
    pub fn of(fabric: Fabric) -> Self {
        let (density, shear_compliance, bend_compliance, friction) = match fabric {
            Fabric::Silk => (0.06, 0.5, 1e6, 0.15),
            Fabric::Cotton => (0.18, 0.1, 1e5, 0.3),
            Fabric::Denim => (0.45, 0.02, 1e4, 0.45),
            Fabric::Leather => (1.0, 0.001, 1e3, 0.6),
        };
        Self {
            density,
            shear_compliance,
            bend_compliance,
            friction,
            drag: 1.2,
            lift: 1.0,
            ..Self::default()
        }
    }

    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        check_positive("cloth.density", self.density, 1e4)?;
        check_range("cloth.stretch_compliance", self.stretch_compliance, 0.0..=MAX_COMPLIANCE)?;
        check_range("cloth.shear_compliance", self.shear_compliance, 0.0..=MAX_COMPLIANCE)?;
        check_range("cloth.bend_compliance", self.bend_compliance, 0.0..=MAX_COMPLIANCE)?;
        check_range("cloth.damping", self.damping, 0.0..=1e4)?;
        check_range("cloth.internal_damping", self.internal_damping, 0.0..=10.0)?;
        check_range("cloth.friction", self.friction, 0.0..=100.0)?;
        check_range("cloth.thickness", self.thickness, 0.0..=10.0)?;
        check_range("cloth.max_distance_scale", self.max_distance_scale, 0.0..=1e4)?;
        check_range("cloth.gravity_scale", self.gravity_scale, -1e3..=1e3)?;
        check_range("cloth.restitution", self.restitution, 0.0..=1.0)?;
        check_range("cloth.stretch_limit", self.stretch_limit, 0.0..=100.0)?;
        check_range("cloth.drag", self.drag, 0.0..=1e3)?;
        check_range("cloth.lift", self.lift, 0.0..=1e3)?;
        check_range("cloth.gust", self.gust, 0.0..=1.0)?;
        check_range("cloth.gust_frequency", self.gust_frequency, 0.0..=100.0)?;
        check_range("cloth.linear_inertia", self.linear_inertia, 0.0..=1.0)?;
        check_range("cloth.angular_inertia", self.angular_inertia, 0.0..=1.0)?;
        check_range("cloth.pull_frequency", self.pull_frequency, 0.0..=1e3)?;
        check_range("cloth.backstop_radius", self.backstop_radius, 1e-3..=100.0)?;
        check_range("cloth.blend", self.blend, 0.0..=1.0)?;
        check_range("cloth.teleport_distance", self.teleport_distance, 0.0..=f32::INFINITY)?;
        check_range("cloth.teleport_angle", self.teleport_angle, 0.0..=f32::INFINITY)?;
        check_range("cloth.sleep_speed", self.sleep_speed, 0.0..=1e3)?;
        check_range("cloth.scale", self.scale, 1e-3..=1e3)?;
        check_range("cloth.relaxation", self.relaxation, -0.9..=10.0)?;
        check_range("cloth.fibre_compression", self.fibre_compression, 0.0..=1.0)?;
        check_range("cloth.fibre_expansion", self.fibre_expansion, 0.0..=100.0)?;
        check_range("cloth.fibre_compliance", self.fibre_compliance, 0.0..=MAX_COMPLIANCE)?;
        check_range("cloth.stretch_stiffness", self.stretch_stiffness, 0.0..=1.0)?;
        check_range("cloth.shear_stiffness", self.shear_stiffness, 0.0..=1.0)?;
        check_range("cloth.bend_stiffness", self.bend_stiffness, 0.0..=1.0)?;
        check_range("cloth.iterations", self.iterations, 1..=1000)?;
        check_range("cloth.tolerance", self.tolerance, 0.0..=1.0)?;
        check_range("cloth.self_thickness", self.self_thickness, 0.0..=10.0)?;
        check_range("cloth.self_friction", self.self_friction, 0.0..=100.0)?;
        check_range("cloth.layer", self.layer, 0..=MAX_LAYER)?;
        check_range("cloth.layer_thickness", self.layer_thickness, 0.0..=10.0)?;
        check_range("cloth.pressure", self.pressure, 0.0..=1e7)?;
        check_range("cloth.tear_strain", self.tear_strain, 1e-3..=f32::INFINITY)?;
        check_vector("cloth.wind", self.wind, 1e3)?;
        check_range("cloth.substep_rate", self.substep_rate, 10..=MAX_SUBSTEP_RATE)
    }

    /// Of stretch, shear and bend.
    pub(super) fn compliances(&self) -> [f32; 3] {
        [self.stretch_compliance, self.shear_compliance, self.bend_compliance]
    }

    /// What multiplies the asset's rest lengths.
    pub(super) fn length_scale(&self) -> f32 {
        self.scale * (1.0 + self.relaxation)
    }

    /// What multiplies the lengths of its tethers.
    pub(super) fn tether_scale(&self) -> f32 {
        self.length_scale() * (1.0 + self.fibre_expansion + self.stretch_limit)
    }

    /// The time for which a force must act before a substep of `h` seconds, as damping comes after it.
    pub(super) fn undamped(&self, h: f32) -> f32 {
        h * libm::expf((self.damping * h).min(0.25))
    }

    pub(super) fn has_slack(&self) -> bool {
        self.fibre_compression > 0.0 || self.fibre_expansion > 0.0
    }

    /// Whether stretch has a compliance, which must then be met exactly.
    pub(super) fn is_elastic(&self) -> bool {
        self.stretch_compliance > 0.0 || self.has_slack()
    }

    pub(super) fn is_tethered(&self) -> bool {
        self.tethers && self.tear_strain.is_infinite()
    }
}
