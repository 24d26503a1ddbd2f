//! Fitting one solid to a body's skin.

use std::f32::consts::PI;

use glam::{Mat3, Quat, Vec3};

use super::least;
use super::rig::segment_distance;
use super::skin::Sample;
use crate::math::Isometry;
use crate::ragdoll::ShapeData;

/// With fewer samples than this, the bones are a better guide.
const LEAST_SAMPLES: usize = 8;
/// The share of the skin that may lie beyond each side: buckles, ears, spikes.
const OUTLIERS: f32 = 0.02;
/// Skin more than this many times as far out as is usual is a cape or a prop.
const STRAY: f32 = 2.0;
/// The share of the skin that a round solid encloses.
const ENCLOSED: f32 = 0.65;
/// A box is drawn in by this, since flesh has no corners.
const BOX_SHRINK: f32 = 0.92;
/// A box must fit this much better than a capsule, which is cheaper and snags less.
const BOX_HANDICAP: f32 = 1.25;
/// A cross-section is round enough for a capsule if its sides differ by less than this factor.
const ROUNDISH: f32 = 1.4;
/// One whose sides differ by more than this is a wing or a fin.
const FLAT: f32 = 2.5;
/// No side is thinner than this share of the longest.
const THINNEST: f32 = 0.12;

/// Which solids suit a part.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// A capsule along y that reaches both joints, the second of which is this far along.
    Limb(f32),
    /// That, if it is longer than it is thick, and else whichever fits best.
    Link(f32),
    /// A box, to stand on.
    Sole,
    /// Whichever fits best.
    Any,
}

/// What is known of a body's shape before its skin is looked at.
pub struct Blank {
    /// At its joint, with y along the body.
    pub frame: Isometry,
    pub form: Form,
    /// Skin outside this range of y is not the body's own.
    pub window: [f32; 2],
    /// The corners of the box that it would fill if it had no skin.
    pub guess: [Vec3; 2],
}

/// A frame with y along `axis`, and z as near to `front` as it can be.
pub fn frame(position: Vec3, axis: Vec3, front: Vec3) -> Isometry {
    let z = square_to(axis, front);
    let rotation = Quat::from_mat3(&Mat3::from_cols(axis.cross(z), axis, z)).normalize();
    Isometry { position, rotation }
}

/// The unit vector square to `axis` that is nearest to `towards`.
pub fn square_to(axis: Vec3, towards: Vec3) -> Vec3 {
    let across = towards.normalize_or_zero().reject_from_normalized(axis);
    if across.length() > 0.05 { across.normalize() } else { axis.any_orthonormal_vector() }
}

/// A solid in a blank's frame.
#[derive(Clone, Copy)]
enum Solid {
    Round { ends: [Vec3; 2], radius: f32 },
    Box { centre: Vec3, half: Vec3 },
}

/// Places in a blank's frame, with their areas.
type Cloud = Vec<(Vec3, f32)>;

impl Blank {
    pub fn fit(&self, skin: &[Sample]) -> ShapeData {
        let cloud = self.own(skin);
        let solid = if cloud.len() < LEAST_SAMPLES { None } else { self.around(&cloud) };
        match solid.unwrap_or_else(|| self.guessed()) {
            Solid::Round { ends, radius } => {
                let [from, to] = ends.map(|end| self.frame.transform(end));
                if from.distance(to) < 0.1 * radius {
                    ShapeData::Sphere { centre: from.midpoint(to), radius }
                } else {
                    ShapeData::Capsule { from, to, radius }
                }
            }
            Solid::Box { centre, half } => ShapeData::Box {
                centre: self.frame.transform(centre),
                rotation: self.frame.rotation,
                half_extents: half,
            },
        }
    }

    fn own(&self, skin: &[Sample]) -> Cloud {
        let local = skin.iter().map(|s| (self.frame.inverse_transform(s.position), s.area));
        let mut cloud: Cloud = local
            .filter(|(point, _)| (self.window[0]..=self.window[1]).contains(&point.y))
            .collect();
        let middle = Vec3::from([0, 1, 2].map(|axis| quantile(&cloud, 0.5, |point| point[axis])));
        let out = |point: Vec3| (point - middle).with_y(0.0).length();
        let limit = STRAY * quantile(&cloud, 0.5, out);
        cloud.retain(|&(point, _)| out(point) <= limit);
        cloud
    }

    fn around(&self, cloud: &Cloud) -> Option<Solid> {
        let corner =
            |share| Vec3::from([0, 1, 2].map(|i| quantile(cloud, share, |point| point[i])));
        let (centre, half) = centred([corner(OUTLIERS), corner(1.0 - OUTLIERS)]);
        let [low, high] = self.guess;
        // A stray patch says nothing of the body's size.
        if half.max_element() < 0.08 * (high - low).max_element() {
            return None;
        }
        let round = |ends: [Vec3; 2]| {
            let radius = quantile(cloud, ENCLOSED, |p| segment_distance(p, ends[0], ends[1]));
            Solid::Round { ends, radius: radius.max(half.min_element() * 0.5) }
        };
        let cuboid = Solid::Box { centre, half: half * BOX_SHRINK };
        match self.capsule(centre, half) {
            Some((ends, _)) => Some(round(ends)),
            None if self.form == Form::Sole => Some(Solid::Box { centre, half }),
            None => least([round(filling(centre, half).0), cuboid], |solid| solid.misfit(cloud)),
        }
    }

    fn guessed(&self) -> Solid {
        let (centre, half) = centred(self.guess);
        let round = |(ends, radius)| Solid::Round { ends, radius };
        self.capsule(centre, half).map_or(Solid::Box { centre, half }, round)
    }

    /// The ends and radius of the capsule for a box of skin, where one plainly suits.
    fn capsule(&self, centre: Vec3, half: Vec3) -> Option<([Vec3; 2], f32)> {
        let middling = half.element_sum() - half.max_element() - half.min_element();
        // Caps that overlap at a knee leave no notch for an edge to catch in.
        let jointed = |length: f32| {
            let radius = 0.5 * (half.x + half.z);
            let inset = (0.5 * radius).min(0.5 * length);
            ([centre.with_y(inset), centre.with_y(length - inset)], radius)
        };
        match self.form {
            Form::Sole => None,
            _ if half.x.max(half.z) > FLAT * half.x.min(half.z) => None,
            Form::Limb(length) => Some(jointed(length)),
            Form::Link(length) if half.max_position() == 1 => Some(jointed(length)),
            _ => (middling < ROUNDISH * half.min_element()).then(|| filling(centre, half)),
        }
    }
}

/// The ends and radius of the capsule that fills a box along its longest side.
fn filling(centre: Vec3, half: Vec3) -> ([Vec3; 2], f32) {
    let axis = half.max_position();
    let radius = 0.5 * (half.element_sum() - half[axis]);
    let span = Vec3::AXES[axis] * (half[axis] - radius);
    ([centre - span, centre + span], radius)
}

impl Solid {
    fn misfit(&self, cloud: &Cloud) -> f32 {
        let gap = |point: Vec3| match *self {
            Self::Round { ends, radius } => {
                (segment_distance(point, ends[0], ends[1]) - radius).abs()
            }
            Self::Box { centre, half } => {
                let beyond = (point - centre).abs() - half;
                BOX_HANDICAP * (beyond.max(Vec3::ZERO).length() - beyond.max_element().min(0.0))
            }
        };
        cloud.iter().map(|&(point, area)| gap(point) * area).sum()
    }
}

/// The centre and half extents of a box, which is never flat.
fn centred([low, high]: [Vec3; 2]) -> (Vec3, Vec3) {
    let half = 0.5 * (high - low);
    (low.midpoint(high), half.max(Vec3::splat(THINNEST * half.max_element())))
}

/// The value that a share of a cloud's area lies below.
fn quantile(cloud: &Cloud, share: f32, value: impl Fn(Vec3) -> f32) -> f32 {
    let mut values: Vec<(f32, f32)> = cloud.iter().map(|&(at, area)| (value(at), area)).collect();
    values.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = f64::from(share) * values.iter().map(|&(_, area)| f64::from(area)).sum::<f64>();
    let found = values.iter().find(|&&(_, area)| {
        left -= f64::from(area);
        left <= 0.0
    });
    found.or(values.last()).map_or(0.0, |&(value, _)| value)
}

/// Of a shape that [`Blank::fit`] gave.
pub fn volume(shape: &ShapeData) -> f32 {
    let capsule = |radius: f32, length: f32| PI * radius * radius * (length + radius * 4.0 / 3.0);
    match *shape {
        ShapeData::Sphere { radius, .. } => capsule(radius, 0.0),
        ShapeData::Capsule { from, to, radius } => capsule(radius, from.distance(to)),
        ShapeData::Box { half_extents, .. } => 8.0 * half_extents.element_product(),
        ShapeData::Hull { .. } => unreachable!("no hull is fitted"),
    }
}
