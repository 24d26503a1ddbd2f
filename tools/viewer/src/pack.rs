//! Packs a capture for the page. `web/replay/recording.js` reads it.
//!
//! The result is one zlib stream: a JSON [`Header`], a zero byte, then the index lists and tracks
//! that the header points into. An index list is stored once, as differences.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crumple::capture::{Capture, Frame};
use crumple::debug::{Detail, Figure, Item, Mesh, Primitive, System};
use glam::{DVec3, Vec3};
use serde::Serialize;

use crate::telemetry::{self, Gauges};
use crate::track::{self, Layout};

/// Residuals have few long matches for a higher level to find.
const DEFLATE_LEVEL: u8 = 4;
/// A plane is a floor if the cosine between its normal and up is above this.
const FLOOR_COSINE: f64 = 0.7;
/// Metres from the lowest point down to the grid, so that they do not share pixels.
const GROUND_GAP: f64 = 0.02;

#[derive(Serialize)]
struct Header<'a> {
    up: [f64; 3],
    truncated: bool,
    ground: Option<f64>,
    /// The top of the colour scale, in Pa.
    ceiling: f32,
    times: Vec<f64>,
    ticks: Vec<u64>,
    stages: Vec<Stage<'a>>,
    objects: Vec<Object>,
    topologies: Vec<Topology>,
    tracks: Vec<Track>,
    telemetry: Vec<Gauges<'a>>,
}

#[derive(Serialize)]
struct Stage<'a> {
    name: &'a str,
    micros: Vec<u32>,
}

#[derive(Serialize)]
struct Object {
    /// Unique, so that a link can name it.
    label: String,
    system: &'static str,
}

#[derive(Serialize)]
struct Topology {
    start: usize,
    count: usize,
}

#[derive(Serialize)]
struct Track {
    object: usize,
    detail: &'static str,
    kind: &'static str,
    topology: usize,
    first: usize,
    end: usize,
    /// Where its samples begin.
    start: usize,
    #[serde(flatten)]
    layout: Layout,
}

/// One figure in consecutive frames, for as long as its topology lasts.
struct Run<'a> {
    first: usize,
    items: Vec<&'a Item>,
}

pub fn pack(capture: &Capture) -> Vec<u8> {
    let frames = &capture.frames[..];
    let up = capture.up.as_dvec3().normalize_or(DVec3::Y);
    let mut body = Vec::new();
    let (mut objects, mut topologies) = (Objects::default(), Topologies::default());
    // A cloth's surface and its constraints have the same samples.
    let mut starts = HashMap::new();
    let runs = runs(frames);
    let (ground, ceiling) = (ground(&runs, up), ceiling(frames));
    let tracks = runs.into_iter().map(|Run { first, items }| {
        let (layout, samples) = track::write(&items, first, ceiling);
        let start = *starts.entry(samples).or_insert_with_key(|samples| {
            body.extend_from_slice(samples);
            body.len() - samples.len()
        });
        Track {
            object: objects.index(identity(items[0])),
            detail: items[0].detail.name(),
            kind: kind(&items[0].figure),
            topology: topologies.index(&items[0].figure, &mut body),
            first,
            end: first + items.len(),
            start,
            layout,
        }
    });
    let header = Header {
        tracks: tracks.collect(),
        telemetry: telemetry::gather(frames, |it| objects.index((it.system, it.object, &it.name))),
        up: up.into(),
        truncated: capture.truncated,
        ground,
        ceiling,
        times: frames.iter().map(|f| if f.time.is_finite() { f.time } else { 0.0 }).collect(),
        ticks: frames.iter().map(|frame| frame.tick).collect(),
        stages: stages(frames),
        objects: objects.list,
        topologies: topologies.list,
    };
    let header = serde_json::to_vec(&header).expect("the header is plain data");
    miniz_oxide::deflate::compress_to_vec_zlib(&[header, vec![0], body].concat(), DEFLATE_LEVEL)
}

fn runs(frames: &[Frame]) -> Vec<Run<'_>> {
    let mut runs: Vec<Run> = Vec::new();
    let mut open: HashMap<_, usize> = HashMap::new();
    for (index, frame) in frames.iter().enumerate() {
        // An object's several figures of one kind are told apart by their order.
        let mut seen = HashMap::new();
        for item in &frame.items {
            let key = (identity(item), item.detail, kind(&item.figure));
            let key = (key, *seen.entry(key).and_modify(|n| *n += 1).or_insert(0));
            let continues = |run: &&mut Run| {
                run.first + run.items.len() == index
                    && same_topology(&run.items[0].figure, &item.figure)
            };
            if let Some(run) = open.get(&key).map(|&run| &mut runs[run]).filter(continues) {
                run.items.push(item);
            } else {
                open.insert(key, runs.len());
                runs.push(Run { first: index, items: vec![item] });
            }
        }
    }
    runs
}

type Identity<'a> = (System, u64, &'a str);

fn identity(item: &Item) -> Identity<'_> {
    (item.system, item.object, &item.name)
}

fn kind(figure: &Figure) -> &'static str {
    match figure {
        Figure::Mesh(Mesh { primitive: Primitive::Triangles, .. }) => "triangles",
        Figure::Mesh(Mesh { primitive: Primitive::Lines, .. }) => "lines",
        Figure::Mesh(Mesh { primitive: Primitive::Points, .. }) => "points",
        Figure::Capsule { .. } => "capsule",
        Figure::Plane { .. } => "plane",
    }
}

fn same_topology(a: &Figure, b: &Figure) -> bool {
    match (a, b) {
        (Figure::Mesh(a), Figure::Mesh(b)) => {
            (a.positions.len(), a.values.len()) == (b.positions.len(), b.values.len())
                && (Arc::ptr_eq(&a.indices, &b.indices) || a.indices == b.indices)
        }
        _ => true,
    }
}

#[derive(Default)]
struct Objects<'a> {
    list: Vec<Object>,
    known: HashMap<Identity<'a>, usize>,
    labels: HashSet<String>,
    /// The last number given to a bearer of each name.
    numbers: HashMap<&'a str, usize>,
}

impl<'a> Objects<'a> {
    fn index(&mut self, identity: Identity<'a>) -> usize {
        *self.known.entry(identity).or_insert_with(|| {
            let (system, name) = (identity.0.name(), identity.2);
            let name = if name.trim().is_empty() { system } else { name };
            let number = self.numbers.entry(name).or_insert(1);
            let mut label = name.to_owned();
            while !self.labels.insert(label.clone()) {
                *number += 1;
                label = format!("{name} ({number})");
            }
            self.list.push(Object { label, system });
            self.list.len() - 1
        })
    }
}

#[derive(Default)]
struct Topologies<'a> {
    list: Vec<Topology>,
    known: HashMap<&'a [u32], usize>,
}

impl<'a> Topologies<'a> {
    fn index(&mut self, figure: &'a Figure, body: &mut Vec<u8>) -> usize {
        let indices = if let Figure::Mesh(mesh) = figure { &mesh.indices[..] } else { &[] };
        *self.known.entry(indices).or_insert_with(|| {
            self.list.push(Topology { start: body.len(), count: indices.len() });
            for (&index, &before) in indices.iter().zip([0].iter().chain(indices)) {
                track::write_number(i64::from(index) - i64::from(before), body);
            }
            self.list.len() - 1
        })
    }
}

fn stages(frames: &[Frame]) -> Vec<Stage<'_>> {
    let mut stages: Vec<Stage> = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        for (name, millis) in &frame.timings {
            let stage =
                stages.iter().position(|stage| stage.name == &**name).unwrap_or_else(|| {
                    stages.push(Stage { name, micros: vec![0; frames.len()] });
                    stages.len() - 1
                });
            let micros = &mut stages[stage].micros[index];
            *micros = micros.saturating_add((millis * 1000.0).round() as u32);
        }
    }
    stages
}

/// The value that one vertex in fifty is above, so that an impact does not wash out the rest.
fn ceiling(frames: &[Frame]) -> f32 {
    let sampled = frames.iter().step_by(frames.len() / 64 + 1).flat_map(|frame| &frame.items);
    let values = sampled.flat_map(|item| track::values(&item.figure)).copied();
    let mut values = Vec::from_iter(values.filter(|&value| value > 0.0 && value.is_finite()));
    values.sort_unstable_by(f32::total_cmp);
    values.get(values.len() * 49 / 50).copied().unwrap_or(1.0)
}

/// The height of a grid under everything, to catch shadows, unless the capture has a floor.
fn ground(runs: &[Run], up: DVec3) -> Option<f64> {
    let height = |point: &Vec3| point.as_dvec3().dot(up);
    let mut lowest = f64::INFINITY;
    for item in runs.iter().flat_map(|run| track::changes(&run.items)) {
        let low = match &item.figure {
            Figure::Plane { normal, .. } if height(normal) > FLOOR_COSINE => return None,
            Figure::Plane { .. } => continue,
            _ if item.detail == Detail::Bounds => continue,
            Figure::Mesh(mesh) => mesh.positions.iter().map(height).fold(f64::INFINITY, f64::min),
            Figure::Capsule { a, b, radius_a, radius_b } => {
                (height(a) - f64::from(*radius_a)).min(height(b) - f64::from(*radius_b))
            }
        };
        lowest = lowest.min(low + item.origin.dot(up));
    }
    lowest.is_finite().then_some(lowest - GROUND_GAP)
}
