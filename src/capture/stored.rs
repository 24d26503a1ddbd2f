//! A frame as it is stored. Text and indices are stored once, by the first frame that uses them,
//! and a figure that has not changed is a reference into the frame before.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Frame, Telemetry};
use crate::debug::{Detail, Figure, Item, Mesh, Primitive, System};
use crate::error::{Result, check_index, check_range, ensure, error};
use crate::math::{Bounds, check_vector, checked_direction};

/// Beyond any coordinate that a world can hold, in metres.
const FAR: f64 = 1e12;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredFrame {
    new_texts: Vec<Arc<str>>,
    new_indices: Vec<Arc<[u32]>>,
    time: f64,
    tick: u64,
    timings: Vec<(u32, f32)>,
    items: Vec<StoredItem>,
    telemetry: Vec<StoredTelemetry>,
}

#[derive(Serialize, Deserialize)]
struct StoredTelemetry {
    object: u64,
    name: u32,
    system: System,
    readings: Vec<(u32, f32)>,
}

#[derive(Serialize, Deserialize)]
enum StoredItem {
    /// An item of the frame before, with its new origin if it has one.
    Repeated { item: u32, origin: Option<DVec3> },
    Whole {
        object: u64,
        name: u32,
        system: System,
        detail: Detail,
        origin: DVec3,
        figure: StoredFigure,
    },
}

#[derive(Serialize, Deserialize)]
enum StoredFigure {
    /// A position is `low + step × grid`, in 16 bits an axis.
    Mesh {
        primitive: Primitive,
        indices: u32,
        low: Vec3,
        step: Vec3,
        grid: Vec<[[u8; 2]; 3]>,
        /// A value is `peak` times its share of 255.
        peak: f32,
        shares: Vec<u8>,
    },
    Capsule {
        a: Vec3,
        b: Vec3,
        radii: [f32; 2],
    },
    Plane {
        point: Vec3,
        normal: Vec3,
    },
}

/// The numbers of what earlier frames stored. The maps are only looked up, so their order is moot.
#[derive(Debug, Default)]
pub(super) struct Catalogue {
    texts: HashMap<Arc<str>, u32>,
    indices: HashMap<Arc<[u32]>, u32>,
    /// The items of the frame before, each with its number there.
    before: FxHashMap<Slot, (u32, Item)>,
}

/// What an item shows, and how many items of its frame showed that before it.
type Slot = ((System, u64, Detail), u32);

fn number<T: Clone + Eq + Hash>(known: &mut HashMap<T, u32>, new: &mut Vec<T>, value: T) -> u32 {
    let next = known.len() as u32;
    *known.entry(value).or_insert_with_key(|value| {
        new.push(value.clone());
        next
    })
}

impl Catalogue {
    pub fn pack(&mut self, frame: Frame) -> StoredFrame {
        let (mut new_texts, mut new_indices) = (Vec::new(), Vec::new());
        let mut text = |text: Arc<str>| number(&mut self.texts, &mut new_texts, text);
        let timings = frame.timings.into_iter().map(|(name, ms)| (text(name), ms)).collect();
        let pack_telemetry = |Telemetry { object, name, system, readings }| {
            let readings = readings.into_iter().map(|(name, value)| (text(name), value)).collect();
            StoredTelemetry { object, name: text(name), system, readings }
        };
        let telemetry = frame.telemetry.into_iter().map(pack_telemetry).collect();
        let (mut now, mut counts) = (FxHashMap::default(), FxHashMap::default());
        let pack_item = |(item, place): (Item, u32)| {
            let subject = (item.system, item.object, item.detail);
            let slot = (subject, *counts.entry(subject).and_modify(|n| *n += 1).or_insert(0));
            now.insert(slot, (place, item.clone()));
            let Item { object, name, system, detail, origin, figure } = item;
            let unchanged = |(_, old): &&(u32, Item)| old.name == name && old.figure == figure;
            if let Some((item, old)) = self.before.get(&slot).filter(unchanged) {
                let origin = (origin != old.origin).then_some(origin);
                return StoredItem::Repeated { item: *item, origin };
            }
            let figure = match figure {
                Figure::Mesh(Mesh { primitive, positions, indices, values }) => {
                    let indices = number(&mut self.indices, &mut new_indices, indices);
                    let (low, step, grid) = quantise(&positions);
                    let finite = values.iter().copied().filter(|value| value.is_finite());
                    let peak = finite.fold(0.0, f32::max);
                    let shares =
                        values.iter().map(|value| (value / peak * 255.0 + 0.5) as u8).collect();
                    StoredFigure::Mesh { primitive, indices, low, step, grid, peak, shares }
                }
                Figure::Capsule { a, b, radius_a, radius_b } => {
                    StoredFigure::Capsule { a, b, radii: [radius_a, radius_b] }
                }
                Figure::Plane { point, normal } => StoredFigure::Plane { point, normal },
            };
            StoredItem::Whole { object, name: text(name), system, detail, origin, figure }
        };
        let items = frame.items.into_iter().zip(0..).map(pack_item).collect();
        self.before = now;
        StoredFrame {
            new_texts,
            new_indices,
            time: frame.time,
            tick: frame.tick,
            timings,
            items,
            telemetry,
        }
    }
}

fn quantise(positions: &[Vec3]) -> (Vec3, Vec3, Vec<[[u8; 2]; 3]>) {
    let bounds = Bounds::of(positions.iter().copied());
    let low = if positions.is_empty() { Vec3::ZERO } else { bounds.min };
    let step = (bounds.size() / f32::from(u16::MAX)).max(Vec3::splat(f32::MIN_POSITIVE));
    let cell = |p: &Vec3| ((*p - low) / step + 0.5).as_u16vec3().to_array().map(u16::to_le_bytes);
    (low, step, positions.iter().map(cell).collect())
}

/// What earlier frames stored.
#[derive(Default)]
pub(super) struct Library {
    texts: Vec<Arc<str>>,
    /// Each with the number of positions that it needs.
    indices: Vec<(Arc<[u32]>, usize)>,
    /// The items of the frame before. Each may be repeated once.
    before: Vec<Option<Item>>,
}

impl Library {
    pub fn unpack(&mut self, frame: StoredFrame) -> Result<Frame> {
        self.texts.extend(frame.new_texts);
        self.indices.extend(frame.new_indices.into_iter().map(|indices| {
            let needed = indices.iter().max().map_or(0, |&i| (i as usize).saturating_add(1));
            (indices, needed)
        }));
        check_range("time", frame.time, 0.0..=FAR)?;

        let items = frame.items.into_iter().map(|item| self.item(item));
        let items: Vec<Item> = items.collect::<Result<_>>()?;
        self.before = items.iter().cloned().map(Some).collect();
        let timing = |(name, ms): (u32, f32)| {
            check_range("a timing", ms, 0.0..=f32::MAX)?;
            Ok((self.text(name)?, ms))
        };
        let telemetry = frame.telemetry.into_iter().map(|it| self.telemetry(it));
        Ok(Frame {
            time: frame.time,
            tick: frame.tick,
            timings: frame.timings.into_iter().map(timing).collect::<Result<_>>()?,
            items,
            telemetry: telemetry.collect::<Result<_>>()?,
        })
    }

    fn telemetry(&self, stored: StoredTelemetry) -> Result<Telemetry> {
        let StoredTelemetry { object, name, system, readings } = stored;
        let readings = readings.into_iter().map(|(name, value)| Ok((self.text(name)?, value)));
        Ok(Telemetry {
            object,
            name: self.text(name)?,
            system,
            readings: readings.collect::<Result<_>>()?,
        })
    }

    fn item(&mut self, item: StoredItem) -> Result<Item> {
        let item = match item {
            StoredItem::Repeated { item, origin } => {
                let old = self.before.get_mut(item as usize).and_then(Option::take);
                let old = old
                    .ok_or_else(|| error!(InvalidArgument, "item {item} is not there to repeat"))?;
                Item { origin: origin.unwrap_or(old.origin), ..old }
            }
            StoredItem::Whole { object, name, system, detail, origin, figure } => {
                let (name, figure) = (self.text(name)?, self.figure(figure)?);
                Item { object, name, system, detail, origin, figure }
            }
        };
        check_vector("an origin", item.origin, FAR)?;
        Ok(item)
    }

    fn text(&self, number: u32) -> Result<Arc<str>> {
        check_index("a text", number, self.texts.len())?;
        Ok(self.texts[number as usize].clone())
    }

    fn figure(&self, figure: StoredFigure) -> Result<Figure> {
        let finite =
            |vectors: &[Vec3]| vectors.iter().try_for_each(|v| check_vector("a figure", *v, FAR));
        Ok(match figure {
            StoredFigure::Mesh { primitive, indices, low, step, grid, peak, shares } => {
                check_range("a mesh's peak", peak, 0.0..=f32::MAX)?;
                let fits = shares.is_empty() || shares.len() == grid.len();
                ensure!(fits, InvalidArgument, "a mesh's values do not fit it");
                finite(&[low, step])?;
                check_index("an index list", indices, self.indices.len())?;
                let (indices, needed) = &self.indices[indices as usize];
                let fits =
                    *needed <= grid.len() && indices.len().is_multiple_of(primitive.corners());
                ensure!(fits, InvalidArgument, "a mesh's indices do not fit it");
                let position = |cell: [[u8; 2]; 3]| {
                    low + step * Vec3::from(cell.map(|axis| f32::from(u16::from_le_bytes(axis))))
                };
                Figure::mesh(primitive, grid.into_iter().map(position).collect(), indices.clone())
                    .with_values(
                        shares.iter().map(|&share| peak * (f32::from(share) / 255.0)).collect(),
                    )
            }
            StoredFigure::Capsule { a, b, radii: [radius_a, radius_b] } => {
                finite(&[a, b, Vec3::new(radius_a, radius_b, 0.0)])?;
                Figure::Capsule { a, b, radius_a, radius_b }
            }
            StoredFigure::Plane { point, normal } => {
                finite(&[point])?;
                Figure::Plane { point, normal: checked_direction("a plane's normal", normal)? }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeat_needs_an_item_of_its_own_and_a_sound_origin() {
        let (system, detail) = (System::Bodies, Detail::Surfaces);
        let figure = Figure::Plane { point: Vec3::ZERO, normal: Vec3::Y };
        let floor =
            Item { object: 1, name: "".into(), system, detail, origin: DVec3::ZERO, figure };
        let frame = Frame {
            time: 0.0,
            tick: 0,
            timings: Vec::new(),
            items: vec![floor],
            telemetry: Vec::new(),
        };
        let loads = |repeats: &[(u32, Option<DVec3>)]| {
            let (mut catalogue, mut library) = (Catalogue::default(), Library::default());
            library.unpack(catalogue.pack(frame.clone())).unwrap();
            let items = repeats.iter().map(|&(item, origin)| StoredItem::Repeated { item, origin });
            library
                .unpack(StoredFrame { items: items.collect(), ..catalogue.pack(frame.clone()) })
                .is_ok()
        };
        assert!(loads(&[(0, Some(DVec3::ONE))]));
        assert!(!loads(&[(1, None)]));
        assert!(!loads(&[(0, None), (0, None)]));
        assert!(!loads(&[(0, Some(DVec3::NAN))]));
    }
}
