//! What C's names and types become in C#, with the few that no rule gives.

use anyhow::{Result, bail};
use heck::{ToLowerCamelCase, ToUpperCamelCase};

use super::model::{Api, Kind, Member, Ty};

/// Types whose plain names would clash with those of `UnityEngine` or `System`, or that are one
/// type in C#.
const TYPES: &[(&str, &str)] = &[
    ("BonesInput", "Bones"),
    ("BonesOutput", "Bones"),
    ("CharacterInfo", "CharacterFacts"),
    ("Cloth", "ClothInstance"),
    ("Collider", "ColliderPrimitive"),
    ("Field", "DistanceField"),
    ("FieldCookDesc", "DistanceFieldCookDesc"),
    ("FieldInfo", "DistanceFieldInfo"),
    ("Input", "View"),
    ("Joint", "BodyJoint"),
    ("Material", "SurfaceMaterial"),
    ("Output", "View"),
    ("Pose", "RigidPose"),
    ("ThreadPool", "WorkerPool"),
    ("Transform", "ViewTransform"),
];

/// Fields that would have the name of their struct, which C# forbids.
const FIELDS: &[(&str, &str)] =
    &[("CrumpleDamage.damage", "Amount"), ("CrumplePiece.piece", "Number")];

/// The enum of the constants with each prefix. Kinds of events need no entry, and a constant of no
/// family goes in `Constants`.
const CHOICES: &[(&str, &str)] = &[
    ("ANATOMY_", "Anatomy"),
    ("ANCHOR_", "AnchorKind"),
    ("AXIS_", "JointAxis"),
    ("BENDING_", "Bending"),
    ("BODY_", "BodyKind"),
    ("BONES_", "BoneSpace"),
    ("COLLIDER_", "ColliderKind"),
    ("DAMAGE_", "DamageKind"),
    ("DIFFERENTIAL_", "DifferentialKind"),
    ("ERROR_", "ResultCode"),
    ("FABRIC_", "Fabric"),
    ("FLUID_", "Fluid"),
    ("FOOTING_", "Footing"),
    ("FORMAT_", "ViewFormat"),
    ("FREEDOM_", "Freedom"),
    ("GRIP_", "GripModel"),
    ("HIT_", "HitKind"),
    ("INSTRUCTIONS_", "InstructionSet"),
    ("LOD_", "DetailLevel"),
    ("LOG_", "LogLevel"),
    ("METHOD_", "ClothMethod"),
    ("PART_", "RagdollPart"),
    ("PATTERN_", "FracturePattern"),
    ("PHASE_", "StepPhase"),
    ("PIN_", "PinRule"),
    ("PLAN_", "BodyPlan"),
    ("PRIMITIVE_", "DrawPrimitive"),
    ("RAGDOLL_", "RagdollMode"),
    ("RAGDOLL_SHAPE_", "RagdollShapeKind"),
    ("REGION_", "FractureRegion"),
    ("ROLE_", "BoneRole"),
    ("SHAPE_", "ShapeKind"),
    ("SOFT_MATERIAL_", "SoftPreset"),
    ("SOFT_MODEL_", "SoftModel"),
    ("SOFT_PRECONDITIONER_", "SoftPreconditioner"),
    ("SOFT_SOLVER_", "SoftSolver"),
    ("SPACE_", "JointSpace"),
    ("SPRING_", "SpringKind"),
    ("START_", "CastStart"),
    ("TELEPORT_", "TeleportMode"),
    ("TOPOLOGY_", "ClothTopology"),
    ("VEHICLE_", "VehiclePreset"),
    ("WHEEL_", "WheelSensor"),
];

/// Likewise for constants that are bits.
const BITS: &[(&str, &str)] = &[
    ("DETAIL_", "DrawDetails"),
    ("GIVEN_", "MassGiven"),
    ("HOST_HIT_", "HostHitFlags"),
    ("INCLUDE_", "Include"),
    ("LOAD_", "LoadFlags"),
    ("MIRROR_", "MirrorFlags"),
    ("MOVE_", "MoveFlags"),
    ("OBJECT_", "ObjectFlags"),
    ("QUERY_", "QueryFlags"),
    ("RAGDOLL_GIVEN_", "RagdollGiven"),
    ("SET_", "WriteFlags"),
    ("SIDE_", "Sides"),
    ("STAGE_", "Stages"),
    ("SYSTEM_", "Systems"),
    ("WRITE_", "ColliderWriteFlags"),
];

/// The enums of parameters, and of fields whose comments name no constant, by the end of
/// `owner.name`.
const TYPED: &[(&str, &str)] = &[
    (".details", "DrawDetails"),
    (".phase", "StepPhase"),
    (".primitive", "DrawPrimitive"),
    (".stages", "Stages"),
    (".systems", "Systems"),
    ("BodyInfo.kind", "BodyKind"),
    ("Lod.coarsest", "DetailLevel"),
    ("Lod.level", "DetailLevel"),
    ("LogFn.level", "LogLevel"),
    ("body_set_kind.kind", "BodyKind"),
    ("set_body_settings.part", "RagdollPart"),
    ("set_mode.mode", "RagdollMode"),
    ("set_mode.part", "RagdollPart"),
    ("set_weight.part", "RagdollPart"),
];

/// Parameters that are of the first family that their function's comment names.
const CHOSEN: &[&str] = &["fabric", "flags", "joint", "mode", "preset"];

const KEYWORDS: &[&str] = &[
    "base", "checked", "default", "event", "fixed", "internal", "lock", "object", "operator",
    "out", "params", "string",
];

/// Where a constant belongs.
pub struct Family {
    pub name: String,
    pub prefix: String,
    pub is_bits: bool,
    /// The constant's own name in it.
    pub member: String,
}

pub fn family(constant: &str) -> Option<Family> {
    let name = constant.strip_prefix("CRUMPLE_")?;
    let found = |family: String, prefix: &str, is_bits| Family {
        name: family,
        prefix: prefix.into(),
        is_bits,
        member: name
            .trim_start_matches(prefix)
            .to_upper_camel_case()
            .replace("x3", "X3")
            .replace("x2", "X2"),
    };
    if name == "OK" {
        return Some(found("ResultCode".into(), "ERROR_", false));
    }
    if let Some((noun, _)) = name.split_once("_EVENT_") {
        let family = format!("{}EventKind", noun.to_upper_camel_case());
        return Some(found(family, &format!("{noun}_EVENT_"), false));
    }
    let all = CHOICES.iter().map(|row| (row, false)).chain(BITS.iter().map(|row| (row, true)));
    all.filter(|((prefix, _), _)| name.starts_with(prefix) && !name.ends_with("_COUNT"))
        .max_by_key(|((prefix, _), _)| prefix.len())
        .map(|((prefix, family), is_bits)| found((*family).into(), prefix, is_bits))
}

/// The enum that a `u32`, or each in an array, stands for.
pub fn enum_of(member: &Member) -> Option<String> {
    if member.ty.base() != "u32" || member.ty.is_pointer() || is_count(member) || member.is_bool() {
        return None;
    }
    let path = format!("{}.{}", member.owner, member.name);
    if let Some((_, name)) = TYPED.iter().find(|(end, _)| path.ends_with(end)) {
        return Some((*name).into());
    }
    let is_field = member.owner.starts_with("Crumple") && !member.owner.ends_with("Fn");
    // "By `CRUMPLE_ROLE_*`, the index of..." is indexed by the enum, and does not hold it.
    let holds =
        if is_field { !member.doc.starts_with("By ") } else { CHOSEN.contains(&&*member.name) };
    let mentioned = member.doc.split('`').skip(1).step_by(2).find_map(family);
    mentioned.filter(|_| holds).map(|family| family.name)
}

/// Counts are `int`, as the lengths of arrays are.
pub fn is_count(member: &Member) -> bool {
    member.ty.base() == "u32" && (member.name == "count" || member.name.ends_with("_count"))
}

/// A struct's name in the safe layer.
pub fn safe(name: &str) -> String {
    let plain = name.trim_start_matches("Crumple");
    TYPES.iter().find(|(from, _)| *from == plain).map_or(plain, |(_, to)| to).into()
}

pub fn field(field: &Member) -> String {
    let path = format!("{}.{}", field.owner, field.name);
    let renamed = FIELDS.iter().find(|(from, _)| *from == path);
    renamed.map_or_else(|| field.name.to_upper_camel_case(), |(_, to)| (*to).into())
}

/// A name as C spells it.
pub fn escaped(name: &str) -> String {
    if KEYWORDS.contains(&name) { format!("@{name}") } else { name.into() }
}

pub fn local(name: &str) -> String {
    escaped(&name.to_lower_camel_case())
}

pub fn singular(name: &str) -> String {
    match name.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None if name.ends_with("sses") => name[..name.len() - 2].into(),
        None => name.strip_suffix('s').unwrap_or(name).into(),
    }
}

/// The type that has the layout of a named C type.
pub fn blittable(api: &Api, name: &str) -> Result<String> {
    let spelled = match (name, api.kind(name)) {
        (_, Some(Kind::Object)) => return Ok(format!("{}Id", name.trim_start_matches("Crumple"))),
        (_, Some(Kind::Handle | Kind::Plain)) => return Ok(safe(name)),
        (_, Some(_)) => name,
        ("CrumpleResult", _) => "ResultCode",
        ("c_void", _) => "void",
        ("c_char" | "u8", _) => "byte",
        ("u16", _) => "ushort",
        ("u32", _) => "uint",
        ("u64", _) => "ulong",
        ("i32", _) => "int",
        ("i64", _) => "long",
        ("f32", _) => "float",
        ("f64", _) => "double",
        _ if name.ends_with("Fn") => "IntPtr",
        _ => bail!("{name} cannot cross the C API: use a fixed-width integer or float"),
    };
    Ok(spelled.into())
}

/// The type that has the layout of a field or a parameter.
pub fn spell(api: &Api, member: &Member) -> Result<String> {
    let element = element(api, member)?;
    Ok(match &member.ty {
        Ty::Named(_) => element,
        Ty::Pointer { to, .. } => element + if to.is_pointer() { "**" } else { "*" },
        Ty::Array(_, length) => match (&*element, length) {
            ("float", 3) => "Vector3".into(),
            ("float", 4) if member.name.ends_with("rotation") => "Quaternion".into(),
            ("float", 9) => "Matrix3".into(),
            ("double", 3) => "Double3".into(),
            _ => format!("{}Array{length}", element.to_upper_camel_case()),
        },
    })
}

/// The type behind any pointers and arrays.
pub fn element(api: &Api, member: &Member) -> Result<String> {
    match enum_of(member) {
        Some(name) => Ok(name),
        None if is_count(member) => Ok("int".into()),
        None => blittable(api, member.ty.base()),
    }
}
