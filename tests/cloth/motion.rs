//! Cloth on a moving anchor.

use crumple::cloth::{ClothEventKind, ClothSettings, Teleport};
use crumple::cook::{self, ClothSource};
use crumple::glam::{DVec3, Quat, Vec3};
use crumple::{Pose, Stages};
use crumple_scenes::mesh::Mesh;

use crate::common::*;

#[test]
fn pins_are_on_the_anchor_of_the_same_frame_at_any_speed_and_rate() {
    let mesh = sheet();
    for (speed, fps) in [1.0, 10.0, 50.0].into_iter().flat_map(|speed| [(speed, 60), (speed, 144)])
    {
        let mut rig = Rig::new(&pinned(&mesh), ClothSettings::default());
        for frame in 1..=2 * fps {
            let time = f64::from(frame) / f64::from(fps);
            let position = DVec3::new(0.6, 0.0, 0.8) * speed * time;
            let anchor = Pose { position, rotation: Quat::from_rotation_y(4.0 * time as f32) };
            rig.set_anchor(anchor);
            rig.step(1.0 / fps as f32);
            let wanted: Vec<DVec3> =
                mesh.positions[..21].iter().map(|p| anchor.transform(*p)).collect();
            assert!(largest_gap(&rig.positions()[..21], &wanted) < 1e-4, "{speed} m/s at {fps} Hz");
        }
    }
}

#[test]
fn a_sudden_stop_after_a_long_fall_does_not_stretch_the_sheet() {
    let (mesh, edges) = (sheet(), sheet().edges());
    let stretch = |rig: &Rig| {
        let now = rig.offsets();
        let length =
            |points: &[Vec3], [a, b]: [u32; 2]| points[a as usize].distance(points[b as usize]);
        edges
            .iter()
            .map(|&e| length(&now, e) / length(&mesh.positions, e) - 1.0)
            .fold(0.0, f32::max)
    };
    for (damping, tilt) in [(1.0, 0.0), (0.0, 0.0), (1.0, 0.02), (0.1, 0.3)] {
        let mut rig = Rig::new(&pinned(&mesh), ClothSettings { damping, ..Default::default() });
        let mut worst = 0.0_f32;
        for frame in 1..=240 {
            let time = f64::from(frame.min(120)) / 60.0;
            let position = DVec3::NEG_Y * f64::from(G) * time * time / 2.0;
            rig.set_anchor(Pose { position, rotation: Quat::from_rotation_x(tilt) });
            rig.step(FRAME);

            let now = rig.offsets();
            for vertex in 21..now.len() {
                let reach = now[vertex].distance(now[vertex % 21]);
                assert!(reach <= -1.02 * mesh.positions[vertex].y, "frame {frame}");
            }
            worst = worst.max(stretch(&rig));
        }
        println!("damping {damping}, tilt {tilt}: {worst} at worst, {} at last", stretch(&rig));
        assert!(worst <= 0.1 && stretch(&rig) <= 0.02);
    }
}

fn swing(time: f32) -> Pose {
    Pose::at(DVec3::Z * f64::from(0.3 * (1.0 - (3.0 * time).cos())))
}

#[test]
fn any_frame_rate_gives_the_same_motion() {
    let after_two_seconds = |frames: &[f32]| {
        let mut rig = Rig::new(&pinned(&sheet()), ClothSettings::default());
        let mut time = 0.0;
        for &dt in frames.iter().cycle() {
            let dt = dt.min(2.0 - time);
            time += dt;
            rig.set_anchor(swing(time));
            rig.step(dt);
            if time >= 2.0 {
                break;
            }
        }
        rig.positions()
    };
    let reference = after_two_seconds(&[1.0 / 60.0]);
    for frames in [&[1.0 / 30.0][..], &[1.0 / 144.0], &[1.0 / 1000.0], &[0.004, 0.031, 0.0, 0.017]]
    {
        let gap = largest_gap(&after_two_seconds(frames), &reference);
        assert!(gap < 0.01, "{gap} m with frames of {frames:?}");
    }
}

#[test]
fn cloth_moves_alike_five_kilometres_out_and_across_a_shift_of_origin() {
    let run = |start: DVec3, shift: DVec3| {
        let mut rig = Rig::at(&pinned(&sheet()), ClothSettings::default(), start);
        for frame in 1..=120 {
            if frame == 60 {
                rig.world.shift_origin(shift).unwrap();
            }
            let base = start - rig.world.origin();
            rig.set_anchor(Pose::at(base + swing(frame as f32 * FRAME).position));
            rig.step(FRAME);
        }
        Vec::from_iter(rig.positions().iter().map(|p| *p + rig.world.origin() - start))
    };
    let (far, home) = (DVec3::new(5000.0, -300.0, 5000.0), run(DVec3::ZERO, DVec3::ZERO));
    assert!(largest_gap(&run(far, DVec3::ZERO), &home) < 1e-4);
    assert!(largest_gap(&run(far, far), &home) < 1e-4);
}

#[test]
fn no_vertex_strays_past_its_maximum_distance() {
    let mesh = sheet();
    let limits: Vec<f32> = mesh.positions.iter().map(|p| -0.2 * p.y).collect();
    let painted = ClothSource { max_distances: &limits, ..source(&mesh) };
    let asset = cook::cloth(&painted, &Default::default()).unwrap();
    for scale in [1.0, 0.25, 0.0] {
        let mut rig =
            Rig::new(&asset, ClothSettings { max_distance_scale: scale, ..Default::default() });
        let mut furthest = 0.0_f64;
        for frame in 1..=144 {
            let anchor = swing(frame as f32 / 30.0);
            rig.set_anchor(anchor);
            rig.step(1.0 / 144.0);
            for ((now, rest), limit) in rig.positions().iter().zip(&mesh.positions).zip(&limits) {
                let distance = now.distance(anchor.transform(*rest));
                assert!(distance <= f64::from(limit * scale) + 1e-5);
                furthest = furthest.max(distance);
            }
        }
        assert!(furthest >= f64::from(0.2 * scale) - 1e-5, "the limit was never reached");
    }
}

#[test]
fn a_teleport_carries_the_cloth_or_resets_it() {
    let mesh = Mesh::grid(9, 9, Vec3::X, Vec3::Z);
    let target =
        Pose { position: DVec3::new(900.0, 20.0, 0.0), rotation: Quat::from_rotation_y(2.0) };
    let [mut stays, mut goes] =
        [(); 2].map(|()| Rig::new(&pinned(&mesh), ClothSettings::default()));
    stays.run(0.2);
    goes.run(0.2);
    goes.world.cloth_mut(goes.cloth).unwrap().teleport(target, Teleport::Keep).unwrap();
    stays.run(0.2);
    goes.run(0.2);
    let carried = |points: &[Vec3]| Vec::from_iter(points.iter().map(|p| target.transform(*p)));
    let stayed: Vec<Vec3> = stays.positions().iter().map(|p| p.as_vec3()).collect();
    assert!(largest_gap(&goes.positions(), &carried(&stayed)) < 1e-3);

    goes.world.cloth_mut(goes.cloth).unwrap().teleport(target, Teleport::Reset).unwrap();
    assert!(largest_gap(&goes.positions(), &carried(&mesh.positions)) < 1e-6);
    assert_eq!(goes.speed(), 0.0);
}

#[test]
fn reads_blend_between_the_last_two_steps() {
    let mut rig = Rig::new(&loose(&level(3, 1.0)), ClothSettings::default());
    for _ in 0..120 {
        let before = rig.positions();
        rig.step(FRAME);
        let (after, hash) = (rig.positions(), rig.world.hash());
        for blend in [0.0, 0.25] {
            let cloth = rig.world.cloth(rig.cloth).unwrap();
            let read: Vec<DVec3> = cloth.surface(blend).unwrap().positions().collect();
            let wanted = before.iter().zip(&after).map(|(a, b)| a.lerp(*b, blend.into()));
            assert!(largest_gap(&read, &Vec::from_iter(wanted)) < 1e-6);
        }
        assert_eq!(rig.world.hash(), hash);
    }
}

#[test]
fn a_cloth_that_blows_up_is_reset_and_its_neighbours_in_the_lanes_never_know() {
    let asset = pinned(&sheet());
    let run = |flung: bool| {
        let mut world = crumple::World::default();
        let cloths = [(); 8].map(|()| world.create_cloth(&asset, &Default::default()).unwrap());
        for frame in 0..20 {
            cloths.iter().for_each(|&c| {
                world.cloth_mut(c).unwrap().set_anchor(swing(frame as f32 * 0.1)).unwrap()
            });
            if flung && frame >= 10 {
                world.cloth_mut(cloths[3]).unwrap().set_anchor(Pose::at(DVec3::X * 1e9)).unwrap();
            }
            world.step(FRAME, Stages::ALL).unwrap();
        }
        (world, cloths)
    };
    let ((calm, calm_cloths), (world, cloths)) = (run(false), run(true));
    let event = world.cloth_events().pop().unwrap();
    assert_eq!((event.kind, event.cloth, event.tick), (ClothEventKind::Reset, cloths[3], 11));
    assert_eq!(world.cloth_events().waiting(), 0);
    assert!(positions(&world, cloths[3]).iter().all(|p| p.distance(DVec3::X * 1e9) < 1.2));
    assert_eq!(positions(&world, cloths[2]), positions(&calm, calm_cloths[2]));
}
