//! The pose that a cloth would have if it were only skinned, and writing it.

use glam::{Affine3A, Vec3};

use super::{Cloth, ClothAsset, MAX_EXTENT};
use crate::error::{Result, ensure, error};
use crate::math::check_vector;
use crate::simd::Point;
use crate::skeleton::{Space, Transform};

/// Each particle's animated place, in the anchor's frame.
#[derive(Debug)]
pub(super) struct Animation {
    /// As the last step left it, and as the next is to leave it.
    pub from: Vec<Point>,
    pub to: Vec<Point>,
    // The rest is working memory.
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
        Self { from: to.clone(), to, normals: Vec::new(), bones: Vec::new(), motions: Vec::new() }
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
        let Animation { to, bones, motions, .. } =
            &mut **animation.get_or_insert_with(|| Animation::at_rest(asset).into());
        bones.clear();
        bones.extend(pose.map(|bone| Transform { rotation: bone.rotation.normalize(), ..bone }));
        skin.skeleton.change_space(bones, space, Space::Model);
        motions.clear();
        motions.extend(
            bones.iter().zip(&asset.unbinds).map(|(bone, unbind)| bone.to_matrix() * *unbind),
        );
        if rewrite(to, skin.deform(&asset.data().rest_positions, motions)) {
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
        let vertices = self.asset.data().vertex_particles.len();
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
            || settings.blend < 1.0;
        if needs && self.animation.is_none() {
            self.animation = Some(Animation::at_rest(&self.asset).into());
        }
    }

    /// Ends a step: mixes the animation into what is shown, as far as the blend weights say.
    pub(super) fn show_animation(&mut self) {
        let Some(animation) = &mut self.animation else { return };
        animation.from.copy_from_slice(&animation.to);
        if self.settings.blend == 1.0 && !self.asset.has_blends {
            return;
        }
        let (data, anchor) = (self.asset.data(), self.anchor.to);
        let frame = Affine3A::from_rotation_translation(
            anchor.rotation,
            (anchor.position - self.origin).as_vec3(),
        );
        let particles = self.shown.iter_mut().zip(&animation.to).take(data.free_count as usize);
        for (index, (shown, animated)) in particles.enumerate() {
            let weight =
                self.settings.blend * data.paint.get(index).map_or(1.0, |paint| paint.blend);
            *shown = frame.transform_point3(animated.xyz()).lerp(shown.xyz(), weight).into();
        }
    }
}
