//! What an instance is made of, and how finely it is solved.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::error::{Result, check_positive, check_range};
use crate::math::check_vector;

/// A compliance at which a constraint does nothing that can be seen.
const MAX_COMPLIANCE: f32 = 1e9;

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
    /// How much of the simulation shows. The rest is the animation.
    pub blend: f32,
    /// An anchor that moves further than this in one step, in metres, has been teleported, and its
    /// colliders with it.
    pub teleport_distance: f32,
    /// So has one that turns further than this, in radians.
    pub teleport_angle: f32,
    /// Whether such a teleport starts it again, or keeps its shape and motion.
    pub resets_on_teleport: bool,
    /// It sleeps once no particle has been this fast, in m/s, for half a second in which nothing
    /// acting on it changed. Zero keeps it awake.
    pub sleep_speed: f32,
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
            resets_on_teleport: false,
            sleep_speed: 0.002,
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
        check_vector("cloth.wind", self.wind, 1e3)?;
        check_range("cloth.substep_rate", self.substep_rate, 10..=100_000)
    }
}
