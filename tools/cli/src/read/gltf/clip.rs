//! glTF's animations. Only the one that is wanted is checked.

use anyhow::{Context, Result, bail, ensure};
use crumple::skeleton::Transform;
use glam::Vec4;
use serde::Deserialize;

use super::data::Data;
use super::{File, item};
use crate::read::clip::{Channel, Clip, Interpolation, Property, WantedClip};

#[derive(Deserialize)]
struct Animations {
    #[serde(default)]
    animations: Vec<Animation>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Animation {
    name: String,
    channels: Vec<Link>,
    samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
struct Link {
    sampler: usize,
    target: Target,
}

#[derive(Deserialize)]
struct Target {
    node: Option<usize>,
    path: String,
}

#[derive(Deserialize)]
struct Sampler {
    input: usize,
    output: usize,
    interpolation: Option<String>,
}

/// `bones` holds the bone of each node that is one.
pub fn read(
    file: &File,
    data: &Data,
    wanted: WantedClip,
    bones: &[Option<u32>],
    rest: Vec<Transform>,
) -> Result<Option<Clip>> {
    if matches!(wanted, WantedClip::None) {
        return Ok(None);
    }
    let Animations { mut animations } = file.read()?;
    for (index, animation) in animations.iter_mut().enumerate().filter(|(_, a)| a.name.is_empty()) {
        animation.name = format!("#{index}");
    }
    let bone = |link: &Link| *bones.get(link.target.node?)?;
    animations.retain(|animation| animation.channels.iter().any(|link| bone(link).is_some()));
    let chosen = if let WantedClip::Named(name) = wanted {
        let names = Vec::from_iter(animations.iter().map(|animation| &animation.name));
        let found = animations.iter().find(|animation| animation.name == name);
        Some(found.with_context(|| format!("it has no clip {name:?}; its clips are {names:?}"))?)
    } else {
        let walks = animations.iter().filter(|a| a.name.to_lowercase().contains("walk"));
        walks.min_by_key(|animation| animation.name.len()).or(animations.first())
    };
    let Some(Animation { name, channels, samplers }) = chosen else { return Ok(None) };

    let mut clip = Clip { name: name.clone(), rest, channels: Vec::new() };
    for (index, link) in channels.iter().enumerate() {
        let property = match link.target.path.as_str() {
            "translation" => Property::Translation,
            "rotation" => Property::Rotation,
            "scale" => Property::Scale,
            _ => continue,
        };
        let Some(bone) = bone(link) else { continue };
        let channel = item(samplers, link.sampler, "sampler")
            .and_then(|sampler| channel(data, sampler, bone as usize, property));
        clip.channels.push(channel.with_context(|| format!("clip {name:?}, channel {index}"))?);
    }
    Ok(Some(clip))
}

fn channel(data: &Data, sampler: &Sampler, bone: usize, property: Property) -> Result<Channel> {
    let (interpolation, each) = match sampler.interpolation.as_deref() {
        Some("STEP") => (Interpolation::Step, 1),
        Some("LINEAR") | None => (Interpolation::Linear, 1),
        Some("CUBICSPLINE") => (Interpolation::Cubic, 3),
        Some(other) => bail!("{other:?} is not an interpolation"),
    };
    let times = data.rows(sampler.input, &["SCALAR"])?.values;
    let times = Vec::from_iter(times.iter().map(|&time| time as f32));
    ensure!(!times.is_empty(), "it has no keys");
    ensure!(times.is_sorted() && times.iter().all(|t| t.is_finite()), "its times are out of order");

    let shape = if property == Property::Rotation { "VEC4" } else { "VEC3" };
    let vector =
        |row: &[f64]| Vec4::from_array([0, 1, 2, 3].map(|i| row.get(i).map_or(0.0, |&x| x as f32)));
    let values = Vec::from_iter(data.rows(sampler.output, &[shape])?.iter().map(vector));
    let (keys, count) = (times.len(), values.len());
    ensure!(count == each * keys, "it has {count} values for {keys} keys");
    ensure!(values.iter().all(|value| value.is_finite()), "one of its values is not a number");
    Ok(Channel { bone, property, interpolation, times, values })
}
