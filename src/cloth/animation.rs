//! The pose that a cloth would have if it were only skinned, and writing it.

use glam::{Affine3A, Vec3};

use super::{Cloth, ClothAsset, MAX_EXTENT};
use crate::deform::{Collider, ColliderSet};
use crate::error::{Result, ensure, error};
use crate::math::{Pose, check_vector};
use crate::simd::Point;
use crate::skeleton::{Space, Transform};

/// Each particle's animated place, in the anchor's frame.
#[derive(Debug)]
pub(super) struct Animation {
    /// As the last step left it, and as the next is to leave it.
    pub from: Vec<Point>,
    pub to: Vec<Point>,
    /// Likewise the centres of each bone collider, with their radii in place of the zero.
    pub balls: [Vec<[Point; 2]>; 2],
    // The rest is working memory.
    limbs: ColliderSet,
    /// Of `to`, towards the front, if there are backstops.
    pub normals: Vec<Point>,
    bones: Vec<Transform>,
    motions: Vec<Affine3A>,
}

impl Animation {
    pub fn at_rest(asset: &ClothAsset) -> Self {
        let mut to =
            Vec::from_iter(asset.data().rest_positions.iter().map(|&rest| Point::from(rest)));
        to.resize(asset.padded_count(), Point::default());
        let balls =
            Vec::from_iter(asset.bone_colliders().iter().map(|it| it.balls(&Affine3A::IDENTITY)));
        Self {
            from: to.clone(),
            to,
            balls: [balls.clone(), balls],
            limbs: ColliderSet::new(Default::default()),
            normals: Vec::new(),
            bones: Vec::new(),
            motions: Vec::new(),
        }
    }

    /// Ends a step.
    pub fn arrive(&mut self) {
        self.from.copy_from_slice(&self.to);
        let [from, to] = &mut self.balls;
        from.copy_from_slice(to);
    }

    /// Readies it for a step.
    pub fn find_normals(&mut self, asset: &ClothAsset) {
        asset.sum_normals(&self.to, &mut self.normals);
        let data = asset.data();
        for (normal, &vertex) in self.normals.iter_mut().zip(&data.particle_vertices) {
            let side = if data.vertex_flips[vertex as usize] { -1.0 } else { 1.0 };
            *normal = (normal.xyz().normalize_or_zero() * side).into();
        }
    }
}

/// Writes places, and says whether any changed.
fn rewrite(points: &mut [Point], places: impl Iterator<Item = Vec3>) -> bool {
    points.iter_mut().zip(places).fold(false, |changed, (point, place)| {
        // Sound bones can still multiply to more than a float holds.
        let place =
            if place.abs().cmple(Vec3::splat(MAX_EXTENT)).all() { place.into() } else { *point };
        changed | (std::mem::replace(point, place) != place)
    })
}

impl Cloth {
    /// Says what pose its skeleton has at the end of the next step, under its anchor. Pins, maximum
    /// distances, backstops and the pull all move there smoothly.
    pub fn set_bones(
        &mut self,
        pose: impl ExactSizeIterator<Item = Transform> + Clone,
        space: Space,
    ) -> Result<()> {
        self.check_bones(pose.clone())?;
        let Self { asset, animation, .. } = self;
        let Some(skin) = &asset.data().skin else { return Ok(()) };
        let Animation { to, balls, bones, motions, .. } =
            &mut **animation.get_or_insert_with(|| Animation::at_rest(asset).into());
        bones.clear();
        bones.extend(pose.map(|bone| Transform { rotation: bone.rotation.normalize(), ..bone }));
        skin.skeleton.change_space(bones, space, Space::Model);
        motions.clear();
        motions.extend(
            bones.iter().zip(&asset.unbinds).map(|(bone, unbind)| bone.to_matrix() * *unbind),
        );
        let mut changed = rewrite(to, skin.deform(&asset.data().rest_positions, motions));
        for (old, collider) in balls[1].iter_mut().zip(&skin.colliders) {
            let new = collider.balls(&motions[collider.bone as usize]);
            if new.iter().flat_map(|ball| ball.0).all(|value| value.abs() <= MAX_EXTENT) {
                changed |= std::mem::replace(old, new) != new;
            }
        }
        if changed {
            self.wake();
        }
        Ok(())
    }

    /// The same for a host that skins the mesh itself: where each vertex of the source is, in the
    /// anchor's frame.
    pub fn set_skinned_positions(&mut self, positions: &[Vec3]) -> Result<()> {
        self.check_skinned(positions.len(), |vertex| positions[vertex])?;
        self.set_skinned(|vertex| positions[vertex]);
        Ok(())
    }

    pub(crate) fn check_bones(&self, pose: impl ExactSizeIterator<Item = Transform>) -> Result<()> {
        let skin = self.asset.data().skin.as_ref();
        let skin = skin.ok_or_else(|| {
            error!(InvalidArgument, "pose is only for a cloth that was cooked with a skeleton")
        })?;
        skin.skeleton.check_count("pose", pose.len())?;
        pose.enumerate()
            .try_for_each(|(index, bone)| bone.checked(format_args!("pose[{index}]")).map(drop))
    }

    pub(crate) fn check_skinned(
        &self,
        count: usize,
        position: impl Fn(usize) -> Vec3,
    ) -> Result<()> {
        let vertices = self.whole_asset().data().vertex_particles.len();
        ensure!(
            count == vertices,
            InvalidArgument,
            "positions must number {vertices}, got {count}"
        );
        self.asset.data().particle_vertices.iter().try_for_each(|&vertex| {
            check_vector(
                format_args!("positions[{vertex}]"),
                position(vertex as usize),
                MAX_EXTENT.into(),
            )
        })
    }

    /// Takes positions that were checked.
    pub(crate) fn set_skinned(&mut self, position: impl Fn(usize) -> Vec3) {
        let Self { asset, animation, .. } = self;
        let animation = animation.get_or_insert_with(|| Animation::at_rest(asset).into());
        let places = asset.data().particle_vertices.iter().map(|&vertex| position(vertex as usize));
        if rewrite(&mut animation.to, places) {
            self.wake();
        }
    }

    /// Gives it an animated pose if anything that it is set to do needs one.
    pub(super) fn ensure_animation(&mut self) {
        let (data, settings) = (self.asset.data(), &self.settings);
        let needs = data.skin.is_some()
            || !data.paint.is_empty()
            || settings.pull_frequency > 0.0
            || settings.blend < 1.0
            || self.playback.is_some();
        if needs && self.animation.is_none() {
            self.animation = Some(Animation::at_rest(&self.asset).into());
        }
    }

    /// The colliders on its bones, as [`Cloth::place_limbs`] left them.
    pub(super) fn limbs(&self) -> Option<&ColliderSet> {
        self.animation.as_ref().map(|animation| &animation.limbs)
    }

    /// Works out where those are in the world, as the step starts and ends.
    pub(super) fn place_limbs(&mut self) {
        let Some(Animation { balls, limbs, .. }) = self.animation.as_deref_mut() else { return };
        let scale = self.settings.scale;
        let capsule = |anchor: &Pose, [a, b]: &[Point; 2]| Collider::Capsule {
            a: anchor.transform(a.xyz() * scale),
            b: anchor.transform(b.xyz() * scale),
            radius_a: a.0[3] * scale,
            radius_b: b.0[3] * scale,
        };
        let (from, to) = (&self.anchor.from, &self.anchor.to);
        limbs.set_paths(
            balls[0].iter().zip(&balls[1]).map(|(a, b)| (capsule(from, a), capsule(to, b))),
        );
    }
}
