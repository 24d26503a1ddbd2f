//! Skeletons and their poses, as an engine has them: bones in any order, in any unit, along any
//! axis, scaled or mirrored.
//!
//! A pose is a [`Transform`] for each bone, in either [`Space`].
//!
//! ```
//! use crumple::glam::Vec3;
//! use crumple::skeleton::{Bone, Skeleton, Space, Transform};
//!
//! let bone = |name: &str, parent, y| Bone { name: name.into(), parent, bind: Transform::at(Vec3::Y * y) };
//! let leg = Skeleton::new(vec![bone("knee", Some(1), -40.0), bone("hip", None, 90.0)], Space::Local)?;
//! assert_eq!(leg.bind_pose(Space::Model)[0].translation.y, 50.0);
//! # Ok::<(), crumple::Error>(())
//! ```

mod animation;
mod transform;

pub use animation::Animation;
use serde::{Deserialize, Serialize};
pub use transform::Transform;

use crate::error::{Error, Result, check_index, check_limit, check_name, ensure};

/// The most bones in a skeleton.
pub const MAX_BONES: usize = 1 << 14;

/// What the transforms of a pose are relative to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Space {
    /// Each bone's parent, or the model for a bone that has none.
    #[default]
    Local,
    /// The model, which Unreal calls the component.
    Model,
}

/// One bone of a [`Skeleton`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bone {
    /// May be empty, and need not be unique.
    pub name: String,
    /// The index of its parent, before or after it. Any number of bones may have none.
    pub parent: Option<u32>,
    /// Its bind pose.
    pub bind: Transform,
}

/// A checked forest of bones, which keep the indices that they were given.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<Bone>")]
pub struct Skeleton {
    bones: Vec<Bone>,
    order: Vec<u32>,
    local: Vec<Transform>,
    model: Vec<Transform>,
}

impl Skeleton {
    /// Checks some bones, whose bind poses are in `space`.
    pub fn new(mut bones: Vec<Bone>, space: Space) -> Result<Self> {
        ensure!(!bones.is_empty(), InvalidArgument, "skeleton.bones must not be empty");
        check_limit("skeleton.bones", bones.len(), MAX_BONES)?;
        let count = bones.len();
        for (index, bone) in bones.iter_mut().enumerate() {
            let inside = |error: Error| error.inside(format_args!("skeleton.bones[{index}]"));
            check_name("name", &bone.name).map_err(inside)?;
            check_index("parent", bone.parent.unwrap_or(0), count).map_err(inside)?;
            bone.bind = bone.bind.checked("bind").map_err(inside)?;
        }
        let parents: Vec<Option<u32>> = bones.iter().map(|bone| bone.parent).collect();
        let order = parents_first("skeleton.bones", &parents)?;
        let mut local: Vec<Transform> = bones.iter().map(|bone| bone.bind).collect();
        let mut skeleton = Self { bones, order, local: Vec::new(), model: Vec::new() };
        skeleton.change_space(&mut local, space, Space::Local);
        let mut model = local.clone();
        skeleton.change_space(&mut model, Space::Local, Space::Model);
        for (index, bone) in skeleton.bones.iter_mut().enumerate() {
            model[index].checked(format_args!("skeleton.bones[{index}].bind, in model space"))?;
            local[index] = local[index].checked(format_args!("skeleton.bones[{index}].bind"))?;
            bone.bind = local[index];
        }
        Ok(Self { local, model, ..skeleton })
    }

    /// Its bones, with their bind poses in local space.
    pub fn bones(&self) -> &[Bone] {
        &self.bones
    }

    /// The index of every bone, each after its parent's.
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    /// The index of the first bone with a name.
    pub fn find(&self, name: &str) -> Option<u32> {
        self.bones.iter().position(|bone| bone.name == name).map(|index| index as u32)
    }

    /// A bone's parent, that one's parent, and so on. An index past the last bone has none.
    pub fn ancestors(&self, bone: u32) -> impl Iterator<Item = u32> {
        let parent = |&bone: &u32| self.bones.get(bone as usize)?.parent;
        std::iter::successors(parent(&bone), parent)
    }

    /// The pose in which it was bound to its mesh.
    pub fn bind_pose(&self, space: Space) -> &[Transform] {
        match space {
            Space::Local => &self.local,
            Space::Model => &self.model,
        }
    }

    /// Takes a pose from one space to another.
    pub fn convert(&self, pose: &mut [Transform], from: Space, to: Space) -> Result<()> {
        self.check_count("pose", pose.len())?;
        self.change_space(pose, from, to);
        Ok(())
    }

    pub(crate) fn check_count(&self, name: &str, count: usize) -> Result<()> {
        let bones = self.bones.len();
        ensure!(count == bones, InvalidArgument, "{name} must have {bones} bones, got {count}");
        Ok(())
    }

    pub(crate) fn change_space(&self, pose: &mut [Transform], from: Space, to: Space) {
        let links = (self.order.iter())
            .filter_map(|&bone| Some((bone as usize, self.bones[bone as usize].parent? as usize)));
        match (from, to) {
            (Space::Local, Space::Model) => {
                links.for_each(|(bone, parent)| pose[bone] = pose[parent] * pose[bone]);
            }
            (Space::Model, Space::Local) => {
                links.rev().for_each(|(bone, up)| pose[bone] = pose[bone].seen_from(&pose[up]));
            }
            _ => {}
        }
    }
}

impl TryFrom<Vec<Bone>> for Skeleton {
    type Error = Error;

    fn try_from(bones: Vec<Bone>) -> Result<Self> {
        Self::new(bones, Space::Local)
    }
}

impl Serialize for Skeleton {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.bones.serialize(serializer)
    }
}

/// The indices of a forest, each after its parent's, or an error that calls the forest `name`.
pub(crate) fn parents_first(name: &str, parents: &[Option<u32>]) -> Result<Vec<u32>> {
    let mut order = Vec::with_capacity(parents.len());
    let mut placed = vec![false; parents.len()];
    for index in 0..parents.len() as u32 {
        let start = order.len();
        let mut next = Some(index);
        while let Some(item) = next.filter(|&item| !placed[item as usize]) {
            let circles = order.len() == parents.len();
            ensure!(!circles, InvalidArgument, "{name}[{index}] has a circle among its ancestors");
            order.push(item);
            next = parents[item as usize];
        }
        order[start..].reverse();
        order[start..].iter().for_each(|&item| placed[item as usize] = true);
    }
    Ok(order)
}
