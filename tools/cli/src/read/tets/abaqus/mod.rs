//! Abaqus's `.inp`: flat, as CalculiX and most meshers write it, or with parts and instances.

mod assembly;
mod deck;
mod sets;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use assembly::{Scope, reals, scopes, system};
use deck::{Card, Deck, Line};
use glam::{DAffine3, DVec3};

use super::Model;
use super::model::Shape;
use super::scanner::{clipped, finite, integer};

pub fn read(path: &Path, bytes: &[u8], model: &mut Model) -> Result<()> {
    let mut deck = Deck::default();
    deck.read(bytes, None, path.parent().unwrap_or(Path::new("")))?;
    let scopes = scopes(&deck.cards, model)?;
    let mut reader =
        Reader { model, scopes: &scopes, elements: HashMap::new(), sections: Vec::new() };
    for (index, scope) in (0..).zip(&scopes) {
        reader.model.scope = index;
        reader.read(scope)?;
    }
    // Sections say which sets have materials. Without any, all may.
    let sections = reader.sections;
    if !sections.is_empty() {
        model.sets.iter_mut().for_each(|set| set.is_region = false);
        sections.iter().for_each(|name| model.set(name).is_region = true);
    }
    model.side_files = deck.included;
    Ok(())
}

/// The shape and the count of nodes of a solid type, such as C3D10M or DC3D8.
fn solid(name: &str) -> Result<Option<(Shape, usize)>> {
    let name = name.to_uppercase();
    let shell = || name.strip_prefix("SC").or(name.strip_prefix("CSS"));
    let Some(rest) = name.split_once("C3D").map(|it| it.1).or_else(shell) else { return Ok(None) };
    let count = rest.split(|letter: char| !letter.is_ascii_digit()).next().unwrap_or_default();
    let shape = match count {
        "4" | "10" => Shape::Tet,
        "5" | "13" => Shape::Pyramid,
        "6" | "15" => Shape::Wedge,
        "8" | "20" | "27" => Shape::Hex,
        _ => bail!("the element type {} is not read", clipped(&name)),
    };
    Ok(Some((shape, count.parse()?)))
}

struct Reader<'a> {
    model: &'a mut Model,
    scopes: &'a [Scope<'a>],
    /// By scope and number.
    elements: HashMap<(u32, i64), u32>,
    /// The sets that a section names.
    sections: Vec<String>,
}

impl Reader<'_> {
    /// Nodes go first, since a file may list them after their elements.
    fn read(&mut self, scope: &Scope) -> Result<()> {
        let mut place = scope.place;
        for card in &scope.cards {
            match &*card.keyword {
                "system" => {
                    place = scope.place * system(card).with_context(|| card.head.to_string())?
                }
                "node" => self.nodes(card, place)?,
                _ => {}
            }
        }
        for card in scope.cards.iter().filter(|card| card.keyword == "element") {
            self.elements(card)?;
        }
        for card in &scope.cards {
            match &*card.keyword {
                "nset" | "elset" => self.set(card)?,
                "surface" => self.surface(card)?,
                "solidsection" => self.sections.push(self.full_name(card.required("ELSET")?)),
                _ => {}
            }
        }
        Ok(())
    }

    fn full_name(&self, name: &str) -> String {
        match self.scopes[self.model.scope as usize].name {
            "" => name.into(),
            instance => format!("{instance}.{name}"),
        }
    }

    fn nodes(&mut self, card: &Card, place: DAffine3) -> Result<()> {
        let is_plain = card.parameter("SYSTEM").is_none_or(|it| it.eq_ignore_ascii_case("R"));
        ensure!(is_plain, "{}: only rectangular coordinates are read", card.head);
        let set = card.parameter("NSET").map(|name| self.full_name(name));
        for line in &card.lines {
            let mut add = || {
                let fields = line.fields();
                let (number, mut values) = (integer(fields[0])?, reals(&fields[1..])?);
                let has_normal =
                    values.len() == 6 && DVec3::from_slice(&values[3..]).is_normalized();
                let fits = (1..=3).contains(&values.len()) || has_normal;
                ensure!(fits, "a node is its number and x, y, z, with decimal points");
                values.resize(3, 0.0);
                let position = place.transform_point3(DVec3::from_slice(&values));
                self.model.add_node(number, finite(position)?)
            };
            let node = add().with_context(|| line.to_string())?;
            set.iter().for_each(|name| self.model.set(name).nodes.push(node));
        }
        Ok(())
    }

    fn elements(&mut self, card: &Card) -> Result<()> {
        let solid = solid(card.required("TYPE")?).with_context(|| card.head.to_string())?;
        let set = card.parameter("ELSET").map(|name| self.full_name(name));
        let mut lines = card.lines.iter().peekable();
        while let Some(first) = lines.next() {
            let mut add = || {
                let mut fields = first.fields();
                // Some writers end every line with a comma and some none, so the count decides.
                let wanted = solid.map_or(0, |(_, count)| 1 + count);
                while let Some(next) = lines.next_if(|next: &&Line| {
                    fields.len() < wanted && fields.len() + next.fields().len() <= wanted
                }) {
                    fields.extend(next.fields());
                }
                let Some((shape, count)) = solid else { return Ok(self.other_element(&fields)) };
                let numbers = fields.into_iter().map(integer).collect::<Result<Vec<_>>>()?;
                let given = numbers.len() - 1;
                ensure!(given == count, "this element has {given} nodes, and its type has {count}");
                Ok(Some((numbers[0], self.model.add_element(shape, &numbers[1..])?)))
            };
            if let Some((number, element)) = add().with_context(|| first.to_string())? {
                self.elements.insert((self.model.scope, number), element);
                set.iter().for_each(|name| self.model.set(name).elements.push(element));
            }
        }
        Ok(())
    }

    /// A shell or a beam only lends its nodes to sets, so one that cannot be read is no loss.
    fn other_element(&mut self, fields: &[&str]) -> Option<(i64, u32)> {
        let numbers: Vec<_> = fields.iter().map(|it| it.parse().ok()).collect::<Option<_>>()?;
        Some((numbers[0], self.model.add_element(Shape::Face, &numbers[1..]).ok()?))
    }
}
