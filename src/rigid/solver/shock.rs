//! Finding the jointed bodies that are in for a shock.
//!
//! One pass carries an impulse across one joint. That is enough while forces change little from one
//! substep to the next, and not when a limb is stopped dead. So an assembly that is about to be hit,
//! or is whipping about, gets more passes, and nothing else pays for them.

use glam::Vec3;

use crate::graph::Sets;
use crate::rigid::Body;
use crate::room::make_room;

/// Bodies that meet or part faster than this, in m/s, shock all that they are joined to.
const SHOCK_SPEED: f32 = 3.5;

#[derive(Debug, Default)]
pub(super) struct Shocks {
    assemblies: Sets,
    /// The slots of the bodies that a shock begins at.
    struck: Vec<u32>,
    /// For the first slot of each assembly.
    flags: Vec<bool>,
    /// For each slot.
    shocked: Vec<bool>,
}

impl Shocks {
    pub fn reserve(&mut self, slots: usize, patches: usize) {
        self.assemblies.reserve(slots);
        make_room!(slots; self.flags, self.shocked);
        make_room!(2 * patches; self.struck);
    }

    /// Takes the slots of a contact's bodies, and how fast their surfaces may be closing.
    #[inline]
    pub fn watch_contact(&mut self, slots: [u32; 2], speed: f32) {
        if speed > SHOCK_SPEED {
            self.struck.extend(slots);
        }
    }

    #[inline]
    pub fn watch_joint(&mut self, slots: [u32; 2], ends: [Option<&Body>; 2]) {
        let [first, second] = ends.map(|end| end.map_or(Vec3::ZERO, |it| it.velocity().linear));
        if first.distance(second) > SHOCK_SPEED {
            self.struck.extend(slots);
        }
    }

    /// Spreads what was watched through the joints between movable slots. Returns whether any
    /// assembly is shocked.
    pub fn spread(
        &mut self,
        slot_count: usize,
        links: impl Iterator<Item = [u32; 2]> + Clone,
    ) -> bool {
        let Self { assemblies, struck, flags, shocked } = self;
        if struck.is_empty() {
            return false;
        }
        assemblies.reset(slot_count);
        links.clone().for_each(|link| assemblies.join(link));
        for marks in [&mut *flags, &mut *shocked] {
            marks.clear();
            marks.resize(slot_count, false);
        }
        struck.drain(..).for_each(|slot| flags[assemblies.first(slot) as usize] = true);
        links
            .flatten()
            .for_each(|slot| shocked[slot as usize] = flags[assemblies.first(slot) as usize]);
        shocked.contains(&true)
    }

    /// Whether a constraint acts on a shocked assembly, after a spread that found one.
    #[inline]
    pub fn reach(&self, slots: [u32; 2]) -> bool {
        slots.iter().any(|&slot| self.shocked[slot as usize])
    }
}
