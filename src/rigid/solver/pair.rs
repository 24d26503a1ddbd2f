//! The two bodies of each lane's constraint.
//!
//! # Safety
//! While a pair is in use, no other thread may write its bodies, or read the movable ones.

use glam::Mat3;

use super::Members;
use super::bodies::Motion;
use super::plan::{PlannedPatch, PlannedPivot};
use crate::simd::{Lanes, MAX_WIDTH, Point, Rotation, Tensor, Vector, lanes_struct};

/// One for each lane, if the lane is in use.
pub(super) type Patches<'a> = &'a [Option<PlannedPatch>];

lanes_struct! {
    /// A body's inverse mass and inverse inertia.
    pub(super) struct Mobility<L> {
        pub mass: L,
        pub inertia: Tensor<L>,
    }
}

impl<L: Lanes> Mobility<L> {
    #[inline(always)]
    pub fn set(&mut self, lane: usize, mass: f32, inertia: &Mat3) {
        self.mass.lanes_mut()[lane] = mass;
        self.inertia.set(lane, inertia);
    }

    /// The spin that an angular impulse gives.
    #[inline(always)]
    pub fn spin(&self, moment: Vector<L>) -> Vector<L> {
        &self.inertia * moment
    }
}

/// The velocities of both bodies of each lane.
pub(super) struct Pair<L> {
    slots: [[u32; MAX_WIDTH]; 2],
    pub linear: [Vector<L>; 2],
    pub angular: [Vector<L>; 2],
}

impl<L: Lanes> Pair<L> {
    #[inline(always)]
    pub unsafe fn load(patches: Patches<'_>, members: Members<'_>) -> Self {
        // SAFETY: see the module.
        unsafe { Self::of(|lane| patches[lane].map(|patch| patch.slots), members) }
    }

    #[inline(always)]
    pub unsafe fn of_pivots(pivots: &[Option<PlannedPivot>], members: Members<'_>) -> Self {
        // SAFETY: see the module.
        unsafe { Self::of(|lane| pivots[lane].map(|pivot| pivot.slots), members) }
    }

    #[inline(always)]
    unsafe fn of(slots: impl Fn(usize) -> Option<[u32; 2]>, members: Members<'_>) -> Self {
        let zero = [Vector::uniform(L::zero()); 2];
        let mut pair = Self { slots: [[0; MAX_WIDTH]; 2], linear: zero, angular: zero };
        for lane in 0..L::WIDTH {
            [pair.slots[0][lane], pair.slots[1][lane]] = slots(lane).unwrap_or([0; 2]);
        }
        // SAFETY: see the module.
        unsafe {
            pair.linear = pair.gather(members, |motion| &motion.linear);
            pair.angular = pair.gather(members, |motion| &motion.angular);
        }
        pair
    }

    #[inline(always)]
    unsafe fn gather(
        &self,
        members: Members<'_>,
        field: impl Fn(&Motion) -> &Point,
    ) -> [Vector<L>; 2] {
        let mut both = [Vector::uniform(L::zero()); 2];
        for (vector, slots) in both.iter_mut().zip(&self.slots) {
            // SAFETY: see the module.
            let motion = |lane: usize| unsafe { members.motions.get(slots[lane] as usize) };
            *vector = Vector::from_rows(L::gather(|lane| field(motion(lane))));
        }
        both
    }

    /// How far the bodies have travelled, and turned.
    #[inline(always)]
    pub unsafe fn displacements(&self, members: Members<'_>) -> ([Vector<L>; 2], [Vector<L>; 2]) {
        // SAFETY: see the module.
        unsafe { (self.gather(members, |m| &m.travel), self.gather(members, |m| &m.turn)) }
    }

    #[inline(always)]
    pub unsafe fn rotations(&self, members: Members<'_>) -> [Rotation<L>; 2] {
        let mut rotations = [bytemuck::Zeroable::zeroed(); 2];
        for (rotation, slots) in rotations.iter_mut().zip(&self.slots) {
            // SAFETY: see the module.
            let inertial = |lane: usize| unsafe { members.inertials.get(slots[lane] as usize) };
            *rotation = Rotation::from_rows(L::gather(|lane| &inertial(lane).orientation));
        }
        rotations
    }

    #[inline(always)]
    pub unsafe fn store(&self, members: Members<'_>) {
        for (end, slots) in self.slots.iter().enumerate() {
            // What cannot move is written here instead, with no branch to mispredict.
            let mut spare = Motion::default();
            let mut targets = [&raw mut spare; MAX_WIDTH];
            for (target, &slot) in targets.iter_mut().zip(&slots[..L::WIDTH]) {
                let own = members.motions.pointer(slot as usize);
                *target =
                    std::hint::select_unpredictable(slot >= members.first_movable, own, *target);
            }
            // SAFETY: see the module.
            unsafe {
                L::scatter(self.linear[end].to_rows(), |lane, point| {
                    (*targets[lane]).linear = point
                });
                L::scatter(self.angular[end].to_rows(), |lane, point| {
                    (*targets[lane]).angular = point
                });
            }
        }
    }

    /// Gives the second body an impulse, and the first its opposite. `moments` are its moments
    /// about each body's centre.
    #[inline(always)]
    pub fn apply(
        &mut self,
        mobility: &[Mobility<L>; 2],
        impulse: Vector<L>,
        moments: [Vector<L>; 2],
    ) {
        self.linear[0] = self.linear[0] - impulse * mobility[0].mass;
        self.linear[1] = self.linear[1] + impulse * mobility[1].mass;
        self.angular[0] = self.angular[0] - mobility[0].spin(moments[0]);
        self.angular[1] = self.angular[1] + mobility[1].spin(moments[1]);
    }
}
