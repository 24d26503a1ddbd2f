//! One frame of the cloths that share a set of lanes.

use std::ops::DerefMut;

use glam::Vec3;

use super::extras::{Extras, Tick};
use super::solver::Solver;
use super::{Cloth, Method};
use crate::clock::Frame;
use crate::deform::ColliderSet;
use crate::object::Objects;
use crate::simd::{Kernel, Lanes, Point, Scratch, Simd};
use crate::xpbd::{Layout, Packed, Solo};

/// The size of a [`Solve`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Load {
    /// Whether there is more than one cloth.
    pub packed: bool,
    pub relative: bool,
    /// Whether they have an animated pose, with backstops, and whether wind acts on them.
    pub animated: bool,
    pub backstopped: bool,
    pub blown: bool,
    /// With padding.
    pub particles: usize,
    /// The most that one cloth has.
    pub colliders: usize,
}

impl Load {
    /// The particles in each array of a [`Guide`], and in that of the [`Air`].
    pub fn arrays(self) -> [usize; 4] {
        [self.animated, self.animated, self.backstopped, self.blown]
            .map(|used| usize::from(used) * self.particles)
    }
}

impl Kernel for Load {
    /// The bytes of scratch that it needs.
    type Output = usize;

    fn run<L: Lanes>(self) -> usize {
        match self.packed {
            true => Solver::<Packed<L>>::footprint(self),
            false => Solver::<Solo<L>>::footprint(self),
        }
    }
}

/// Steps cloths that have the same asset, substep rate and choice of passes.
pub(super) struct Solve<'a, C> {
    pub cloths: &'a mut [C],
    pub load: Load,
    /// Only for a lone cloth.
    pub extras: Option<(&'a mut Extras, Simd)>,
    pub collider_sets: &'a Objects<ColliderSet>,
    pub frame: Frame,
    pub gravity: Vec3,
    pub scratch: &'a mut Scratch,
}

impl<C: DerefMut<Target = Cloth>> Kernel for Solve<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        if L::WIDTH > 1 && self.load.packed {
            self.step::<Packed<L>>();
        } else {
            self.step::<Solo<L>>();
        }
    }
}

impl<C: DerefMut<Target = Cloth>> Solve<'_, C> {
    #[inline(always)]
    fn step<Y: Layout>(self) {
        let Self { cloths, load, extras, collider_sets, frame, gravity, scratch } = self;
        let asset = cloths[0].asset.clone();
        let substeps = frame.substeps(cloths[0].substep_rate());
        let mut solver = Solver::<Y>::new(&asset, cloths, substeps, gravity, scratch.arena(), load);
        solver.take_colliders(cloths, collider_sets);

        solver.import_extras(cloths);
        match extras.filter(|_| size_of::<Y::Cell>() == size_of::<Point>()) {
            None => {
                solver.import(cloths, substeps.count > 0);
                for index in 0..substeps.count {
                    solver.move_inputs(substeps.remaining(index));
                    solver.solve_constraints();
                    solver.settle(index + 1 < substeps.count);
                }
            }
            Some((extras, simd)) => {
                for index in 0..substeps.count {
                    let tick = Tick { substeps, index, simd };
                    extras.accelerate(&mut cloths[0], &asset, &tick);
                    solver.import(cloths, true);
                    solver.move_inputs(substeps.remaining(index));
                    if cloths[0].settings.method == Method::Xpbd {
                        solver.solve_constraints();
                    }
                    extras.constrain(&cloths[0], bytemuck::cast_slice_mut(solver.cells), &tick);
                    solver.settle(false);
                    solver.lend(cloths);
                    extras.collide(&mut cloths[0], &asset, &tick);
                }
                solver.import(cloths, false);
            }
        }
        solver.export(cloths);
    }
}
