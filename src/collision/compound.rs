//! Convex shapes fixed together.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::bvh::Bvh;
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
    children: Vec<Child>,
    /// Each leaf is one child.
    pub(super) bvh: Bvh,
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
                Kind::Compound(nested) => children.extend(nested.children.iter().map(|child| {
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
        Ok(Self { children, bvh: Bvh::of_items(&boxes) })
    }

    #[inline]
    pub fn children(&self) -> &[Child] {
        &self.children
    }

    /// Visits each child whose box meets `bounds`, with its part, in a fixed order.
    #[inline]
    pub fn visit<'a>(&'a self, bounds: &Bounds, mut visit: impl FnMut(u32, &'a Child)) {
        self.bvh.overlap(bounds, |leaf| visit(leaf.first, &self.children[leaf.first as usize]));
    }

    pub(super) fn bounds(&self) -> Bounds {
        self.bvh.bounds()
    }

    pub(super) fn bounds_at(&self, rotation: Quat) -> Bounds {
        if self.children.len() > FITTED_CHILDREN {
            return self.bounds().transformed(&Isometry { position: Vec3::ZERO, rotation });
        }
        self.children.iter().fold(Bounds::of([]), |all, c| all.union(&c.bounds_at(rotation)))
    }
}

impl Child {
    fn bounds_at(&self, rotation: Quat) -> Bounds {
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
