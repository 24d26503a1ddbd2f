//! Real meshes, which are other people's and so are kept outside the project.

use std::path::{Path, PathBuf};

use glam::Vec3;

use crate::mesh::Mesh;

/// Why a mesh could not be read.
#[derive(Debug, thiserror::Error)]
pub enum AssetError {
    /// The file is absent. Callers skip the scene, and say so.
    #[error("{} is absent; CRUMPLE_ASSETS names the assets folder", .0.display())]
    Absent(PathBuf),
    /// The file is there, but is not a usable mesh.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, String),
}

/// The assets folder: `CRUMPLE_ASSETS`, or else `shared/assets` beside the project.
pub fn folder() -> PathBuf {
    std::env::var_os("CRUMPLE_ASSETS").map_or_else(
        || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/assets"),
        PathBuf::from,
    )
}

/// Reads every object of an OBJ file as one mesh. A relative path starts at [`folder`].
pub fn read_obj(path: impl AsRef<Path>) -> Result<Mesh, AssetError> {
    let path = folder().join(path);
    if !path.exists() {
        return Err(AssetError::Absent(path));
    }
    let options = tobj::LoadOptions {
        triangulate: true,
        ignore_points: true,
        ignore_lines: true,
        ..Default::default()
    };
    let (models, _materials) = tobj::load_obj(&path, &options)
        .map_err(|error| AssetError::Unreadable(path.clone(), error.to_string()))?;

    let mut mesh = Mesh::default();
    for part in models.iter().map(|model| &model.mesh) {
        let first = mesh.positions.len() as u32;
        mesh.positions.extend(part.positions.chunks_exact(3).map(Vec3::from_slice));
        mesh.triangles.extend(part.indices.as_chunks().0.iter().map(|t| t.map(|i| first + i)));
    }
    if mesh.triangles.is_empty() {
        return Err(AssetError::Unreadable(path, "it has no faces".into()));
    }
    Ok(mesh)
}
