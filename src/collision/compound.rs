//! Convex shapes fixed together.

use std::sync::Arc;

use either::Either;
use glam::{Quat, Vec3};

use super::bvh::Bvh;
use super::selection::Selection;
use super::{Kind, MAX_EXTENT, Shape};
use crate::error::{Result, check_limit, ensure};
use crate::math::{Bounds, Isometry, Pose, check_vector};

/// The most convex shapes in a compound.
pub const MAX_CHILDREN: usize = 1 << 16;
/// Up to this many children, a turned compound's box is fitted to each. Past it, that costs more
/// than a looser box does.
const FITTED_CHILDREN: usize = 16;

/// One shape of a compound.
#[derive(Clone, Debug)]
pub struct Child {
    /// A convex shape, or a compound.
    pub shape: Arc<Shape>,
    /// Where it lies in the compound.
    pub frame: Isometry,
}

/// At least one child, and all of them convex. A child's index is its part.
#[derive(Clone, Debug)]
pub(crate) struct Compound {
    children: Arc<[Child]>,
    /// For each child.
    gauges: Arc<[Gauge]>,
    /// Each leaf is one child.
    pub(super) bvh: Arc<Bvh>,
    /// The children that count, if not all do.
    pub(super) selection: Option<Selection>,
}

/// A child's measures, kept together so that a pass over thousands need not fetch their shapes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gauge {
    pub bounds: Bounds,
    pub inner_radius: f32,
}

impl Compound {
    pub(super) fn flatten(given: &[Child]) -> Result<Self> {
        let mut children = Vec::new();
        for (index, Child { shape, frame }) in given.iter().enumerate() {
            check_child(index, shape.has_volume(), frame)?;
            let pose = Pose { position: frame.position.into(), rotation: frame.rotation };
            let rotation = pose.checked(format_args!("compound.children[{index}]"))?.rotation;
            let frame = Isometry { rotation, ..*frame };
            check_limit("compound.children", children.len() + shape.part_count(), MAX_CHILDREN)?;
            match shape.kind() {
                Kind::Compound(nested) => children.extend(nested.present().map(|child| {
                    let Isometry { position, rotation } = frame * child.frame;
                    let frame = Isometry { position, rotation: rotation.normalize() };
                    Child { shape: child.shape.clone(), frame }
                })),
                _ => children.push(Child { shape: shape.clone(), frame }),
            }
        }
        Self::new(children)
    }

    /// Takes the children bit for bit, so that a stored compound comes back the same.
    pub(super) fn new(children: Vec<Child>) -> Result<Self> {
        ensure!(!children.is_empty(), InvalidArgument, "compound.children must not be empty");
        for (index, Child { shape, frame }) in children.iter().enumerate() {
            check_child(index, shape.is_convex(), frame)?;
            ensure!(
                frame.rotation.is_normalized(),
                InvalidArgument,
                "compound.children[{index}].rotation must be a unit quaternion, got {}",
                frame.rotation
            );
        }
        let boxes: Vec<Bounds> = children.iter().map(|c| c.bounds_at(Quat::IDENTITY)).collect();
        let gauge = |(child, &bounds): (&Child, _)| Gauge {
            bounds,
            inner_radius: child.shape.inner_radius(),
        };
        Ok(Self {
            gauges: children.iter().zip(&boxes).map(gauge).collect(),
            children: children.into(),
            bvh: Arc::new(Bvh::of_items(&boxes)),
            selection: None,
        })
    }

    /// With those that a selection leaves out.
    #[inline]
    pub fn children(&self) -> &[Child] {
        &self.children
    }

    /// A child, if it counts.
    #[inline]
    pub fn child(&self, part: u32) -> Option<&Child> {
        let counts = self.selection.as_ref().is_none_or(|selection| selection.has(part));
        counts.then(|| &self.children[part as usize])
    }

    /// The parts that count.
    pub fn parts(&self) -> impl Iterator<Item = u32> + Clone {
        match &self.selection {
            Some(selection) => Either::Left(selection.parts()),
            None => Either::Right(0..self.children.len() as u32),
        }
    }

    /// The children that count.
    pub fn present(&self) -> impl Iterator<Item = &Child> + Clone {
        self.parts().map(|part| &self.children[part as usize])
    }

    #[inline]
    pub(super) fn gauge(&self, part: u32) -> &Gauge {
        &self.gauges[part as usize]
    }

    /// As [`Shape::outer_radius`]. Only a child whose box reaches further can add to it.
    pub(super) fn outer_radius(&self, about: Vec3) -> f32 {
        /// Covers the rounding between a child's frame and the compound's.
        const SLACK: f32 = 1.001;
        let reach = |part: u32| {
            let Bounds { min, max } = self.gauge(part).bounds;
            (max - about).max(about - min).length_squared() * SLACK
        };
        let exact = |part: u32| {
            let Child { shape, frame } = &self.children[part as usize];
            shape.outer_radius(frame.inverse_transform(about))
        };
        let further =
            |best: (f32, u32), next: (f32, u32)| if next.0 > best.0 { next } else { best };
        let likeliest = self.parts().map(|part| (reach(part), part)).reduce(further);
        self.parts().fold(likeliest.map_or(0.0, |(_, part)| exact(part)), |radius, part| {
            if reach(part) > radius * radius { radius.max(exact(part)) } else { radius }
        })
    }

    /// Visits each child whose box meets `bounds`, with its part, in a fixed order.
    #[inline]
    pub fn visit<'a>(&'a self, bounds: &Bounds, mut visit: impl FnMut(u32, &'a Child)) {
        let own = self.bounds();
        let bounds = Bounds { min: bounds.min.max(own.min), max: bounds.max.min(own.max) };
        if bounds.min.cmple(bounds.max).all() {
            self.bvh
                .overlap(&bounds, |leaf| _ = self.child(leaf.first).map(|c| visit(leaf.first, c)));
        }
    }

    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        self.selection.as_ref().map_or(self.bvh.bounds(), |selection| selection.bounds)
    }

    pub(super) fn bounds_at(&self, rotation: Quat) -> Bounds {
        if self.selection.as_ref().map_or(self.children.len(), |s| s.count) > FITTED_CHILDREN {
            return self.bounds().transformed(&Isometry { position: Vec3::ZERO, rotation });
        }
        self.present().fold(Bounds::of([]), |all, c| all.union(&c.bounds_at(rotation)))
    }
}

impl Child {
    pub(super) fn bounds_at(&self, rotation: Quat) -> Bounds {
        let Bounds { min, max } = self.shape.bounds_at(rotation * self.frame.rotation);
        let position = rotation * self.frame.position;
        Bounds { min: min + position, max: max + position }
    }
}

fn check_child(index: usize, fits: bool, frame: &Isometry) -> Result<()> {
    ensure!(
        fits,
        InvalidArgument,
        "compound.children[{index}].shape must be convex or a compound: \
         a plane, mesh or height field needs a body of its own"
    );
    let name = format_args!("compound.children[{index}].position");
    check_vector(name, frame.position, MAX_EXTENT.into())
}
