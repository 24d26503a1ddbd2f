//! The safe layer's methods. `crumple_NOUN_VERB` is `Noun.Verb`, and is static unless the noun is
//! its first argument after any world.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use heck::ToUpperCamelCase;

use super::model::{Api, Function, Kind, Struct};
use super::parameters::{Call, Parameter};
use super::text::{block, indent, list};
use super::{docs, names};

/// Those that `bindings/csharp/Safe` calls, under the same names.
const BY_HAND: &[&str] = &[
    "crumple_chain_grow",
    "crumple_host_init",
    "crumple_set_allocator",
    "crumple_set_log",
    "crumple_set_profiler",
    "crumple_shutdown",
    "crumple_world_set_host",
];

/// Nouns that are no struct. A function with no noun at all is the library's.
const NOUNS: &[(&str, &str)] = &[
    ("capture", "Recording a world, to be viewed."),
    ("contact", "The contacts between bodies."),
    ("debris", "A world's budget for loose pieces."),
    ("rigid_chain", "Bone chains that are made of rigid bodies."),
];

/// Where a function goes.
struct Place<'a> {
    of: Option<&'a Struct>,
    ty: String,
    name: String,
}

fn place<'a>(api: &'a Api, function: &Function) -> Place<'a> {
    let name = function.name.trim_start_matches("crumple_");
    let verb = |noun: &str| name.strip_prefix(noun)?.strip_prefix('_');
    let is_handle = |of: &Struct| matches!(api.kind(&of.name), Some(Kind::Handle | Kind::Object));
    let fills = |of: &Struct| verb(&of.noun()).is_some_and(|verb| verb.starts_with("init"));
    // `crumple_cloth_read_mesh` is a cloth's, and not a `CrumpleClothRead`'s.
    let nouns = api.structs.iter().filter(|of| verb(&of.noun()).is_some());
    if let Some(of) = nouns.max_by_key(|of| (fills(of), is_handle(of), of.name.len())) {
        let name = match verb(&of.noun()).unwrap_or_default() {
            "init" => "Default".into(),
            "destroy" => "Dispose".into(),
            verb => verb.trim_start_matches("init_").to_upper_camel_case(),
        };
        return Place { of: Some(of), ty: names::safe(&of.name), name };
    }
    let found = NOUNS.iter().find_map(|(noun, _)| Some((*noun, verb(noun)?)));
    let (noun, verb) = found.unwrap_or(("library", name));
    Place { of: None, ty: noun.to_upper_camel_case(), name: verb.to_upper_camel_case() }
}

/// What a function is called in C#.
pub fn path(api: &Api, function: &Function) -> String {
    let Place { of, ty, name } = place(api, function);
    match of {
        Some(of) if name == "Default" && api.is_copied(&of.name) => format!("new {ty}()"),
        _ => format!("{ty}.{name}"),
    }
}

pub fn write(api: &Api) -> Result<String> {
    let mut types = BTreeMap::new();
    for function in api.functions.iter().filter(|function| !BY_HAND.contains(&&*function.name)) {
        let place = place(api, function);
        let kind = place.of.and_then(|of| api.kind(&of.name));
        if kind == Some(Kind::Descriptor) && place.name == "Default" {
            continue;
        }
        let ty = &place.ty;
        let head = match kind {
            Some(Kind::Handle | Kind::Object) => {
                format!("public readonly unsafe partial struct {ty} : IDisposable")
            }
            Some(Kind::Descriptor) => format!("public sealed unsafe partial class {ty}"),
            Some(_) => format!("public unsafe partial struct {ty}"),
            None => {
                let about = NOUNS.iter().find(|(noun, _)| noun.to_upper_camel_case() == *ty);
                let about = about.map_or("The library as a whole.", |(_, about)| about);
                format!("/// <summary>{about}</summary>\npublic static unsafe partial class {ty}")
            }
        };
        let text = members(api, function, &place)
            .with_context(|| format!("{}: see BY_HAND in {}", function.name, file!()))?;
        types.entry(place.ty).or_insert((head, String::new())).1 += &text;
    }
    Ok(types.values().map(|(head, body)| block(&format!("\n{head}"), body)).collect())
}

/// A function's method, and the overloads that make it handier.
fn members(api: &Api, function: &Function, place: &Place) -> Result<String> {
    let own = place.of.map_or("", |of| &of.name);
    let is = |index: usize, ty: &str| function.parameters.get(index).is_some_and(|p| p.ty.is(ty));
    let creates = place.name.starts_with("Create");
    let given: &[&str] = match api.kind(own) {
        Some(Kind::Handle) if is(0, own) => &["this"],
        Some(Kind::Object) if is(0, "CrumpleWorld") && is(1, own) && !creates => &["World", "Id"],
        _ => &[],
    };
    let mut call = Call::new(api, &function.parameters, given)?;
    let invoke =
        |check: &str| list(&format!("{check}(Native.{}", function.name), &call.arguments, ");");
    let mut doc = docs::method(api, function);
    if place.name == "Dispose" {
        let after = if own == "CrumpleWorld" { "\nCallbacks.SetHost(this, null);" } else { "" };
        doc = doc.replacen(
            "</remarks>",
            "\n/// It does nothing if it is null or stale.</remarks>",
            1,
        );
        let body = format!("if (IsNull) return;\n{}{after}", invoke("Errors.CheckDisposal"));
        return Ok(block(&format!("\n{doc}public void Dispose()"), &body));
    }

    let mut body = std::mem::take(&mut call.setup);
    let statement = match &function.output {
        Some(ty) if ty.is("CrumpleResult") => invoke("Errors.Check"),
        Some(ty) if ty.is_pointer() => invoke("return Utf8.Read"),
        _ => list(&format!("return Native.{}", function.name), &call.arguments, ";"),
    } + "\n";
    body += &if call.pins.is_empty() { statement } else { call.pins.clone() + &indent(&statement) };
    if body.contains("scratch") {
        body.insert_str(0, "using Scratch scratch = Scratch.Rent();\n");
    }

    // A new handle or a count is the result, and any other outputs are `out`.
    let is_main = |ty: &str, name: &str| name.ends_with("ount") || ty == place.ty;
    let main = call.outputs.iter().position(|output| is_main(&output.ty, &output.name));
    let result = (!call.outputs.is_empty()).then(|| call.outputs.remove(main.unwrap_or(0)));
    for output in call.outputs {
        body += &format!("{} = {};\n", output.name, output.value);
        let ty = format!("out {}", output.ty);
        call.parameters.push(Parameter { ty, name: output.name, default: None, span: None });
    }
    let returned = match (&result, &function.output) {
        (Some(result), _) => {
            body += &format!("return {};\n", result.value);
            result.ty.clone()
        }
        (None, Some(ty)) if ty.is_pointer() => "string".into(),
        (None, Some(ty)) if !ty.is("CrumpleResult") => names::blittable(api, ty.base())?,
        _ => "void".into(),
    };

    let modifiers = if given.is_empty() { "public static" } else { "public" };
    let method = Method { doc, modifiers, name: &place.name, parameters: call.parameters };
    if method.parameters.is_empty() && place.name == "Default" {
        return Ok(block(
            &format!("\n{}{modifiers} {returned} Default", method.doc),
            &block("get", &body),
        ));
    }
    let whole = match result {
        Some(result) if result.name == "size" && place.name != "Read" => method.allocating(),
        None => method.single(),
        Some(_) => None,
    };
    Ok(method.write(&returned, &method.parameters, &body) + &whole.unwrap_or_default())
}

struct Method<'a> {
    doc: String,
    modifiers: &'a str,
    name: &'a str,
    parameters: Vec<Parameter>,
}

impl Method<'_> {
    fn write(&self, returned: &str, parameters: &[Parameter], body: &str) -> String {
        self.write_with(&self.doc, returned, parameters, body)
    }

    fn write_with(
        &self,
        doc: &str,
        returned: &str,
        parameters: &[Parameter],
        body: &str,
    ) -> String {
        let required = parameters.iter().rposition(|parameter| parameter.default.is_none());
        let spell =
            |(index, Parameter { ty, name, default, .. }): (usize, &Parameter)| match default {
                Some(default) if Some(index) > required => format!("{ty} {name} = {default}"),
                _ => format!("{ty} {name}"),
            };
        let parameters: Vec<_> = parameters.iter().enumerate().map(spell).collect();
        let head = list(&format!("{} {returned} {}", self.modifiers, self.name), &parameters, "");
        block(&format!("\n{doc}{head}"), body)
    }

    /// Of a batch: the overload for one thing, which returns what it would write.
    fn single(&self) -> Option<String> {
        let mut spans = self.parameters.iter().filter_map(|parameter| parameter.span.as_ref());
        if spans.clone().next().is_none() || !spans.all(|span| span.is_batch) {
            return None;
        }
        let (mut parameters, mut arguments, mut result) = (Vec::new(), Vec::new(), None);
        for parameter in &self.parameters {
            let Some(span) = &parameter.span else {
                arguments.push(parameter.name.clone());
                parameters.push(parameter.clone());
                continue;
            };
            let (ty, name) = (span.element.clone(), names::singular(&parameter.name));
            let kind = if span.is_output { "Span" } else { "ReadOnlySpan" };
            arguments.push(format!("MemoryMarshal.Create{kind}(ref {name}, 1)"));
            match span.is_output {
                true => result = Some((ty, name)),
                false => parameters.push(Parameter { ty, name, default: None, span: None }),
            }
        }
        let call = list(self.name, &arguments, ";");
        let doc = "/// <summary>The same for a batch of one.</summary>\n";
        Some(match result {
            Some((ty, name)) => {
                let body = format!("{ty} {name} = default;\n{call}\nreturn {name};");
                self.write_with(doc, &ty, &parameters, &body)
            }
            None => self.write_with(doc, "void", &parameters, &call),
        })
    }

    /// Of a call that fills a buffer: the overload that makes the buffer.
    fn allocating(&self) -> Option<String> {
        let (_, parameters) = self.parameters.split_last()?;
        let leading: String = parameters.iter().map(|p| format!("{}, ", p.name)).collect();
        let (returned, value) = match self.name.ends_with("Name") {
            true => ("string", "Utf8.Read(bytes)"),
            false => ("byte[]", "bytes"),
        };
        let name = self.name;
        let body = format!(
            "var bytes = new byte[{name}({leading}Span<byte>.Empty)];\n\
             {name}({leading}bytes);\nreturn {value};"
        );
        let doc = "/// <summary>The same, into new memory.</summary>\n";
        Some(self.write_with(doc, returned, parameters, &body))
    }
}
