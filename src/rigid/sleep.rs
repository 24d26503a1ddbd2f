//! Islands: bodies that touch or are joined fall asleep together, and wake together.

use super::system::Entry;
use super::{BodyKind, Velocity};
use crate::graph::Sets;
use crate::room::make_room;

/// How long a whole island must be still before it sleeps, in seconds.
const SLEEP_DELAY: f32 = 0.5;

#[derive(Debug, Default)]
pub(super) struct Islands {
    sets: Sets,
    /// For the first body of each set, whether any of them is not ready.
    restless: Vec<bool>,
    woken: Vec<u64>,
}

impl Islands {
    pub fn reserve(&mut self, bodies: usize) {
        self.sets.reserve(bodies);
        make_room!(bodies; self.restless, self.woken);
    }

    /// Wakes the islands of which a body has woken. Returns whether there were any.
    pub fn spread_waking(&mut self, bodies: &mut [Entry]) -> bool {
        self.woken.clear();
        let stirred =
            bodies.iter().map(|(_, body)| &body.state).filter(|s| !s.asleep && s.island != 0);
        self.woken.extend(stirred.map(|state| state.island));
        self.woken.sort_unstable();
        self.woken.dedup();
        if self.woken.is_empty() {
            return false;
        }
        for (_, body) in bodies {
            if self.woken.binary_search(&body.state.island).is_ok() {
                body.state.island = 0;
                body.wake();
            }
        }
        true
    }

    /// Puts to sleep each island that is ready. `links` are indices of bodies that act on each other,
    /// with whether that alone keeps them awake.
    pub fn lull(
        &mut self,
        bodies: &mut [Entry],
        links: impl Iterator<Item = ([u32; 2], bool)> + Clone,
    ) {
        let ready = |(_, body): &Entry| body.is_lively() && body.state.still_time >= SLEEP_DELAY;
        if !bodies.iter().any(ready) {
            return;
        }
        self.sets.reset(bodies.len());
        let lively = |index: u32| bodies[index as usize].1.is_lively();
        links
            .clone()
            .filter(|(ends, _)| ends.iter().all(|&end| lively(end)))
            .for_each(|(ends, _)| self.sets.join(ends));

        self.restless.clear();
        self.restless.resize(bodies.len(), false);
        for (index, entry) in (0..).zip(&*bodies) {
            self.restless[self.sets.first(index) as usize] |= !ready(entry);
        }
        for (ends, driven) in links {
            // What rests on a mirrored body must go on weighing on it.
            let carried = ends
                .iter()
                .map(|&end| &bodies[end as usize].1)
                .any(|body| body.kind() != BodyKind::Dynamic && body.is_moving());
            ends.into_iter()
                .for_each(|end| self.restless[self.sets.first(end) as usize] |= driven || carried);
        }

        for index in 0..bodies.len() {
            let first = self.sets.first(index as u32) as usize;
            if !self.restless[first] {
                let island = bodies[first].1.state.key;
                let state = &mut bodies[index].1.state;
                (state.asleep, state.island, state.velocity) = (true, island, Velocity::ZERO);
            }
        }
    }
}
