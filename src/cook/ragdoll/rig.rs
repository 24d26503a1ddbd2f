//! A rig as an anatomist would see it: one tree of the bones that are part of the animal, without
//! its controls, props and clothes. Places are in model space, in metres.

use glam::Vec3;

use super::names::{self, Name};
use super::skin::Skin;
use super::{BoneRole, RagdollSource, greatest, least};
use crate::error::{Result, ensure};
use crate::math::Bounds;
use crate::skeleton::Space;

/// A bone named as a control is flesh all the same if it moves this share of the mesh.
const CONTROL_AREA: f32 = 0.05;
/// Bones within this share of the rig's size are at one place.
const SAME_PLACE: f32 = 0.01;
/// Bones within this share of the rig's size can be neighbours in one body.
const NEAR: f32 = 0.12;
/// The least and greatest size, in metres.
const SIZES: [f32; 2] = [1e-3, 2e3];

pub struct Rig {
    pub places: Vec<Vec3>,
    pub names: Vec<Name>,
    pub skin: Skin,
    /// What the caller said of each bone.
    pub given: Vec<Option<BoneRole>>,
    /// The parts of a human, by the caller's word and then by name.
    pub cast: Vec<(usize, BoneRole)>,
    /// Bones whose skin does not count.
    pub ignored: Vec<bool>,
    /// The diagonal of the box around the animal.
    pub size: f32,
    /// The bones of the tree, each after its parent. The first is its root.
    pub order: Vec<usize>,
    pub parents: Vec<Option<usize>>,
    pub children: Vec<Vec<usize>>,
    /// The furthest place that each bone leads to.
    pub tips: Vec<Vec3>,
}

/// The skeleton's own hierarchy.
struct Hierarchy {
    order: Vec<usize>,
    parents: Vec<Option<usize>>,
}

impl Hierarchy {
    /// Each bone with its parent, parents first.
    fn links(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        self.order.iter().filter_map(|&bone| Some((bone, self.parents[bone]?)))
    }
}

impl Rig {
    pub fn new(source: &RagdollSource<'_>, unit: f32) -> Result<Self> {
        let (skeleton, count) = (source.skeleton, source.skeleton.bones().len());
        let hierarchy = Hierarchy {
            order: skeleton.order().iter().map(|&bone| bone as usize).collect(),
            parents: skeleton.bones().iter().map(|b| b.parent.map(|p| p as usize)).collect(),
        };
        let mut given = vec![None; count];
        source.roles.iter().for_each(|&(bone, role)| given[bone as usize] = Some(role));
        let mut rig = Self {
            places: skeleton.bind_pose(Space::Model).iter().map(|t| t.translation * unit).collect(),
            names: names::read(skeleton.bones()),
            skin: Skin::new(source, unit),
            given,
            cast: Vec::new(),
            ignored: vec![false; count],
            size: 0.0,
            order: Vec::new(),
            parents: vec![None; count],
            children: vec![Vec::new(); count],
            tips: Vec::new(),
        };
        rig.cast_and_ignore(&hierarchy);
        let flesh = rig.flesh(&hierarchy);
        ensure!(flesh.contains(&true), InvalidArgument, "fit.roles leaves no bone to give a body");

        let bones = (0..count).filter(|&bone| flesh[bone]).map(|bone| rig.places[bone]);
        let skin = rig.skin.samples.iter().filter(|sample| !rig.ignored[sample.bone]);
        let size = Bounds::of(bones.chain(skin.map(|sample| sample.position))).size().length();
        let [smallest, largest] = SIZES;
        ensure!(
            (smallest..=largest).contains(&size),
            InvalidArgument,
            "the rig must be from {smallest} to {largest} m across, got {size}: check fit.unit"
        );
        rig.size = size;
        rig.grow(&hierarchy, &flesh);
        rig.find_tips();
        Ok(rig)
    }

    pub fn has_skin(&self) -> bool {
        !self.skin.samples.is_empty()
    }

    /// The bone that plays a part.
    pub fn playing(&self, role: BoneRole) -> Option<usize> {
        self.cast.iter().find(|(_, played)| *played == role).map(|&(bone, _)| bone)
    }

    /// A bone, then its parent in the tree, and so on.
    pub fn lineage(&self, bone: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(bone), |&bone| self.parents[bone])
    }

    pub fn descends(&self, bone: usize, from: usize) -> bool {
        self.lineage(bone).any(|above| above == from)
    }

    pub fn distance(&self, a: usize, b: usize) -> f32 {
        self.places[a].distance(self.places[b])
    }

    /// How far a bone and those below it extend.
    pub fn reach(&self, bone: usize) -> f32 {
        self.places[bone].distance(self.tips[bone])
    }

    /// How far along `up` the lowest bone is.
    pub fn lowest(&self, up: Vec3) -> f32 {
        let height = |&bone: &usize| self.places[bone].dot(up).min(self.tips[bone].dot(up));
        self.order.iter().map(height).fold(f32::MAX, f32::min)
    }

    /// A bone, then its child that leads furthest, and so on.
    pub fn path(&self, bone: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(bone), |&bone| self.furthest_child(bone))
    }

    /// Whether the fit may choose to give a bone a body.
    pub fn is_eligible(&self, bone: usize) -> bool {
        self.given[bone] != Some(BoneRole::Merged) && !self.names[bone].corrective
    }

    /// The far end of a bone's own skin, which is its origin if it has none.
    pub fn skin_tip(&self, bone: usize) -> Vec3 {
        let place = self.places[bone];
        if self.skin.areas[bone] > 0.0 { 2.0 * self.skin.centres[bone] - place } else { place }
    }

    fn furthest_child(&self, bone: usize) -> Option<usize> {
        let children = self.children[bone].iter().copied();
        greatest(children, |&child| self.tips[child].distance(self.places[bone]))
    }

    fn cast_and_ignore(&mut self, hierarchy: &Hierarchy) {
        let given = self.given.iter().enumerate().filter_map(|(bone, role)| Some((bone, (*role)?)));
        self.cast = given.filter(|(_, role)| role.is_human()).collect();
        let mut refused: Vec<bool> =
            self.given.iter().map(|&role| role == Some(BoneRole::Ignored)).collect();
        hierarchy.links().for_each(|(bone, parent)| refused[bone] |= refused[parent]);
        for (bone, role) in names::cast(&self.names, &hierarchy.order, &self.skin.areas) {
            let free = matches!(self.given[bone], None | Some(BoneRole::Body));
            if free && !refused[bone] && self.playing(role).is_none() {
                self.cast.push((bone, role));
            }
        }

        // A node called `SwordFighter` may hold the whole rig.
        let count = self.places.len();
        let mut held = vec![1; count];
        self.cast.iter().for_each(|&(bone, _)| held[bone] = count);
        hierarchy.links().rev().for_each(|(bone, parent)| held[parent] += held[bone]);
        for &bone in &hierarchy.order {
            let inherited = hierarchy.parents[bone].is_some_and(|parent| self.ignored[parent]);
            let worn = self.names[bone].accessory && 4 * held[bone] < 3 * count;
            self.ignored[bone] = match self.given[bone] {
                Some(role) => role == BoneRole::Ignored,
                None => inherited || worn,
            };
        }
    }

    /// The bones that are surely part of the animal.
    fn flesh(&self, hierarchy: &Hierarchy) -> Vec<bool> {
        let count = self.places.len();
        let is_flesh = |bone: usize| {
            let (control, area) = (self.names[bone].control, self.skin.areas[bone]);
            let least = if control { CONTROL_AREA } else { 0.0 };
            !self.ignored[bone] && if self.has_skin() { area > least } else { !control }
        };
        let mut flesh: Vec<bool> = (0..count).map(is_flesh).collect();
        if !self.has_skin() {
            self.drop_ground_roots(hierarchy, &mut flesh);
        }
        self.cast.iter().for_each(|&(bone, _)| flesh[bone] = true);
        (0..count).for_each(|bone| flesh[bone] |= self.given[bone] == Some(BoneRole::Body));
        if flesh.contains(&true) { flesh } else { self.ignored.iter().map(|is| !is).collect() }
    }

    /// Leaves out the bones that stand at the model's origin only to carry the rest.
    fn drop_ground_roots(&self, hierarchy: &Hierarchy, flesh: &mut [bool]) {
        let size = Bounds::of(self.places.iter().copied()).size().length();
        let mut lengths: Vec<f32> = hierarchy.links().map(|(a, b)| self.distance(a, b)).collect();
        lengths.sort_by(f32::total_cmp);
        let usual = lengths.get(lengths.len() / 2).copied().unwrap_or(0.0);
        let at_origin = |bone: usize| self.places[bone].length() < SAME_PLACE * size;
        let mut is_parent = vec![false; flesh.len()];
        hierarchy.links().for_each(|(_, parent)| is_parent[parent] = true);
        let mut has_neighbour = vec![false; flesh.len()];
        for (bone, parent) in
            hierarchy.links().filter(|&(bone, _)| is_parent[bone] && !at_origin(bone))
        {
            has_neighbour[parent] |= self.distance(bone, parent) < (NEAR * size).max(1.5 * usual);
        }
        for &bone in &hierarchy.order {
            let on_top = hierarchy.parents[bone].is_none_or(|parent| !flesh[parent]);
            flesh[bone] &= !(on_top && at_origin(bone) && !has_neighbour[bone] && flesh.len() > 2);
        }
    }

    /// Builds the tree from the flesh and the bones that join it.
    fn grow(&mut self, hierarchy: &Hierarchy, flesh: &[bool]) {
        let count = flesh.len();
        let (mut leads_to_flesh, mut near_branches) = (flesh.to_vec(), vec![0; count]);
        for (bone, parent) in hierarchy.links().rev() {
            leads_to_flesh[parent] |= leads_to_flesh[bone];
            let near = self.distance(bone, parent) < NEAR * self.size;
            near_branches[parent] += u32::from(flesh[bone] && near);
        }
        // For each bone, the nearest one of the tree at or above it, and the root of that one.
        let mut nearest: Vec<Option<usize>> = vec![None; count];
        let mut trees: Vec<Vec<usize>> = Vec::new();
        let mut tree_of = vec![0; count];
        for &bone in &hierarchy.order {
            let above = hierarchy.parents[bone].and_then(|parent| nearest[parent]);
            let joins = leads_to_flesh[bone] && (above.is_some() || near_branches[bone] > 1);
            let belongs =
                flesh[bone] || (joins && !self.names[bone].control && !self.ignored[bone]);
            nearest[bone] = if belongs { Some(bone) } else { above };
            if belongs {
                self.parents[bone] = above;
                tree_of[bone] = above.map_or(trees.len(), |parent| tree_of[parent]);
                trees.resize_with(trees.len().max(tree_of[bone] + 1), Vec::new);
                trees[tree_of[bone]].push(bone);
            }
        }
        self.graft(trees);
        for &bone in &self.order {
            if let Some(parent) = self.parents[bone] {
                self.children[parent].push(bone);
            }
        }
    }

    /// Joins separate trees where they come closest. Rigify's limbs do not descend from its spine.
    fn graft(&mut self, mut trees: Vec<Vec<usize>>) {
        /// The trunk is one of this many of the longest.
        const CONTENDERS: usize = 8;
        let length =
            |tree: &[usize]| Bounds::of(tree.iter().map(|&bone| self.places[bone])).size().length();
        trees.sort_by_cached_key(|tree| std::cmp::Reverse(length(tree).to_bits()));
        let contenders = &trees[..trees.len().min(CONTENDERS)];
        let remoteness = |&index: &usize| -> f32 {
            let gap = |other: &Vec<usize>| self.nearest(&trees[index], other[0]).1 * length(other);
            contenders.iter().map(gap).sum()
        };
        self.order = trees.remove(least(0..contenders.len(), remoteness).unwrap_or(0));
        for tree in trees {
            let (parent, gap) = self.nearest(&self.order, tree[0]);
            // With no skin to tell by, a lone bone or a far one is taken for a control.
            let plausible = self.has_skin() || (tree.len() > 1 && gap < 2.0 * NEAR * self.size);
            let wanted = |&bone: &usize| {
                self.given[bone].is_some() || self.cast.iter().any(|&(cast, _)| cast == bone)
            };
            if plausible || tree.iter().any(wanted) {
                self.parents[tree[0]] = Some(parent);
                self.order.extend(tree);
            }
        }
    }

    /// The one of some bones whose length passes closest to the origin of another, and how close.
    pub fn nearest(&self, bones: &[usize], to: usize) -> (usize, f32) {
        let point = self.places[to];
        let gaps = bones.iter().flat_map(|&bone| {
            let along = self.parents[bone].map(|parent| {
                let gap = segment_distance(point, self.places[parent], self.places[bone]);
                (parent, gap + SAME_PLACE * self.size)
            });
            along.into_iter().chain([(bone, self.distance(bone, to))])
        });
        least(gaps, |&(_, gap)| gap).unwrap_or((to, 0.0))
    }

    fn find_tips(&mut self) {
        self.tips = (0..self.places.len()).map(|bone| self.skin_tip(bone)).collect();
        for &bone in self.order.iter().rev() {
            if let Some(child) = self.furthest_child(bone) {
                self.tips[bone] = self.tips[child];
            }
        }
    }
}

pub fn segment_distance(point: Vec3, from: Vec3, to: Vec3) -> f32 {
    let along = to - from;
    let share = (point - from).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    point.distance(from + along * share.clamp(0.0, 1.0))
}
