//! Where a glTF file's nodes stand.

use anyhow::{Context, Result, ensure};
use glam::{DMat4, DQuat};

use super::data::Data;
use super::item;
use super::schema::{Document, Node};

pub struct Hierarchy<'a> {
    document: &'a Document,
    parents: Vec<Option<usize>>,
}

impl<'a> Hierarchy<'a> {
    pub fn new(document: &'a Document) -> Result<Self> {
        let mut parents = vec![None; document.nodes.len()];
        for (parent, node) in document.nodes.iter().enumerate() {
            for &child in &node.children {
                item(&document.nodes, child, "node")?;
                ensure!(parents[child].replace(parent).is_none(), "node {child} has two parents");
            }
        }
        let hierarchy = Self { document, parents };
        let count = document.nodes.len();
        let looped = (0..count).find(|&node| hierarchy.lineage(node).nth(count).is_some());
        ensure!(looped.is_none(), "its nodes form a loop");
        Ok(hierarchy)
    }

    /// A node, then its parent, and so on to the root.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.parents[node])
    }

    /// The nodes of the default scene, or all nodes if there is none, in the file's order.
    pub fn shown(&self) -> Result<Vec<usize>> {
        let Document { nodes, scenes, scene, .. } = self.document;
        let mut is_root = vec![scenes.is_empty(); nodes.len()];
        if !scenes.is_empty() {
            for &root in &item(scenes, *scene, "scene")?.nodes {
                item(nodes, root, "node")?;
                is_root[root] = true;
            }
        }
        Ok((0..nodes.len()).filter(|&node| self.lineage(node).any(|n| is_root[n])).collect())
    }

    /// From the space of a node's mesh to the scene's.
    ///
    /// A skinned mesh ignores its node. It keeps its bind pose, and stands where its topmost
    /// joint puts it, which undoes an exporter's change of axes or units.
    pub fn placement(&self, node: usize, data: &Data) -> Result<DMat4> {
        let Some(skin) = self.document.nodes[node].skin else { return Ok(self.world(node)) };
        let skin = item(&self.document.skins, skin, "skin")?;
        for &joint in &skin.joints {
            item(&self.document.nodes, joint, "node")?;
        }
        let joints = skin.joints.iter().enumerate();
        let topmost = joints.min_by_key(|&(_, &joint)| self.lineage(joint).count());
        let (slot, &joint) = topmost.context("its skin has no joints")?;
        let Some(matrices) = skin.inverse_bind_matrices else { return Ok(self.world(joint)) };
        let matrices = data.rows(matrices, &["MAT4"])?;
        let inverse_bind = matrices.iter().nth(slot).context("its skin lacks a bind matrix")?;
        Ok(self.world(joint) * DMat4::from_cols_slice(inverse_bind))
    }

    /// From a node's space to the scene's.
    pub fn world(&self, node: usize) -> DMat4 {
        self.lineage(node).fold(DMat4::IDENTITY, |below, n| local(&self.document.nodes[n]) * below)
    }
}

pub fn local(node: &Node) -> DMat4 {
    match node.matrix {
        Some(columns) => DMat4::from_cols_array(&columns),
        None => DMat4::from_scale_rotation_translation(
            node.scale.unwrap_or([1.0; 3]).into(),
            node.rotation.map_or(DQuat::IDENTITY, |xyzw| DQuat::from_array(xyzw).normalize()),
            node.translation.into(),
        ),
    }
}
