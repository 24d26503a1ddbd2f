//! A vehicle's parts as debug figures. Its chassis is drawn with the bodies.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::{Quat, Vec3};

use super::wheel::ON_AXLE;
use super::{Vehicle, Water, WheelSet};
use crate::collision::{Material, Shape};
use crate::debug::{Detail, Figure, Pen, Primitive};
use crate::error::Result;
use crate::math::Isometry;
use crate::sort::Arrange;

/// A wing's thickness, in chords.
const THICKNESS: f32 = 0.06;
/// The straight pieces in which a track goes round an end wheel.
const BELT_SEGMENTS: u32 = 8;
/// A wheel's force is drawn this long, in metres, for the weight that it bears at rest on Earth.
const FORCE_LENGTH: f32 = 0.5 / 9.81;
/// Water is a grid of this many lines each way from the vehicle, this many metres apart.
const WATER_LINES: i32 = 6;
const WATER_SPACING: f64 = 1.0;

impl Vehicle {
    pub(super) fn draw_parts(&self, pen: &mut Pen<'_>) {
        let origin = self.state.pose.position;
        let turned = Isometry { position: Vec3::ZERO, rotation: self.state.pose.rotation };
        let solid = |pen: &mut Pen<'_>, shape: Result<Arc<Shape>>, frame: Isometry| {
            for shape in shape.iter() {
                shape.draw(&frame, &mut |figure| pen.draw(Detail::Surfaces, origin, || figure));
            }
        };
        let (mut spokes, mut forces) = (Vec::new(), Vec::new());
        for (wheel, report) in self.settings.wheels.iter().zip(self.wheels()) {
            let (frame, half) = (turned * report.local_pose, wheel.width / 2.0);
            let tyre = Shape::cylinder(wheel.radius, half, Material::default());
            solid(pen, tyre, frame * Isometry { position: Vec3::ZERO, rotation: ON_AXLE });
            for side in [-1.02, 1.02] {
                let ends = [-0.9, 0.9].map(|y| Vec3::new(side * half, y * wheel.radius, 0.0));
                spokes.extend(ends.map(|end| frame.transform(end)));
            }
            let (point, force) = report.contact.map_or((frame.position, Vec3::ZERO), |contact| {
                ((contact.point - origin).as_vec3(), contact.force)
            });
            forces.extend([point, point + force * (FORCE_LENGTH / report.sprung_mass)]);
        }
        for track in self.settings.tracks.iter().flat_map(|tracks| tracks.sides) {
            pen.draw(Detail::Surfaces, origin, || self.belt(track, turned * self.frame));
        }
        for wing in &self.settings.wings {
            let size = Vec3::new(wing.area / wing.chord, THICKNESS * wing.chord, wing.chord);
            let frame = Isometry { position: wing.position, rotation: wing.rotation.normalize() };
            solid(pen, Shape::cuboid(size / 2.0, Material::default()), turned * self.frame * frame);
        }
        for (detail, lines) in [(Detail::Anchors, spokes), (Detail::Constraints, forces)] {
            if !lines.is_empty() {
                pen.draw(detail, origin, || Figure::list(Primitive::Lines, lines));
            }
        }
        if let Some(water) = &self.state.water {
            self.draw_water(water, pen);
        }
    }

    /// A band round a track's wheels.
    fn belt(&self, track: WheelSet, frame: Isometry) -> Figure {
        let hub = |index: usize| {
            let (wheel, corner) = (&self.settings.wheels[index], &self.corners[index]);
            (wheel.position + corner.down * corner.state.length, wheel)
        };
        let mut hubs = Vec::from_iter(track.indices().map(hub));
        hubs.arrange_by(|a, b| a.1.position.z.total_cmp(&b.1.position.z));
        // Forwards along the top and down round the front, and then the same turned over.
        let half_turn = |hubs: Vec<_>, start: f32| {
            let (last, step) = (hubs[hubs.len() - 1], PI / BELT_SEGMENTS as f32);
            let round = (1..BELT_SEGMENTS).map(move |it| (last, start + step * it as f32));
            hubs.into_iter().map(move |hub| (hub, start)).chain(round)
        };
        let back = Vec::from_iter(hubs.iter().rev().copied());
        let edges =
            half_turn(hubs, 0.0).chain(half_turn(back, PI)).flat_map(|((hub, wheel), angle)| {
                let rim = hub + Quat::from_rotation_x(angle) * Vec3::Y * (1.02 * wheel.radius);
                [-0.55, 0.55].map(|side| frame.transform(rim + Vec3::X * (side * wheel.width)))
            });
        let positions = Vec::from_iter(edges);
        let count = positions.len() as u32;
        let quads = (0..count).step_by(2).flat_map(|i| [0, 2, 1, 1, 2, 3].map(|j| (i + j) % count));
        Figure::mesh(Primitive::Triangles, positions, quads.collect())
    }

    /// The grid keeps its place as the vehicle moves over it.
    fn draw_water(&self, water: &Water, pen: &mut Pen<'_>) {
        let turn = Quat::from_rotation_arc(Vec3::Y, water.normal);
        let seen = turn.as_dquat().conjugate() * (self.state.pose.position - water.point);
        let middle = (seen / WATER_SPACING).round().with_y(0.0) * WATER_SPACING;
        pen.draw(Detail::Anchors, water.point + turn.as_dquat() * middle, || {
            let ends = (-WATER_LINES..=WATER_LINES).flat_map(|line| {
                [
                    [line, -WATER_LINES],
                    [line, WATER_LINES],
                    [-WATER_LINES, line],
                    [WATER_LINES, line],
                ]
            });
            let place =
                |[x, z]: [i32; 2]| Vec3::new(x as f32, 0.0, z as f32) * WATER_SPACING as f32;
            Figure::list(Primitive::Lines, ends.map(|end| turn * place(end)).collect())
        });
    }
}
