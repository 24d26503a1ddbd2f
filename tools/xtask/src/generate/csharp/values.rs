//! Enums, and the structs that C# and C share as they are.

use std::collections::BTreeMap;

use anyhow::Result;
use heck::ToUpperCamelCase;

use super::model::{Api, Kind, Member, Ty};
use super::text::{block, fill};
use super::{docs, names, native};

pub fn enums(api: &Api) -> String {
    let (mut families, mut loose) = (BTreeMap::new(), String::new());
    for constant in &api.constants {
        let (summary, value) = (docs::summary(api, &constant.doc), &constant.value);
        let Some(family) = names::family(&constant.name) else {
            let name = constant.name.trim_start_matches("CRUMPLE_").to_upper_camel_case();
            loose += &format!("{summary}public const uint {name} = {value};\n");
            continue;
        };
        let line = format!("{summary}{} = {value},\n", family.member);
        families.entry(family.name.clone()).or_insert((family, String::new())).1 += &line;
    }

    let mut text = block(
        "/// <summary>Limits, and values that stand for none.</summary>\n\
         public static class Constants",
        &loose,
    );
    for (name, (family, members)) in families {
        let (attribute, none) = match family.is_bits {
            true => ("[Flags]\n", "/// <summary>No bit.</summary>\nNone = 0,\n"),
            false => ("", ""),
        };
        let size = if name == "ResultCode" { "int" } else { "uint" };
        let summary = format!("/// <summary>In C, <c>CRUMPLE_{}*</c>.</summary>", family.prefix);
        let head = format!("\n{summary}\n{attribute}public enum {name} : {size}");
        text += &block(&head, &format!("{none}{members}"));
    }
    text
}

pub fn structs(api: &Api) -> Result<String> {
    let mut text =
        "#pragma warning disable CS0169, CS0649 // Some fields are only C's.\n".to_owned();
    for found in api.structs.iter().filter(|found| api.kind(&found.name) == Some(Kind::Plain)) {
        let fields: String = found.fields.iter().map(|f| field(api, f)).collect::<Result<_>>()?;
        let (summary, layout) = (docs::summary(api, &found.doc), native::layout(&found.name));
        let name = names::safe(&found.name);
        text += &block(&format!("\n{summary}{layout}\npublic partial struct {name}"), &fields);
    }

    let mut arrays = BTreeMap::new();
    for field in api.structs.iter().flat_map(|found| &found.fields) {
        let name = names::spell(api, field)?;
        if let (Ty::Array(_, length), true) = (&field.ty, name.contains("Array")) {
            arrays.insert(name, (names::element(api, field)?, *length));
        }
    }
    for (name, (element, length)) in arrays {
        text += &array(api, &name, &element, length);
    }
    Ok(text)
}

fn field(api: &Api, field: &Member) -> Result<String> {
    let (ty, name, hidden) =
        (names::spell(api, field)?, names::field(field), names::local(&field.name));
    Ok(if field.is_hidden() {
        format!("private {ty} {hidden};\n")
    } else if field.is_bool() {
        let summary = docs::summary(api, &docs::truthful(&field.doc));
        let accessors =
            format!("readonly get => {hidden} != 0;\nset => {hidden} = value ? 1u : 0u;");
        format!(
            "private uint {hidden};\n{summary}{}",
            block(&format!("public bool {name}"), &accessors)
        )
    } else {
        format!("{}public {ty} {name};\n", docs::summary(api, &field.doc))
    })
}

/// An array inside a struct. A fixed buffer would need unsafe code, and holds only primitives.
fn array(api: &Api, name: &str, element: &str, length: usize) -> String {
    let items: Vec<_> = (0..length).map(|index| format!("item{index}")).collect();
    let items = format!("private {element} {};", items.join(", "));
    let items = fill(items.split(' '), 88).join("\n    ");
    let mut body = format!(
        "{items}

/// <summary>The number of elements.</summary>
public const int Length = {length};

/// <summary>An element.</summary>
public unsafe {element} this[int index]
{{
    readonly get
    {{
        fixed ({element}* first = &item0) return first[Errors.Index(index, Length)];
    }}
    set
    {{
        fixed ({element}* first = &item0) first[Errors.Index(index, Length)] = value;
    }}
}}
"
    );
    let is_axes =
        |name: &str, value: &str| name == "CRUMPLE_AXIS_COUNT" && value.parse() == Ok(length);
    if api.constants.iter().any(|constant| is_axes(&constant.name, &constant.value)) {
        let head = format!(
            "\n/// <summary>That of a joint's axis.</summary>\n\
             public {element} this[JointAxis axis]"
        );
        body += &block(&head, "readonly get => this[(int)axis];\nset => this[(int)axis] = value;");
    }
    let summary = format!("/// <summary>{length} of <c>{element}</c>, inside a struct.</summary>");
    block(
        &format!("\n{summary}\n[StructLayout(LayoutKind.Sequential)]\npublic struct {name}"),
        &body,
    )
}
