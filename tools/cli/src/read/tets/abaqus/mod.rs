//! Abaqus's `.inp`: flat, as CalculiX and most meshers write it, or with parts and instances.

mod deck;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use deck::{Card, Deck, Line};
use glam::{DAffine3, DVec3};

use super::Model;
use super::model::{Shape, distinct};
use super::scanner::{clipped, finite, integer, real};

/// Keywords that make nodes or elements by rule, or move them. Without them the mesh would be wrong.
const GENERATORS: [&str; 6] = ["ngen", "nfill", "ncopy", "nmap", "elgen", "elcopy"];

/// Cards whose nodes and elements share one numbering.
#[derive(Clone, Default)]
struct Scope<'a> {
    /// An instance's, or empty for the rest of the file.
    name: &'a str,
    place: DAffine3,
    cards: Vec<&'a Card>,
}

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

/// The instances, or the parts if there are none, and then the rest of the file.
fn scopes<'a>(cards: &'a [Card], model: &mut Model) -> Result<Vec<Scope<'a>>> {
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
fn reals(fields: &[&str]) -> Result<Vec<f64>> {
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
fn system(card: &Card) -> Result<DAffine3> {
    let numbers = reals(&Vec::from_iter(card.lines.iter().flat_map(Line::fields)))?;
    let points = Vec::from_iter(numbers.as_chunks().0.iter().copied().map(DVec3::from_array));
    let origin = points.first().copied().unwrap_or_default();
    let x = points.get(1).map_or(DVec3::X, |point| point - origin);
    let z = points.get(2).map_or(DVec3::Z, |point| x.cross(point - origin)).normalize();
    let x = x.reject_from_normalized(z).normalize();
    Ok(DAffine3::from_cols(x, z.cross(x), z, origin))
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
        let mut lines = card.lines.iter();
        while let Some(first) = lines.next() {
            let mut add = || {
                let (mut fields, mut last) = (first.fields(), first);
                // Some writers end every line with a comma, so a solid's count decides.
                while last.goes_on() && solid.is_some_and(|(_, count)| fields.len() <= count) {
                    last = lines.next().context("this element is cut short")?;
                    fields.extend(last.fields());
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

    fn set(&mut self, card: &Card) -> Result<()> {
        let (of_nodes, own) = (card.keyword == "nset", self.model.scope);
        let name = self.full_name(card.required(if of_nodes { "NSET" } else { "ELSET" })?);
        let scope = card.parameter("INSTANCE").and_then(|name| self.scope(name)).unwrap_or(own);
        let (generates, mut members) = (card.parameter("GENERATE").is_some(), Vec::new());
        for line in &card.lines {
            let fields = line.fields();
            let mut add = || {
                if generates {
                    self.model.scope = scope;
                    let numbers = self.range(&fields)?;
                    members.extend(numbers.filter_map(|number| self.member(number, of_nodes)));
                }
                for field in fields.iter().filter(|_| !generates) {
                    self.model.scope = scope;
                    members.extend(self.named(field, of_nodes)?);
                }
                anyhow::Ok(())
            };
            add().with_context(|| line.to_string())?;
        }
        self.model.scope = own;
        if let Some(elements) = card.parameter("ELSET").filter(|_| of_nodes) {
            for element in self.named(elements, false)? {
                members.extend(self.model.nodes_of(element));
            }
        }
        let set = self.model.set(&name);
        if of_nodes { &mut set.nodes } else { &mut set.elements }.extend(distinct(members));
        set.is_region &= card.parameter("INTERNAL").is_none();
        Ok(())
    }

    fn scope(&self, instance: &str) -> Option<u32> {
        self.scopes.iter().position(|it| it.name.eq_ignore_ascii_case(instance)).map(|it| it as u32)
    }

    fn range(&mut self, fields: &[&str]) -> Result<impl Iterator<Item = i64> + use<>> {
        let numbers = fields.iter().map(|field| integer(field)).collect::<Result<Vec<_>>>()?;
        let (first, last, step) = match numbers[..] {
            [first, last] => (first, last, 1),
            [first, last, step @ 1..] => (first, last, step),
            _ => bail!("a range is its first number, its last, and maybe a step above 0"),
        };
        self.model.spend((last.saturating_sub(first).max(0) / step) as usize)?;
        Ok((first..=last).step_by(step as usize))
    }

    /// A set may list numbers that nothing has.
    fn member(&self, number: i64, of_nodes: bool) -> Option<u32> {
        match of_nodes {
            true => self.model.node(number).ok(),
            false => self.elements.get(&(self.model.scope, number)).copied(),
        }
    }

    /// What a number or a set's name stands for, with or without its instance.
    fn named(&mut self, field: &str, of_nodes: bool) -> Result<Vec<u32>> {
        let placed = field.split_once('.').and_then(|(it, rest)| Some((self.scope(it)?, rest)));
        let (scope, field) = placed.unwrap_or((self.model.scope, field));
        self.model.scope = scope;
        if let Ok(number) = field.parse() {
            return Ok(Vec::from_iter(self.member(number, of_nodes)));
        }
        let set = self.model.find_set(&self.full_name(field)).map(|set| &self.model.sets[set]);
        let members = set.map(|set| if of_nodes { &set.nodes } else { &set.elements });
        let members = members.cloned().unwrap_or_default();
        self.model.spend(members.len()).map(|()| members)
    }
}
