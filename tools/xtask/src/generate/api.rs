//! The C API's declarations, in the order that the manual gives them.

use anyhow::{Context, Result, bail, ensure};
use syn::{Attribute, Expr, ExprLit, Item, Lit, Meta, Visibility};

use crate::shell;

/// Files of `src/ffi`. A type must come before its first use, here and within its file.
const CHAPTERS: &[&str] = &[
    "result",
    "types",
    "library",
    "allocator",
    "jobs",
    "world",
    "snapshot",
    "budget",
    "observe",
    "colliders",
    "skeleton",
    "cloth_asset",
    "cloth_cook",
    "cloth_settings",
    "cloth",
    "cloth_animation",
    "cloth_bake",
    "shape",
    "shape_triangles",
    "field",
    "solids",
    "body_settings",
    "body",
    "body_batch",
    "body_events",
    "cloth_ties",
    "mirror",
    "joint_settings",
    "joint",
    "query",
    "host",
    "character_settings",
    "character",
    "character_batch",
    "ragdoll_parts",
    "ragdoll_asset",
    "ragdoll_cook",
    "ragdoll",
    "ragdoll_control",
    "chain_asset",
    "chain_settings",
    "chain",
    "chain_rigid",
    "vehicle_wheels",
    "vehicle_wings",
    "vehicle_settings",
    "vehicle_parts",
    "vehicle",
    "vehicle_batch",
    "destructible_asset",
    "fracture",
    "destructible_settings",
    "destructible",
    "destructible_pieces",
    "destructible_damage",
    "destructible_events",
    "soft_asset",
    "soft_cook",
    "soft_settings",
    "soft",
    "soft_mesh",
    "soft_holds",
    "soft_tools",
];

/// What one file declares.
pub struct Chapter {
    /// The first line of the file's comment.
    pub title: String,
    pub declarations: Vec<Declaration>,
}

/// A constant, alias, struct or function.
pub struct Declaration {
    pub name: String,
    pub item: Item,
}

pub fn read() -> Result<Vec<Chapter>> {
    let mut chapters = Vec::new();
    for path in shell::files("src/ffi", "rs")? {
        let file = syn::parse_file(&std::fs::read_to_string(&path)?)
            .with_context(|| format!("parsing {}", path.display()))?;
        let declarations: Vec<_> = file.items.into_iter().filter_map(declaration).collect();
        // The allocator is public for Rust alone.
        if declarations.is_empty() || path.ends_with("host_allocator.rs") {
            continue;
        }
        let Some(place) = CHAPTERS.iter().position(|name| path.ends_with(format!("{name}.rs")))
        else {
            bail!("add {} to CHAPTERS in {}", path.display(), file!());
        };
        let title = comment(&file.attrs).into_iter().next().unwrap_or_default();
        chapters.push((place, Chapter { title: title.trim_end_matches('.').into(), declarations }));
    }
    ensure!(chapters.len() == CHAPTERS.len(), "CHAPTERS in {} names a file in vain", file!());
    chapters.sort_by_key(|(place, _)| *place);
    Ok(chapters.into_iter().map(|(_, chapter)| chapter).collect())
}

fn declaration(item: Item) -> Option<Declaration> {
    let (visibility, attributes, name) = match &item {
        Item::Const(item) => (&item.vis, &item.attrs, &item.ident),
        Item::Type(item) => (&item.vis, &item.attrs, &item.ident),
        Item::Struct(item) => (&item.vis, &item.attrs, &item.ident),
        Item::Fn(item) => (&item.vis, &item.attrs, &item.sig.ident),
        _ => return None,
    };
    let hidden = comment(attributes).iter().any(|line| line == "cbindgen:ignore");
    let (public, name) = (matches!(visibility, Visibility::Public(_)), name.to_string());
    (public && !hidden).then_some(Declaration { name, item })
}

/// The lines of a doc comment.
pub fn comment(attributes: &[Attribute]) -> Vec<String> {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    };
    attributes.iter().filter_map(line).collect()
}

/// An integer as it is written, without its underscores.
pub fn integer(value: &Expr) -> Result<String> {
    match value {
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => Ok(number.to_string().replace('_', "")),
        Expr::Unary(negated) if matches!(negated.op, syn::UnOp::Neg(_)) => {
            Ok(format!("-{}", integer(&negated.expr)?))
        }
        _ => bail!("constants and array lengths must be integer literals"),
    }
}
