//! Cooking soft bodies.

mod block;
mod filled;
mod given;
mod render;
mod settings;

use std::sync::Arc;

pub use block::soft_box;
use glam::Vec3;
pub use settings::{MAX_FILL_TETS, Slivers, SoftCookSettings, SoftSource};

use crate::error::Result;
use crate::mesh::tets::Tet;
use crate::simd::StandardFloats;
use crate::soft::{SoftAsset, SoftData, SoftMaterial};

/// Cooks tets, or fills a surface with them, and embeds the surface.
///
/// The asset's [`report`](SoftData::report) says what was repaired, and
/// [`SoftAsset::quality`] how good the tets are.
pub fn soft(source: &SoftSource<'_>, settings: &SoftCookSettings) -> Result<Arc<SoftAsset>> {
    soft_with_progress(source, settings, &mut |_| {})
}

/// Like [`soft`], and tells `progress` now and then the share that is done, from 0 to 1.
pub fn soft_with_progress(
    source: &SoftSource<'_>,
    settings: &SoftCookSettings,
    progress: &mut dyn FnMut(f32),
) -> Result<Arc<SoftAsset>> {
    let _floats = StandardFloats::enter();
    settings.validate()?;
    source.validate().map_err(|error| error.inside("cook"))?;
    let mut data = match source.tets {
        [] => filled::cook(source, settings, progress)?,
        _ => given::cook(source, settings)?,
    };
    data.materials = match source.materials {
        [] => vec![SoftMaterial::default()],
        materials => materials.to_vec(),
    };
    if data.regions.iter().all(|&region| region == 0) {
        data.regions.clear();
    }
    if let Some(side) = settings.pin_side {
        data.pins.extend(end(&data, side, settings.pin_band));
    }
    data.pins.sort_unstable();
    data.pins.dedup();
    data.render = (!source.triangles.is_empty()).then(|| render::embed(source, &data));
    let asset = SoftAsset::new(data)?;
    progress(1.0);
    Ok(asset)
}

fn shape(nodes: &[Vec3], tet: [u32; 4]) -> Tet {
    Tet(tet.map(|node| nodes[node as usize].into()))
}

/// Drops the tets that are too flat to simulate. There must be a region for each.
fn drop_flat(data: &mut SoftData) {
    let kept = (0..data.tets.len()).filter(|&tet| !data.is_flat(tet));
    (data.tets, data.regions) = kept.map(|tet| (data.tets[tet], data.regions[tet])).unzip();
}

/// The nodes within a share of the body's length from its end. They may repeat.
fn end(data: &SoftData, side: Vec3, band: f32) -> Vec<u32> {
    let along = |node: &u32| data.nodes[*node as usize].as_dvec3().dot(side.into());
    let used = data.tets.as_flattened().iter();
    let [low, high] = [f64::min, f64::max].map(|it| used.clone().map(along).fold(f64::NAN, it));
    // With no band, a flat end is still taken whole.
    let depth = f64::from(band).max(1e-5) * (high - low);
    used.copied().filter(|node| along(node) >= high - depth).collect()
}
