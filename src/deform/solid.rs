//! Rigid colliders of any form.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::DistanceField;
use crate::archive::{self, Payload, Sink};
use crate::collision::Shape;
use crate::debug::{Detail, Pen};
use crate::error::Result;
use crate::math::{Bounds, Isometry, Pose};
use crate::object::{Asset, find_asset};

/// What a [`Solid`] is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Form {
    /// A box, a hull, a mesh or any other shape.
    Shape(Arc<Shape>),
    /// A signed distance field.
    Field(Arc<DistanceField>),
}

/// A form at a pose, which the host moves.
#[derive(Clone, Debug)]
pub struct Solid {
    /// What it is.
    pub form: Form,
    /// In world space.
    pub pose: Pose,
}

impl Form {
    pub(crate) fn content_hash(&self) -> u64 {
        match self {
            Self::Shape(shape) => shape.content_hash(),
            Self::Field(field) => field.content_hash(),
        }
    }

    pub(super) fn bounds(&self) -> Bounds {
        match self {
            Self::Shape(shape) => shape.bounds(),
            Self::Field(field) => field.bounds(),
        }
    }

    /// A point's distance from it and the way out, unless that is more than `reach`.
    #[inline]
    pub(super) fn nearest(&self, point: DVec3, reach: f32) -> Option<(f32, Vec3)> {
        match self {
            Self::Shape(shape) => {
                shape.closest_point(point, reach.into()).map(|it| (it.distance as f32, it.normal))
            }
            Self::Field(field) => Some(field.sample(point.as_vec3())),
        }
    }

    /// What a snapshot only names.
    pub(super) fn asset(&self) -> Option<Arc<dyn Asset>> {
        match self {
            Self::Shape(shape) if shape.has_volume() => None,
            Self::Shape(shape) => Some(shape.clone()),
            Self::Field(field) => Some(field.clone()),
        }
    }
}

impl Solid {
    pub(super) fn write(&self, sink: &mut impl Sink) {
        match &self.form {
            Form::Shape(shape) => {
                archive::write(sink, &(self.pose, None::<u64>));
                shape.write(sink);
            }
            Form::Field(field) => archive::write(sink, &(self.pose, Some(field.content_hash()))),
        }
    }

    pub(super) fn read(payload: &mut Payload<'_>, assets: &[Arc<dyn Asset>]) -> Result<Self> {
        let (pose, field): (Pose, Option<u64>) = payload.read()?;
        pose.checked("a solid's pose")?;
        let form = match field {
            Some(hash) => Form::Field(find_asset(assets, hash)?),
            None => Form::Shape(Shape::read(payload, assets)?),
        };
        Ok(Self { form, pose })
    }

    pub(super) fn draw(&self, pen: &mut Pen<'_>) {
        let (origin, frame) =
            (self.pose.position, Isometry { position: Vec3::ZERO, ..self.pose.near() });
        match &self.form {
            Form::Shape(shape) if pen.details & Detail::Surfaces.bit() != 0 => {
                shape.draw(&frame, &mut |figure| pen.draw(Detail::Surfaces, origin, || figure));
            }
            Form::Shape(_) => {}
            Form::Field(field) => pen.draw(Detail::Surfaces, origin, || field.figure(&frame)),
        }
    }
}
