//! `crumple preview`: a pinned cloth hangs, is swung, and comes to rest; a loose one drops on a ball.
//! The previews of other assets are with the rest of their commands.

use std::f32::consts::{PI, TAU};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use crumple::capture::{Capture, CaptureSettings};
use crumple::chain::ChainAsset;
use crumple::cloth::{Cloth, ClothAsset, ClothData, ClothDesc, ClothEventKind};
use crumple::debug::Layers;
use crumple::destruction::DestructibleAsset;
use crumple::ragdoll::RagdollAsset;
use crumple::soft::SoftAsset;
use crumple::{Bounds, Collider, Label, Pose, Stages, World, WorldSettings};
use glam::{Quat, Vec3};

use crate::files::{self, Output};
use crate::inspect::quantile;
use crate::settings::Settings;
use crate::terminal::{brief, progress, say, warn};
use crate::{chain, fracture, garment, ragdoll, soft};

pub const FRAME_RATE: f32 = 60.0;
const MAX_SECONDS: f32 = 600.0;
/// Frames are left out to keep the page to about this many positions.
pub const MAX_POSITIONS: usize = 2 << 20;
/// When the swing starts, and how long it takes, in seconds.
const SWING: (f32, f32) = (1.0, 3.0);
/// The swing's reach in sizes of the cloth, and its turn in radians.
const SWAY: (f32, f32) = (0.25, 1.2);
/// In sizes of the cloth.
const CLEARANCE: f32 = 0.08;
const BALL_RADIUS: f32 = 0.22;

#[derive(clap::Args)]
pub struct Args {
    /// A cooked asset
    pub asset: PathBuf,
    /// The HTML file to write
    #[arg(short, long, value_name = "PAGE")]
    pub output: PathBuf,
    /// How long to simulate
    #[arg(long, allow_negative_numbers = true, default_value_t = 8.0)]
    pub seconds: f32,
    /// A TOML file whose [cloth], [chain], [destructible] or [soft] table says how it behaves
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
    /// The model whose mesh the bones move; by default, the one that it was cooked from
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
    /// The clip that the model plays; by default, a walk or else the first
    #[arg(long, value_name = "NAME")]
    pub clip: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    let Args { seconds, .. } = args;
    let valid = seconds > 0.0 && seconds <= MAX_SECONDS;
    ensure!(valid, "--seconds must be above 0 and at most {MAX_SECONDS}, got {seconds}");
    let output = Output::new(&args.output, args.settings.iter().chain([&args.asset]))?;
    let Settings { cloth: settings, chain, destructible, soft, .. } =
        Settings::load(args.settings.as_deref())?;
    let bytes = files::read(&args.asset)?;
    if bytes.starts_with(fracture::HEADER) {
        let asset = files::load(&args.asset, &bytes, DestructibleAsset::from_bytes)?;
        return fracture::preview(&args, &asset, destructible);
    }
    if bytes.starts_with(soft::HEADER) {
        let asset = files::load(&args.asset, &bytes, SoftAsset::from_bytes)?;
        return soft::preview(&args, &asset, soft);
    }
    if bytes.starts_with(chain::HEADER) {
        let asset = files::load(&args.asset, &bytes, ChainAsset::from_bytes)?;
        return chain::preview(&args, &asset, chain);
    }
    if bytes.starts_with(ragdoll::HEADER) {
        return ragdoll::preview(
            &args,
            &files::load(&args.asset, &bytes, RagdollAsset::from_bytes)?,
        );
    }
    let asset = files::load(&args.asset, &bytes, ClothAsset::from_bytes)?;
    if asset.data().skin.is_some() {
        return garment::preview(&args, &asset, settings);
    }
    ensure!(
        args.model.is_none() && args.clip.is_none(),
        "--model and --clip are for a ragdoll, chains or a garment"
    );
    let title = files::title(&args.asset);
    let scene = Scene::around(asset.data());

    let mut world = World::default();
    let gravity = -scene.up * world.settings().gravity.length();
    world.set_settings(&WorldSettings { gravity, ..*world.settings() })?;
    let label = |name: &str| Label { name: name.into(), ..Label::default() };
    let props = world.create_collider_set(label("props"))?;
    world.collider_set_mut(props)?.teleport(scene.props.iter().copied())?;
    let desc = ClothDesc {
        label: label(&title),
        settings,
        collider_sets: vec![props],
        ..ClothDesc::default()
    };
    let cloth = world.create_cloth(&asset, &desc)?;

    let steps = (seconds * FRAME_RATE).ceil() as usize;
    let interval = (steps * asset.particle_count()).div_ceil(MAX_POSITIONS).min(steps) as u32;
    let layers = Layers::ALL;
    world.start_capture(CaptureSettings { title, layers, interval, max_unread_bytes: u64::MAX })?;
    let bar = progress(steps as u64, "simulating");
    for step in 1..=steps {
        world.cloth_mut(cloth)?.set_anchor(scene.anchor(step as f32 / FRAME_RATE))?;
        world.step(1.0 / FRAME_RATE, Stages::ALL)?;
        bar.inc(1);
    }

    bar.set_message("packing");
    let capture =
        Capture::from_bytes(world.stop_capture().context("the capture stopped")?.unread())?;
    output.write(crumple_viewer::page(&capture).as_bytes())?;
    drop(bar);

    if std::iter::from_fn(|| world.cloth_events().pop()).any(|it| it.kind == ClothEventKind::Reset)
    {
        warn("the cloth blew up and was reset; check its size and its settings");
    }
    say(format_args!("wrote {}: {} frames", args.output.display(), capture.frames.len()))?;
    say(end_state(&*world.cloth(cloth)?)?)
}

/// Props and motion in proportion to a cloth, which starts where its mesh was.
struct Scene {
    up: Vec3,
    size: f32,
    /// The middle of the pins, if there are any.
    pivot: Option<Vec3>,
    props: Vec<Collider>,
}

impl Scene {
    fn around(data: &ClothData) -> Self {
        let (up, rest) = (data.up.normalize(), &data.rest_positions);
        let middle = |bounds: Bounds| bounds.min.midpoint(bounds.max);
        let bounds = Bounds::of(rest.iter().copied());
        let size = bounds.size().max_element();
        let pins = &rest[data.free_count as usize..];
        let pivot = (!pins.is_empty()).then(|| middle(Bounds::of(pins.iter().copied())));

        let hanging =
            data.tethers.iter().flatten().map(|t| rest[t.pin as usize].dot(up) - t.length);
        let lowest = rest.iter().map(|p| p.dot(up)).chain(hanging).fold(f32::MAX, f32::min);
        let below = |depth: f32| {
            (middle(bounds).reject_from_normalized(up) + up * (lowest - depth * size)).as_dvec3()
        };
        let floor = |depth| Collider::Plane { point: below(depth), normal: up };
        let props = match pivot {
            Some(_) => vec![floor(CLEARANCE)],
            None => vec![
                floor(CLEARANCE + 2.0 * BALL_RADIUS),
                Collider::sphere(below(CLEARANCE + BALL_RADIUS), BALL_RADIUS * size),
            ],
        };
        Self { up, size, pivot, props }
    }

    fn anchor(&self, time: f32) -> Pose {
        self.pivot.map_or(Pose::IDENTITY, |pivot| swing(pivot, self.up, self.size, time))
    }
}

/// The anchor of something that is swung and twisted by its pins, whose middle is `pivot`.
pub fn swing(pivot: Vec3, up: Vec3, size: f32, time: f32) -> Pose {
    let phase = ((time - SWING.0) / SWING.1).clamp(0.0, 1.0);
    // It starts and ends at rest.
    let wave = (PI * phase).sin().powi(2) * (2.0 * TAU * phase).sin();
    let rotation = Quat::from_axis_angle(up, SWAY.1 * wave);
    let sway = up.any_orthonormal_vector() * SWAY.0 * size * wave;
    Pose { position: (pivot - rotation * pivot + sway).as_dvec3(), rotation }
}

pub fn end_state(cloth: &Cloth) -> Result<String> {
    let data = cloth.asset().data();
    let particles = Vec::from_iter(cloth.surface(1.0)?.particles());
    let mut strains = Vec::from_iter(data.stretch.iter().map(|link| {
        let [a, b] = link.particles.map(|particle| particles[particle as usize]);
        100.0 * (a.distance(b) / link.rest_length - 1.0).abs()
    }));
    strains.sort_by(f32::total_cmp);
    let mean = strains.iter().sum::<f32>() / strains.len().max(1) as f32;
    let (high, speed) = (quantile(&strains, 0.99), brief(cloth.max_speed()));
    Ok(format!(
        "at the end: mean strain {mean:.2}%, 99th percentile {high:.2}%, top speed {speed} m/s"
    ))
}
