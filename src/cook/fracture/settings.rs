//! How a mesh is fractured.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::collision::{MAX_EXTENT, MAX_HULL_VERTICES, Material};
use crate::destruction::{MAX_CHUNKS, MAX_HEALTH, MAX_LEVELS, check_health};
use crate::error::{Result, check_limit, check_positive, check_range, ensure};
use crate::math::{check_vector, checked_direction};

/// The most planes, or anchors, in a list.
pub const MAX_PLANES: usize = 1024;

/// How a mesh is fractured. Places and lengths are in metres, after scaling.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FractureSettings {
    /// Metres in one of the source's units. The default is 1.
    pub scale: f32,
    /// The same seed gives the same chunks.
    pub seed: u64,
    /// Each cuts every chunk of the one before. The default is one level of 20 Voronoi cells.
    pub levels: Vec<FractureLevel>,
    /// The least damage that the bonds between an artist's pieces, and those to the world, feel.
    pub piece_threshold: f32,
    /// In kg/m³. The default, 2400, is concrete's.
    pub density: f32,
    /// Of every hull.
    pub material: Material,
    /// The material of new faces. The default is one more than the source's highest.
    pub interior_material: Option<u32>,
    /// How many times the texture of new faces repeats in a metre. The default is 1.
    pub interior_uv_scale: f32,
    /// Vertices this close become one. The default is a hundred-thousandth of the mesh's size.
    pub weld_distance: Option<f32>,
    /// What an open part that encloses nothing is given, behind its faces. The default is 1 cm.
    pub thickness: f32,
    /// Whether every open part is thickened, as a vase should be, instead of having its holes filled.
    pub thicken_open_parts: bool,
    /// The most hulls of a leaf, from 1 to 64. The default is 4.
    pub max_hulls: u32,
    /// The most vertices of a hull, from 8 to 256. The default is 48.
    pub max_hull_vertices: u32,
    /// A leaf gets more hulls while they pass its volume by this share. The default is 0.2.
    pub concavity: f32,
    /// The health of a bond of no area. The default is 1.
    pub bond_health: f32,
    /// What each m² adds to that. The default is 0.
    pub bond_health_per_area: f32,
    /// An artist's pieces bond across a gap or an overlap of up to this. The default is 1 mm.
    pub bond_distance: f32,
    /// Where it is fixed to the world. The default is nowhere.
    pub anchors: Vec<Anchor>,
    /// The health of a bond to the world. The default is infinite.
    pub anchor_health: f32,
}

/// One round of cutting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FractureLevel {
    /// Where the cuts go.
    pub pattern: Pattern,
    /// How many sites each chunk of the level above gets. The default is 20. A cell that falls
    /// into separate parts gives a chunk for each.
    pub chunks: u32,
    /// Whether cells are prisms along `axis`, right through a pane or a wall. Radial ones always are.
    pub flat: bool,
    /// Of flat cells and of a cylinder. The default is the direction in which the chunk is thinnest.
    pub axis: Option<Vec3>,
    /// Where sites may lie.
    pub region: Region,
    /// Of the region, the bias and the radial pattern. The default is the chunk's centre of mass.
    pub centre: Option<Vec3>,
    /// From 0, the default, to 1: how much sites crowd towards the centre.
    pub bias: f32,
    /// How many clusters there are. The default is 3.
    pub clusters: u32,
    /// How many spokes the radial pattern has. The default, 0, suits the number of chunks.
    pub spokes: u32,
    /// How many slabs slices make along x, y and z. The default is 2 each.
    pub slices: [u32; 3],
    /// From 0 to 1: how far radial sites and slices stray from regular places. The default is 0.5.
    pub jitter: f32,
    /// The caller's own sites.
    pub sites: Vec<Vec3>,
    /// The caller's own planes: a point and a normal each.
    pub planes: Vec<[Vec3; 2]>,
    /// The least damage that the bonds made by this level's cuts feel. The default is 0.
    pub threshold: f32,
}

/// Where a level's cuts go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Pattern {
    /// Voronoi cells of sites spread through the solid.
    #[default]
    Uniform,
    /// Of sites in a few clumps: fine rubble among large blocks.
    Clustered,
    /// Of sites on spokes and widening rings: glass.
    Radial,
    /// Of [`FractureLevel::sites`].
    Sites,
    /// A grid of planes.
    Slices,
    /// [`FractureLevel::planes`].
    Planes,
}

/// Where sites may lie, about a level's centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Region {
    /// Anywhere in the chunk.
    #[default]
    Whole,
    /// A box along the mesh's axes.
    Box {
        /// Half of each side.
        half_extents: Vec3,
    },
    /// A cylinder along the level's axis.
    Cylinder {
        /// About the axis.
        radius: f32,
        /// Half its length.
        half_height: f32,
    },
    /// A ball.
    Sphere {
        /// About the centre.
        radius: f32,
    },
}

/// A place where the object is fixed to the world. Each leaf that reaches it gets a bond.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Anchor {
    /// The end of the mesh that lies furthest in this direction: down, for a wall on the ground.
    Side(Vec3),
    /// A box along the mesh's axes.
    Box {
        /// The lowest corner.
        min: Vec3,
        /// The highest.
        max: Vec3,
    },
}

impl Default for FractureSettings {
    fn default() -> Self {
        Self {
            scale: 1.0,
            seed: 0,
            levels: vec![FractureLevel::default()],
            piece_threshold: 0.0,
            density: 2400.0,
            material: Material::default(),
            interior_material: None,
            interior_uv_scale: 1.0,
            weld_distance: None,
            thickness: 0.01,
            thicken_open_parts: false,
            max_hulls: 4,
            max_hull_vertices: 48,
            concavity: 0.2,
            bond_health: 1.0,
            bond_health_per_area: 0.0,
            bond_distance: 1e-3,
            anchors: Vec::new(),
            anchor_health: f32::INFINITY,
        }
    }
}

impl Default for FractureLevel {
    fn default() -> Self {
        Self {
            pattern: Pattern::Uniform,
            chunks: 20,
            flat: false,
            axis: None,
            region: Region::Whole,
            centre: None,
            bias: 0.0,
            clusters: 3,
            spokes: 0,
            slices: [2; 3],
            jitter: 0.5,
            sites: Vec::new(),
            planes: Vec::new(),
            threshold: 0.0,
        }
    }
}

impl FractureSettings {
    /// Checks that every field is in its range.
    pub fn validate(&self) -> Result<()> {
        self.check().map_err(|error| error.inside("fracture"))
    }

    fn check(&self) -> Result<()> {
        check_positive("scale", self.scale, 1e6)?;
        check_limit("levels", self.levels.len(), MAX_LEVELS - 1)?;
        for (index, level) in self.levels.iter().enumerate() {
            level.check().map_err(|error| error.inside(format_args!("levels[{index}]")))?;
        }
        check_range("piece_threshold", self.piece_threshold, 0.0..=MAX_HEALTH)?;
        check_range("density", self.density, 1e-3..=1e6)?;
        self.material.validate()?;
        check_positive("interior_uv_scale", self.interior_uv_scale, 1e6)?;
        check_range("weld_distance", self.weld_distance.unwrap_or(0.0), 0.0..=1.0)?;
        check_positive("thickness", self.thickness, 100.0)?;
        check_range("max_hulls", self.max_hulls, 1..=64)?;
        check_range("max_hull_vertices", self.max_hull_vertices, 8..=MAX_HULL_VERTICES as u32)?;
        check_range("concavity", self.concavity, 0.0..=100.0)?;
        check_health("bond_health", self.bond_health)?;
        check_range("bond_health_per_area", self.bond_health_per_area, 0.0..=1e9)?;
        check_range("bond_distance", self.bond_distance, 0.0..=1.0)?;
        check_health("anchor_health", self.anchor_health)?;
        check_limit("anchors", self.anchors.len(), MAX_PLANES)?;
        self.anchors.iter().try_for_each(|anchor| match *anchor {
            Anchor::Side(direction) => checked_direction("anchors: a side", direction).map(drop),
            Anchor::Box { min, max } => {
                [min, max]
                    .into_iter()
                    .try_for_each(|corner| check_place("anchors: a box", corner))?;
                let ordered = min.cmple(max).all();
                ensure!(
                    ordered,
                    InvalidArgument,
                    "anchors: a box's min {min} passes its max {max}"
                );
                Ok(())
            }
        })
    }
}

impl FractureLevel {
    /// Voronoi cells of so many sites, spread evenly.
    pub fn uniform(chunks: u32) -> Self {
        Self { chunks, ..Self::default() }
    }

    /// Voronoi cells of these sites.
    pub fn of_sites(sites: Vec<Vec3>) -> Self {
        Self { pattern: Pattern::Sites, sites, ..Self::default() }
    }

    fn check(&self) -> Result<()> {
        let most = MAX_CHUNKS as u32;
        check_range("chunks", self.chunks, 1..=most)?;
        self.axis.map(|axis| checked_direction("axis", axis)).transpose()?;
        check_place("centre", self.centre.unwrap_or_default())?;
        let sizes = match self.region {
            Region::Whole => Vec3::ONE,
            Region::Box { half_extents } => half_extents,
            Region::Cylinder { radius, half_height } => Vec3::new(radius, half_height, radius),
            Region::Sphere { radius } => Vec3::splat(radius),
        };
        sizes
            .to_array()
            .into_iter()
            .try_for_each(|s| check_positive("region's size", s, MAX_EXTENT))?;
        check_range("bias", self.bias, 0.0..=1.0)?;
        check_range("clusters", self.clusters, 1..=most)?;
        check_range("spokes", self.spokes, 0..=most)?;
        self.slices
            .iter()
            .try_for_each(|&slabs| check_range("slices", slabs, 1..=MAX_PLANES as u32))?;
        check_range("slices' product", self.slices.iter().product(), 1..=most)?;
        check_range("jitter", self.jitter, 0.0..=1.0)?;
        check_range("threshold", self.threshold, 0.0..=MAX_HEALTH)?;

        check_limit("sites", self.sites.len(), MAX_CHUNKS)?;
        for (index, &site) in self.sites.iter().enumerate() {
            check_place(format_args!("sites[{index}]"), site)?;
        }
        check_limit("planes", self.planes.len(), MAX_PLANES)?;
        for (index, &[point, normal]) in self.planes.iter().enumerate() {
            check_place(format_args!("planes[{index}]'s point"), point)?;
            checked_direction(format_args!("planes[{index}]'s normal"), normal)?;
        }
        let lists = [
            ("sites", Pattern::Sites, self.sites.len()),
            ("planes", Pattern::Planes, self.planes.len()),
        ];
        for (name, pattern, count) in lists {
            let fits = (count > 0) == (self.pattern == pattern);
            ensure!(
                fits,
                InvalidArgument,
                "{name} must be given if, and only if, the pattern is {name}"
            );
        }
        Ok(())
    }
}

fn check_place(name: impl std::fmt::Display, place: Vec3) -> Result<()> {
    check_vector(name, place, MAX_EXTENT.into())
}
