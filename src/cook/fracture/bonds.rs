//! Bonds: where leaves share a face, and where they reach an anchor.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{Anchor, FractureSettings};
use crate::destruction::Bond;
use crate::mesh::{BoxTree, Extent, HalfSpace};

/// Cosines of the angles within which two faces lie against each other: those of one cut, and
/// those that an artist made.
const FLUSH: [f64; 2] = [1.0 - 1e-9, 0.99];
/// Faces that overlap in a strip narrower than this many tolerances only meet at an edge.
const MIN_WIDTH: f64 = 4.0;
/// A leaf reaches an anchored side if it comes within this share of the mesh's size.
const ANCHOR_DEPTH: f64 = 1e-3;

/// A triangle of a leaf.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub corners: [DVec3; 3],
    pub normal: DVec3,
    /// Whether a cut made it.
    pub cut: bool,
}

pub(super) struct Leaf {
    pub chunk: u32,
    /// The chunk at the top of its tree.
    pub root: u32,
    pub extent: Extent,
    pub tiles: Vec<Tile>,
}

/// A triangle, with room for what six planes can add.
type Polygon = ArrayVec<DVec3, 12>;

/// A sum of flat patches.
#[derive(Default)]
struct Patch {
    area: f64,
    moment: DVec3,
    normal: DVec3,
    corners: Option<Extent>,
}

impl Patch {
    /// Adds what of a tile lies in all of some half spaces.
    fn add(&mut self, tile: &Tile, spaces: impl IntoIterator<Item = HalfSpace>) {
        let polygon = spaces.into_iter().fold(tile.corners.into_iter().collect(), clip);
        for pair in polygon.windows(2).skip(1) {
            let corners = [polygon[0], pair[0], pair[1]];
            let area = (pair[0] - polygon[0]).cross(pair[1] - polygon[0]).length() / 2.0;
            self.area += area;
            self.moment += corners.iter().sum::<DVec3>() * (area / 3.0);
            self.normal += tile.normal * area;
            self.corners =
                Some(Extent::around(self.corners.into_iter().chain([Extent::of(corners)])));
        }
    }

    fn bond(&self, chunk: u32, other: Option<u32>, health: f32) -> Option<Bond> {
        let centre = if self.area > 0.0 { self.moment / self.area } else { self.corners?.centre() };
        let (area, centre) = ((self.area as f32).max(f32::MIN_POSITIVE), centre.as_vec3());
        let normal = self.normal.normalize_or(DVec3::NEG_Y).as_vec3();
        Some(Bond { chunk, other, area, centre, normal, health })
    }
}

fn clip(polygon: Polygon, space: HalfSpace) -> Polygon {
    let mut kept = Polygon::new();
    for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (from, to) = (space.height(a), space.height(b));
        let crossing = ((from <= 0.0) != (to <= 0.0)).then(|| a.lerp(b, from / (from - to)));
        // Rounding may zigzag along the plane, with corners that add nothing.
        (from <= 0.0).then_some(a).into_iter().chain(crossing).for_each(|p| _ = kept.try_push(p));
    }
    kept
}

/// `tolerance` is how far cutting and tidying may have moved a point.
pub(super) fn find(leaves: &[Leaf], settings: &FractureSettings, tolerance: f64) -> Vec<Bond> {
    let tree = BoxTree::new(leaves.iter().map(|leaf| leaf.extent));
    let gaps = [2.0 * tolerance, f64::from(settings.bond_distance).max(2.0 * tolerance)];
    let (mut bonds, mut near) = (Vec::new(), Vec::new());
    for (index, leaf) in (0..).zip(leaves) {
        tree.overlap(&leaf.extent.grown(gaps[1]), |other| {
            near.extend((other > index).then_some(other))
        });
        near.sort_unstable();
        for other in near.drain(..).map(|other| &leaves[other as usize]) {
            let patch = shared([leaf, other], gaps[usize::from(leaf.root != other.root)]);
            let length = patch.corners.map_or(0.0, |corners| corners.size().length());
            let health = settings.bond_health + settings.bond_health_per_area * patch.area as f32;
            if patch.area > MIN_WIDTH * tolerance * length {
                bonds.extend(patch.bond(leaf.chunk, Some(other.chunk), health));
            }
        }
    }
    for anchor in &settings.anchors {
        let spaces = spaces(anchor, leaves, tolerance);
        for leaf in leaves {
            let mut patch = Patch::default();
            leaf.tiles.iter().for_each(|tile| patch.add(tile, spaces.iter().copied()));
            bonds.extend(patch.bond(leaf.chunk, None, settings.anchor_health));
        }
    }
    bonds
}

/// Where the faces of the first leaf lie against those of the second.
fn shared([first, second]: [&Leaf; 2], gap: f64) -> Patch {
    let apart = first.root != second.root;
    let facing = |own: &Leaf, other: &Leaf| -> Vec<(Tile, Extent)> {
        let tiles = own.tiles.iter().filter(|tile| tile.cut || apart);
        let boxed = tiles.map(|tile| (*tile, Extent::of(tile.corners).grown(gap)));
        boxed.filter(|(_, extent)| extent.meets(&other.extent)).collect()
    };
    let (mut patch, theirs) = (Patch::default(), facing(second, first));
    for (tile, extent) in facing(first, second) {
        for (other, other_extent) in &theirs {
            if tile.normal.dot(other.normal) > -FLUSH[usize::from(apart)]
                || !extent.meets(other_extent)
            {
                continue;
            }
            let [a, b, c] = other.corners;
            let walls = [(a, b), (b, c), (c, a)]
                .map(|(p, q)| HalfSpace::behind(p, (q - p).cross(other.normal)));
            let slab = [other.normal, -other.normal].map(|n| HalfSpace::behind(a + n * gap, n));
            patch.add(&tile, slab.into_iter().chain(walls));
        }
    }
    patch
}

fn spaces(anchor: &Anchor, leaves: &[Leaf], tolerance: f64) -> Vec<HalfSpace> {
    match *anchor {
        Anchor::Side(direction) => {
            let normal = -direction.as_dvec3().normalize();
            let corners = leaves.iter().flat_map(|leaf| &leaf.tiles).flat_map(|tile| tile.corners);
            let lowest = corners.map(|corner| corner.dot(normal)).fold(f64::INFINITY, f64::min);
            let size = Extent::around(leaves.iter().map(|leaf| leaf.extent)).size();
            let depth = (ANCHOR_DEPTH * size.dot(normal.abs())).max(tolerance);
            vec![HalfSpace { normal, offset: lowest + depth }]
        }
        Anchor::Box { min, max } => {
            let Extent { min, max } = Extent { min: min.into(), max: max.into() }.grown(tolerance);
            let walls = DVec3::AXES
                .map(|axis| [HalfSpace::behind(max, axis), HalfSpace::behind(min, -axis)]);
            walls.concat()
        }
    }
}
