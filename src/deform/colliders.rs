//! Shapes that the host moves, and that particles stay out of.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::Solid;
use crate::archive::{self, Payload, Sink};
use crate::debug::{Detail, Figure, Pen, System};
use crate::error::{Result, check_limit, check_range};
use crate::math::{MAX_COORDINATE, Pose, check_vector, checked_direction};
use crate::object::{Asset, Label, Object};

/// The most colliders in one set.
pub const MAX_COLLIDERS: usize = 4096;

/// The most sets that one object can collide with.
pub const MAX_COLLIDER_SETS: usize = 8;

/// The largest radius, in metres. Floats place a larger sphere's surface no better than to 0.1 mm.
pub(crate) const MAX_RADIUS: f32 = 1000.0;

/// A solid shape, in world space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Collider {
    /// The hull of two spheres, which may differ in size and may coincide.
    Capsule {
        /// One centre.
        a: DVec3,
        /// The other.
        b: DVec3,
        /// The radius about `a`.
        radius_a: f32,
        /// The radius about `b`.
        radius_b: f32,
    },
    /// Everything behind a plane.
    Plane {
        /// Any point on it. Moving the point along the plane drags what lies on it.
        point: DVec3,
        /// Out of the solid side, of any length.
        normal: Vec3,
    },
}

impl Collider {
    /// A sphere.
    pub fn sphere(centre: DVec3, radius: f32) -> Self {
        Self::Capsule { a: centre, b: centre, radius_a: radius, radius_b: radius }
    }

    /// Checks every field.
    pub fn validate(&self) -> Result<()> {
        match *self {
            Self::Capsule { a, b, radius_a, radius_b } => {
                check_vector("a", a, MAX_COORDINATE)?;
                check_vector("b", b, MAX_COORDINATE)?;
                check_range("radius_a", radius_a, 0.0..=MAX_RADIUS)?;
                check_range("radius_b", radius_b, 0.0..=MAX_RADIUS)
            }
            Self::Plane { point, normal } => {
                check_vector("point", point, MAX_COORDINATE)?;
                checked_direction("normal", normal).map(drop)
            }
        }
    }

    pub(crate) fn is_plane(&self) -> bool {
        matches!(self, Self::Plane { .. })
    }

    fn normalised(self) -> Self {
        match self {
            Self::Plane { point, normal } => {
                Self::Plane { point, normal: normal.as_dvec3().normalize().as_vec3() }
            }
            capsule => capsule,
        }
    }

    fn translate(&mut self, offset: DVec3) {
        match self {
            Self::Capsule { a, b, .. } => (*a, *b) = (*a + offset, *b + offset),
            Self::Plane { point, .. } => *point += offset,
        }
    }
}

/// Colliders that are written together, such as a character's. Any number of cloths can use one.
#[derive(Debug)]
pub struct ColliderSet {
    label: Label,
    /// As the last step left them.
    from: Vec<Collider>,
    /// As the next step is to leave them.
    to: Vec<Collider>,
    /// As the next step is to leave them, each with the pose that the last step left it at.
    solids: Vec<(Solid, Pose)>,
}

impl ColliderSet {
    pub(crate) fn new(label: Label) -> Self {
        Self { label, from: Vec::new(), to: Vec::new(), solids: Vec::new() }
    }

    /// What its creator said of it.
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// The colliders last written.
    pub fn colliders(&self) -> &[Collider] {
        &self.to
    }

    /// Says where the colliders are at the end of the next step. Each moves there smoothly from the
    /// one that had its index. If their number or kinds changed, they all jump there.
    pub fn set(&mut self, colliders: impl IntoIterator<Item = Collider> + Clone) -> Result<()> {
        Self::validate(colliders.clone())?;
        self.to.clear();
        self.to.extend(colliders.into_iter().map(Collider::normalised));
        Ok(())
    }

    /// Like [`ColliderSet::set`], but the colliders jump, and sweep nothing along.
    pub fn teleport(
        &mut self,
        colliders: impl IntoIterator<Item = Collider> + Clone,
    ) -> Result<()> {
        self.set(colliders)?;
        self.from.clone_from(&self.to);
        Ok(())
    }

    /// The solids last written.
    pub fn solids(&self) -> impl ExactSizeIterator<Item = &Solid> {
        self.solids.iter().map(|(solid, _)| solid)
    }

    /// Says where its boxes, hulls, meshes and fields are at the end of the next step. Each moves there
    /// smoothly if the one that had its index was of the same form, and otherwise jumps there. Bone
    /// chains do not meet them.
    pub fn set_solids(&mut self, solids: impl IntoIterator<Item = Solid> + Clone) -> Result<()> {
        Self::validate_solids(solids.clone())?;
        let mut count = 0;
        for Solid { form, pose } in solids {
            let pose = pose.checked("pose")?;
            match self.solids.get_mut(count) {
                Some((old, _)) if old.form.content_hash() == form.content_hash() => old.pose = pose,
                Some(old) => *old = (Solid { form, pose }, pose),
                None => self.solids.push((Solid { form, pose }, pose)),
            }
            count += 1;
        }
        self.solids.truncate(count);
        Ok(())
    }

    /// Like [`ColliderSet::set_solids`], but all jump, and sweep nothing along.
    pub fn teleport_solids(
        &mut self,
        solids: impl IntoIterator<Item = Solid> + Clone,
    ) -> Result<()> {
        self.set_solids(solids)?;
        self.solids.iter_mut().for_each(|(solid, from)| *from = solid.pose);
        Ok(())
    }

    pub(crate) fn validate_solids(solids: impl IntoIterator<Item = Solid>) -> Result<()> {
        solids.into_iter().enumerate().try_for_each(|(index, solid)| {
            check_limit("a set's solids", index + 1, MAX_COLLIDERS)?;
            solid.pose.checked(format_args!("solids[{index}].pose")).map(drop)
        })
    }

    /// Each solid, and the pose that it starts the step at.
    pub(crate) fn solid_paths(&self) -> &[(Solid, Pose)] {
        &self.solids
    }

    /// Takes the start and the end of each one's path, which are sound.
    pub(crate) fn set_paths(&mut self, paths: impl Iterator<Item = (Collider, Collider)>) {
        self.from.clear();
        self.to.clear();
        for (from, to) in paths {
            self.from.push(from);
            self.to.push(to);
        }
    }

    pub(crate) fn validate(colliders: impl IntoIterator<Item = Collider>) -> Result<()> {
        colliders.into_iter().enumerate().try_for_each(|(index, collider)| {
            check_limit("a set's colliders", index + 1, MAX_COLLIDERS)?;
            collider.validate().map_err(|error| error.inside(format_args!("colliders[{index}]")))
        })
    }

    /// Each collider at the start and the end of the step.
    pub(crate) fn paths(&self) -> impl Iterator<Item = (&Collider, &Collider)> {
        let alike =
            self.from.iter().map(Collider::is_plane).eq(self.to.iter().map(Collider::is_plane));
        if alike { &self.from } else { &self.to }.iter().zip(&self.to)
    }

    /// Ends a step.
    pub(crate) fn arrive(&mut self) {
        self.from.clone_from(&self.to);
        self.solids.iter_mut().for_each(|(solid, from)| *from = solid.pose);
    }
}

impl Object for ColliderSet {
    const SYSTEM: System = System::Colliders;
    const NAME: &'static str = "collider set";

    fn label(&self) -> &Label {
        &self.label
    }

    fn write_state(&self, sink: &mut impl Sink) {
        archive::write(sink, &(&self.from, &self.to, self.solids.len()));
        for (solid, from) in &self.solids {
            solid.write(sink);
            archive::write(sink, from);
        }
    }

    fn read(label: Label, payload: &mut Payload<'_>, assets: &[Arc<dyn Asset>]) -> Result<Self> {
        let (from, to, count): (Vec<Collider>, Vec<Collider>, usize) = payload.read()?;
        [&from, &to].into_iter().try_for_each(|all| Self::validate(all.iter().copied()))?;
        check_limit("a set's solids", count, MAX_COLLIDERS)?;
        let mut solid = |_| {
            let (solid, from): (_, Pose) = (Solid::read(payload, assets)?, payload.read()?);
            from.checked("a solid's pose").map(|_| (solid, from))
        };
        Ok(Self { label, from, to, solids: (0..count).map(&mut solid).collect::<Result<_>>()? })
    }

    fn collect_more_assets(&self, assets: &mut Vec<Arc<dyn Asset>>) {
        assets.extend(self.solids().filter_map(|solid| solid.form.asset()));
    }

    fn shift_origin(&mut self, offset: DVec3) {
        self.from.iter_mut().chain(&mut self.to).for_each(|collider| collider.translate(-offset));
        for (solid, from) in &mut self.solids {
            (solid.pose.position, from.position) =
                (solid.pose.position - offset, from.position - offset);
        }
    }

    fn draw(&self, pen: &mut Pen<'_>) {
        self.solids().for_each(|solid| solid.draw(pen));
        for collider in &self.to {
            let (origin, figure) = match *collider {
                Collider::Capsule { a, b, radius_a, radius_b } => {
                    (a, Figure::Capsule { a: Vec3::ZERO, b: (b - a).as_vec3(), radius_a, radius_b })
                }
                Collider::Plane { point, normal } => {
                    (point, Figure::Plane { point: Vec3::ZERO, normal })
                }
            };
            pen.draw(Detail::Surfaces, origin, || figure);
        }
    }
}
