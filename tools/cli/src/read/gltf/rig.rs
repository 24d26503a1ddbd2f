//! A glTF file as a character: its skeleton, the meshes on it, and a VRM's humanoid map.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use crumple::cook::BoneRole;
use crumple::skeleton::{Bone, MAX_BONES, Skeleton, Space, Transform};
use glam::{Affine3A, DMat4, DVec3};
use serde::Deserialize;
use serde_json::Value;

use super::data::Data;
use super::scene::{Hierarchy, local};
use super::schema::{Document, Node};
use super::skin::{Influences, Skin};
use super::{Builder, File, clip, parse_document, restore_integers};
use crate::read::{Character, Choice, INFLUENCES, Mesh, Springs, WantedClip};

/// The vertices that one node gave, still in its mesh's space.
struct Piece<'a> {
    node: usize,
    vertices: Range<usize>,
    triangles: Range<usize>,
    skin: Option<(Skin<'a>, Vec<Influences>)>,
}

#[derive(Deserialize)]
struct Extended {
    #[serde(default)]
    extensions: Value,
}

pub fn parse_character(file: &File, choice: &mut Choice, clip: WantedClip) -> Result<Character> {
    let document = parse_document(file)?;
    let data = Data::load(&document, file.binary, file.folder)?;
    let hierarchy = Hierarchy::new(&document)?;
    let mut builder = Builder::new(&document, &data, choice);
    let mut pieces = pieces(&mut builder, &hierarchy)?;
    let joints = main_rig(&document, &data, &hierarchy, &mut pieces, &mut builder.mesh.warnings)?;
    let nodes = bone_nodes(&document, &hierarchy, &joints)?;
    let mut bones = vec![None; document.nodes.len()];
    (0..).zip(&nodes).for_each(|(bone, &node)| bones[node] = Some(bone));

    let binds = binds(&document, &hierarchy, &pieces)?;
    let bone = |&node: &usize| {
        let parent = hierarchy.lineage(node).nth(1);
        let bind = match (binds.bound[node], parent) {
            (false, _) => rest(&document.nodes[node]),
            (true, None) => transform(binds.world[node]),
            (true, Some(parent)) => transform(binds.world[parent].inverse() * binds.world[node]),
        };
        let name = document.nodes[node].name.clone();
        Bone { name, parent: parent.and_then(|parent| bones[parent]), bind }
    };
    let skeleton = Skeleton::new(nodes.iter().map(bone).collect(), Space::Local)?;
    let rest = nodes.iter().map(|&node| rest(&document.nodes[node])).collect();
    let Mesh { positions, triangles, warnings, .. } = builder.mesh;
    let Extended { mut extensions } = file.read()?;
    restore_integers(&mut extensions);
    let mut character = Character {
        skeleton,
        is_rigged: !document.skins.is_empty(),
        roles: humanoid_map(&extensions, &bones),
        mesh: Mesh { warnings, side_files: data.side_files.clone(), ..Mesh::default() },
        bones: Vec::new(),
        weights: Vec::new(),
        body: (0, 0),
        clip: clip::read(file, &data, clip, &bones, rest)?,
        springs: Springs { extensions, bones: bones.clone() },
    };

    // With no skin at all, the rigid parts are the body: a robot, a wooden doll.
    let all_rigid = pieces.iter().all(|piece| piece.skin.is_none());
    pieces.sort_by_key(|piece| piece.skin.is_none());
    for piece in &pieces {
        let holder = hierarchy.lineage(piece.node).find(|&node| joints[node]);
        if piece.skin.is_none() && holder.is_none() {
            continue;
        }
        let shift =
            |vertex: u32| vertex - piece.vertices.start as u32 + character.bones.len() as u32;
        let shifted = triangles[piece.triangles.clone()].iter().map(|corners| corners.map(shift));
        character.mesh.triangles.extend(shifted);
        for (vertex, position) in positions[piece.vertices.clone()].iter().enumerate() {
            let (position, pulls) = piece.bind(vertex, position.as_dvec3(), holder, &binds.world);
            let position = position.as_vec3();
            ensure!(position.is_finite(), "node {}: vertex {vertex} is at {position}", piece.node);
            character.mesh.positions.push(position);
            character.bones.push(pulls.map(|(node, _)| bones[node].unwrap_or(0)));
            character.weights.push(pulls.map(|(_, weight)| weight as f32));
        }
        if all_rigid || piece.skin.is_some() {
            character.body = (character.bones.len(), character.mesh.triangles.len());
        }
    }
    Ok(character)
}

impl Piece<'_> {
    /// Where a vertex lies in the bind pose, and the nodes that move it.
    fn bind(
        &self,
        vertex: usize,
        position: DVec3,
        holder: Option<usize>,
        world: &[DMat4],
    ) -> (DVec3, Influences) {
        let Some((skin, influences)) = &self.skin else {
            let whole = |i| (holder.unwrap_or(self.node), if i == 0 { 1.0 } else { 0.0 });
            return (
                carry(world[self.node], position),
                std::array::from_fn::<_, INFLUENCES, _>(whole),
            );
        };
        let pull = |&(slot, weight): &(usize, f64)| {
            carry(world[skin.joints[slot]], carry(skin.inverse_binds[slot], position)) * weight
        };
        let pulls = influences[vertex];
        (pulls.iter().map(pull).sum(), pulls.map(|(slot, weight)| (skin.joints[slot], weight)))
    }

    fn joints(&self) -> &[usize] {
        self.skin.as_ref().map_or(&[], |(skin, _)| skin.joints)
    }
}

fn carry(matrix: DMat4, point: DVec3) -> DVec3 {
    (matrix * point.extend(1.0)).truncate()
}

/// Reads the chosen meshes into the builder's.
fn pieces<'a>(builder: &mut Builder<'a, '_>, hierarchy: &Hierarchy) -> Result<Vec<Piece<'a>>> {
    let (document, data) = (builder.document, builder.data);
    let mut pieces = Vec::new();
    for node in hierarchy.shown()? {
        let Node { mesh: Some(mesh), skin, ref name, .. } = document.nodes[node] else { continue };
        let names: Vec<&str> = hierarchy.lineage(node).map(|n| &*document.nodes[n].name).collect();
        let mut read = || {
            let counts = |mesh: &Mesh| (mesh.positions.len(), mesh.triangles.len());
            let before = counts(&builder.mesh);
            builder.add_mesh(mesh, DMat4::IDENTITY, &names)?;
            let (after, runs) = (counts(&builder.mesh), std::mem::take(&mut builder.runs));
            let weighted = runs.iter().any(|(attributes, _)| attributes.weights_0.is_some());
            let skin = skin.filter(|_| weighted).map(|index| {
                let skin = Skin::read(document, data, index)?;
                let runs =
                    runs.iter().map(|(attributes, run)| skin.influences(data, attributes, run));
                let influences = runs.collect::<Result<Vec<_>>>()?.concat();
                anyhow::Ok((skin, influences))
            });
            let (vertices, triangles) = (before.0..after.0, before.1..after.1);
            anyhow::Ok(Piece { node, vertices, triangles, skin: skin.transpose()? })
        };
        pieces.push(read().with_context(|| format!("node {node} {name:?}"))?);
    }
    Ok(pieces)
}

/// Which nodes are joints of the largest skin, or of those that touch it. The meshes of any other
/// character are left out.
fn main_rig(
    document: &Document,
    data: &Data,
    hierarchy: &Hierarchy,
    pieces: &mut Vec<Piece>,
    warnings: &mut Vec<String>,
) -> Result<Vec<bool>> {
    let mut joints = vec![false; document.nodes.len()];
    let skins = pieces.iter().map(Piece::joints).filter(|joints| !joints.is_empty());
    let first = match skins.rev().max_by_key(|joints| joints.len()) {
        Some(largest) => largest.to_vec(),
        None if document.skins.is_empty() => hierarchy.shown()?,
        None => Skin::read(document, data, 0)?.joints.to_vec(),
    };
    ensure!(
        first.len() > 1 || !document.skins.is_empty(),
        "it has no skeleton; export it with its armature"
    );
    first.iter().for_each(|&joint| joints[joint] = true);

    // Skins belong together if their joints hang from one another, or from one armature.
    let armature = |joint: usize| hierarchy.lineage(joint).find(|node| !first.contains(node));
    let home = armature(first[0]);
    let mut joined = vec![false; pieces.len()];
    loop {
        let mut above = vec![false; joints.len()];
        let known = (0..joints.len()).filter(|&node| joints[node]);
        known.flat_map(|joint| hierarchy.lineage(joint)).for_each(|node| above[node] = true);
        let touches = |&joint: &usize| {
            let sibling = home.is_some() && hierarchy.lineage(joint).nth(1) == home;
            above[joint] || sibling || hierarchy.lineage(joint).any(|node| joints[node])
        };
        let fresh = |&i: &usize| !joined[i] && pieces[i].joints().iter().any(touches);
        let found = Vec::from_iter((0..pieces.len()).filter(fresh));
        if found.is_empty() {
            break;
        }
        for index in found {
            joined[index] = true;
            pieces[index].joints().iter().for_each(|&joint| joints[joint] = true);
        }
    }
    let strangers = pieces.extract_if(.., |piece| piece.joints().iter().any(|&j| !joints[j]));
    let names = Vec::from_iter(strangers.map(|piece| &document.nodes[piece.node].name));
    if !names.is_empty() {
        warnings.push(format!("these are on another skeleton, which --part can choose: {names:?}"));
    }
    Ok(joints)
}

/// The joints, all above them, and what is below them and not a mesh, in the file's order.
fn bone_nodes(document: &Document, hierarchy: &Hierarchy, joints: &[bool]) -> Result<Vec<usize>> {
    let mut is_bone = vec![false; joints.len()];
    for (index, node) in document.nodes.iter().enumerate() {
        let marker = node.mesh.is_none() && hierarchy.lineage(index).any(|above| joints[above]);
        if joints[index] || marker {
            hierarchy.lineage(index).for_each(|above| is_bone[above] = true);
        }
    }
    let nodes = Vec::from_iter((0..joints.len()).filter(|&node| is_bone[node]));
    ensure!(nodes.len() <= MAX_BONES, "it has {} bones, and at most {MAX_BONES} fit", nodes.len());
    Ok(nodes)
}

/// The bind pose of every node.
struct Binds {
    world: Vec<DMat4>,
    /// Whether a skin gave it. The rest stand as the file has them, below their parents.
    bound: Vec<bool>,
}

fn binds(document: &Document, hierarchy: &Hierarchy, pieces: &[Piece]) -> Result<Binds> {
    let count = document.nodes.len();
    let mut given = vec![None; count];
    let mut largest_first = Vec::from_iter(pieces);
    largest_first.sort_by_key(|piece| std::cmp::Reverse(piece.vertices.len()));
    for Piece { node, skin, .. } in largest_first {
        let Some((skin, influences)) = skin else { continue };
        (skin.bind(hierarchy, influences, &mut given))
            .with_context(|| format!("node {node} {:?}", document.nodes[*node].name))?;
    }
    let mut world = vec![DMat4::IDENTITY; count];
    let mut order = Vec::from_iter(0..count);
    order.sort_by_cached_key(|&node| hierarchy.lineage(node).count());
    for node in order {
        let above = hierarchy.lineage(node).nth(1).map_or(DMat4::IDENTITY, |parent| world[parent]);
        world[node] = given[node].unwrap_or(above * local(&document.nodes[node]));
    }
    Ok(Binds { world, bound: given.iter().map(Option::is_some).collect() })
}

fn rest(node: &Node) -> Transform {
    if node.matrix.is_some() {
        return transform(local(node));
    }
    let rotation = node.rotation.map_or(glam::DQuat::IDENTITY, glam::DQuat::from_array);
    Transform {
        translation: DVec3::from(node.translation).as_vec3(),
        rotation: rotation.normalize().as_quat(),
        scale: DVec3::from(node.scale.unwrap_or([1.0; 3])).as_vec3(),
    }
}

fn transform(matrix: DMat4) -> Transform {
    Transform::from_matrix(&Affine3A::from_mat4(matrix.as_mat4()))
}

/// The roles that VRM 0 or VRM 1 gives. The fit chooses among the bones of the spine by itself.
fn humanoid_map(extensions: &Value, bones: &[Option<u32>]) -> Vec<(u32, BoneRole)> {
    let map = |extension: &str| &extensions[extension]["humanoid"]["humanBones"];
    let new = map("VRMC_vrm").as_object().into_iter().flatten().map(|(name, e)| (name.as_str(), e));
    let old = map("VRM").as_array().into_iter().flatten();
    let mut roles: Vec<(u32, BoneRole)> = Vec::new();
    for (name, entry) in new.chain(old.filter_map(|entry| Some((entry["bone"].as_str()?, entry)))) {
        let hyphenate = |c: char| [c.is_uppercase().then_some('-'), Some(c.to_ascii_lowercase())];
        let role = BoneRole::deserialize(Value::String(
            name.chars().flat_map(hyphenate).flatten().collect(),
        ));
        let node = entry["node"].as_f64().filter(|&node| node >= 0.0);
        let (Ok(role), Some(bone)) = (role, node.and_then(|node| *bones.get(node as usize)?))
        else {
            continue;
        };
        let fresh = roles.iter().all(|&(other, given)| other != bone && given != role);
        if fresh && !matches!(role, BoneRole::Spine | BoneRole::Chest) {
            roles.push((bone, role));
        }
    }
    roles
}
