//! The safe form of each struct that holds pointers, and how it is copied for a call.

use anyhow::{Context, Result, bail};

use super::model::{Api, Kind, Member, Struct};
use super::text::block;
use super::{docs, names};

/// Those whose safe form is in `bindings/csharp/Safe`, with the same `ToNative`.
const BY_HAND: &[&str] = &[
    "CrumpleBonesInput",
    "CrumpleBonesOutput",
    "CrumpleHost",
    "CrumpleHostQuery",
    "CrumpleInput",
    "CrumpleJobSystem",
    "CrumpleOutput",
    "CrumpleSkeletonDesc",
];

/// The parts of a type, as its fields add to them.
#[derive(Default)]
struct Parts {
    fields: String,
    /// Takes the defaults from `native`.
    defaults: String,
    /// Fills in `native`.
    copies: String,
}

pub fn write(api: &Api) -> Result<String> {
    let copied = api.structs.iter().filter(|found| api.is_copied(&found.name));
    let generated = copied.filter(|found| !BY_HAND.contains(&&*found.name));
    generated.map(|found| descriptor(api, found).with_context(|| found.name.clone())).collect()
}

/// An expression for the C form of a value of the safe layer.
pub fn to_native(ty: &str, value: &str) -> String {
    let method = match ty {
        "CrumpleInput" | "CrumpleBonesInput" => "ToInput",
        "CrumpleOutput" | "CrumpleBonesOutput" => "ToOutput",
        _ => "ToNative",
    };
    format!("{value}.{method}(scratch)")
}

/// An expression for a pointer to that, which is null if a reference is.
pub fn to_pointer(api: &Api, ty: &str, value: &str) -> String {
    let put = format!("scratch.Put({})", to_native(ty, value));
    match ty {
        "CrumpleBonesInput" | "CrumpleBonesOutput" => format!("{value}.Count == 0 ? null : {put}"),
        _ if ty == "CrumpleJobSystem" || api.kind(ty) == Some(Kind::Descriptor) => {
            format!("{value} == null ? null : {put}")
        }
        _ => put,
    }
}

/// Statements that copy each of a span into a new array of C's, `target`.
pub fn copy_each(ty: &str, span: &str, target: &str) -> String {
    let copy = to_native(ty, &format!("{span}.At(i)"));
    format!(
        "var {target} = scratch.Take<{ty}>({span}.Length);\n\
         for (int i = 0; i < {span}.Length; i++)\n    {target}[i] = {copy};\n"
    )
}

fn descriptor(api: &Api, found: &Struct) -> Result<String> {
    let (native, name) = (&found.name, names::safe(&found.name));
    let mut parts = Parts::default();
    let lengths: Vec<_> = found.fields.iter().filter_map(|field| length(found, field)).collect();
    for field in &found.fields {
        let is_length = |(count, stride): &(String, String)| [count, stride].contains(&&field.name);
        if field.name == "struct_size" {
            parts.copies += &format!("native.struct_size = (uint)sizeof({native});\n");
        } else if !field.is_hidden() && !lengths.iter().any(is_length) {
            add(api, found, field, &mut parts).with_context(|| field.name.clone())?;
        }
    }

    let mut body = parts.fields;
    let is_class = api.kind(native) == Some(Kind::Descriptor);
    if is_class {
        let init = &api.verb(found, "init").context("it needs an init function")?.name;
        let call = format!("Errors.Check(Native.{init}(\n    &native, (uint)sizeof({native})));");
        let head = format!("\n/// <summary>Starts with the defaults.</summary>\npublic {name}()");
        body += &block(&head, &format!("{native} native;\n{call}\n{}", parts.defaults));
    }
    let (keyword, readonly) = if is_class { ("class", "") } else { ("struct", "readonly ") };
    // C reads several of these for each element that their views count.
    let checks = match found.field("influences") {
        Some(_) => "Bones.RequireGroupsOf(Influences);\nWeights.RequireGroupsOf(Influences);\n",
        None => "",
    };
    let head = format!("\ninternal {readonly}{native} ToNative(Scratch scratch)");
    body += &block(
        &head,
        &format!("{checks}{native} native = default;\n{}return native;", parts.copies),
    );
    let sealed = if is_class { "sealed " } else { "" };
    let summary = docs::summary(api, &found.doc);
    Ok(block(&format!("\n{summary}public {sealed}unsafe partial {keyword} {name}"), &body))
}

/// The names of an array's count and stride, if a field points to one.
fn length(found: &Struct, field: &Member) -> Option<(String, String)> {
    let one = names::singular(&field.name);
    let prefixes = [format!("{one}_"), String::new()];
    let is_plural = field.ty.is_pointer() && one != field.name;
    let prefix =
        prefixes.iter().find(|p| is_plural && found.field(&format!("{p}count")).is_some())?;
    Some((format!("{prefix}count"), format!("{prefix}stride")))
}

fn add(api: &Api, found: &Struct, field: &Member, parts: &mut Parts) -> Result<()> {
    let (name, base) = (names::field(field), field.ty.base());
    let (target, mut doc) = (format!("native.{}", names::escaped(&field.name)), field.doc.clone());
    let (ty, value) = if let Some((count, stride)) = length(found, field) {
        let native = names::blittable(api, base)?;
        parts.copies += &format!("native.{count} = {name}.Length;\n");
        if found.field(&stride).is_some() {
            parts.copies += &format!("native.{stride} = (uint)sizeof({native});\n");
        }
        if api.is_copied(base) {
            let local = names::local(&field.name);
            parts.copies += &copy_each(base, &format!("{name}.Span"), &local);
            (format!("ReadOnlyMemory<{}>", names::safe(base)), local)
        } else {
            let memory = if field.ty.is_mutable() { "Memory" } else { "ReadOnlyMemory" };
            (format!("{memory}<{native}>"), format!("scratch.Pin<{native}>({name})"))
        }
    } else if field.ty.is_pointer() {
        match api.kind(base) {
            None if base == "c_char" => ("string".into(), format!("scratch.Text({name})")),
            Some(Kind::Plain) => (names::safe(base) + "?", format!("scratch.PutOrNull({name})")),
            Some(Kind::Descriptor | Kind::Record) => {
                (names::safe(base), to_pointer(api, base, &name))
            }
            _ => bail!("no rule makes this pointer safe: see BY_HAND in {}", file!()),
        }
    } else if api.is_copied(base) {
        (names::safe(base), to_native(base, &name))
    } else if field.is_bool() {
        doc = docs::truthful(&doc);
        parts.defaults += &format!("{name} = {target} != 0;\n");
        ("bool".into(), format!("{name} ? 1u : 0u"))
    } else {
        parts.defaults += &format!("{name} = {target};\n");
        (names::spell(api, field)?, name.clone())
    };
    parts.fields += &format!("{}public {ty} {name};\n", docs::summary(api, &doc));
    let gap = if target.len() + value.len() > 84 { "\n    " } else { " " };
    parts.copies += &format!("{target} ={gap}{value};\n");
    Ok(())
}
