//! How a rig's tree divides into a spine, limbs and twigs.

use super::rig::Rig;
use super::{greatest, least, limbs};

/// Of a bone's children, this many are matched with its twin's.
const MAX_MATCHED: usize = 64;

pub struct Chains {
    /// The first bone of the paired limb that each bone is in.
    pub limbs: Vec<Option<usize>>,
    /// The bones that lead from the spine to a limb, and move too little to be bodies.
    pub girdle: Vec<bool>,
    pub twins: Vec<Option<usize>>,
    /// The child that continues each bone. A limb does not continue the spine.
    pub next: Vec<Option<usize>>,
}

impl Chains {
    pub fn new(rig: &Rig, pairs: &[[usize; 2]]) -> Self {
        let (none, girdle) = (vec![None; rig.places.len()], vec![false; rig.places.len()]);
        let mut chains = Self { limbs: none.clone(), girdle, twins: none.clone(), next: none };
        let mut waiting = pairs.to_vec();
        while let Some(pair) = waiting.pop() {
            chains.pair(rig, pair);
            waiting.extend(twin_children(rig, pair));
        }
        for &bone in &rig.order {
            let inherited = rig.parents[bone].and_then(|parent| chains.limbs[parent]);
            chains.limbs[bone] = chains.limbs[bone].or(inherited);
            let onward = rig.children[bone].iter().copied().filter(|&c| chains.limbs[c] != Some(c));
            chains.next[bone] = greatest(onward, |&c| rig.tips[c].distance(rig.places[bone]));
        }
        chains
    }

    fn pair(&mut self, rig: &Rig, [a, b]: [usize; 2]) {
        (self.twins[a], self.twins[b]) = (Some(b), Some(a));
        if rig.parents[a].is_none_or(|up| self.twins[up].is_none() || self.girdle[up]) {
            let girdle = limbs::is_girdle(rig, [a, b]);
            for bone in [a, b] {
                (self.limbs[bone], self.girdle[bone]) = (Some(bone), girdle);
            }
        }
    }

    /// The first bone of each limb.
    pub fn firsts(&self) -> impl Iterator<Item = usize> {
        (0..self.limbs.len()).filter(|&bone| self.limbs[bone] == Some(bone) && !self.girdle[bone])
    }
}

/// Each child of one twin, with the child of the other that is most like it.
fn twin_children(rig: &Rig, [a, b]: [usize; 2]) -> Vec<[usize; 2]> {
    let traits = |parent: usize, bone: usize| {
        let from_root = rig.tips[bone].distance(rig.places[rig.order[0]]);
        glam::vec3(rig.distance(parent, bone), rig.reach(bone), from_root)
    };
    let mut free: Vec<usize> = rig.children[b].iter().copied().take(MAX_MATCHED).collect();
    let mut ours: Vec<usize> = rig.children[a].iter().copied().take(MAX_MATCHED).collect();
    ours.sort_by(|&x, &y| rig.reach(y).total_cmp(&rig.reach(x)));
    let match_one = |child: usize| {
        let index = least(0..free.len(), |&i| traits(a, child).distance(traits(b, free[i])))?;
        Some([child, free.remove(index)])
    };
    ours.into_iter().filter_map(match_one).collect()
}
