//! From the caller's descriptors to the cooker's source and settings.

use std::sync::Arc;

use glam::Vec3;

use super::*;
use crate::cook::{
    Anchor, FractureLevel, FractureSettings, FractureSource, MAX_FRACTURE_ELEMENTS, MAX_PLANES,
    Pattern, Region,
};
use crate::destruction::{DestructibleAsset, MAX_CHUNKS, MAX_LEVELS};
use crate::error::{Result, check_limit, ensure, error};
use crate::ffi::memory::{Elements, check_flags, read_sized_or_default, read_switch};
use crate::ffi::view::{Content, View};

impl CrumpleFractureLevel {
    unsafe fn read(&self) -> Result<FractureLevel> {
        check_flags("reserved", self.reserved, 0)?;
        let pattern = match self.pattern {
            CRUMPLE_PATTERN_UNIFORM => Pattern::Uniform,
            CRUMPLE_PATTERN_CLUSTERED => Pattern::Clustered,
            CRUMPLE_PATTERN_RADIAL => Pattern::Radial,
            CRUMPLE_PATTERN_SITES => Pattern::Sites,
            CRUMPLE_PATTERN_SLICES => Pattern::Slices,
            CRUMPLE_PATTERN_PLANES => Pattern::Planes,
            other => {
                return Err(error!(
                    InvalidArgument,
                    "pattern must be a CRUMPLE_PATTERN_*, got {other}"
                ));
            }
        };
        let [radius, half_height, _] = self.region_size;
        let region = match self.region {
            CRUMPLE_REGION_WHOLE => Region::Whole,
            CRUMPLE_REGION_BOX => Region::Box { half_extents: self.region_size.into() },
            CRUMPLE_REGION_CYLINDER => Region::Cylinder { radius, half_height },
            CRUMPLE_REGION_SPHERE => Region::Sphere { radius },
            other => {
                return Err(error!(
                    InvalidArgument,
                    "region must be a CRUMPLE_REGION_*, got {other}"
                ));
            }
        };
        let points =
            unsafe { View::input("points", &self.points, Content::Positions, MAX_CHUNKS) }?;
        let normals =
            unsafe { View::input("normals", &self.normals, Content::Normals, MAX_PLANES) }?;
        let wanted = if pattern == Pattern::Planes { points.count } else { 0 };
        ensure!(
            normals.count == wanted,
            InvalidArgument,
            "normals.count must be {wanted}, got {}",
            normals.count
        );
        let planes = points.read_positions().into_iter().zip(normals.read_directions(false));

        let Self { chunks, bias, clusters, spokes, slices, jitter, threshold, .. } = *self;
        Ok(FractureLevel {
            pattern,
            chunks,
            flat: read_switch("flat", self.flat)?,
            axis: Some(self.axis.into()).filter(|&axis| axis != Vec3::ZERO),
            region,
            centre: read_switch("has_centre", self.has_centre)?.then_some(self.centre.into()),
            bias,
            clusters,
            spokes,
            slices,
            jitter,
            sites: if pattern == Pattern::Planes { Vec::new() } else { points.read_positions() },
            planes: planes.map(Into::into).collect(),
            threshold,
        })
    }
}

impl CrumpleFractureAnchor {
    fn read(self) -> Result<Anchor> {
        match self.kind {
            CRUMPLE_ANCHOR_SIDE => Ok(Anchor::Side(self.direction.into())),
            CRUMPLE_ANCHOR_BOX => Ok(Anchor::Box { min: self.min.into(), max: self.max.into() }),
            other => Err(error!(
                InvalidArgument,
                "anchors: kind must be a CRUMPLE_ANCHOR_*, got {other}"
            )),
        }
    }
}

impl CrumpleDestructibleCookDesc {
    unsafe fn settings(&self) -> Result<FractureSettings> {
        ensure!(self.reserved.is_null(), InvalidArgument, "reserved must be null");
        check_limit("levels", self.level_count as usize, MAX_LEVELS - 1)?;
        check_limit("anchors", self.anchor_count as usize, MAX_PLANES)?;
        let levels =
            unsafe { Elements::new("levels", self.levels, self.level_count, self.level_stride) }?;
        let level = |(index, level): (usize, CrumpleFractureLevel)| {
            unsafe { level.read() }.map_err(|error| error.inside(format_args!("levels[{index}]")))
        };
        let mut levels: Vec<FractureLevel> =
            levels.enumerate().map(level).collect::<Result<_>>()?;
        if levels.is_empty() && self.chunks > 0 {
            levels.push(FractureLevel::uniform(self.chunks));
        }
        let anchors = unsafe {
            Elements::new("anchors", self.anchors, self.anchor_count, self.anchor_stride)
        }?;
        Ok(FractureSettings {
            scale: 1.0,
            seed: self.seed,
            levels,
            piece_threshold: self.piece_threshold,
            density: self.density,
            material: unsafe { read_sized_or_default("material", self.material) }?.into(),
            interior_material: Some(self.interior_material).filter(|&it| it != CRUMPLE_NO_INDEX),
            interior_uv_scale: self.interior_uv_scale,
            weld_distance: if self.weld_distance < 0.0 { None } else { Some(self.weld_distance) },
            thickness: self.thickness,
            thicken_open_parts: read_switch("thicken_open_parts", self.thicken_open_parts)?,
            max_hulls: self.max_hulls,
            max_hull_vertices: self.max_hull_vertices,
            concavity: self.concavity,
            bond_health: self.bond_health,
            bond_health_per_area: self.bond_health_per_area,
            bond_distance: self.bond_distance,
            anchors: anchors.map(CrumpleFractureAnchor::read).collect::<Result<_>>()?,
            anchor_health: self.anchor_health,
        })
    }

    pub(super) unsafe fn cook(&self) -> Result<Arc<DestructibleAsset>> {
        let settings = unsafe { self.settings() }.map_err(|error| error.inside("fracture"))?;
        let view = |name, input, content| unsafe {
            View::input(name, input, content, MAX_FRACTURE_ELEMENTS)
        };
        let labels = |name, input| {
            view(name, input, Content::Labels).map(|it| Vec::from_iter(it.integers()))
        };
        let positions = view("fracture.positions", &self.positions, Content::Positions)?;
        let most = 3 * MAX_FRACTURE_ELEMENTS;
        let indices =
            unsafe { View::input("fracture.indices", &self.indices, Content::Indices, most) }?;

        let tangents = view("fracture.tangents", &self.tangents, Content::Normals)?;
        let signs = view("fracture.tangent_signs", &self.tangent_signs, Content::Scalars)?;
        let matched = signs.count == 0 || signs.count == tangents.count;
        ensure!(
            matched,
            InvalidArgument,
            "fracture.tangent_signs must be one for each tangent, or none"
        );
        let hand = if tangents.mirrors() { -1.0 } else { 1.0 };
        let signs = signs.read_scalars().into_iter().chain(std::iter::repeat(1.0));
        let tangents = tangents.read_directions(true).into_iter().zip(signs);

        let source = FractureSource {
            positions: &positions.read_positions(),
            triangles: &indices.read_triangles("fracture.indices", positions.mirrors())?,
            normals: &view("fracture.normals", &self.normals, Content::Normals)?
                .read_directions(false),
            uvs: &view("fracture.uvs", &self.uvs, Content::Uvs)?.read_uvs(),
            tangents: &Vec::from_iter(tangents.map(|(tangent, sign)| tangent.extend(sign * hand))),
            triangle_materials: &labels("fracture.triangle_materials", &self.triangle_materials)?,
            triangle_pieces: &labels("fracture.triangle_pieces", &self.triangle_pieces)?,
        };
        crate::cook::fracture(&source, &settings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_are_those_of_the_cooker() {
        assert_eq!(
            unsafe { CrumpleDestructibleCookDesc::default().settings() },
            Ok(Default::default())
        );
        assert_eq!(unsafe { CrumpleFractureLevel::default().read() }, Ok(Default::default()));
    }
}
