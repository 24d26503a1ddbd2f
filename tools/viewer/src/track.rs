//! Packs one figure through consecutive frames. `web/replay/track.js` reads it.
//!
//! A sample is a list of whole numbers of steps: the origin, the figure's own triples, and then
//! any shades. Each is written as a [`Mode`] and its residuals, all in zigzag LEB128. Smooth motion
//! leaves residuals near zero, which deflate well.

use std::borrow::Cow;
use std::sync::Arc;

use crumple::Bounds;
use crumple::debug::{Figure, Item};
use glam::Vec3;
use serde::Serialize;

/// Seeking decodes at most this many samples of a track.
const KEY_INTERVAL: usize = 48;
/// A figure's size is at least this many steps: under a pixel on any screen.
const STEPS_ACROSS: f32 = 4096.0;
/// A step's limits in metres, as powers of two: about a micrometre and a millimetre.
const STEP_EXPONENTS: (i32, i32) = (-20, -10);
/// Residuals of values within this stay exact in JavaScript's doubles.
const MAX_STEPS: f64 = (1u64 << 48) as f64;
/// The shade of a value at the top of the colour scale.
const FULL_SHADE: f32 = 255.0;
const NOT_A_NUMBER: i64 = 1 << 49;

/// What a sample's residuals are measured from.
#[derive(Clone, Copy)]
enum Mode {
    /// There are none: the sample repeats the last.
    Held = 0,
    /// The triple before, so that decoding can start here.
    Key = 1,
    /// The last sample.
    Moved = 2,
    /// The last sample, moved on as it last moved.
    Accelerated = 3,
}

/// What a reader needs to know of a track's samples.
#[derive(Serialize)]
pub struct Layout {
    /// How many follow the origin.
    triples: usize,
    /// How many follow those: one for each vertex of a mesh that has values.
    shades: usize,
    /// In metres.
    step: f64,
    moves: bool,
    /// The frame of each key sample, and its offset in the bytes.
    keys: Vec<(usize, usize)>,
}

/// Packs items of one topology, from the frame `first` on. There is at least one. Values are shaded
/// from 0 to `ceiling`.
pub fn write(items: &[&Item], first: usize, ceiling: f32) -> (Layout, Vec<u8>) {
    let mut out = Vec::new();
    let (triples, shades) = (triples(&items[0].figure).len(), values(&items[0].figure).len());
    let mut layout = Layout { triples, shades, step: step(items), moves: false, keys: Vec::new() };
    let (mut last, mut velocity) = (Vec::new(), Vec::new());
    let mut since_key = KEY_INTERVAL;
    for (index, (item, frame)) in items.iter().zip(first..).enumerate() {
        if index > 0 && repeats(items[index - 1], item) {
            write_number(Mode::Held as i64, &mut out);
            since_key += 1;
            continue;
        }
        let now = quantise(item, layout.step, ceiling);
        let (mode, residuals) = if now == last {
            (Mode::Held, Vec::new())
        } else if since_key >= KEY_INTERVAL {
            layout.keys.push((frame, out.len()));
            since_key = 0;
            velocity = vec![0; now.len()];
            let before = |i: usize| if i < 6 { 0 } else { now[i - 3] };
            (Mode::Key, (0..now.len()).map(|i| now[i] - before(i)).collect())
        } else {
            let moved = difference(&now, &last);
            let accelerated = difference(&moved, &velocity);
            velocity.clone_from(&moved);
            if cost(&accelerated) < cost(&moved) {
                (Mode::Accelerated, accelerated)
            } else {
                (Mode::Moved, moved)
            }
        };
        write_number(mode as i64, &mut out);
        residuals.iter().for_each(|&residual| write_number(residual, &mut out));
        layout.moves |= frame > first && now != last;
        since_key += 1;
        last = now;
    }
    (layout, out)
}

/// Whether an item is sure to be as it was, without a look at its vertices.
fn repeats(before: &Item, now: &Item) -> bool {
    let (Figure::Mesh(a), Figure::Mesh(b)) = (&before.figure, &now.figure) else { return false };
    before.origin == now.origin && Arc::ptr_eq(&a.positions, &b.positions) && a.values == b.values
}

/// One figure's items, less those that are sure to repeat the one before.
pub fn changes<'a>(items: &[&'a Item]) -> impl Iterator<Item = &'a Item> {
    items.chunk_by(|before, now| repeats(before, now)).map(|same| same[0])
}

/// Appends a number in zigzag LEB128.
pub fn write_number(number: i64, out: &mut Vec<u8>) {
    let mut rest = ((number << 1) ^ (number >> 63)).cast_unsigned();
    while rest >= 128 {
        out.push(rest as u8 | 128);
        rest >>= 7;
    }
    out.push(rest as u8);
}

/// A figure's numbers, as `web/render/figure.js` lays them out.
fn triples(figure: &Figure) -> Cow<'_, [Vec3]> {
    match *figure {
        Figure::Mesh(ref mesh) => mesh.positions[..].into(),
        Figure::Capsule { a, b, radius_a, radius_b } => {
            vec![a, b, Vec3::new(radius_a, radius_b, 0.0)].into()
        }
        Figure::Plane { point, normal } => vec![point, normal].into(),
    }
}

/// What a figure is coloured by, if anything.
pub fn values(figure: &Figure) -> &[f32] {
    if let Figure::Mesh(mesh) = figure { &mesh.values } else { &[] }
}

/// Follows the figure at its smallest, so that an explosion does not blur the frames before it.
fn step(items: &[&Item]) -> f64 {
    let size = |item: &Item| match &item.figure {
        Figure::Mesh(mesh) => {
            let points = mesh.positions.iter().copied().filter(|point| point.is_finite());
            Bounds::of(points).size().max_element()
        }
        Figure::Capsule { radius_a, radius_b, .. } => 2.0 * radius_a.max(*radius_b),
        Figure::Plane { .. } => 0.0,
    };
    let smallest = changes(items).map(size).filter(|&size| size > 0.0).reduce(f32::min);
    let exponent = (smallest.unwrap_or(0.0) / STEPS_ACROSS).log2().floor() as i32;
    2f64.powi(exponent.clamp(STEP_EXPONENTS.0, STEP_EXPONENTS.1))
}

fn quantise(item: &Item, step: f64, ceiling: f32) -> Vec<i64> {
    let triples = triples(&item.figure);
    let points = [item.origin].into_iter().chain(triples.iter().map(|p| p.as_dvec3()));
    let steps = points.flat_map(|point| point.to_array()).map(|x| (x / step).round());
    let shade = |value: &f32| ((value / ceiling).clamp(0.0, 1.0) * FULL_SHADE).round() as i64;
    let steps = steps.map(|x| if x.abs() <= MAX_STEPS { x as i64 } else { NOT_A_NUMBER });
    steps.chain(values(&item.figure).iter().map(shade)).collect()
}

fn difference(a: &[i64], b: &[i64]) -> Vec<i64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

/// Roughly the bits that residuals take once deflated.
fn cost(residuals: &[i64]) -> u64 {
    residuals.iter().map(|x| u64::from(64 - x.unsigned_abs().leading_zeros())).sum()
}
