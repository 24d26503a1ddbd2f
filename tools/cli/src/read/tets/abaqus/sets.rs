//! Sets of nodes and of elements, and surfaces.

use anyhow::{Context, Result, bail};

use super::Reader;
use super::deck::Card;
use crate::read::tets::model::distinct;
use crate::read::tets::scanner::integer;

impl Reader<'_> {
    pub fn set(&mut self, card: &Card) -> Result<()> {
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

    /// It becomes a set of the nodes that it lists, or of the corners of the faces, S1 and so on.
    pub fn surface(&mut self, card: &Card) -> Result<()> {
        let kind = card.parameter("TYPE").unwrap_or("element").to_lowercase();
        let Some(name) = card.parameter("NAME").filter(|_| kind == "element" || kind == "node")
        else {
            return Ok(());
        };
        let (name, own, mut nodes) = (self.full_name(name), self.model.scope, Vec::new());
        for line in &card.lines {
            let fields = line.fields();
            let members =
                self.named(fields[0], kind == "node").with_context(|| line.to_string())?;
            self.model.scope = own;
            let side = fields.get(1).and_then(|it| it.strip_prefix(['S', 's'])?.parse().ok());
            match side.and_then(|side: usize| side.checked_sub(1)) {
                _ if kind == "node" => nodes.extend(members),
                Some(face) => {
                    nodes.extend(members.iter().flat_map(|&it| self.model.face_of(it, face)));
                }
                None => {}
            }
        }
        if !nodes.is_empty() {
            self.model.set(&name).nodes.extend(distinct(nodes));
        }
        Ok(())
    }

    fn scope(&self, instance: &str) -> Option<u32> {
        self.scopes.iter().position(|it| it.name.eq_ignore_ascii_case(instance)).map(|it| it as u32)
    }

    fn range(&mut self, fields: &[&str]) -> Result<impl Iterator<Item = i64> + use<>> {
        let numbers = fields.iter().map(|field| integer(field)).collect::<Result<Vec<_>>>()?;
        let (first, last, step) = match numbers[..] {
            [first, last] => (first, last, 1),
            [first, last, step] if step > 0 => (first, last, step),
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
