//! Scaled and mirrored shapes.

use std::sync::Arc;

use glam::{Mat3, Quat, Vec3};

use super::{Child, Compound, Kind, Plane, Shape};
use crate::error::{Result, ensure};
use crate::math::{Isometry, checked_direction};

/// The most that a shape grows or shrinks along an axis.
const MAX_SCALE: f32 = 1e6;
/// Factors within this share of each other are equal: engines derive them from matrices.
const TOLERANCE: f32 = 1e-4;

impl Shape {
    /// `shape`, stretched about its origin along its own axes. A negative factor mirrors it. A mesh
    /// or height field shares its data with the original.
    ///
    /// What is round must stay round: a sphere or capsule takes factors of one size, and a cylinder
    /// those of one size on x and z. In a compound, that goes for each child along its own axes.
    pub fn scaled(shape: &Arc<Self>, scale: Vec3) -> Result<Arc<Self>> {
        check_scale(scale)?;
        if scale == Vec3::ONE {
            return Ok(shape.clone());
        }
        let size = scale.abs();
        let round = |name: &str, axes: &str, other: f32| {
            ensure!(
                (size.x - size.z).abs().max((size.x - other).abs()) <= TOLERANCE * size.x,
                InvalidArgument,
                "scale must be of one size on {axes} for a {name}, got {scale}"
            );
            Ok(size.x)
        };
        let kind = match *shape.kind() {
            Kind::Sphere { radius } => {
                Kind::Sphere { radius: radius * round("sphere", "every axis", size.y)? }
            }
            Kind::Capsule { radius, half_height } => Kind::Capsule {
                radius: radius * round("capsule", "every axis", size.y)?,
                half_height: half_height * size.y,
            },
            Kind::Cylinder { radius, half_height } => Kind::Cylinder {
                radius: radius * round("cylinder", "x and z", size.x)?,
                half_height: half_height * size.y,
            },
            Kind::Hull(ref hull) => Kind::Hull(hull.mapped(Mat3::from_diagonal(scale))?),
            Kind::Compound(ref compound) => {
                let children = compound.present().enumerate().map(|(index, child)| {
                    let name = format_args!("compound.children[{index}]");
                    scale_child(child, scale).map_err(|error| error.inside(name))
                });
                Kind::Compound(Compound::new(children.collect::<Result<_>>()?)?)
            }
            Kind::Plane(Plane { normal, offset }) => Kind::Plane(Plane {
                normal: checked_direction("plane.normal", normal / scale)?,
                offset: offset / (normal / scale).length(),
            }),
            Kind::Triangles(ref triangles) => {
                Kind::Triangles(triangles.with_scale(triangles.scale() * scale)?)
            }
        };
        Self::new(kind, shape.material)
    }
}

pub(super) fn check_scale(scale: Vec3) -> Result<()> {
    ensure!(
        scale.abs().to_array().iter().all(|size| (1.0 / MAX_SCALE..=MAX_SCALE).contains(size)),
        InvalidArgument,
        "scale must be from {} to {MAX_SCALE} in size on each axis, got {scale}",
        1.0 / MAX_SCALE
    );
    Ok(())
}

fn scale_child(Child { shape, frame }: &Child, scale: Vec3) -> Result<Child> {
    let position = frame.position * scale;
    let map = Mat3::from_diagonal(scale) * Mat3::from_quat(frame.rotation);
    let mut sizes = Vec3::new(map.x_axis.length(), map.y_axis.length(), map.z_axis.length());
    sizes.x = sizes.x.copysign(scale.element_product());
    let [x, y, z] = [0, 1, 2].map(|axis| map.col(axis) / sizes[axis]);
    if [x.dot(y), y.dot(z), z.dot(x)].iter().all(|cosine| cosine.abs() <= TOLERANCE) {
        let rotation = Quat::from_mat3(&Mat3::from_cols(x, y, z)).normalize();
        let shape = Shape::scaled(shape, sizes)?;
        return Ok(Child { shape, frame: Isometry { position, rotation } });
    }
    let Kind::Hull(hull) = shape.kind() else {
        return Err(crate::error::error!(
            InvalidArgument,
            "scale must not shear a round shape, got {scale}"
        ));
    };
    let shape = Shape::new(Kind::Hull(hull.mapped(map)?), shape.material)?;
    Ok(Child { shape, frame: Isometry::at(position) })
}
