//! The preview of a destructible: it stands on a floor, and a ball that suits its size hits it.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use crumple::capture::{Capture, CaptureSettings};
use crumple::collision::{Material, Shape};
use crumple::debug::{Detail, Layers};
use crumple::destruction::{DestructibleAsset, DestructibleDesc, DestructibleSettings, Falloff};
use crumple::rigid::{BodyDesc, BodyKind, MassDesc, Velocity};
use crumple::{Bounds, Label, Pose, Stages, World};
use glam::Vec3;

use crate::files::{self, Output};
use crate::preview::{Args, FRAME_RATE, MAX_POSITIONS};
use crate::terminal::{progress, say, warn};

/// When the ball is let go, in seconds.
const DELAY: f32 = 0.4;
/// In sizes of the object: the ball's radius, where it starts, and the radii of its damage.
const BALL_RADIUS: f32 = 0.08;
const RUN_UP: f32 = 0.8;
const REACH: [f32; 2] = [0.15, 0.45];
/// The ball's share of the object's mass.
const BALL_MASS: f32 = 0.15;
/// The ball's damage, in healths of the strongest bond.
const OVERKILL: f32 = 8.0;
/// Rigid motion packs this many times as well as cloth does.
const PACKING: usize = 4;

pub fn preview(
    args: &Args,
    asset: &Arc<DestructibleAsset>,
    given: Option<DestructibleSettings>,
) -> Result<()> {
    ensure!(
        args.model.is_none() && args.clip.is_none(),
        "--model and --clip are for a ragdoll or chains"
    );
    let output = Output::new(&args.output, args.settings.iter().chain([&args.asset]))?;
    let (title, mut world) = (files::title(&args.asset), World::default());
    let shot = Shot::at(asset, world.settings().gravity.length());
    let label = |name: &str| Label { name: name.into(), ..Label::default() };

    let floor = Shape::plane(Vec3::Y, asset.bounds().min.y, Material::default())?;
    world.create_body(
        &floor,
        &BodyDesc { label: label("floor"), kind: BodyKind::Static, ..Default::default() },
    )?;
    let settings = given.unwrap_or_else(|| shot.settings(asset));
    let desc = DestructibleDesc { label: label(&title), settings, ..Default::default() };
    let object = world.create_destructible(asset, &desc)?;
    let desc = BodyDesc {
        label: label("ball"),
        kind: BodyKind::Kinematic,
        pose: Pose::at(shot.start.into()),
        mass: MassDesc::of(shot.mass),
        ..Default::default()
    };
    let ball =
        world.create_body(&Shape::sphere(BALL_RADIUS * shot.size, Material::default())?, &desc)?;

    let steps = (args.seconds * FRAME_RATE).ceil() as usize;
    let vertices: usize =
        asset.leaves().iter().map(|&it| asset.data().chunks[it as usize].mesh.vertices.len()).sum();
    let interval = (steps * vertices).div_ceil(PACKING * MAX_POSITIONS).clamp(1, steps) as u32;
    let layers = Layers { details: Detail::Surfaces.bit(), ..Layers::ALL };
    world.start_capture(CaptureSettings { title, layers, interval, max_unread_bytes: u64::MAX })?;
    let bar = progress(steps as u64, "simulating");
    for step in 0..steps {
        let mut ball = world.body_mut(ball)?;
        if step == (DELAY * FRAME_RATE) as usize {
            ball.set_kind(BodyKind::Dynamic)?;
            ball.set_velocity(Velocity { linear: shot.velocity, angular: Vec3::ZERO })?;
        } else if ball.pose().position.distance(shot.start.into()) > f64::from(2.5 * shot.size) {
            // It would roll on, and take the camera with it.
            let settings = crumple::rigid::BodySettings { linear_damping: 8.0, ..*ball.settings() };
            ball.set_settings(&settings)?;
        }
        world.step(1.0 / FRAME_RATE, Stages::ALL)?;
        bar.inc(1);
    }

    bar.set_message("packing");
    let capture =
        Capture::from_bytes(world.stop_capture().context("the capture stopped")?.unread())?;
    output.write(crumple_viewer::page(&capture).as_bytes())?;
    drop(bar);

    if world.body_events().waiting() > 0 {
        warn("a piece blew up and was parked; check the object's size");
    }
    let object = world.destructible(object)?;
    let (health, pieces) = (object.bond_health(), object.pieces().len());
    let broken = health.iter().filter(|&&left| left == 0.0).count();
    say(format_args!("wrote {}: {} frames", args.output.display(), capture.frames.len()))?;
    say(format_args!("at the end: {pieces} pieces, {broken} of {} bonds broken", health.len()))
}

struct Shot {
    size: f32,
    start: Vec3,
    velocity: Vec3,
    mass: f32,
}

impl Shot {
    /// At its broad side, and at the chunk nearest its middle, which may itself be a hole.
    fn at(asset: &DestructibleAsset, gravity: f32) -> Self {
        let bounds @ Bounds { min, .. } = asset.bounds();
        let (size, way) = (
            bounds.size(),
            if bounds.size().z <= 1.1 * bounds.size().x { Vec3::NEG_Z } else { Vec3::NEG_X },
        );
        let aside =
            |centre: &Vec3| (*centre - bounds.centre()).reject_from_normalized(way).length();
        let centres = asset.leaves().iter().map(|&leaf| asset.data().chunks[leaf as usize].centre);
        let target = centres.min_by(|a, b| aside(a).total_cmp(&aside(b))).unwrap_or_default();

        let size = size.max_element();
        let (target, speed) = (
            target.with_y(target.y.max(min.y + BALL_RADIUS * size)),
            3.0 * (gravity * size).sqrt(),
        );
        let distance = RUN_UP * size
            + (target - bounds.centre()).dot(way)
            + bounds.size().dot(way.abs()) / 2.0;
        let lift = Vec3::Y * gravity * distance / speed / 2.0;
        Self {
            size,
            start: target - way * distance,
            velocity: way * speed + lift,
            mass: BALL_MASS * asset.mass().mass,
        }
    }

    fn settings(&self, asset: &DestructibleAsset) -> DestructibleSettings {
        let data = asset.data();
        let healths = data.bonds.iter().map(|bond| bond.health).filter(|health| health.is_finite());
        let strongest = healths.chain(data.thresholds.iter().copied()).fold(1e-3, f32::max);
        let [min_radius, max_radius] = REACH.map(|share| share * self.size);
        DestructibleSettings {
            hardness: (self.mass * self.velocity.length() / (OVERKILL * strongest)).max(1e-9),
            falloff: Falloff { min_radius, max_radius, exponent: 1.0 },
            impact_speed: (0.1 * self.velocity.length()).max(0.01),
            ..Default::default()
        }
    }
}
