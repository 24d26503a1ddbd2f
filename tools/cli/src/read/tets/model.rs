//! Nodes, elements and sets as a file numbers them, and the tets that they come to.

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use glam::DVec3;

use super::{Set, Tets};
use crate::read::MAX_ELEMENTS;

/// The most that all of a file's elements and sets may list between them.
const MAX_ENTRIES: usize = 4 * MAX_ELEMENTS;

/// An element of any order. Every format lists its corners first, and in the same way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Point,
    Edge,
    Face,
    Tet,
    Pyramid,
    Wedge,
    Hex,
}

impl Shape {
    /// None, unless it is solid.
    fn corners(self) -> usize {
        [0, 0, 0, 4, 5, 6, 8][self as usize]
    }

    /// What a set of such elements is called, if the file only numbers it.
    pub fn set_name(self, number: i64) -> String {
        format!("{}{number}", ["node-", "edge-", "face-"].get(self as usize).unwrap_or(&""))
    }

    /// The corners round each face of a solid, in the order in which Abaqus numbers them.
    fn faces(self) -> &'static [&'static [usize]] {
        match self {
            Self::Point | Self::Edge | Self::Face => &[],
            Self::Tet => &[&[0, 1, 2], &[0, 1, 3], &[1, 2, 3], &[2, 0, 3]],
            Self::Pyramid => &[&[0, 1, 2, 3], &[0, 1, 4], &[1, 2, 4], &[2, 3, 4], &[3, 0, 4]],
            Self::Wedge => &[&[0, 1, 2], &[3, 4, 5], &[0, 1, 4, 3], &[1, 2, 5, 4], &[2, 0, 3, 5]],
            Self::Hex => &[
                &[0, 1, 2, 3],
                &[4, 5, 6, 7],
                &[0, 1, 5, 4],
                &[1, 2, 6, 5],
                &[2, 3, 7, 6],
                &[3, 0, 4, 7],
            ],
        }
    }

    /// Its tets. Each face is cut from its lowest node, so neighbours cut it alike, and the pieces
    /// are joined to the lowest node of all (Dompierre et al. 1999, "How to subdivide pyramids, prisms
    /// and hexahedra into tetrahedra").
    fn split(self, corners: &[u32], tets: &mut Vec<[u32; 4]>) {
        if self == Self::Tet {
            return tets.extend(corners.first_chunk());
        }
        let apex = corners.iter().copied().fold(u32::MAX, u32::min);
        for face in self.faces() {
            let mut ring = Vec::from_iter(face.iter().map(|&corner| corners[corner]));
            let lowest = (0..ring.len()).min_by_key(|&at| ring[at]).unwrap_or_default();
            ring.rotate_left(lowest);
            // A hex that repeats nodes stands for a simpler shape.
            let sides = ring[1..].windows(2).filter(|it| it[0] != it[1] && !it.contains(&ring[0]));
            tets.extend(sides.filter(|_| ring[0] != apex).map(|it| [apex, ring[0], it[0], it[1]]));
        }
    }
}

/// A set while the file is read.
#[derive(Clone, Default)]
pub struct Members {
    pub name: String,
    pub elements: Vec<u32>,
    pub nodes: Vec<u32>,
    pub is_region: bool,
}

#[derive(Default)]
pub struct Model {
    /// Each has its own numbering of nodes.
    pub scope: u32,
    pub sets: Vec<Members>,
    pub side_files: Vec<PathBuf>,
    nodes: Vec<DVec3>,
    node_numbers: HashMap<(u32, i64), u32>,
    /// Each with its run of `listed`.
    elements: Vec<(Shape, Range<usize>)>,
    listed: Vec<u32>,
    set_numbers: HashMap<String, usize>,
    entries: usize,
}

impl Model {
    /// Counts work that a short file could ask for without end.
    pub fn spend(&mut self, entries: usize) -> Result<()> {
        self.entries = self.entries.saturating_add(entries);
        ensure!(
            self.entries <= MAX_ENTRIES,
            "its elements and sets list more than {MAX_ENTRIES} things"
        );
        Ok(())
    }

    pub fn add_node(&mut self, number: i64, position: DVec3) -> Result<u32> {
        ensure!(self.nodes.len() < MAX_ELEMENTS, "more than {MAX_ELEMENTS} nodes");
        let index =
            *self.node_numbers.entry((self.scope, number)).or_insert(self.nodes.len() as u32);
        if index as usize == self.nodes.len() {
            self.nodes.push(position);
        }
        ensure!(self.nodes[index as usize] == position, "node {number} is in two places");
        Ok(index)
    }

    pub fn node(&self, number: i64) -> Result<u32> {
        let index = self.node_numbers.get(&(self.scope, number));
        index.copied().with_context(|| format!("there is no node {number}"))
    }

    pub fn add_element(&mut self, shape: Shape, numbers: &[i64]) -> Result<u32> {
        let (count, corners, start) = (numbers.len(), shape.corners(), self.listed.len());
        ensure!(count >= corners, "an element of {corners} corners has only {count} nodes");
        self.spend(count.max(1))?;
        for &number in numbers {
            self.listed.push(self.node(number)?);
        }
        self.elements.push((shape, start..self.listed.len()));
        Ok(self.elements.len() as u32 - 1)
    }

    pub fn nodes_of(&self, element: u32) -> &[u32] {
        &self.listed[self.elements[element as usize].1.clone()]
    }

    /// The corners of one of a solid element's faces, if it has so many.
    pub fn face_of(&self, element: u32, face: usize) -> impl Iterator<Item = u32> {
        let corners = self.elements[element as usize].0.faces().get(face).copied();
        corners.unwrap_or_default().iter().map(move |&corner| self.nodes_of(element)[corner])
    }

    pub fn find_set(&self, name: &str) -> Option<usize> {
        self.set_numbers.get(&name.to_lowercase()).copied()
    }

    /// A set, which is added if it is new.
    pub fn set(&mut self, name: &str) -> &mut Members {
        let index = *self.set_numbers.entry(name.to_lowercase()).or_insert(self.sets.len());
        if index == self.sets.len() {
            self.sets.push(Members { name: name.into(), is_region: true, ..Members::default() });
        }
        &mut self.sets[index]
    }

    /// Puts an element in the set of a number. Zero is none.
    pub fn mark(&mut self, element: u32, number: i64) {
        if number != 0 {
            self.set(&self.elements[element as usize].0.set_name(number)).elements.push(element);
        }
    }

    pub fn mark_node(&mut self, node: u32, number: i64) {
        if number != 0 {
            self.set(&Shape::Point.set_name(number)).nodes.push(node);
        }
    }

    pub fn finish(self) -> Result<Tets> {
        let mut kept = vec![true; self.nodes.len()];
        let (mut tets, mut starts) = (Vec::new(), vec![0]);
        for (shape, run) in &self.elements {
            let (corners, rest) = self.listed[run.clone()].split_at(shape.corners());
            shape.split(corners, &mut tets);
            starts.push(tets.len() as u32);
            rest.iter().filter(|_| !corners.is_empty()).for_each(|&it| kept[it as usize] = false);
        }
        ensure!(tets.len() <= MAX_ELEMENTS, "more than {MAX_ELEMENTS} tets");
        tets.as_flattened().iter().for_each(|&node| kept[node as usize] = true);

        let (mut nodes, mut places) = (Vec::new(), Vec::new());
        for (&node, kept) in self.nodes.iter().zip(kept) {
            places.push(kept.then_some(nodes.len() as u32));
            nodes.extend(kept.then_some(node));
        }
        let place = |node: &u32| places[*node as usize];
        tets.as_flattened_mut().iter_mut().for_each(|node| *node = place(node).unwrap_or_default());
        let set = |members: &Members| {
            let Members { name, elements, nodes, is_region } = members;
            let tets = elements.iter().flat_map(|&it| starts[it as usize]..starts[it as usize + 1]);
            // Abaqus gives one name to the nodes of a face and to the elements behind it.
            let whole = elements.iter().filter(|_| nodes.is_empty());
            let nodes = nodes.iter().chain(whole.flat_map(|&it| self.nodes_of(it)));
            let [tets, nodes] = [tets.collect(), nodes.filter_map(place).collect()].map(distinct);
            Set { name: name.clone(), tets, nodes, is_region: *is_region }
        };
        let sets = self.sets.iter().map(set).collect();
        Ok(Tets { nodes, tets, sets, side_files: self.side_files })
    }
}

pub fn distinct(mut values: Vec<u32>) -> Vec<u32> {
    values.sort_unstable();
    values.dedup();
    values
}
