//! A vehicle's settings.

use glam::Quat;

use super::CrumpleResult;
use super::call::call;
use super::memory::{growable, read_switch, write_sized};
use super::vehicle_wheels::{read_curve, write_curve};
use crate::Isometry;
use crate::error::{Error, Result, check_limit};
use crate::vehicle::{
    Aids, Air, Engine, Gearbox, Hull, MAX_GEARS, Steering, Tracks, VehicleSettings, WheelSet,
};

/// The most forward gears.
pub const CRUMPLE_MAX_GEARS: u32 = 24;

const _: () = assert!(CRUMPLE_MAX_GEARS as usize == MAX_GEARS);

/// All that a vehicle has one of. Places are in its own frame, in metres within ±1000: x is to its
/// left, y up and z ahead. Torques are in N·m up to 1e10, and speeds in rpm up to 1e6. Zero turns
/// off each aid, from `anti_lock_slip` to `max_lean`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleVehicleSettings {
    /// Set by `crumple_vehicle_settings_init`, and with a preset's.
    pub struct_size: u32,
    /// 1 if `host_id` is given, or else 0. Default 0.
    pub has_host_id: u32,
    /// The id of the host's own collider for the chassis, which its wheels pass through.
    pub host_id: u64,
    /// The road wheels in its left and right tracks, with bit i for wheel i, or zeros for none. They
    /// have one radius, and are in no differential. Those in a track turn as one.
    pub tracks: [u64; 2],
    /// By how much the tracks' speeds differ at full lock, in m/s from 0 to 100. Default 0.
    pub track_steering_speed: f32,
    /// The most that steering adds to one track and takes from the other. Default 0.
    pub track_steering_torque: f32,
    /// The layers that its wheels stand on, as bits. Default all.
    pub mask: u32,
    /// Where the vehicle's frame is in its chassis's, for a body with another origin.
    pub frame_position: [f32; 3],
    /// Its rotation there, for a body with other axes. Default the identity.
    pub frame_rotation: [f32; 4],
    /// The angle at full lock of a wheel midway between the steered ones, in radians from 0 to 1.5.
    /// Default 0.6.
    pub steering_lock: f32,
    /// From 0 for parallel wheels to 1 for ones that roll round one centre. Default 1.
    pub ackermann: f32,
    /// From the middle to full lock, in seconds from 0 to 10. Default 0.2.
    pub steering_time: f32,
    /// 1 if it has an engine. With 0, only `CrumpleWheelInput` drives its wheels. Default 0.
    pub has_engine: u32,
    /// The points in `torque`, from 1.
    pub torque_point_count: u32,
    /// A curve of the engine's speed and its torque at full throttle. By default one of 135 kW.
    pub torque: [f32; 32],
    /// Of all that turns with the engine, in kg·m² from 1e-9. Default 0.2.
    pub engine_inertia: f32,
    /// Up to half of `max_rpm`. The clutch opens as it slows to this, so it never stalls. With 0 it
    /// is an electric motor, which pulls from rest. Default 800.
    pub idle_rpm: f32,
    /// Where the limiter holds it, from 1. Default 6500.
    pub max_rpm: f32,
    /// What it drags with at `max_rpm` and no throttle. It falls with the speed. Default 60.
    pub engine_braking: f32,
    /// What the clutch bears, in multiples of the peak torque up to 1000. Default 1.5.
    pub clutch_strength: f32,
    /// Its forward gears, from 1. Default 6.
    pub gear_count: u32,
    /// Turns in for a turn out, from first gear, each less than the last, from 0.001 to 1000.
    pub gear_ratios: [f32; 24],
    /// Likewise. Default 3.4.
    pub reverse_ratio: f32,
    /// Multiplies every ratio, and has the same range. Default 3.7.
    pub final_drive: f32,
    /// The share of the torque that reaches the wheels, from 0.01 to 1. Default 0.9.
    pub efficiency: f32,
    /// 1 if it chooses its own gear, or else 0. Default 1.
    pub automatic: u32,
    /// For how long a change breaks the drive, in seconds from 0 to 10. Default 0.25.
    pub shift_time: f32,
    /// Where an automatic changes up at full throttle. With less, it does so sooner. Default 6000.
    pub upshift_rpm: f32,
    /// Where it changes down, up to that. Default 1600.
    pub downshift_rpm: f32,
    /// The slip that anti-lock brakes hold a wheel to, up to 1. Tyres grip best near 0.12. Default 0.
    pub anti_lock_slip: f32,
    /// The slip that traction control holds the driven wheels to, up to 1. Default 0.
    pub traction_slip: f32,
    /// How firmly it brakes an outer wheel and eases the throttle as the tail slides, up to 1.
    /// Default 0.
    pub stability: f32,
    /// The speed at which the steering's lock is halved, in m/s up to 1000. Default 0.
    pub steering_speed: f32,
    /// How far it steers into a slide, and keeps that from becoming a spin, up to 1. Default 0.
    pub drift_assist: f32,
    /// How hard pitch, roll and steering turn it while no wheel is down, in rad/s² up to 100.
    /// Default 0.
    pub air_control: f32,
    /// After lying overturned for this many seconds, up to 1000, it is rolled back. Default 0.
    pub righting_delay: f32,
    /// Keeps a two-wheeler up, and leans it into turns by at most this, in radians up to 1.2.
    /// Default 0.
    pub max_lean: f32,
    /// In kg/m³ from 0 to 1e5. Default 1.225.
    pub air_density: f32,
    /// In m/s within ±1000, in the world's axes. By default none.
    pub wind: [f32; 3],
    /// In m² from 0 to 1e6. The drag is 0.5 × density × this × speed². Default 0.
    pub drag_area: f32,
    /// Likewise for the force down its y, from its speed along z. Below zero, it lifts. Default 0.
    pub downforce_area: f32,
    /// Where the downforce acts.
    pub downforce_position: [f32; 3],
    /// The share of its chassis's shape that keeps water out, from 0 to 1. Default 1.
    pub buoyancy: f32,
    /// The drag coefficients in water of faces that look along x, y and z, from 0 to 100. That of y
    /// makes it plane. By default ones.
    pub hull_drag: [f32; 3],
    /// The coefficient of friction of its wetted skin, from 0 to 10. Default 0.004.
    pub skin_friction: f32,
    /// What damps its bobbing: pressure over density and speed, in m/s from 0 to 100. Default 1.
    pub hull_damping: f32,
    /// Must be 0.
    pub reserved: u32,
}

growable!(CrumpleVehicleSettings);

impl Default for CrumpleVehicleSettings {
    fn default() -> Self {
        (&VehicleSettings::default()).into()
    }
}

impl From<&VehicleSettings> for CrumpleVehicleSettings {
    fn from(settings: &VehicleSettings) -> Self {
        let VehicleSettings { frame, steering, aids, air, hull, ref gearbox, .. } = *settings;
        let (engine, tracks) =
            (settings.engine.clone().unwrap_or_default(), settings.tracks.unwrap_or_default());
        let (torque, torque_point_count) = write_curve(&engine.torque);
        Self {
            struct_size: size_of::<Self>() as u32,
            has_host_id: settings.host_id.is_some().into(),
            host_id: settings.host_id.unwrap_or(0),
            tracks: tracks.sides.map(|side| side.0),
            track_steering_speed: tracks.steering_speed,
            track_steering_torque: tracks.steering_torque,
            mask: settings.mask,
            frame_position: frame.position.into(),
            frame_rotation: frame.rotation.into(),
            steering_lock: steering.lock,
            ackermann: steering.ackermann,
            steering_time: steering.time,
            has_engine: settings.engine.is_some().into(),
            torque_point_count,
            torque,
            engine_inertia: engine.inertia,
            idle_rpm: engine.idle_rpm,
            max_rpm: engine.max_rpm,
            engine_braking: engine.braking,
            clutch_strength: engine.clutch_strength,
            gear_count: gearbox.ratios.len() as u32,
            gear_ratios: std::array::from_fn(|gear| {
                gearbox.ratios.get(gear).copied().unwrap_or(0.0)
            }),
            reverse_ratio: gearbox.reverse_ratio,
            final_drive: gearbox.final_drive,
            efficiency: gearbox.efficiency,
            automatic: gearbox.automatic.into(),
            shift_time: gearbox.shift_time,
            upshift_rpm: gearbox.upshift_rpm,
            downshift_rpm: gearbox.downshift_rpm,
            anti_lock_slip: aids.anti_lock_slip,
            traction_slip: aids.traction_slip,
            stability: aids.stability,
            steering_speed: aids.steering_speed,
            drift_assist: aids.drift_assist,
            air_control: aids.air_control,
            righting_delay: aids.righting_delay,
            max_lean: aids.max_lean,
            air_density: air.density,
            wind: air.wind.into(),
            drag_area: air.drag_area,
            downforce_area: air.downforce_area,
            downforce_position: air.downforce_position.into(),
            buoyancy: hull.buoyancy,
            hull_drag: hull.drag.into(),
            skin_friction: hull.skin_friction,
            hull_damping: hull.damping,
            reserved: 0,
        }
    }
}

impl CrumpleVehicleSettings {
    fn read_engine(&self) -> Result<Engine> {
        Ok(Engine {
            torque: read_curve("torque", &self.torque, self.torque_point_count)?,
            inertia: self.engine_inertia,
            idle_rpm: self.idle_rpm,
            max_rpm: self.max_rpm,
            braking: self.engine_braking,
            clutch_strength: self.clutch_strength,
        })
    }

    fn read_gearbox(&self) -> Result<Gearbox> {
        check_limit("gear_ratios", self.gear_count as usize, MAX_GEARS)?;
        Ok(Gearbox {
            ratios: self.gear_ratios[..self.gear_count as usize].to_vec(),
            reverse_ratio: self.reverse_ratio,
            final_drive: self.final_drive,
            efficiency: self.efficiency,
            automatic: read_switch("automatic", self.automatic)?,
            shift_time: self.shift_time,
            upshift_rpm: self.upshift_rpm,
            downshift_rpm: self.downshift_rpm,
        })
    }
}

impl TryFrom<CrumpleVehicleSettings> for VehicleSettings {
    type Error = Error;

    /// With none of the parts that it may have several of.
    fn try_from(given: CrumpleVehicleSettings) -> Result<Self> {
        super::memory::check_flags("reserved", given.reserved, 0)?;
        let has_engine = read_switch("has_engine", given.has_engine)?;
        Ok(Self {
            frame: Isometry {
                position: given.frame_position.into(),
                rotation: Quat::from_array(given.frame_rotation),
            },
            mask: given.mask,
            host_id: read_switch("has_host_id", given.has_host_id)?.then_some(given.host_id),
            steering: Steering {
                lock: given.steering_lock,
                ackermann: given.ackermann,
                time: given.steering_time,
            },
            engine: has_engine.then(|| given.read_engine()).transpose()?,
            gearbox: given.read_gearbox()?,
            tracks: (given.tracks != [0; 2]).then_some(Tracks {
                sides: given.tracks.map(WheelSet),
                steering_speed: given.track_steering_speed,
                steering_torque: given.track_steering_torque,
            }),
            aids: Aids {
                anti_lock_slip: given.anti_lock_slip,
                traction_slip: given.traction_slip,
                stability: given.stability,
                steering_speed: given.steering_speed,
                drift_assist: given.drift_assist,
                air_control: given.air_control,
                righting_delay: given.righting_delay,
                max_lean: given.max_lean,
            },
            air: Air {
                density: given.air_density,
                wind: given.wind.into(),
                drag_area: given.drag_area,
                downforce_area: given.downforce_area,
                downforce_position: given.downforce_position.into(),
            },
            hull: Hull {
                buoyancy: given.buoyancy,
                drag: given.hull_drag.into(),
                skin_friction: given.skin_friction,
                damping: given.hull_damping,
            },
            ..Self::default()
        })
    }
}

/// Fills in the defaults. `size` is `sizeof(*settings)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_vehicle_settings_init(
    settings: *mut CrumpleVehicleSettings,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("settings", settings, size, Default::default()) })
}
