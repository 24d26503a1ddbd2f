//! Cooking a soft body.

use std::ffi::c_void;
use std::ptr::null;
use std::sync::Arc;

use super::call::call;
use super::memory::{Out, growable, read_sized, write_sized};
use super::registry::SOFT_ASSETS;
use super::{CrumpleInput, CrumpleResult, CrumpleSoftAsset, CrumpleSoftMaterial};
use crate::Result;
use crate::soft::SoftAsset;

/// Tets, a surface to fill with them, or tets and a surface for them to carry. Each list holds up to
/// 2,097,152 things, in metres once transformed.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CrumpleSoftCookDesc {
    /// Set by `crumple_soft_cook_desc_init`.
    pub struct_size: u32,
    /// With no `tets`, about how many fill the surface, from 6 to 1,048,576. Default 2000.
    pub tet_count: u32,
    /// The corners of `tets`. They keep their order and count, and none is welded to another.
    pub nodes: CrumpleInput,
    /// Four indices of `nodes` for each, in any winding. With none, the surface is filled.
    pub tets: CrumpleInput,
    /// The vertices of the surface that is shown. They keep their order and count.
    pub positions: CrumpleInput,
    /// Three for each of its triangles. It may be open, inside out, or made of parts that overlap.
    pub indices: CrumpleInput,
    /// One for each of `positions`. With none, they are smooth.
    pub normals: CrumpleInput,
    /// An index into `materials` for each tet, or none. When a surface is filled, there is one for
    /// each triangle, and a tet takes that of the nearest on the innermost shell around it.
    pub regions: CrumpleInput,
    /// The `nodes` to fix to the anchor. When a surface is filled, they are indices of `positions`,
    /// and each fixes the nearest node.
    pub pins: CrumpleInput,
    /// One for each region, up to 256. Null for the default material.
    pub materials: *const CrumpleSoftMaterial,
    /// Must be null.
    pub reserved: *const c_void,
    /// The number of `materials`.
    pub material_count: u32,
    /// Bytes from one to the next.
    pub material_stride: u32,
    /// Also pins the end that lies furthest in this direction. Zero, the default, pins none.
    pub pin_side: [f32; 3],
    /// The depth of that end, as a share of the body's length that way. Default 0.02.
    pub pin_band: f32,
    /// Above 0, each open part of a surface to fill gets this thickness, in metres, as a bowl should.
    /// Below 0, holes get lids, and a flat sheet gets 3% of the mesh's size. Default -1.
    pub thickness: f32,
    /// 1 mends the slivers among `tets` by moving inner nodes, and by swapping tets for as many others.
    /// 2 may change their count too, and mends more. 0 leaves them. Default 1.
    pub mend_slivers: u32,
}

growable!(CrumpleSoftCookDesc);

impl Default for CrumpleSoftCookDesc {
    fn default() -> Self {
        let none = CrumpleInput::default();
        Self {
            struct_size: size_of::<Self>() as u32,
            tet_count: 2000,
            nodes: none,
            tets: none,
            positions: none,
            indices: none,
            normals: none,
            regions: none,
            pins: none,
            materials: null(),
            reserved: null(),
            material_count: 0,
            material_stride: 0,
            pin_side: [0.0; 3],
            pin_band: 0.02,
            thickness: -1.0,
            mend_slivers: 1,
        }
    }
}

#[cfg(not(feature = "cook"))]
impl CrumpleSoftCookDesc {
    unsafe fn cook(&self) -> Result<Arc<SoftAsset>> {
        Err(crate::error::error!(
            Unsupported,
            "this build lacks the cook feature: load a cooked asset instead"
        ))
    }
}

#[cfg(feature = "cook")]
impl CrumpleSoftCookDesc {
    fn settings(&self) -> Result<crate::cook::SoftCookSettings> {
        use crate::cook::Slivers::{Keep, Mend, Remesh};

        crate::error::check_range("cook.mend_slivers", self.mend_slivers, 0..=2)?;
        Ok(crate::cook::SoftCookSettings {
            tet_count: self.tet_count,
            thickness: if self.thickness < 0.0 { None } else { Some(self.thickness) },
            slivers: [Keep, Mend, Remesh][self.mend_slivers as usize],
            pin_side: (self.pin_side != [0.0; 3]).then_some(self.pin_side.into()),
            pin_band: self.pin_band,
        })
    }

    unsafe fn cook(&self) -> Result<Arc<SoftAsset>> {
        use super::memory::Elements;
        use super::view::{Content, View};
        use crate::error::{check_limit, ensure};
        use crate::soft::{MAX_REGIONS, MAX_TETS};

        ensure!(self.reserved.is_null(), InvalidArgument, "cook.reserved must be null");
        let (count, stride) = (self.material_count, self.material_stride);
        check_limit("cook.materials", count as usize, MAX_REGIONS)?;
        let materials = unsafe { Elements::new("cook.materials", self.materials, count, stride) }?;
        let view = |name, input, content, width: usize| unsafe {
            View::input(name, input, content, width * MAX_TETS)
        };
        let integers = |name, input, content, width| {
            view(name, input, content, width).map(|view| Vec::from_iter(view.integers()))
        };
        let corners = integers("cook.tets", &self.tets, Content::Indices, 4)?;
        let (tets, []) = corners.as_chunks() else {
            let count = corners.len();
            return Err(crate::error::error!(
                InvalidArgument,
                "cook.tets.count must be a multiple of 4, got {count}"
            ));
        };
        let positions = view("cook.positions", &self.positions, Content::Positions, 1)?;
        let indices = view("cook.indices", &self.indices, Content::Indices, 3)?;
        let source = crate::cook::SoftSource {
            nodes: &view("cook.nodes", &self.nodes, Content::Positions, 1)?.read_positions(),
            tets,
            positions: &positions.read_positions(),
            triangles: &indices.read_triangles("cook.indices", positions.mirrors())?,
            normals: &view("cook.normals", &self.normals, Content::Normals, 1)?
                .read_directions(false),
            materials: &Vec::from_iter(materials.map(Into::into)),
            regions: &integers("cook.regions", &self.regions, Content::Labels, 1)?,
            pins: &integers("cook.pins", &self.pins, Content::Indices, 1)?,
        };
        crate::cook::soft(&source, &self.settings()?)
    }
}

/// Fills in the defaults. `size` is `sizeof(*desc)`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_cook_desc_init(
    desc: *mut CrumpleSoftCookDesc,
    size: u32,
) -> CrumpleResult {
    call(|| unsafe { write_sized("desc", desc, size, Default::default()) })
}

/// Cooks tets, or fills a surface with them, and embeds the surface. Flat and repeated tets are left
/// out. Filling takes seconds, and touches no world, so a game can call it on a thread of its own. It
/// gives the same bytes on every platform. Fails with `CRUMPLE_ERROR_UNSUPPORTED` in a build without
/// the `cook` feature.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn crumple_soft_asset_cook(
    desc: *const CrumpleSoftCookDesc,
    asset: *mut CrumpleSoftAsset,
) -> CrumpleResult {
    call(|| {
        let (desc, out) = unsafe { (read_sized("desc", desc)?, Out::new("asset", asset)?) };
        out.set(CrumpleSoftAsset { id: SOFT_ASSETS.insert(unsafe { desc.cook() }?)? });
        Ok(())
    })
}

#[cfg(all(test, feature = "cook"))]
mod tests {
    #[test]
    fn the_defaults_are_those_of_the_cooker() {
        assert_eq!(super::CrumpleSoftCookDesc::default().settings(), Ok(Default::default()));
    }
}
