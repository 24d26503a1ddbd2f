//! Boxes around runs of things that are already in a good order. Building it is refitting it.

use crate::math::Bounds;

const FAN: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Tree {
    /// The things' own, and then each level above.
    boxes: Vec<Bounds>,
    /// Where each level begins, and the last ends.
    levels: Vec<usize>,
}

impl Tree {
    pub fn fit(&mut self, things: impl Iterator<Item = Bounds>) {
        self.boxes.clear();
        self.boxes.extend(things);
        self.levels.clear();
        self.levels.extend([0, self.boxes.len()]);
        let mut level = 0..self.boxes.len();
        while level.len() > FAN {
            for first in level.clone().step_by(FAN) {
                let run = &self.boxes[first..level.end.min(first + FAN)];
                self.boxes.push(run.iter().fold(run[0], |all, one| all.union(one)));
            }
            level = level.end..self.boxes.len();
            self.levels.push(level.end);
        }
    }

    /// Visits the things whose boxes meet `bounds`, in order.
    pub fn query(&self, bounds: &Bounds, visit: &mut dyn FnMut(usize)) {
        self.descend(self.levels.len() - 2, 0, bounds, visit);
    }

    fn descend(&self, level: usize, first: usize, bounds: &Bounds, visit: &mut dyn FnMut(usize)) {
        let boxes = &self.boxes[self.levels[level] + first..self.levels[level + 1]];
        for (index, _) in (first..).zip(boxes).take(FAN).filter(|(_, it)| it.meets(bounds)) {
            match level {
                0 => visit(index),
                _ => self.descend(level - 1, index * FAN, bounds, visit),
            }
        }
    }
}
