//! Captures whose pictures can be foretold.

use crumple::capture::{Capture, Frame};
use crumple::debug::{Detail, Figure, Item, Mesh, Primitive, System};
use glam::{DVec3, Vec3, vec3};

pub fn capture(frames: usize, items: impl Fn(usize) -> Vec<Item>) -> Capture {
    let frame = |index: usize| Frame {
        time: index as f64 / 50.0,
        tick: 1000 + index as u64,
        timings: vec![("cloth".into(), 0.01 * index as f32)],
        telemetry: Vec::new(),
        items: items(index),
    };
    let frames = (0..frames).map(frame).collect();
    Capture { title: "Test".into(), up: Vec3::Y, frames, truncated: false }
}

fn item(object: u64, name: &str, system: System, figure: Figure) -> Item {
    Item {
        object,
        name: name.into(),
        system,
        detail: Detail::Surfaces,
        origin: DVec3::ZERO,
        figure,
    }
}

/// A cloth of `side` × `side` vertices, placed by coordinates that run from 0 to 1.
pub fn sheet(side: u32, place: impl Fn(f32, f32) -> Vec3) -> Item {
    let share = |i: u32| i as f32 / (side - 1) as f32;
    let positions = (0..side * side).map(|i| place(share(i % side), share(i / side))).collect();
    let cells = (0..side * (side - 1)).filter(|i| i % side < side - 1);
    let indices = cells.flat_map(|i| [i, i + 1, i + side + 1, i, i + side + 1, i + side]).collect();
    let figure = Figure::Mesh(Mesh {
        primitive: Primitive::Triangles,
        positions,
        indices,
        values: [].into(),
    });
    item(1, "flag", System::Cloth, figure)
}

/// An upright 1 m square that faces +Z, with its left edge at `x`.
pub fn flag(x: f32) -> Item {
    sheet(4, |u, v| vec3(x + u, 0.2 + v, 0.0))
}

/// A 1 m square that ripples.
pub fn ripples(side: u32, frame: usize) -> Item {
    let phase = frame as f32 / 20.0;
    sheet(side, |u, v| vec3(u, v, 0.1 * (7.0 * u + 3.0 * v + phase).sin()))
}

pub fn ball(centre: Vec3, radius: f32) -> Item {
    let figure = Figure::Capsule { a: centre, b: centre, radius_a: radius, radius_b: radius };
    item(2, "ball", System::Colliders, figure)
}

pub fn floor() -> Item {
    item(3, "floor", System::Colliders, Figure::Plane { point: Vec3::ZERO, normal: Vec3::Y })
}
