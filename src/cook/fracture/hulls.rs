//! The convex hulls of a chunk.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::FractureSettings;
use crate::collision::{MassProperties, Shape};
use crate::mesh::{Cutter, HalfSpace, Moments, Solid};

/// More hulls must save this share of the chunk's volume to be worth their cost.
const WORTHWHILE: f64 = 0.05;

pub(super) struct Hull {
    pub shape: Arc<Shape>,
    pub volume: f64,
    solid: MassProperties,
}

impl Hull {
    /// There is none for a crumb that is too small or too thin.
    pub fn around(points: &[DVec3], settings: &FractureSettings) -> Option<Self> {
        let points: Vec<Vec3> = points.iter().map(|point| point.as_vec3()).collect();
        let limit = settings.max_hull_vertices as usize;
        let shape = Shape::limited_hull(&points, limit, settings.material).ok()?;
        let solid = shape.mass_properties(1.0)?;
        Some(Self { volume: solid.mass.into(), solid, shape })
    }

    /// Those of a volume that is spread as its own is.
    pub fn moments(&self, volume: f64) -> Moments {
        let inertia = self.solid.inertia.as_dmat3() * (volume / self.volume);
        Moments { volume, centre: self.solid.centre.into(), inertia }
    }
}

/// Halves the largest part of a solid until its parts' hulls fit it.
pub(super) fn decompose(
    cutter: &mut Cutter,
    (solid, volume): (Solid, f64),
    whole: Hull,
    settings: &FractureSettings,
) -> Vec<Arc<Shape>> {
    let mut best = (whole.volume, vec![whole.shape.clone()]);
    let mut parts = vec![(solid, whole)];
    while parts.len() < settings.max_hulls as usize
        && best.0 > volume * f64::from(1.0 + settings.concavity)
    {
        parts.sort_by(|a, b| a.1.volume.total_cmp(&b.1.volume));
        let Some(halves) = parts.pop().and_then(|(solid, _)| halve(cutter, &solid, settings))
        else {
            break;
        };
        parts.extend(halves);
        let total: f64 = parts.iter().map(|(_, hull)| hull.volume).sum();
        if total < best.0 - WORTHWHILE * volume {
            best = (total, parts.iter().map(|(_, hull)| hull.shape.clone()).collect());
        }
    }
    best.1
}

/// Cuts across the length or the width, whichever leaves smaller hulls.
fn halve(
    cutter: &mut Cutter,
    solid: &Solid,
    settings: &FractureSettings,
) -> Option<[(Solid, Hull); 2]> {
    let span = |flatten: &dyn Fn(DVec3) -> DVec3| {
        let furthest = |from: DVec3| {
            let distance = |&point: &DVec3| flatten(point - from).length_squared();
            solid.points.iter().copied().max_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let start = furthest(*solid.points.first()?)?;
        let end = furthest(start)?;
        Some(HalfSpace::behind(start.midpoint(end), flatten(end - start).try_normalize()?))
    };
    let length = span(&|offset| offset)?;
    let width = span(&|offset| offset.reject_from_normalized(length.normal));
    let cut = |plane: HalfSpace| {
        let [first, second] = [plane, plane.opposite()].map(|space| {
            let mut half = solid.clone();
            cutter.clip(&mut half, space);
            Hull::around(&half.points, settings).map(|hull| (half, hull))
        });
        Some([first?, second?])
    };
    let total = |[a, b]: &[(Solid, Hull); 2]| a.1.volume + b.1.volume;
    let cuts = [length].into_iter().chain(width).filter_map(cut);
    cuts.min_by(|a, b| total(a).total_cmp(&total(b)))
}
