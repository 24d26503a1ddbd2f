//! The stages of a substep, in lanes.

use std::ops::DerefMut;

use arrayvec::ArrayVec;
use either::Either;
use glam::Vec3;

use super::air::Air;
use super::asset::Chunk;
use super::guide::Guide;
use super::material::Material;
use super::task::Load;
use super::{Cloth, ClothAsset, limits};
use crate::clock::Substeps;
use crate::deform::{AnchorPath, ColliderSet, Obstacles, Placement};
use crate::object::Objects;
use crate::simd::{Arena, Lanes, MAX_WIDTH, Scratch, Vector, outlined};
use crate::xpbd::{CHUNK, Gauge, Layout, Relative};

/// A particle further than this from its cloth's origin, in metres, has blown up.
pub(super) const MAX_OFFSET: f32 = 1e5;
/// So has one faster than this, in m/s.
pub(super) const MAX_SPEED: f32 = 1e6;

pub(super) struct Solver<'a, Y: Layout> {
    pub asset: &'a ClothAsset,
    pub substeps: Substeps,
    material: Material<Y::L>,
    pub anchor_path: AnchorPath<Y::L>,
    pub anchor: Placement<Y::L>,
    pub obstacles: Obstacles<'a, Y::L>,
    pub guide: Option<Guide<'a, Y::L>>,
    pub air: Option<Air<'a, Y::L>>,
    /// x: what the constraints move.
    pub cells: &'a mut [Y::Cell],
    /// x as the substep began. Kept only for a [`Relative`] solve.
    before: &'a mut [Y::Cell],
    /// Where velocity alone took each particle. Velocity changes by the way from there to x, so it
    /// never suffers the rounding of x itself, and free fall is exact.
    predicted: &'a mut [Vector<Y::L>],
    pub velocities: &'a mut [Vector<Y::L>],
    /// The chunk in hand.
    pub block: &'a mut [Vector<Y::L>],
}

impl<'a, Y: Layout> Solver<'a, Y> {
    pub fn footprint(load: Load) -> usize {
        (1 + usize::from(load.relative)) * Scratch::footprint::<Y::Cell>(load.particles)
            + 2 * Scratch::footprint::<Vector<Y::L>>(load.particles / Y::SPAN)
            + Scratch::footprint::<Vector<Y::L>>(Y::STEPS)
            + load
                .arrays()
                .map(|count| Scratch::footprint::<Vector<Y::L>>(count / Y::SPAN))
                .iter()
                .sum::<usize>()
            + Obstacles::<Y::L>::footprint(load.colliders)
    }

    #[inline(always)]
    pub fn new(
        asset: &'a ClothAsset,
        cloths: &[impl DerefMut<Target = Cloth>],
        substeps: Substeps,
        gravity: Vec3,
        mut arena: Arena<'a>,
        load: Load,
    ) -> Self {
        let anchors: ArrayVec<_, MAX_WIDTH> = cloths.iter().map(|c| (c.anchor, c.origin)).collect();
        let anchor_path = AnchorPath::new::<Y>(&anchors, Y::each(cloths, |c| c.settings.scale));
        let [to, from, normals, facing] = load.arrays().map(|count| arena.take(count / Y::SPAN));
        let (mut guide, mut air) = (None, None);
        if load.animated {
            guide = Some(Guide::new::<Y>(cloths, substeps.h, [to, from, normals]));
        }
        if cloths[0].feels_air() {
            air = Some(Air::new::<Y>(cloths, substeps.h, facing));
        }
        Self {
            asset,
            guide,
            air,
            substeps,
            material: Material::new::<Y>(cloths, substeps.h, gravity),
            anchor_path,
            anchor: anchor_path.at(Y::L::zero()),
            obstacles: Obstacles::new(&mut arena, load.colliders),
            block: arena.take(Y::STEPS),
            cells: arena.take(load.particles),
            predicted: arena.take(load.particles / Y::SPAN),
            velocities: arena.take(load.particles / Y::SPAN),
            before: arena.take(if load.relative { load.particles } else { 0 }),
        }
    }

    #[inline(always)]
    pub fn take_colliders(
        &mut self,
        cloths: &[impl DerefMut<Target = Cloth>],
        all: &Objects<ColliderSet>,
    ) {
        for (instance, cloth) in cloths.iter().enumerate() {
            let sets = cloth.collider_sets.iter().filter_map(|&set| Some(all.find(set)?.read()));
            let sets = cloth.limbs().map(Either::Left).into_iter().chain(sets.map(Either::Right));
            let thickness = cloth.settings.thickness * cloth.settings.scale;
            self.obstacles.add::<Y>(instance, sets, cloth.origin, thickness, cloth.jumped);
        }
    }

    /// Moves the anchor, its pins and the colliders to where they are with a share of the frame
    /// `remaining`.
    #[inline(always)]
    pub fn move_inputs(&mut self, remaining: f32) {
        outlined!(Y::L, {
            let remaining = Y::L::splat(remaining);
            self.anchor = self.anchor_path.at(remaining);
            self.obstacles.place(remaining, Y::L::splat(self.substeps.share));
            if let Some(guide) = &mut self.guide {
                guide.remaining = remaining;
            }

            let (free, all) = (self.asset.data().free_count as usize, self.asset.particle_count());
            for group in free / Y::SPAN..all.div_ceil(Y::SPAN) {
                let (chunk, step) = (&self.asset.chunks[group / Y::STEPS], group % Y::STEPS);
                let pinned = Y::shared(&chunk.role[step * Y::SPAN..]).lt(Y::L::zero());
                let mut point = Y::load(&self.cells[group * Y::SPAN..]);
                if self.material.gamma.is_some() {
                    let mut before = Y::load(&self.before[group * Y::SPAN..]);
                    before.replace(pinned, point);
                    Y::store(&mut self.before[group * Y::SPAN..], before);
                }
                let place = match &self.guide {
                    Some(guide) => guide.place(group),
                    None => limits::rest::<Y>(chunk, step),
                };
                point.replace(pinned, self.anchor.transform(place));
                Y::store(&mut self.cells[group * Y::SPAN..], point);
            }
        });
    }

    /// Stretch goes last, since the last constraint solved is the best kept.
    #[inline(always)]
    pub fn solve_constraints(&mut self) {
        let [stretch, shear, bend] = self.material.links;
        if self.material.gamma.is_some() {
            self.make_relative();
        }
        let relative =
            self.material.gamma.map(|gamma| Relative::<Y> { before: self.before, gamma });
        self.asset.hinges.solve(self.cells, self.material.hinge_softness, relative.as_ref());
        let gauge = |plain| relative.as_ref().map_or(plain, Gauge::Relative);
        self.asset.bend.solve(self.cells, bend, gauge(Gauge::Quick));
        self.asset.shear.solve(self.cells, shear, gauge(Gauge::Quick));
        let plain = if self.material.elastic { Gauge::Exact } else { Gauge::Quick };
        self.asset.stretch.solve(self.cells, stretch, gauge(plain));
        if relative.is_some() {
            self.make_absolute();
        }
    }

    /// Turns the cells from x to x − xⁿ, which a free particle's velocity gives without rounding.
    #[inline(always)]
    fn make_relative(&mut self) {
        outlined!(Y::L, {
            for (group, velocity) in self.velocities.iter().enumerate() {
                let (cells, before) =
                    (&mut self.cells[group * Y::SPAN..], &self.before[group * Y::SPAN..]);
                let mut moved = Y::load(cells) - Y::load(before);
                moved
                    .replace(self.asset.free::<Y>(group), *velocity * Y::L::splat(self.substeps.h));
                Y::store(cells, moved);
            }
        });
    }

    /// Turns them back, and takes what the constraints did into the velocities.
    #[inline(always)]
    fn make_absolute(&mut self) {
        outlined!(Y::L, {
            for (group, velocity) in self.velocities.iter_mut().enumerate() {
                let (cells, before) =
                    (&mut self.cells[group * Y::SPAN..], &self.before[group * Y::SPAN..]);
                let moved = Y::load(cells);
                velocity.replace(
                    self.asset.free::<Y>(group),
                    moved * Y::L::splat(1.0 / self.substeps.h),
                );
                self.predicted[group] = Y::load(before) + moved;
                Y::store(cells, self.predicted[group]);
            }
        });
    }

    /// Ends a substep a chunk at a time, and begins the next while the chunk is in cache.
    #[inline(always)]
    pub fn settle(&mut self, another: bool) {
        outlined!(Y::L, {
            let (h, rate) = (Y::L::splat(self.substeps.h), Y::L::splat(1.0 / self.substeps.h));
            let surface = [self.material.friction, self.material.restitution];
            for index in 0..self.free_chunks() {
                self.load_block(index);
                self.limit_block(index, true);

                let predicted = &mut self.predicted[index * Y::STEPS..][..Y::STEPS];
                let velocities = &mut self.velocities[index * Y::STEPS..][..Y::STEPS];
                self.obstacles.touch(
                    &mut self.block[..Y::STEPS],
                    #[inline(always)]
                    |i, point, contact| {
                        contact.resolve(point, &mut predicted[i], velocities[i] * h, surface);
                    },
                );
                for (i, point) in self.block[..Y::STEPS].iter().enumerate() {
                    velocities[i] = velocities[i] + (*point - predicted[i]) * rate;
                }
                self.restore_fixed(index);
                self.store_block(index, another);
            }
        });
    }

    #[inline(always)]
    fn free_chunks(&self) -> usize {
        (self.asset.data().free_count as usize).div_ceil(CHUNK)
    }

    /// The chunk, if it holds pins or padding.
    #[inline(always)]
    fn mixed(&self, index: usize) -> Option<&'a Chunk> {
        let all_free = (index + 1) * CHUNK <= self.asset.data().free_count as usize;
        if all_free { None } else { Some(&self.asset.chunks[index]) }
    }

    #[inline(always)]
    pub fn load_block(&mut self, index: usize) {
        let cells = &self.cells[index * CHUNK..][..CHUNK];
        for (step, point) in self.block[..Y::STEPS].iter_mut().enumerate() {
            *point = Y::load(&cells[step * Y::SPAN..]);
        }
    }

    /// Only a substep `pulls`: what is shown between two is merely kept within the limits.
    #[inline(always)]
    pub fn limit_block(&mut self, index: usize, pulls: bool) {
        let (chunk, scale) = (&self.asset.chunks[index], self.material.max_distance_scale);
        if let Some(scale) = self.material.tether_scale {
            limits::tether::<Y>(self.block, chunk, &self.asset.chunks, self.cells, scale);
        }
        if let Some(guide) = &self.guide {
            let (scale, pulls) = (scale.unwrap_or(Y::L::splat(1.0)), Y::L::splat(f32::from(pulls)));
            outlined!(
                Y::L,
                guide.hold::<Y>(self.block, (self.asset, index), &self.anchor, scale, pulls)
            );
        } else if let Some(scale) = scale {
            limits::confine::<Y>(self.block, chunk, &self.anchor, scale);
        }
    }

    /// Undoes what was done to the block's pins and padding, which is cheaper than sparing them.
    #[inline(always)]
    pub fn restore_fixed(&mut self, index: usize) {
        let Some(chunk) = self.mixed(index) else { return };
        for step in 0..Y::STEPS {
            let fixed = Y::shared(&chunk.role[step * Y::SPAN..]).lt(Y::L::splat(1.0));
            self.block[step].replace(fixed, Y::load(&self.cells[index * CHUNK + step * Y::SPAN..]));
            self.velocities[index * Y::STEPS + step].replace(fixed, Vector::uniform(Y::L::zero()));
        }
    }

    /// Puts the block back, carried a substep on by its velocity if `predict` says so.
    #[inline(always)]
    pub fn store_block(&mut self, index: usize, predict: bool) {
        let (Material { decay, fall, gamma, .. }, mixed) = (&self.material, self.mixed(index));
        let (h, block) = (Y::L::splat(self.substeps.h), &self.block[..Y::STEPS]);
        if !predict || gamma.is_some() {
            let target = if predict { &mut *self.before } else { &mut *self.cells };
            let target = &mut target[index * CHUNK..][..CHUNK];
            for (step, point) in block.iter().enumerate() {
                Y::store(&mut target[step * Y::SPAN..], *point);
            }
        }
        if let Some(air) = self.air.as_ref().filter(|_| predict) {
            let velocities = &mut self.velocities[index * Y::STEPS..];
            outlined!(Y::L, {
                for (step, (point, velocity)) in block.iter().zip(velocities).enumerate() {
                    *velocity =
                        air.act(index * Y::STEPS + step, *point - self.anchor.position, *velocity);
                }
            });
        }
        if predict {
            let cells = &mut self.cells[index * CHUNK..][..CHUNK];
            let velocities = &mut self.velocities[index * Y::STEPS..][..Y::STEPS];
            let predicted = &mut self.predicted[index * Y::STEPS..][..Y::STEPS];
            for (step, point) in block.iter().enumerate() {
                let mut velocity = velocities[step] * *decay + *fall;
                if let Some(chunk) = mixed {
                    let fixed = Y::shared(&chunk.role[step * Y::SPAN..]).lt(Y::L::splat(1.0));
                    velocity.replace(fixed, Vector::uniform(Y::L::zero()));
                }
                (velocities[step], predicted[step]) = (velocity, *point + velocity * h);
                Y::store(&mut cells[step * Y::SPAN..], predicted[step]);
            }
        }
    }
}
