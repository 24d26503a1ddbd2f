//! A body's settings and mass.

use glam::Mat3;

use super::CrumpleResult;
use super::call::call;
use super::memory::{check_flags, growable, read_switch, write_sized};
use crate::error::{Error, Result};
use crate::rigid::{BodySettings, MassDesc};

/// How a body behaves. All can change between steps.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleBodySettings {
    /// Set by `crumple_body_settings_init`.
    pub struct_size: u32,
    /// The layers that it is on, as bits. Default 1.
    pub layers: u32,
    /// The layers that it collides with. Two bodies collide if each is on a layer in the other's
    /// mask. Default all.
    pub mask: u32,
    /// Multiplies the world's gravity, within ±1000. Default 1.
    pub gravity_scale: f32,
    /// The rate at which its velocity decays, in 1/s, from 0 to 1e4. Default 0.
    pub linear_damping: f32,
    /// The rate at which its spin decays, in 1/s, from 0 to 1e4. Default 0.05.
    pub angular_damping: f32,
    /// 1 only reports what overlaps it, and pushes nothing; 0 is solid. Default 0.
    pub sensor: u32,
    /// 1 lets it fall asleep, once all that it touches has been still for a while; 0 does not.
    /// Default 1.
    pub can_sleep: u32,
    /// 1 sweeps it when it is fast, so that it passes through nothing; 0 does not. Default 1.
    pub continuous: u32,
    /// 1 keeps its angular momentum, so that it precesses and tumbles; 0 keeps its spin. Default 1.
    pub gyroscopic: u32,
    /// 1 makes events of its contacts; 0 leaves that to the other body of each pair. Default 1.
    pub reports_contacts: u32,
}

/// A mass's flag: `mass` is given.
pub const CRUMPLE_GIVEN_MASS: u32 = 1;
/// `centre` is given.
pub const CRUMPLE_GIVEN_CENTRE: u32 = 2;
/// `inertia` is given.
pub const CRUMPLE_GIVEN_INERTIA: u32 = 4;

/// Where a body's mass comes from. What is not given is ignored, and follows from the body's shape,
/// as a uniform solid.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleMassDesc {
    /// Set by `crumple_mass_desc_init`.
    pub struct_size: u32,
    /// Bits of `CRUMPLE_GIVEN_*`. Default none.
    pub given: u32,
    /// In kg/m³: above 0, up to 1e9. It is used only if no mass is given. Default 1000.
    pub density: f32,
    /// In kg, from 1e-12 to 1e15.
    pub mass: f32,
    /// In the body's frame, in metres within ±1e5. Moving it leaves the inertia as it is.
    pub centre: [f32; 3],
    /// About the centre, in the body's frame, in kg·m²: symmetric and positive definite.
    pub inertia: [f32; 9],
}

growable!(CrumpleBodySettings, CrumpleMassDesc);

impl Default for CrumpleBodySettings {
    fn default() -> Self {
        BodySettings::default().into()
    }
}

impl From<BodySettings> for CrumpleBodySettings {
    fn from(settings: BodySettings) -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            layers: settings.layers,
            mask: settings.mask,
            gravity_scale: settings.gravity_scale,
            linear_damping: settings.linear_damping,
            angular_damping: settings.angular_damping,
            sensor: settings.sensor.into(),
            can_sleep: settings.can_sleep.into(),
            continuous: settings.continuous.into(),
            gyroscopic: settings.gyroscopic.into(),
            reports_contacts: settings.reports_contacts.into(),
        }
    }
}

impl TryFrom<CrumpleBodySettings> for BodySettings {
    type Error = Error;

    fn try_from(settings: CrumpleBodySettings) -> Result<Self> {
        Ok(Self {
            layers: settings.layers,
            mask: settings.mask,
            gravity_scale: settings.gravity_scale,
            linear_damping: settings.linear_damping,
            angular_damping: settings.angular_damping,
            sensor: read_switch("body.sensor", settings.sensor)?,
            can_sleep: read_switch("body.can_sleep", settings.can_sleep)?,
            continuous: read_switch("body.continuous", settings.continuous)?,
            gyroscopic: read_switch("body.gyroscopic", settings.gyroscopic)?,
            reports_contacts: read_switch("body.reports_contacts", settings.reports_contacts)?,
        })
    }
}

impl Default for CrumpleMassDesc {
    fn default() -> Self {
        MassDesc::default().into()
    }
}

impl From<MassDesc> for CrumpleMassDesc {
    fn from(MassDesc { density, mass, centre, inertia }: MassDesc) -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            given: mass.map_or(0, |_| CRUMPLE_GIVEN_MASS)
                | centre.map_or(0, |_| CRUMPLE_GIVEN_CENTRE)
                | inertia.map_or(0, |_| CRUMPLE_GIVEN_INERTIA),
            density,
            mass: mass.unwrap_or(0.0),
            centre: centre.unwrap_or_default().into(),
            inertia: inertia.unwrap_or(Mat3::ZERO).to_cols_array(),
        }
    }
}

impl TryFrom<CrumpleMassDesc> for MassDesc {
    type Error = Error;

    fn try_from(desc: CrumpleMassDesc) -> Result<Self> {
        let known = CRUMPLE_GIVEN_MASS | CRUMPLE_GIVEN_CENTRE | CRUMPLE_GIVEN_INERTIA;
        check_flags("mass.given", desc.given, known)?;
        let given = |flag: u32| desc.given & flag != 0;
        Ok(Self {
            density: desc.density,
            mass: given(CRUMPLE_GIVEN_MASS).then_some(desc.mass),
            centre: given(CRUMPLE_GIVEN_CENTRE).then_some(desc.centre.into()),
            inertia: given(CRUMPLE_GIVEN_INERTIA).then_some(Mat3::from_cols_array(&desc.inertia)),
        })
    }
}

/// Fills in the defaults. `size` is `sizeof(*settings)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_body_settings_init(
    settings: *mut CrumpleBodySettings,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("settings", settings, size, Default::default()) })
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_mass_desc_init(
    desc: *mut CrumpleMassDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}
