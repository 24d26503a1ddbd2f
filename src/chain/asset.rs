//! A checked set of chains.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::Vec3;

use super::data::MIN_LENGTH;
use super::{ChainBone, ChainData, ChainLink, Fibre, MAX_LINKS, Tail};
use crate::archive::Format;
use crate::deform::MAX_COLLIDERS;
use crate::error::{Result, check_index, check_limit, check_range, ensure, error};
use crate::object::Asset;
use crate::skeleton::{Space, Transform};

/// The longest bone, in metres.
const MAX_LENGTH: f32 = 1e3;
/// A bone that starts within this share of its parent's length from that one's tail hangs from it.
const JOINED: f32 = 1e-3;

/// Chains, ready to spawn. It never changes, belongs to no world, and is shared by its instances.
#[derive(Debug)]
pub struct ChainAsset {
    data: ChainData,
    content_hash: u64,
    /// Each after its parent.
    pub(super) segments: Vec<Segment>,
    pub(super) threads: Vec<Thread>,
    /// Every bone that swings or is below one that does, after its parent, with its segment.
    pub(super) moved: Vec<(usize, Option<usize>)>,
}

/// A swinging bone, with a particle at its tail.
#[derive(Debug)]
pub(super) struct Segment {
    pub bone: usize,
    pub tail: Tail,
    pub fibre: Fibre,
    /// The nearest segment above it.
    pub parent: Option<usize>,
    /// The parent, if it hangs from that one's particle and so pulls on it. A branch from anywhere
    /// else is only carried.
    pub joined: Option<usize>,
    /// Whether a limit or a branch below it needs its rotation in every substep.
    pub steers: bool,
    /// Its mass, and that of all that hangs from it.
    pub burden: f32,
    /// Its angle limit, as a chord of the unit circle.
    pub limit: Option<f32>,
    /// Of its bone in the bind pose.
    pub scale: f32,
}

/// One row of a link.
#[derive(Debug)]
pub(super) struct Thread {
    pub ends: [usize; 2],
    pub range: [f32; 2],
}

impl ChainAsset {
    /// Checks a description and builds it.
    pub fn new(data: ChainData) -> Result<Arc<Self>> {
        data.check_unit()?;
        ensure!(!data.bones.is_empty(), InvalidArgument, "chain.bones must not be empty");
        let count = data.skeleton.bones().len();
        let mut listed = vec![None; count];
        for (index, bone) in data.bones.iter().enumerate() {
            check_bone(&data, bone, &listed)
                .map_err(|error| error.inside(format_args!("chain.bones[{index}]")))?;
            listed[bone.bone as usize] = Some(bone);
        }
        check_limit("chain.colliders", data.colliders.len(), MAX_COLLIDERS)?;
        for (index, collider) in data.colliders.iter().enumerate() {
            (check_index("bone", collider.bone, count).and(collider.shape.validate()))
                .map_err(|error| error.inside(format_args!("chain.colliders[{index}]")))?;
        }

        let (mut segments, mut moved) = (Vec::new(), Vec::new());
        let mut carriers: Vec<Option<usize>> = vec![None; count];
        for bone in data.skeleton.order().iter().map(|&bone| bone as usize) {
            let parent = data.skeleton.bones()[bone].parent.and_then(|up| carriers[up as usize]);
            let own = listed[bone].map(|listed| {
                segments.push(Segment::new(&data, listed, parent, &segments));
                segments.len() - 1
            });
            carriers[bone] = own.or(parent);
            moved.extend(carriers[bone].map(|_| (bone, own)));
        }
        sum_upwards(&mut segments);
        let threads = threads(&data.links, &segments)?;
        Ok(Arc::new(Self {
            content_hash: Format::CHAIN_ASSET.store(&data).1,
            data,
            segments,
            threads,
            moved,
        }))
    }

    /// Loads what [`ChainAsset::to_bytes`] gave, after checking all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Arc<Self>> {
        Format::CHAIN_ASSET.load(bytes, |payload| Self::new(payload.read()?))
    }

    /// The asset as a file holds it: the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        Format::CHAIN_ASSET.store(&self.data).0
    }

    /// What it was built from.
    pub fn data(&self) -> &ChainData {
        &self.data
    }

    /// The two bones of each row of each link.
    pub fn linked_bones(&self) -> impl ExactSizeIterator<Item = [u32; 2]> {
        self.threads.iter().map(|thread| thread.ends.map(|end| self.segments[end].bone as u32))
    }
}

impl Asset for ChainAsset {
    fn content_hash(&self) -> u64 {
        self.content_hash
    }
}

impl Tail {
    /// Where the tail of `bone` is, in a pose that is in model space and has the bones named.
    pub fn place(&self, bone: usize, pose: &[Transform]) -> Vec3 {
        match *self {
            Self::Bone(below) => pose[below as usize].translation,
            Self::Point(point) => pose[bone].transform(point),
        }
    }
}

fn check_bone(data: &ChainData, own: &ChainBone, listed: &[Option<&ChainBone>]) -> Result<()> {
    let (bone, bind) = (own.bone, data.skeleton.bind_pose(Space::Model));
    check_index("bone", bone, bind.len())?;
    let fresh = listed[bone as usize].is_none();
    ensure!(fresh, InvalidArgument, "bone must be listed once, got {bone} again");
    if let Tail::Bone(tail) = own.tail {
        let below = data.skeleton.ancestors(tail).any(|up| up == bone);
        ensure!(below, InvalidArgument, "tail must be a bone below {bone}, got {tail}");
    }
    let length = own.tail.place(bone as usize, bind).distance(bind[bone as usize].translation);
    check_range("tail's distance in metres", length * data.unit, MIN_LENGTH..=MAX_LENGTH)?;
    own.fibre.validate()
}

impl Segment {
    fn new(data: &ChainData, own: &ChainBone, parent: Option<usize>, above: &[Self]) -> Self {
        let (ChainBone { tail, fibre, .. }, bone) = (*own, own.bone as usize);
        let bind = data.skeleton.bind_pose(Space::Model);
        let joined = parent.filter(|&parent| {
            let Self { bone: up, tail, .. } = above[parent];
            let end = tail.place(up, bind);
            end.distance(bind[bone].translation) <= JOINED * end.distance(bind[up].translation)
        });
        let limit = (fibre.max_angle < PI).then(|| 2.0 * libm::sinf(0.5 * fibre.max_angle));
        let scale = bind[bone].scale.abs().max_element().max(1e-12);
        Self { bone, tail, fibre, parent, joined, steers: false, burden: fibre.mass, limit, scale }
    }
}

fn sum_upwards(segments: &mut [Segment]) {
    for index in (0..segments.len()).rev() {
        let Segment { parent, joined, steers, burden, limit, .. } = segments[index];
        let Some(parent) = parent.map(|parent| &mut segments[parent]) else { continue };
        parent.steers |= steers || limit.is_some() || joined.is_none();
        parent.burden += joined.map_or(0.0, |_| burden);
    }
}

fn threads(links: &[ChainLink], segments: &[Segment]) -> Result<Vec<Thread>> {
    let mut next = vec![None; segments.len()];
    for (index, segment) in segments.iter().enumerate().rev() {
        segment.joined.into_iter().for_each(|parent| next[parent] = Some(index));
    }
    let chain_from = |bone: u32| {
        let first = segments.iter().position(|segment| segment.bone == bone as usize);
        let first = first.ok_or_else(|| error!(InvalidArgument, "bones must swing, got {bone}"))?;
        Ok(std::iter::successors(Some(first), |&segment| next[segment]))
    };
    let rows = |&ChainLink { bones: [first, second], rows, shortest, longest }: &ChainLink| {
        ensure!(first != second, InvalidArgument, "bones must differ, got {first} twice");
        check_range("rows", rows, 1..=u32::MAX)?;
        check_range("shortest", shortest, 0.0..=1.0)?;
        check_range("longest", longest, 1.0..=1e3)?;
        let pairs = chain_from(first)?.zip(chain_from(second)?).take(rows as usize);
        Ok(pairs.map(move |ends| Thread { ends: ends.into(), range: [shortest, longest] }))
    };
    let mut threads = Vec::new();
    for (index, link) in links.iter().enumerate() {
        threads.extend(rows(link).map_err(|e| e.inside(format_args!("chain.links[{index}]")))?);
        check_limit("chain.links' rows", threads.len(), MAX_LINKS)?;
    }
    Ok(threads)
}
