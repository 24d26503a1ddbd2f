//! Parts, their instances, and the frames that place nodes.

use anyhow::{Context, Result, bail};
use glam::{DAffine3, DVec3};

use super::deck::{Card, Line};
use crate::read::tets::Model;
use crate::read::tets::scanner::real;

/// Keywords that make nodes or elements by rule, or move them. Without them the mesh would be wrong.
const GENERATORS: [&str; 6] = ["ngen", "nfill", "ncopy", "nmap", "elgen", "elcopy"];

/// Cards whose nodes and elements share one numbering.
#[derive(Clone, Default)]
pub struct Scope<'a> {
    /// An instance's, or empty for the rest of the file.
    pub name: &'a str,
    pub place: DAffine3,
    pub cards: Vec<&'a Card>,
}

/// The instances, or the parts if there are none, and then the rest of the file.
pub fn scopes<'a>(cards: &'a [Card], model: &mut Model) -> Result<Vec<Scope<'a>>> {
    let (mut parts, mut instances, mut rest) = (Vec::<Scope>::new(), Vec::new(), Scope::default());
    let mut within = "";
    for card in cards {
        match &*card.keyword {
            "part" => parts.push(Scope { name: card.required("NAME")?, ..Scope::default() }),
            "instance" => {
                let (name, wanted) = (card.required("NAME")?, card.required("PART")?);
                let part = parts.iter().find(|part| part.name.eq_ignore_ascii_case(wanted));
                let part =
                    part.with_context(|| format!("{}: there is no part {wanted:?}", card.head))?;
                model.spend(part.cards.iter().map(|card| 1 + card.lines.len()).sum())?;
                instances.push(Scope { name, place: placement(card)?, cards: part.cards.clone() });
            }
            "endpart" | "endinstance" => {}
            keyword if GENERATORS.contains(&keyword) => {
                bail!("{}: *{keyword} is not read; write the mesh out in full", card.head)
            }
            _ => {
                let open = match within {
                    "part" => parts.last_mut(),
                    "instance" => instances.last_mut(),
                    _ => None,
                };
                open.unwrap_or(&mut rest).cards.push(card);
                continue;
            }
        }
        within = &card.keyword;
    }
    let mut scopes = if instances.is_empty() { parts } else { instances };
    scopes.push(rest);
    Ok(scopes)
}

/// A blank field is zero.
pub fn reals(fields: &[&str]) -> Result<Vec<f64>> {
    fields.iter().map(|&field| if field.is_empty() { Ok(0.0) } else { real(field) }).collect()
}

/// A shift, and then a turn about the line through two points.
fn placement(instance: &Card) -> Result<DAffine3> {
    instance.lines.iter().try_fold(DAffine3::IDENTITY, |place, line| {
        let step = || match reals(&line.fields())?[..] {
            [x, y, z] => Ok(DAffine3::from_translation(DVec3::new(x, y, z))),
            [ax, ay, az, bx, by, bz, degrees] => {
                let (a, b) = (DVec3::new(ax, ay, az), DVec3::new(bx, by, bz));
                let axis = (b - a).try_normalize().context("the axis of the turn has no length")?;
                let turn = DAffine3::from_axis_angle(axis, degrees.to_radians());
                Ok(DAffine3::from_translation(a) * turn * DAffine3::from_translation(-a))
            }
            _ => bail!("an instance is shifted by 3 numbers, and turned by 7"),
        };
        Ok(step().with_context(|| line.to_string())? * place)
    })
}

/// The frame of the nodes that follow: its origin, then maybe points along x and towards y.
pub fn system(card: &Card) -> Result<DAffine3> {
    let numbers = reals(&Vec::from_iter(card.lines.iter().flat_map(Line::fields)))?;
    let points = Vec::from_iter(numbers.as_chunks().0.iter().copied().map(DVec3::from_array));
    let origin = points.first().copied().unwrap_or_default();
    let x = points.get(1).map_or(DVec3::X, |point| point - origin);
    let z = points.get(2).map_or(DVec3::Z, |point| x.cross(point - origin)).normalize();
    let x = x.reject_from_normalized(z).normalize();
    Ok(DAffine3::from_cols(x, z.cross(x), z, origin))
}
