//! Shapes in files and in snapshots.

use std::any::Any;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Child, Compound, Hull, Kind, MAX_CHILDREN, Material, Plane, Shape, Triangles};
use crate::archive::{self, Format, Payload, Sink};
use crate::error::{Result, check_limit, ensure, error};
use crate::object::Asset;

/// What a stored shape begins with, after its material.
#[derive(Serialize, Deserialize)]
enum Head {
    Sphere {
        radius: f32,
    },
    Capsule {
        radius: f32,
        half_height: f32,
    },
    Cylinder {
        radius: f32,
        half_height: f32,
    },
    Cuboid {
        half_extents: Vec3,
    },
    /// Its vertices and faces follow.
    Hull,
    /// Each child's frame and shape follow.
    Compound {
        count: usize,
    },
    Plane {
        normal: Vec3,
        offset: f32,
    },
    /// Only a file has the data that `hash` names, and it follows.
    Triangles {
        hash: u64,
        scale: Vec3,
    },
    /// Some parts of the compound that follows.
    Selection {
        parts: Vec<u32>,
    },
}

/// Where a reader finds the data of a mesh or height field.
#[derive(Clone, Copy)]
enum Source<'a> {
    File,
    Assets(&'a [Arc<dyn Asset>]),
    /// A compound's child is convex, which also keeps stored nesting from filling the stack.
    Child,
}

impl Shape {
    /// Loads what [`Shape::to_bytes`] gave, after checking all of it. A mesh's tree is stored with
    /// it, so this takes little longer than copying the bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Arc<Self>> {
        Format::SHAPE.load(bytes, |payload| Self::read_from(payload, Source::File))
    }

    /// The shape as a file holds it: the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        Format::SHAPE.seal(&mut bytes, |out| {
            self.write(out);
            if let Kind::Triangles(triangles) = self.kind() {
                triangles.write_data(out);
            }
        });
        bytes
    }

    /// Writes it whole, except that a mesh or height field is named by its content.
    pub(crate) fn write(&self, sink: &mut impl Sink) {
        if let Kind::Compound(compound @ Compound { selection: Some(_), .. }) = self.kind() {
            let head = Head::Selection { parts: compound.parts().collect() };
            archive::write(sink, &(self.material, head));
        }
        let head = match *self.kind() {
            Kind::Sphere { radius } => Head::Sphere { radius },
            Kind::Capsule { radius, half_height } => Head::Capsule { radius, half_height },
            Kind::Cylinder { radius, half_height } => Head::Cylinder { radius, half_height },
            Kind::Hull(ref hull) => {
                hull.half_extents().map_or(Head::Hull, |half_extents| Head::Cuboid { half_extents })
            }
            Kind::Compound(ref compound) => Head::Compound { count: compound.children().len() },
            Kind::Plane(Plane { normal, offset }) => Head::Plane { normal, offset },
            Kind::Triangles(ref triangles) => {
                Head::Triangles { hash: triangles.data_hash(), scale: triangles.scale() }
            }
        };
        archive::write(sink, &(self.material, &head));
        match (self.kind(), head) {
            (Kind::Hull(hull), Head::Hull) => hull.write(sink),
            (Kind::Compound(compound), _) => {
                for child in compound.children() {
                    archive::write(sink, &child.frame);
                    child.shape.write(sink);
                }
            }
            _ => {}
        }
    }

    /// Reads what [`Shape::write`] wrote. A mesh or height field must be among `assets`, at any
    /// scale.
    pub(crate) fn read(payload: &mut Payload<'_>, assets: &[Arc<dyn Asset>]) -> Result<Arc<Self>> {
        Self::read_from(payload, Source::Assets(assets))
    }

    fn read_from(payload: &mut Payload<'_>, source: Source<'_>) -> Result<Arc<Self>> {
        let (material, head): (Material, Head) = payload.read()?;
        let kind = match (head, source) {
            (Head::Sphere { radius }, _) => Kind::Sphere { radius },
            (Head::Capsule { radius, half_height }, _) => Kind::Capsule { radius, half_height },
            (Head::Cylinder { radius, half_height }, _) => Kind::Cylinder { radius, half_height },
            (Head::Cuboid { half_extents }, _) => Kind::Hull(Hull::cuboid(half_extents)?),
            (Head::Hull, _) => Kind::Hull(Hull::read(payload)?),
            (_, Source::Child) => {
                return Err(error!(InvalidArgument, "compound.children must be convex"));
            }
            (Head::Compound { count }, _) => {
                check_limit("compound.children", count, MAX_CHILDREN)?;
                let children = (0..count).map(|_| {
                    let frame = payload.read()?;
                    Ok(Child { frame, shape: Self::read_from(payload, Source::Child)? })
                });
                Kind::Compound(Compound::new(children.collect::<Result<_>>()?)?)
            }
            (Head::Selection { parts }, _) => {
                let is_compound =
                    matches!({ *payload }.read()?, (Material { .. }, Head::Compound { .. }));
                ensure!(is_compound, InvalidArgument, "only a compound has parts to select");
                let whole = Self::read_from(payload, source)?;
                let known = parts.iter().all(|&part| (part as usize) < whole.part_count());
                ensure!(
                    known && !parts.is_empty(),
                    InvalidArgument,
                    "its parts must be its compound's"
                );
                let mut shape = whole.selector();
                shape.select(parts.into_iter());
                return Ok(Arc::new(shape));
            }
            (Head::Plane { normal, offset }, _) => Kind::Plane(Plane { normal, offset }),
            (Head::Triangles { hash, scale }, Source::File) => {
                let triangles = Triangles::read_data(payload)?;
                ensure!(triangles.data_hash() == hash, InvalidArgument, "its hash does not match");
                Kind::Triangles(triangles.with_scale(scale)?)
            }
            (Head::Triangles { hash, scale }, Source::Assets(assets)) => {
                Kind::Triangles(find_triangles(assets, hash)?.with_scale(scale)?)
            }
        };
        Self::new(kind, material)
    }
}

fn find_triangles(assets: &[Arc<dyn Asset>], hash: u64) -> Result<&Triangles> {
    (assets.iter().filter_map(|asset| (&**asset as &dyn Any).downcast_ref::<Shape>()))
        .find_map(|shape| match shape.kind() {
            Kind::Triangles(triangles) if triangles.data_hash() == hash => Some(triangles),
            _ => None,
        })
        .ok_or_else(|| {
            error!(
                MissingAsset,
                "the snapshot needs the mesh or height field {hash:016x}: load it first"
            )
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;
    use crate::collision::MeshDesc;

    fn restore(shape: &Shape, assets: &[Arc<dyn Asset>]) -> Result<u64> {
        let mut bytes = Vec::new();
        Format::SNAPSHOT.seal(&mut bytes, |out| shape.write(out));
        Ok(Shape::read(&mut Format::SNAPSHOT.open(&mut &*bytes)?, assets)?.content_hash())
    }

    #[test]
    fn a_snapshot_holds_a_small_shape_and_finds_a_mesh_at_any_scale() {
        let ball = Shape::sphere(1.0, Material::default()).unwrap();
        assert_eq!(restore(&ball, &[]), Ok(ball.content_hash()));

        let desc =
            MeshDesc { positions: &Vec3::AXES, triangles: &[[0, 1, 2]], ..Default::default() };
        let mesh = Shape::mesh(&desc).unwrap();
        let scaled = Shape::scaled(&mesh, Vec3::new(2.0, -3.0, 1.0)).unwrap();
        assert_eq!(restore(&scaled, &[ball]).unwrap_err().kind(), ErrorKind::MissingAsset);
        assert_eq!(restore(&scaled, &[mesh.clone() as _]), Ok(scaled.content_hash()));
        assert_eq!(restore(&mesh, &[scaled]), Ok(mesh.content_hash()));
    }
}
