//! Debug geometry, and captures of it.

use std::sync::Arc;

use crumple::capture::{Capture, CaptureSettings};
use crumple::collision::{Material, MeshDesc, Shape};
use crumple::debug::{Detail, Layers, Primitive, System};
use crumple::glam::{DVec3, Vec3};
use crumple::rigid::{BodyDesc, BodyKind};
use crumple::{Pose, Stages, World, WorldDesc};

use crate::common::*;
use crate::parade::Parade;

fn record(settings: CaptureSettings, frames: usize) -> (Parade, Vec<u8>) {
    let mut parade = Parade::new(WorldDesc::default(), 0..2);
    parade.world.start_capture(settings).unwrap();
    let mut bytes = Vec::new();
    for _ in 0..frames {
        parade.step_from(0);
        let recorder = parade.world.recorder().unwrap();
        bytes.extend(recorder.unread().iter().take(1000));
        recorder.consume(1000);
    }
    bytes.extend(parade.world.stop_capture().unwrap().unread());
    (parade, bytes)
}

#[test]
fn layers_choose_what_is_drawn() {
    let mut parade = Parade::new(WorldDesc::default(), 0..1);
    parade.run(1);
    let draw = |system: System, detail: Detail| {
        let items = parade.world.draw(Layers { systems: system.bit(), details: detail.bit() });
        let meshes = items.into_iter().map(|item| item.figure.into_mesh());
        Vec::from_iter(
            meshes.map(|mesh| (mesh.primitive, mesh.indices.len() / mesh.primitive.corners())),
        )
    };
    assert_eq!(draw(System::Cloth, Detail::Surfaces), [(Primitive::Triangles, 2 * 8 * 9)]);
    assert_eq!(draw(System::Cloth, Detail::Constraints), [(Primitive::Lines, 8 * 9 + 9 * 9)]);
    assert_eq!(draw(System::Cloth, Detail::Anchors), [(Primitive::Points, 9)]);
    assert_eq!(draw(System::Cloth, Detail::Bounds), [(Primitive::Lines, 12)]);
    assert_eq!(draw(System::Colliders, Detail::Surfaces).len(), 8);
}

#[test]
fn a_capture_holds_what_was_drawn_and_changes_nothing() {
    let title = "</script> \"ünï\"".to_owned();
    let settings = CaptureSettings {
        title: title.clone(),
        layers: Layers::ALL,
        interval: 2,
        ..Default::default()
    };
    let (parade, bytes) = record(settings, 10);
    assert_eq!(parade.world.hash(), Parade::new(WorldDesc::default(), 0..2).run(10)[9]);

    let capture = Capture::from_bytes(&bytes).unwrap();
    assert_eq!((capture.title, capture.truncated), (title, false));
    assert_eq!(Vec::from_iter(capture.frames.iter().map(|frame| frame.tick)), [0, 2, 4, 6, 8, 10]);
    let points = |items: &[crumple::debug::Item]| -> Vec<DVec3> {
        let meshes = items.iter().map(|item| (item.origin, item.figure.clone().into_mesh()));
        meshes
            .flat_map(|(origin, mesh)| {
                Vec::from_iter(mesh.positions.iter().map(|p| origin + p.as_dvec3()))
            })
            .collect()
    };
    let gap =
        largest_gap(&points(&capture.frames[5].items), &points(&parade.world.draw(Layers::ALL)));
    assert!(gap < 2.0 / 65535.0, "{gap} m");
}

#[test]
fn a_figure_that_does_not_change_is_stored_once() {
    let mut world = World::new(WorldDesc::default()).unwrap();
    let cube = Shape::cuboid(Vec3::splat(0.5), Material::default()).unwrap();
    let mut add = |shape: &Arc<Shape>, kind: BodyKind, height: f64| {
        let pose = Pose::at(DVec3::Y * height);
        world.create_body(shape, &BodyDesc { kind, pose, ..Default::default() }).unwrap()
    };
    let falling = add(&cube, BodyKind::Dynamic, 50.0);
    let ground = level(30, 20.0);
    let desc = MeshDesc {
        positions: &ground.positions,
        triangles: &ground.triangles,
        ..Default::default()
    };
    add(&Shape::mesh(&desc).unwrap(), BodyKind::Static, 0.0);
    add(&cube, BodyKind::Static, 5.0);

    world.start_capture(CaptureSettings::default()).unwrap();
    let mut sizes = Vec::new();
    for frame in 0..6 {
        // This renumbers the items that are left.
        if frame == 3 {
            world.destroy_body(falling).unwrap();
        }
        let before = world.recorder().unwrap().unread().len();
        world.step(FRAME, Stages::ALL).unwrap();
        sizes.push(world.recorder().unwrap().unread().len() - before);
    }
    // Most of this is the envelope and the timings.
    assert!(sizes.iter().all(|&size| size < 128), "{sizes:?}");

    let frames = Capture::from_bytes(world.stop_capture().unwrap().unread()).unwrap().frames;
    assert!(frames[3].items[0].origin.y < frames[2].items[0].origin.y);
    assert_eq!(frames[6].items.len(), 2);
    for first in &frames[0].items[1..] {
        let last = frames[6].items.iter().find(|item| item.object == first.object).unwrap();
        assert_eq!(first, last);
        let [first, last] = [first, last].map(|item| item.figure.clone().into_mesh().positions);
        assert!(Arc::ptr_eq(&first, &last));
    }
}

#[test]
fn a_capture_that_is_cut_short_opens_up_to_its_last_whole_frame() {
    let bytes = record(CaptureSettings::default(), 10).1;
    let capture = Capture::from_bytes(&bytes[..bytes.len() - 1]).unwrap();
    assert_eq!((capture.frames.len(), capture.truncated), (10, true));
    assert_eq!(Capture::from_bytes(b"v 0 0 0").unwrap_err().to_string(), "not a Crumple capture");
}

#[test]
fn a_capture_that_nobody_reads_stops_growing() {
    let mut parade = Parade::new(WorldDesc::default(), 0..2);
    parade
        .world
        .start_capture(CaptureSettings { max_unread_bytes: 10_000, ..Default::default() })
        .unwrap();
    parade.run(50);
    let recorder = parade.world.stop_capture().unwrap();
    let frames = Capture::from_bytes(recorder.unread()).unwrap().frames.len();
    assert!(recorder.unread().len() < 20_000 && frames + recorder.skipped_frames() as usize == 51);
}
