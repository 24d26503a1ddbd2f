//! Cooking cloth.

use std::sync::Arc;

use super::call::call;
use super::memory::{Out, growable, read_sized, write_sized};
use super::registry::CLOTH_ASSETS;
use super::{CrumpleClothAsset, CrumpleInput, CrumpleResult};
use crate::cloth::ClothAsset;
use crate::error::{Result, error};

/// A pin rule: as `CRUMPLE_PIN_TOP_RIM`, unless `pins` or `max_distances` pin any vertex.
pub const CRUMPLE_PIN_AUTO: u32 = 0;
/// No pins but those given.
pub const CRUMPLE_PIN_NONE: u32 = 1;
/// Each part's top rim: a skirt's waist, a shirt's collar, a sheet's upper edge.
pub const CRUMPLE_PIN_TOP_RIM: u32 = 2;
/// Whatever lies within `pin_band` of each part's highest point.
pub const CRUMPLE_PIN_TOP_BAND: u32 = 3;

/// A way to resist bending: by distances across edges. It is cheap, resists sharp folds more than
/// gentle curves, and cannot tell a crease from its mirror image.
pub const CRUMPLE_BENDING_EDGE: u32 = 0;
/// By the angle between triangles. It is linear in curvature and keeps pleats, and costs more.
pub const CRUMPLE_BENDING_DIHEDRAL: u32 = 1;
/// Not at all.
pub const CRUMPLE_BENDING_NONE: u32 = 2;

/// A mesh, and how to cook it. Split seams, degenerate triangles, double sides and separate parts
/// are all welcome.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleClothCookDesc {
    /// Set by `crumple_cloth_cook_desc_init`.
    pub struct_size: u32,
    /// A `CRUMPLE_PIN_*`: what to pin beside `pins`. Default `CRUMPLE_PIN_AUTO`.
    pub pin_rule: u32,
    /// Up to 4194304 vertices at rest, in the anchor's frame, in metres within ±1e4 once transformed.
    pub positions: CrumpleInput,
    /// Three for each of up to 8388608 triangles, anticlockwise from the front in the caller's
    /// coordinates. A mirroring transform of `positions` keeps the same side in front.
    pub indices: CrumpleInput,
    /// The indices of vertices to fix to the anchor. May be empty.
    pub pins: CrumpleInput,
    /// For each vertex, how far it may stray from where the anchor would carry it, in metres. Zero
    /// pins it, and infinity frees it. May be empty.
    pub max_distances: CrumpleInput,
    /// Where the top is, for the pin rules, once transformed. Default (0, 1, 0).
    pub up: [f32; 3],
    /// The depth of `CRUMPLE_PIN_TOP_BAND`, as a share of the part's height, from 0 to 1. It also
    /// serves a part that has no rim near its top. Default 0.02.
    pub pin_band: f32,
    /// Vertices this close, in metres, become one particle. Default 1e-5.
    pub weld_distance: f32,
    /// A `CRUMPLE_BENDING_*`. Default `CRUMPLE_BENDING_EDGE`.
    pub bending: u32,
    /// The share of the mesh's own angles that dihedral bending rests at, from 0 (ironed flat) to 1.
    /// Default 1.
    pub rest_angle_scale: f32,
    /// Must be 0.
    pub reserved: u32,
}

growable!(CrumpleClothCookDesc);

impl Default for CrumpleClothCookDesc {
    // Spelled out, since a build without the cooker has this struct too.
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            pin_rule: CRUMPLE_PIN_AUTO,
            positions: CrumpleInput::default(),
            indices: CrumpleInput::default(),
            pins: CrumpleInput::default(),
            max_distances: CrumpleInput::default(),
            up: [0.0, 1.0, 0.0],
            pin_band: 0.02,
            weld_distance: 1e-5,
            bending: CRUMPLE_BENDING_EDGE,
            rest_angle_scale: 1.0,
            reserved: 0,
        }
    }
}

#[cfg(feature = "cook")]
impl CrumpleClothCookDesc {
    fn settings(&self) -> Result<crate::cook::ClothCookSettings> {
        use crate::cook::{Bending, ClothCookSettings, PinRule};

        super::memory::check_flags("cook.reserved", self.reserved, 0)?;
        let pin_rule = match self.pin_rule {
            CRUMPLE_PIN_AUTO => PinRule::Auto,
            CRUMPLE_PIN_NONE => PinRule::None,
            CRUMPLE_PIN_TOP_RIM => PinRule::TopRim,
            CRUMPLE_PIN_TOP_BAND => PinRule::TopBand,
            other => {
                return Err(error!(
                    InvalidArgument,
                    "cook.pin_rule must be a CRUMPLE_PIN_*, got {other}"
                ));
            }
        };
        let bending = match self.bending {
            CRUMPLE_BENDING_EDGE => Bending::Edge,
            CRUMPLE_BENDING_DIHEDRAL => Bending::Dihedral,
            CRUMPLE_BENDING_NONE => Bending::None,
            other => {
                return Err(error!(
                    InvalidArgument,
                    "cook.bending must be a CRUMPLE_BENDING_*, got {other}"
                ));
            }
        };
        let Self { weld_distance, pin_band, up, rest_angle_scale, .. } = *self;
        Ok(ClothCookSettings {
            weld_distance,
            pin_rule,
            pin_band,
            up: up.into(),
            bending,
            rest_angle_scale,
        })
    }

    unsafe fn cook(&self) -> Result<Arc<ClothAsset>> {
        use super::view::{Content, View};
        use crate::cloth::{MAX_TRIANGLES, MAX_VERTICES};

        let view =
            |name, input, content, limit| unsafe { View::input(name, input, content, limit) };
        let positions = view("cook.positions", &self.positions, Content::Positions, MAX_VERTICES)?;
        let indices = view("cook.indices", &self.indices, Content::Indices, 3 * MAX_TRIANGLES)?;
        let pins = view("cook.pins", &self.pins, Content::Indices, MAX_VERTICES)?;
        let reaches =
            view("cook.max_distances", &self.max_distances, Content::Scalars, MAX_VERTICES)?;

        let source = crate::cook::ClothSource {
            positions: &positions.read_positions(),
            triangles: &indices.read_triangles("cook.indices", positions.mirrors())?,
            pins: &Vec::from_iter(pins.integers()),
            max_distances: &reaches.read_scalars(),
        };
        crate::cook::cloth(&source, &self.settings()?)
    }
}

#[cfg(not(feature = "cook"))]
impl CrumpleClothCookDesc {
    unsafe fn cook(&self) -> Result<Arc<ClothAsset>> {
        Err(error!(Unsupported, "this build lacks the cook feature: load a cooked asset instead"))
    }
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_cook_desc_init(
    desc: *mut CrumpleClothCookDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Cooks a mesh into an asset, with the same bytes on every platform. Reads keep the mesh's vertex
/// order and count. Fails with `CRUMPLE_ERROR_UNSUPPORTED` in a build without the `cook` feature.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_cloth_asset_cook(
    desc: *const CrumpleClothCookDesc,
    asset: *mut CrumpleClothAsset,
) -> CrumpleResult {
    call(|| {
        let (desc, out) = unsafe { (read_sized("desc", desc)?, Out::new("asset", asset)?) };
        out.set(CrumpleClothAsset { id: CLOTH_ASSETS.insert(unsafe { desc.cook() }?)? });
        Ok(())
    })
}

#[cfg(all(test, feature = "cook"))]
mod tests {
    #[test]
    fn the_defaults_are_those_of_the_cooker() {
        assert_eq!(super::CrumpleClothCookDesc::default().settings(), Ok(Default::default()));
    }
}
