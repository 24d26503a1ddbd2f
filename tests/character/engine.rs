//! A host that says no more than Unity does: one hit on each collider, no face normals, nothing of
//! a collider that a cast begins in, and one way out of an overlap with no point.

use std::sync::{Arc, RwLock};

use crumple::World;
use crumple::collision::{Material, Probe, Shape, StartOverlap};
use crumple::scene::*;

pub struct Engine {
    pub scene: Arc<RwLock<World>>,
    pub gives_poses: bool,
}

impl Engine {
    fn ask(&self, queries: &[HostQuery<'_>], mut ask: impl FnMut(&World, usize, Overlap<'_>)) {
        let (scene, material) = (self.scene.read().unwrap(), Material::default());
        for (index, query) in queries.iter().enumerate() {
            let shape = match query.shape {
                HostShape::Point => None,
                HostShape::Sphere { radius } => Shape::sphere(radius, material).ok(),
                HostShape::Capsule { radius, half_height } => {
                    Shape::capsule(radius, half_height, material).ok()
                }
                HostShape::Cuboid { half_extents } => Shape::cuboid(half_extents, material).ok(),
            };
            let probe = shape.as_ref().map(|shape| Probe::new(shape, query.pose).into());
            let subject: Subject<'_> = probe.unwrap_or(query.pose.position.into());
            let ignored = |(body, it): (_, &crumple::rigid::Body)| {
                query.filter.ignores_host_id(it.label().user_data).then_some(body)
            };
            let ignored = Vec::from_iter(scene.bodies().filter_map(ignored));
            ask(
                &scene,
                index,
                Overlap { filter: query.filter.ignoring(&ignored), ..Overlap::new(subject) },
            );
        }
    }

    fn name(&self, scene: &World, hit: &Hit) -> HostHit {
        let Owner::Body(body) = hit.owner else { unreachable!() };
        let body = scene.body(body).unwrap();
        let (centre, velocity) = (body.centre(), body.velocity());
        let pose = self.gives_poses.then_some(body.pose());
        HostHit {
            id: hit.user_data,
            centre,
            velocity,
            pose,
            material: hit.material,
            ..Default::default()
        }
    }
}

impl Host for Engine {
    fn cast(&self, queries: &[HostQuery<'_>], answers: &mut HostAnswers) {
        self.ask(queries, |scene, index, still| {
            let mut hidden = Vec::new();
            scene
                .overlap(&still, |hit| {
                    answers.push(index, self.name(scene, hit));
                    if let Owner::Body(body) = hit.owner {
                        hidden.push(body);
                    }
                })
                .unwrap();
            let is_ignored = |id| queries[index].filter.ignores_host_id(id);
            hidden.extend(
                scene.bodies().filter(|(_, it)| is_ignored(it.label().user_data)).map(|it| it.0),
            );
            let cast = Cast {
                start: StartOverlap::Ignore,
                filter: still.filter.ignoring(&hidden),
                ..Cast::new(still.subject, queries[index].translation)
            };
            if let Some(hit @ Hit { fraction, normal, point, .. }) = scene.cast(&cast).unwrap() {
                answers.push(
                    index,
                    HostHit { fraction, normal, point: Some(point), ..self.name(scene, &hit) },
                );
            }
        });
    }

    fn overlap(&self, queries: &[HostQuery<'_>], answers: &mut HostAnswers) {
        self.ask(queries, |scene, index, query| {
            scene
                .overlap(&query, |hit| {
                    let (depth, normal) = (-hit.separation as f32, hit.normal);
                    answers.push(index, HostHit { depth, normal, ..self.name(scene, hit) });
                })
                .unwrap();
        });
    }
}
