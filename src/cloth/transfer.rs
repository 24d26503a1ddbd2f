//! Particles from their cloths into a solver's lanes, and back.

use std::ops::DerefMut;

use arrayvec::ArrayVec;

use super::Cloth;
use super::air::Air;
use super::guide::Guide;
use super::solver::{MAX_OFFSET, MAX_SPEED, Solver};
use crate::simd::{Lanes, MAX_WIDTH, Point, Vector, outlined};
use crate::xpbd::{CHUNK, Layout, TINY};

impl<Y: Layout> Solver<'_, Y> {
    /// Loads what the guide and the air know of each particle.
    #[inline(always)]
    pub fn import_extras(&mut self, cloths: &[impl DerefMut<Target = Cloth>]) {
        if let Some(Guide { to, from, normals, .. }) = &mut self.guide {
            import_all::<Y>(cloths, |c| c.animation.as_ref().map_or(&[], |it| &it.to), to);
            import_all::<Y>(cloths, |c| c.animation.as_ref().map_or(&[], |it| &it.from), from);
            import_all::<Y>(
                cloths,
                |c| c.animation.as_ref().map_or(&[], |it| &it.normals),
                normals,
            );
        }
        if let Some(Air { facing, .. }) = &mut self.air {
            import_all::<Y>(cloths, |c| &c.facing, facing);
            for normal in facing.iter_mut() {
                *normal = *normal * (Y::L::splat(1.0) / (normal.length() + Y::L::splat(TINY)));
            }
            // Where the first substep begins.
            let remaining =
                (self.substeps.count as f32 + self.substeps.leftover) * self.substeps.share;
            self.anchor = self.anchor_path.at(Y::L::splat(remaining));
        }
    }

    /// Loads the particles, carried a substep on if `predict` says so.
    #[inline(always)]
    pub fn import(&mut self, cloths: &[impl DerefMut<Target = Cloth>], predict: bool) {
        outlined!(Y::L, {
            for index in 0..self.asset.chunks.len() {
                let velocities = &mut self.velocities[index * Y::STEPS..];
                Y::import(&chunks(cloths, index, |c| &c.positions), self.block);
                Y::import(&chunks(cloths, index, |c| &c.velocities), velocities);
                self.store_block(index, predict);
            }
        });
    }

    /// Hands a lone cloth's particles back in the middle of a frame, as they are.
    #[inline(always)]
    pub fn lend(&mut self, cloths: &mut [impl DerefMut<Target = Cloth>]) {
        outlined!(Y::L, {
            for (index, velocities) in self.velocities.chunks(Y::STEPS).enumerate() {
                Y::export(velocities, &mut chunks_mut(cloths, index, |c| &mut c.velocities));
            }
            cloths[0].positions.copy_from_slice(bytemuck::cast_slice(self.cells));
        });
    }

    /// Saves the particles, and what to show of them at the frame's end.
    #[inline(always)]
    pub fn export(&mut self, cloths: &mut [impl DerefMut<Target = Cloth>]) {
        let lags = self.substeps.leftover > 0.0;
        outlined!(Y::L, {
            let mut sound = Y::L::zero().lt(Y::L::splat(1.0));
            for index in 0..self.asset.chunks.len() {
                self.load_block(index);
                let velocities = &mut self.velocities[index * Y::STEPS..][..Y::STEPS];
                for (point, velocity) in self.block[..Y::STEPS].iter_mut().zip(&mut *velocities) {
                    (*point, *velocity) = (point.flush(), velocity.flush());
                    sound = sound & shorter(*point, MAX_OFFSET) & shorter(*velocity, MAX_SPEED);
                }
                Y::export(self.block, &mut chunks_mut(cloths, index, |c| &mut c.positions));
                Y::export(velocities, &mut chunks_mut(cloths, index, |c| &mut c.velocities));
            }
            if lags {
                sound = sound & self.extrapolate(cloths);
            }
            for (instance, cloth) in cloths.iter_mut().enumerate() {
                let cloth: &mut Cloth = cloth;
                cloth.blew_up =
                    sound.lanes()[Y::lanes_of(instance)].iter().any(|l| l.to_bits() == 0);
                if !lags {
                    cloth.shown.copy_from_slice(&cloth.positions);
                }
            }
        });
    }

    /// Shows the particles carried on from the last substep to the frame's end, within that
    /// moment's limits, so that nothing lags its bone. Returns the lanes that are sound.
    #[inline(always)]
    fn extrapolate(&mut self, cloths: &mut [impl DerefMut<Target = Cloth>]) -> Y::L {
        self.move_inputs(0.0);
        let lag = Y::L::splat(self.substeps.leftover * self.substeps.h);
        let mut sound = Y::L::zero().lt(Y::L::splat(1.0));
        for index in 0..self.asset.chunks.len() {
            self.load_block(index);
            let velocities = &self.velocities[index * Y::STEPS..];
            for (point, velocity) in self.block[..Y::STEPS].iter_mut().zip(velocities) {
                *point = *point + *velocity * lag;
            }
            self.limit_block(index, false);
            self.obstacles.touch(
                &mut self.block[..Y::STEPS],
                #[inline(always)]
                |_, point, contact| contact.push_out(point),
            );
            self.restore_fixed(index);
            for point in &mut self.block[..Y::STEPS] {
                *point = point.flush();
                sound = sound & shorter(*point, MAX_OFFSET);
            }
            Y::export(self.block, &mut chunks_mut(cloths, index, |c| &mut c.shown));
        }
        sound
    }
}

/// The lanes in which a vector is shorter than `limit`, and so not NaN.
#[inline(always)]
fn shorter<L: Lanes>(vector: Vector<L>, limit: f32) -> L {
    vector.length_squared().lt(L::splat(limit * limit))
}

/// Fills `all` from one array of each cloth.
#[inline(always)]
fn import_all<Y: Layout>(
    cloths: &[impl DerefMut<Target = Cloth>],
    array: fn(&Cloth) -> &[Point],
    all: &mut [Vector<Y::L>],
) {
    outlined!(Y::L, {
        for (index, block) in all.chunks_mut(Y::STEPS).enumerate() {
            Y::import(&chunks(cloths, index, array), block);
        }
    });
}

/// The same chunk of one array of each cloth.
#[inline(always)]
fn chunks(
    cloths: &[impl DerefMut<Target = Cloth>],
    index: usize,
    array: impl Fn(&Cloth) -> &[Point],
) -> ArrayVec<&[Point; CHUNK], MAX_WIDTH> {
    cloths.iter().map(|cloth| &array(cloth).as_chunks().0[index]).collect()
}

#[inline(always)]
fn chunks_mut(
    cloths: &mut [impl DerefMut<Target = Cloth>],
    index: usize,
    array: impl Fn(&mut Cloth) -> &mut [Point],
) -> ArrayVec<&mut [Point; CHUNK], MAX_WIDTH> {
    cloths.iter_mut().map(|cloth| &mut array(cloth).as_chunks_mut().0[index]).collect()
}
