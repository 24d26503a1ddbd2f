//! The two bodies of each lane's constraint.
//!
//! # Safety
//! While a pair is in use, no other thread may write its bodies, or read the movable ones. Its
//! slots must have been set for the members that it is used with.

use glam::Mat3;

use super::Members;
use super::bodies::Motion;
use crate::simd::{Lanes, MAX_WIDTH, Point, Rotation, Tensor, Vector, lanes_struct};

lanes_struct! {
    /// The bits of each lane's two slots, which are checked once and used in every pass. Zeroed, as
    /// in a spare lane, they are the fixed world's.
    pub(super) struct Slots<L> {
        ends: [L; 2],
    }
}

impl<L: Lanes> Slots<L> {
    #[inline(always)]
    pub fn set(&mut self, lane: usize, slots: [u32; 2], members: Members<'_>) {
        for (end, slot) in self.ends.iter_mut().zip(slots) {
            assert!((slot as usize) < members.motions.len().min(members.inertials.len()));
            bytemuck::cast_slice_mut(end.lanes_mut())[lane] = slot;
        }
    }

    #[inline(always)]
    pub fn get(&self, end: usize, lane: usize) -> u32 {
        bytemuck::cast_slice(self.ends[end].lanes())[lane]
    }
}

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
    slots: Slots<L>,
    pub linear: [Vector<L>; 2],
    pub angular: [Vector<L>; 2],
}

impl<L: Lanes> Pair<L> {
    #[inline(always)]
    pub unsafe fn load(slots: Slots<L>, members: Members<'_>) -> Self {
        let zero = [Vector::uniform(L::zero()); 2];
        let mut pair = Self { slots, linear: zero, angular: zero };
        // SAFETY: see the module.
        unsafe {
            pair.linear = pair.gather(members, |motion| &motion.linear);
            pair.angular = pair.gather(members, |motion| &motion.angular);
        }
        pair
    }

    #[inline(always)]
    unsafe fn motion(&self, end: usize, lane: usize, members: Members<'_>) -> *mut Motion {
        // SAFETY: see the module.
        unsafe { members.motions.pointer_unchecked(self.slots.get(end, lane) as usize) }
    }

    #[inline(always)]
    unsafe fn gather(
        &self,
        members: Members<'_>,
        field: impl Fn(&Motion) -> &Point,
    ) -> [Vector<L>; 2] {
        let mut both = [Vector::uniform(L::zero()); 2];
        for (end, vector) in both.iter_mut().enumerate() {
            // SAFETY: see the module.
            let motion = |lane: usize| unsafe { &*self.motion(end, lane, members) };
            *vector = Vector::from_rows(L::gather(
                #[inline(always)]
                |lane| field(motion(lane)),
            ));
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
        for (end, rotation) in rotations.iter_mut().enumerate() {
            // SAFETY: see the module.
            let inertial = |lane: usize| unsafe {
                &*members.inertials.pointer_unchecked(self.slots.get(end, lane) as usize)
            };
            *rotation = Rotation::from_rows(L::gather(
                #[inline(always)]
                |lane| &inertial(lane).orientation,
            ));
        }
        rotations
    }

    #[inline(always)]
    pub unsafe fn store(&self, members: Members<'_>) {
        // What cannot move is written here instead, with no branch to mispredict.
        let mut spare = std::mem::MaybeUninit::<Motion>::uninit();
        for end in 0..2 {
            let mut targets = [spare.as_mut_ptr(); MAX_WIDTH];
            for (lane, target) in targets[..L::WIDTH].iter_mut().enumerate() {
                // SAFETY: see the module.
                let own = unsafe { self.motion(end, lane, members) };
                let is_movable = self.slots.get(end, lane) >= members.first_movable;
                *target = std::hint::select_unpredictable(is_movable, own, *target);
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
