//! Recording cloth, and playing it back.

use std::f32::consts::TAU;
use std::sync::Arc;

use crumple::Pose;
use crumple::cloth::{ClothBake, ClothSettings, Playback};
use crumple::glam::{DVec3, Quat};

use crate::common::*;

/// A loop of a second, which a figure may go through anywhere.
fn sway(rig: &mut Rig, frame: u32, home: Pose) {
    let phase = TAU * frame as f32 * FRAME;
    let position = DVec3::Z * f64::from(0.15 * phase.sin());
    rig.set_anchor(home * Pose { position, rotation: Quat::from_rotation_y(0.3 * phase.sin()) });
    rig.step(FRAME);
}

/// A sheet that has settled into the loop, its bake, and each frame of that.
fn baked(tolerance: f32) -> (Rig, Arc<ClothBake>, Vec<Vec<DVec3>>) {
    let mut rig = Rig::new(&pinned(&sheet()), ClothSettings { damping: 8.0, ..Default::default() });
    (1..=240).for_each(|frame| sway(&mut rig, frame, Pose::IDENTITY));
    rig.world.cloth_mut(rig.cloth).unwrap().start_recording();
    let frames = Vec::from_iter((1..=60).map(|frame| {
        sway(&mut rig, frame, Pose::IDENTITY);
        rig.positions()
    }));
    let bake = rig.world.cloth_mut(rig.cloth).unwrap().stop_recording(tolerance).unwrap();
    (rig, ClothBake::from_bytes(&bake.to_bytes()).unwrap(), frames)
}

fn play(rig: &Rig, bake: &Arc<ClothBake>, time: f32, weight: f32) {
    rig.world
        .cloth_mut(rig.cloth)
        .unwrap()
        .play(Some(Playback { bake: bake.clone(), time, weight }))
        .unwrap();
}

#[test]
fn a_bake_is_small_and_loops_within_its_tolerance_anywhere() {
    let (_, bake, frames) = baked(0.005);
    assert!(bake.to_bytes().len() < 60 * 441 * 12 / 6, "{} keys", bake.key_count());
    let home =
        Pose { position: DVec3::new(5000.0, 2.0, 0.0), rotation: Quat::from_rotation_y(1.0) };
    let mut rig = Rig::at(
        &pinned(&sheet()),
        ClothSettings { blend: 0.0, ..Default::default() },
        home.position,
    );
    play(&rig, &bake, -1.0, 1.0);
    for frame in 1..=150 {
        sway(&mut rig, frame, home);
        let recorded =
            frames[(frame as usize - 1) % 60].iter().map(|point| home.transform(point.as_vec3()));
        let gap = largest_gap(&rig.positions(), &Vec::from_iter(recorded));
        assert!(gap < 0.007, "{gap} m in frame {frame}");
    }
    rig.check_replay(&[bake], 3);
}

#[test]
fn a_garment_fades_between_simulated_baked_and_skinned_with_no_pop() {
    let (mut rig, bake, frames) = baked(0.002);
    let stride = frames.windows(2).map(|pair| largest_gap(&pair[0], &pair[1])).fold(0.0, f64::max);
    // Blend and weight at each second: to baked, to skinned, to baked, and back to simulated.
    let keys = [[1.0, 1.0], [0.0, 1.0], [0.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
    let mut before = rig.positions();
    for frame in 1..=240 {
        let (key, share) = ((frame as usize - 1) / 60, ((frame - 1) % 60 + 1) as f32 / 60.0);
        let [blend, weight] =
            [0, 1].map(|i| keys[key][i] + (keys[key + 1][i] - keys[key][i]) * share);
        rig.change(|settings| settings.blend = blend);
        play(&rig, &bake, (frame - 1) as f32 * FRAME, weight);
        sway(&mut rig, frame, Pose::IDENTITY);
        let now = rig.positions();
        assert!(largest_gap(&before, &now) < 0.04f64.max(1.5 * stride), "frame {frame}");
        if frame == 120 {
            assert!(
                largest_gap(&now, &Vec::from_iter(sheet().positions.iter().map(|p| p.as_dvec3())))
                    < 1e-5
            );
        }
        before = now;
    }
    assert!(largest_gap(&before, &frames[59]) < 0.01);
}

#[test]
fn a_bake_of_nothing_or_of_another_asset_is_refused() {
    let (_, bake, _) = baked(0.01);
    let rig = Rig::new(&loose(&sheet()), Default::default());
    let mut cloth = rig.world.cloth_mut(rig.cloth).unwrap();
    let error =
        cloth.play(Some(Playback { bake: bake.clone(), time: 0.0, weight: 1.0 })).unwrap_err();
    assert!(error.to_string().starts_with("bake must be of this cloth's asset"));
    cloth.start_recording();
    assert_eq!(
        cloth.stop_recording(0.01).unwrap_err().to_string(),
        "the cloth must be recorded for at least a step"
    );
    let bytes = bake.to_bytes();
    assert!(ClothBake::from_bytes(&bytes[..bytes.len() - 1]).is_err());
}
