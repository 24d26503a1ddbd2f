//! The preview of a soft body: a loose one is dropped, poked and lifted, and a pinned one is swung.

use std::f32::consts::PI;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use crumple::capture::{Capture, CaptureSettings};
use crumple::collision::{Material, Shape};
use crumple::debug::Layers;
use crumple::rigid::{BodyDesc, BodyKind};
use crumple::soft::{SoftAsset, SoftBody, SoftDesc, SoftEventKind, SoftProbe, SoftSettings};
use crumple::{Bounds, Label, Pose, Stages, World};
use glam::{DVec3, Quat, Vec3};

use super::summary::bounds;
use crate::files::{self, Output};
use crate::preview::{Args, FRAME_RATE, MAX_POSITIONS, swing};
use crate::terminal::{brief, progress, say, warn};

/// The steps in which it is poked, and those in which it is held.
const POKE: Range<usize> = 120..240;
const LIFT: Range<usize> = 255..345;
/// In sizes of the body: how far it drops and is lifted, and the radii of the probe and the hand.
const DROP: f32 = 0.25;
const RISE: f32 = 0.4;
const PROBE: f32 = 0.07;
const HAND: f32 = 0.2;
/// The depth of the poke, as a share of the height of the place that it meets.
const DENT: f32 = 0.25;
/// It drops at this tilt, in radians, so that nothing lands balanced on a point.
const TILT: f32 = 0.08;
/// In metres, so that a large one has landed by the time that it is poked.
const MAX_DROP: f32 = 0.4;
/// The strain at the foot of a column of its size at which it would be crushed, and that which it
/// is then stiffened to.
const SAG: (f32, f32) = (0.5, 0.04);

pub fn preview(args: &Args, asset: &Arc<SoftAsset>, given: Option<SoftSettings>) -> Result<()> {
    ensure!(
        args.model.is_none() && args.clip.is_none(),
        "--model and --clip are for a ragdoll, chains or a garment"
    );
    let output = Output::new(&args.output, args.settings.iter().chain([&args.asset]))?;
    let (title, mut world) = (files::title(&args.asset), World::default());
    let gravity = world.settings().gravity;
    let settings = given.unwrap_or_else(|| standing(asset, gravity.length()));
    let mut scene = Scene::around(asset, gravity.length());
    let label = |name: &str| Label { name: name.into(), ..Label::default() };

    world.create_body(
        &Shape::plane(Vec3::Y, scene.floor - settings.thickness, Material::default())?,
        &BodyDesc { label: label("floor"), kind: BodyKind::Static, ..Default::default() },
    )?;
    let desc = SoftDesc { label: label(&title), pose: scene.start, settings, ..Default::default() };
    let soft = world.create_soft(asset, &desc)?;

    let steps = (args.seconds * FRAME_RATE).ceil() as usize;
    let interval = (steps * asset.vertex_count()).div_ceil(MAX_POSITIONS).min(steps) as u32;
    let layers = Layers::ALL;
    world.start_capture(CaptureSettings { title, layers, interval, max_unread_bytes: u64::MAX })?;
    let bar = progress(steps as u64, "simulating");
    for step in 1..=steps {
        scene.act(step, &mut *world.soft_mut(soft)?)?;
        world.step(1.0 / FRAME_RATE, Stages::ALL)?;
        bar.inc(1);
    }

    bar.set_message("packing");
    let capture =
        Capture::from_bytes(world.stop_capture().context("the capture stopped")?.unread())?;
    output.write(crumple_viewer::page(&capture).as_bytes())?;
    drop(bar);

    if given.is_none() && settings.stiffness_scale > 1.0 {
        warn(format_args!(
            "its own weight would crush it, so it is shown {} times as stiff and more damped; cook it with --scale \
             or --youngs-modulus, or give a [soft] table to see it as it is",
            brief(settings.stiffness_scale)
        ));
    }
    if std::iter::from_fn(|| world.soft_events().pop()).any(|it| it.kind == SoftEventKind::Reset) {
        warn("the body blew up and was reset; check its size and its material");
    }
    say(format_args!("wrote {}: {} frames", args.output.display(), capture.frames.len()))?;
    if scene.most_force > 0.0 {
        say(format_args!("the probe felt up to {} N", brief(scene.most_force)))?;
    }
    let body = world.soft(soft)?;
    let totals = body.totals(gravity);
    let speed = body.nodes(1.0)?.map(|(_, velocity)| velocity.length()).fold(0.0, f32::max);
    say(format_args!(
        "at the end: {:.1}% of its volume, {} tets inside out, top speed {} m/s",
        100.0 * totals.volume / asset.volume(),
        totals.inverted,
        brief(speed)
    ))
}

/// The default settings, but stiff enough for it to stand. Most files are not of a jelly's size.
fn standing(asset: &SoftAsset, gravity: f32) -> SoftSettings {
    let data = asset.data();
    let compliance = |tet| {
        let material = data.materials[data.region(tet)];
        data.signed_volume(tet) * f64::from(material.density / material.youngs_modulus)
    };
    let mean = (0..data.tets.len()).map(compliance).sum::<f64>() / asset.volume();
    let size = bounds(asset).size().max_element();
    let sag = mean as f32 * gravity * size;
    if sag < SAG.0 {
        return SoftSettings::default();
    }
    // A large body rings slowly, and viscosity takes less from that.
    let (stiffness_scale, damping_scale) = ((sag / SAG.1).min(1e3), size.clamp(1.0, 1e3));
    SoftSettings { stiffness_scale, damping_scale, ..Default::default() }
}

/// What is done to a body, in proportion to it.
struct Scene {
    size: f32,
    weight: f32,
    floor: f32,
    start: Pose,
    /// The middle of the pins, if there are any.
    pivot: Option<Vec3>,
    /// Where the probe or the hand meets it.
    target: DVec3,
    most_force: f32,
}

impl Scene {
    fn around(asset: &SoftAsset, gravity: f32) -> Self {
        let (data, bounds) = (asset.data(), bounds(asset));
        let (size, centre) = (bounds.size().max_element(), bounds.centre());
        let pins = Bounds::of(data.pins.iter().map(|&pin| data.nodes[pin as usize]));
        let pivot = (!data.pins.is_empty()).then(|| pins.centre());
        let rotation = Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), TILT);
        let position = centre - rotation * centre + Vec3::Y * (DROP * size).min(MAX_DROP);
        let start = Pose { position: position.into(), rotation };
        // One that is pinned by its foot stands on the floor, and any other hangs clear of it.
        let hangs = pivot.is_some() && pins.max.y > bounds.centre().y;
        Self {
            size,
            weight: asset.mass() as f32 * gravity,
            floor: bounds.min.y - if hangs { size / 2.0 } else { 0.0 },
            start: if pivot.is_some() { Pose::IDENTITY } else { start },
            pivot,
            target: DVec3::ZERO,
            most_force: 0.0,
        }
    }

    fn act(&mut self, step: usize, body: &mut SoftBody) -> Result<()> {
        if let Some(pivot) = self.pivot {
            return Ok(body.set_anchor(swing(
                pivot,
                Vec3::Y,
                self.size,
                step as f32 / FRAME_RATE,
            ))?);
        }
        let phase = |steps: Range<usize>| (step - steps.start) as f32 / steps.len() as f32;
        let above = |target: DVec3, height: f32| Pose::at(target + DVec3::Y * f64::from(height));
        if step == POKE.start || step == LIFT.start {
            self.target = summit(body)?;
        }
        if POKE.contains(&step) {
            let (radius, depth) = (PROBE * self.size, DENT * (self.target.y as f32 - self.floor));
            let height = 2.0 * radius - (2.0 * radius + depth) * (PI * phase(POKE)).sin().powi(2);
            let (pose, radius) = (above(self.target, height), radius.clamp(1e-4, 10.0));
            let probe = SoftProbe { pose, radius, length: 6.0 * radius, ..Default::default() };
            body.set_probe(0, Some(&probe))?;
            let felt = body.probe(0)?.map_or(0.0, |(_, reading)| reading.force.length());
            self.most_force = self.most_force.max(felt);
        } else if step == POKE.end {
            body.set_probe(0, None)?;
        } else if step == LIFT.start {
            body.grab(Pose::at(self.target), HAND * self.size, 3.0 * self.weight)?;
        } else if step == LIFT.end {
            body.release();
        } else if LIFT.contains(&step) && body.grabbed().is_some() {
            let height = RISE * self.size * (PI / 2.0 * phase(LIFT)).sin().powi(2);
            body.move_grab(above(self.target, height))?;
        }
        Ok(())
    }
}

/// A node that is high, and near the middle.
fn summit(body: &SoftBody) -> Result<DVec3> {
    let [low, high] = body.bounds();
    let nodes = Vec::from_iter(body.nodes(1.0)?.map(|(at, _)| body.origin() + at.as_dvec3()));
    let merit = |at: &DVec3| at.y - (*at - low.midpoint(high)).with_y(0.0).length();
    let used = body.asset().data().tets.iter().flatten().map(|&node| nodes[node as usize]);
    Ok(used.max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(high))
}
