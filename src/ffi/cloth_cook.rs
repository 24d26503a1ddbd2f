//! Cooking cloth.

use std::ptr::null;
use std::sync::Arc;

use super::call::call;
use super::memory::{Out, growable, read_sized, write_sized};
use super::registry::CLOTH_ASSETS;
use super::{CrumpleClothAsset, CrumpleInput, CrumpleResult, CrumpleSkeletonDesc};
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

/// What a cook's `indices` are: three for each triangle.
pub const CRUMPLE_TOPOLOGY_TRIANGLES: u32 = 0;
/// Two for each segment of a rope or a net, which has no render mesh. It is taken for a ribbon a metre
/// wide, so its density is in kg/m, and its compliances in 1/N and 1/(N·m²).
pub const CRUMPLE_TOPOLOGY_LINES: u32 = 1;

/// The hull of two spheres, which follows a bone and grows with it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CrumpleBoneCollider {
    /// Its index in the skeleton.
    pub bone: u32,
    /// About `a`, in metres, from 0 to 1000.
    pub radius_a: f32,
    /// About `b`.
    pub radius_b: f32,
    /// In the bind pose's model space, in metres.
    pub a: [f32; 3],
    /// The same as `a` for a sphere.
    pub b: [f32; 3],
}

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
    /// For each vertex, how far it may stray from its animated place, in metres. Zero pins it, and
    /// infinity frees it. May be empty.
    pub max_distances: CrumpleInput,
    /// For each vertex, how far it may go behind that place, in metres. Below 0 holds it out in
    /// front, and infinity frees it. May be empty.
    pub backstops: CrumpleInput,
    /// For each vertex, its share of the pull to that place, from 0 to 1. May be empty for 1.
    pub pulls: CrumpleInput,
    /// For each vertex, how much of the simulation shows, from 0 to 1. May be empty for 1.
    pub blends: CrumpleInput,
    /// With a skeleton, for each vertex its first bone, as `U8`, `U16` or `U32`. The rest of its
    /// `influences` follow that with no gap, and a stride of 0 has the next vertex's follow those.
    pub bones: CrumpleInput,
    /// Their weights, laid out likewise, as `F32`, `U8` or `U16`. The heaviest four are kept.
    pub weights: CrumpleInput,
    /// The mesh that reads are to give, in the frame and pose of `positions`. Empty for those.
    pub render_positions: CrumpleInput,
    /// Its triangles, as `indices` are given. Empty if `render_positions` is.
    pub render_indices: CrumpleInput,
    /// A normal for each vertex of the mesh that reads give, to be carried along. May be empty.
    pub render_normals: CrumpleInput,
    /// Likewise a tangent, in a normal's formats.
    pub render_tangents: CrumpleInput,
    /// What it is skinned to, in the pose, frame and unit of the transformed `positions`, or null.
    pub skeleton: *const CrumpleSkeletonDesc,
    /// With a skeleton, the body that it stays out of.
    pub colliders: *const CrumpleBoneCollider,
    /// Up to 4096. Default 0.
    pub collider_count: u32,
    /// `sizeof(CrumpleBoneCollider)`.
    pub collider_stride: u32,
    /// The bones and weights of each vertex, from 1 to 16. Default 4.
    pub influences: u32,
    /// A skinned mesh with no `max_distances` gets this share of each particle's way to its nearest
    /// pin, from 0.001 to infinity. Default 0.75.
    pub max_distance_gradient: f32,
    /// The share of `positions` to simulate, above 0 and up to 1. The rest ride on those. Default 1.
    pub physical_share: f32,
    /// With a lesser share, two sides of a garment up to this far apart, in metres, become one sheet.
    /// Default 0.015.
    pub max_thickness: f32,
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
    /// A `CRUMPLE_TOPOLOGY_*`. Default `CRUMPLE_TOPOLOGY_TRIANGLES`.
    pub topology: u32,
}

growable!(CrumpleBoneCollider, CrumpleClothCookDesc);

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
            backstops: CrumpleInput::default(),
            pulls: CrumpleInput::default(),
            blends: CrumpleInput::default(),
            bones: CrumpleInput::default(),
            weights: CrumpleInput::default(),
            render_positions: CrumpleInput::default(),
            render_indices: CrumpleInput::default(),
            render_normals: CrumpleInput::default(),
            render_tangents: CrumpleInput::default(),
            physical_share: 1.0,
            max_thickness: 0.015,
            skeleton: null(),
            colliders: null(),
            collider_count: 0,
            collider_stride: 0,
            influences: 4,
            max_distance_gradient: 0.75,
            up: [0.0, 1.0, 0.0],
            pin_band: 0.02,
            weld_distance: 1e-5,
            bending: CRUMPLE_BENDING_EDGE,
            rest_angle_scale: 1.0,
            topology: CRUMPLE_TOPOLOGY_TRIANGLES,
        }
    }
}

#[cfg(feature = "cook")]
type Elements = (Vec<[u32; 3]>, Vec<[u32; 2]>);

#[cfg(feature = "cook")]
impl CrumpleClothCookDesc {
    fn settings(&self) -> Result<crate::cook::ClothCookSettings> {
        use crate::cook::{Bending, ClothCookSettings, PinRule};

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
            max_distance_gradient: self.max_distance_gradient,
            physical_share: self.physical_share,
            max_thickness: self.max_thickness,
        })
    }

    /// Its triangles, or else its lines.
    fn read_elements(&self, indices: &super::view::View, mirrored: bool) -> Result<Elements> {
        match self.topology {
            CRUMPLE_TOPOLOGY_TRIANGLES => {
                Ok((indices.read_triangles("cook.indices", mirrored)?, Vec::new()))
            }
            CRUMPLE_TOPOLOGY_LINES => match Vec::from_iter(indices.integers()).as_chunks() {
                (lines @ [_, ..], []) => Ok((Vec::new(), lines.to_vec())),
                _ => Err(error!(
                    InvalidArgument,
                    "cook.indices must be two for each line, got {}", indices.count
                )),
            },
            other => Err(error!(
                InvalidArgument,
                "cook.topology must be a CRUMPLE_TOPOLOGY_*, got {other}"
            )),
        }
    }

    unsafe fn read_colliders(&self) -> Result<Vec<crate::cloth::BoneCollider>> {
        let (name, count) = ("cook.colliders", self.collider_count);
        crate::error::check_limit(name, count as usize, crate::MAX_COLLIDERS)?;
        let given = unsafe {
            super::memory::Elements::new(name, self.colliders, count, self.collider_stride)
        }?;
        let convert =
            |CrumpleBoneCollider { bone, radius_a, radius_b, a, b }| crate::cloth::BoneCollider {
                bone,
                centres: [a.into(), b.into()],
                radii: [radius_a, radius_b],
            };
        Ok(given.map(convert).collect())
    }

    unsafe fn cook(&self) -> Result<Arc<ClothAsset>> {
        use super::view::{Content, View};
        use crate::cloth::{MAX_TRIANGLES, MAX_VERTICES};

        let view =
            |name, input, content, limit| unsafe { View::input(name, input, content, limit) };
        let positions = view("cook.positions", &self.positions, Content::Positions, MAX_VERTICES)?;
        let indices = view("cook.indices", &self.indices, Content::Indices, 3 * MAX_TRIANGLES)?;
        let pins = view("cook.pins", &self.pins, Content::Indices, MAX_VERTICES)?;
        let painted = |name, input| {
            view(name, input, Content::Scalars, MAX_VERTICES).map(|it| it.read_scalars())
        };
        let read_skeleton = || unsafe { super::skeleton::read_skeleton(self.skeleton) };
        let skeleton = (!self.skeleton.is_null()).then(read_skeleton).transpose()?;
        let skinned = if skeleton.is_some() { self.positions.count } else { self.bones.count };
        let (bones, weights) = unsafe {
            super::weights::read_weights(
                "cook",
                [&self.bones, &self.weights],
                skinned,
                self.influences,
            )
        }?;

        let (drawn, drawn_indices) = match self.render_positions.count {
            0 => (positions, indices),
            _ => (
                view(
                    "cook.render_positions",
                    &self.render_positions,
                    Content::Positions,
                    MAX_VERTICES,
                )?,
                view(
                    "cook.render_indices",
                    &self.render_indices,
                    Content::Indices,
                    3 * MAX_TRIANGLES,
                )?,
            ),
        };
        let directions = |name, input, along| {
            view(name, input, Content::Normals, MAX_VERTICES).map(|it| it.read_directions(along))
        };
        let (triangles, lines) = self.read_elements(&indices, positions.mirrors())?;
        let drawn_triangles = match self.render_positions.count {
            0 => triangles.clone(),
            _ => drawn_indices.read_triangles("cook.render_indices", drawn.mirrors())?,
        };
        let render = crate::cook::RenderMesh {
            positions: &drawn.read_positions(),
            triangles: &drawn_triangles,
            normals: &directions("cook.render_normals", &self.render_normals, false)?,
            tangents: &directions("cook.render_tangents", &self.render_tangents, true)?,
        };
        let given = [&self.render_positions, &self.render_normals, &self.render_tangents];

        let source = crate::cook::ClothSource {
            render: given.iter().any(|input| input.count > 0).then_some(render),
            positions: &positions.read_positions(),
            triangles: &triangles,
            lines: &lines,
            colliders: &unsafe { self.read_colliders() }?,
            pins: &Vec::from_iter(pins.integers()),
            max_distances: &painted("cook.max_distances", &self.max_distances)?,
            backstops: &painted("cook.backstops", &self.backstops)?,
            pulls: &painted("cook.pulls", &self.pulls)?,
            blends: &painted("cook.blends", &self.blends)?,
            skeleton: skeleton.as_ref(),
            bones: &bones,
            weights: &weights,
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

/// Cooks a mesh into an asset, with the same bytes on every platform. Reads keep the vertex order
/// and count. Fails with `CRUMPLE_ERROR_UNSUPPORTED` in a build without the `cook` feature.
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
