//! glTF's skins: which joints move each vertex, and where they stood when it was bound.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use glam::DMat4;

use super::data::Data;
use super::item;
use super::scene::Hierarchy;
use super::schema::{Attributes, Document};
use crate::read::INFLUENCES;

/// Places in a skin's list of joints, with weights that add up to 1.
pub type Influences = [(usize, f64); INFLUENCES];

/// A skin that has been checked.
pub struct Skin<'a> {
    pub joints: &'a [usize],
    /// From the mesh's space to each joint's.
    pub inverse_binds: Vec<DMat4>,
}

impl<'a> Skin<'a> {
    pub fn read(document: &'a Document, data: &Data, index: usize) -> Result<Self> {
        let skin = item(&document.skins, index, "skin")?;
        let (joints, count) = (&skin.joints, skin.joints.len());
        ensure!(count > 0, "its skin has no joints");
        joints.iter().try_for_each(|&joint| item(&document.nodes, joint, "node").map(drop))?;
        let inverse_binds = match skin.inverse_bind_matrices {
            Some(rows) => data.rows(rows, &["MAT4"])?.iter().map(DMat4::from_cols_slice).collect(),
            None => vec![DMat4::IDENTITY; count],
        };
        ensure!(inverse_binds.len() >= count, "its skin lacks a bind matrix");
        Ok(Self { joints, inverse_binds })
    }

    /// The strongest joints of each of a run of vertices. One with no weight follows the first joint.
    pub fn influences(
        &self,
        data: &Data,
        attributes: &Attributes,
        run: &Range<usize>,
    ) -> Result<Vec<Influences>> {
        let Attributes { joints_0, weights_0, joints_1, weights_1, .. } = *attributes;
        let mut sets = Vec::new();
        for (joints, weights) in joints_0.zip(weights_0).into_iter().chain(joints_1.zip(weights_1))
        {
            let set = [data.rows(joints, &["VEC4"])?.values, data.rows(weights, &["VEC4"])?.values];
            let whole = set.iter().all(|values| values.len() == 4 * run.len());
            ensure!(whole, "its joints, weights and positions differ in count");
            sets.push(set);
        }
        let (mut all, count) = (Vec::new(), self.joints.len());
        let mut strongest = |vertex: usize| {
            all.clear();
            for [joints, weights] in &sets {
                for (&joint, &weight) in
                    joints[4 * vertex..][..4].iter().zip(&weights[4 * vertex..])
                {
                    ensure!(weight.is_finite(), "it has a weight of {weight}");
                    let known = (0.0..count as f64).contains(&joint);
                    ensure!(known || weight <= 0.0, "it uses joint {joint}, but there are {count}");
                    all.extend((weight > 0.0).then_some((joint as usize, weight)));
                }
            }
            all.sort_by(|a, b| b.1.total_cmp(&a.1));
            all.truncate(INFLUENCES);
            all.extend(all.is_empty().then_some((0, 1.0)));
            let total: f64 = all.iter().map(|&(_, weight)| weight).sum();
            let share = |i| all.get(i).map_or((all[0].0, 0.0), |&(joint, w)| (joint, w / total));
            Ok(std::array::from_fn(share))
        };
        (0..run.len()).map(|v| strongest(v).with_context(|| format!("vertex {v}"))).collect()
    }

    /// Notes in `binds` where the joints that move some vertices were bound, in the scene's space.
    ///
    /// The nodes themselves may have been saved in any pose. The topmost joint stays where it is,
    /// which undoes an exporter's change of axes or units.
    pub fn bind(
        &self,
        hierarchy: &Hierarchy,
        influences: &[Influences],
        binds: &mut [Option<DMat4>],
    ) -> Result<()> {
        let mut used = vec![false; self.joints.len()];
        influences.iter().flatten().for_each(|&(slot, _)| used[slot] = true);
        let slots = || (0..used.len()).filter(|&slot| used[slot]);
        let height = |&slot: &usize| {
            let joint = self.joints[slot];
            (binds[joint].is_none(), hierarchy.lineage(joint).count())
        };
        let Some(top) = slots().min_by_key(height) else { return Ok(()) };
        let stands = binds[self.joints[top]].unwrap_or_else(|| hierarchy.world(self.joints[top]));
        let placement = stands * self.inverse_binds[top];
        for slot in slots() {
            let inverse_bind = self.inverse_binds[slot];
            let sound = inverse_bind.is_finite() && inverse_bind.determinant().is_normal();
            ensure!(sound, "the bind matrix of its joint {slot} cannot be inverted");
            binds[self.joints[slot]].get_or_insert(placement * inverse_bind.inverse());
        }
        Ok(())
    }
}
