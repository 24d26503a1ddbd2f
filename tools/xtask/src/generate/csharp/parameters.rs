//! Reads a C function's parameters by the header's conventions: which are spans, sizes and results.

use anyhow::{Context, Result, bail};
use heck::ToUpperCamelCase;

use super::model::{Api, Kind, Member};
use super::{descriptors, names};

/// A parameter of a method.
#[derive(Clone)]
pub struct Parameter {
    /// With any `in` or `out`.
    pub ty: String,
    pub name: String,
    /// What it is if it is left out.
    pub default: Option<&'static str>,
    pub span: Option<Span>,
}

#[derive(Clone)]
pub struct Span {
    pub element: String,
    pub is_output: bool,
    /// Whether it has an element for each thing that the call is about.
    pub is_batch: bool,
}

/// What C writes through a pointer to one value.
pub struct Output {
    pub ty: String,
    pub name: String,
    pub value: String,
}

/// The makings of a method.
#[derive(Default)]
pub struct Call {
    pub parameters: Vec<Parameter>,
    pub outputs: Vec<Output>,
    /// Statements before the call.
    pub setup: String,
    /// The `fixed` statements around it.
    pub pins: String,
    pub arguments: Vec<String>,
    /// The C type of the last array or result, which a stride or a size is of.
    last: String,
    /// The span that a count or a capacity is of.
    unmeasured: Option<String>,
    /// The first input span.
    batch: Option<String>,
}

impl Call {
    /// `given` are the expressions for the first parameters, which the method does not take.
    pub fn new(api: &Api, parameters: &[Member], given: &[&str]) -> Result<Self> {
        let arguments = given.iter().map(|&given| given.into()).collect();
        let mut call = Self { arguments, ..Self::default() };
        for (index, parameter) in parameters.iter().enumerate().skip(given.len()) {
            let argument = if !parameter.ty.is_pointer() {
                call.value(api, parameter)
            } else if let Some(is_batch) = array(parameter, &parameters[index + 1..]) {
                call.span(api, parameter, is_batch)
            } else if parameter.ty.is_mutable() {
                call.output(api, parameter, given)
            } else {
                call.input(api, parameter)
            };
            call.arguments.push(argument.with_context(|| parameter.name.clone())?);
        }
        Ok(call)
    }

    fn take(&mut self, ty: String, member: &Member, default: Option<&'static str>) -> String {
        let name = names::local(&member.name);
        self.parameters.push(Parameter { ty, name: name.clone(), default, span: None });
        name
    }

    fn value(&mut self, api: &Api, member: &Member) -> Result<String> {
        let ty = names::spell(api, member)?;
        if member.ty.is_callback() {
            bail!("a callback needs a method that is written by hand");
        }
        if let Some(span) = self.unmeasured.take() {
            let cast = if ty == "int" { String::new() } else { format!("({ty})") };
            return Ok(format!("{cast}{span}.Length"));
        }
        if member.ty.is("u32") && ["size", "stride"].iter().any(|end| member.name.ends_with(end)) {
            return Ok(format!("(uint)sizeof({})", self.last));
        }
        let default = match &*member.name {
            "blend" => Some("1"),
            "stages" => Some("Stages.All"),
            "flags" => Some("default"),
            _ => None,
        };
        Ok(self.take(ty, member, default))
    }

    fn span(&mut self, api: &Api, member: &Member, is_measured: bool) -> Result<String> {
        let (base, name) = (member.ty.base(), names::local(&member.name));
        let native = if base == "c_void" { "byte".into() } else { names::blittable(api, base)? };
        let element = if api.is_copied(base) { names::safe(base) } else { native.clone() };
        let (is_output, pointer) = (member.ty.is_mutable(), format!("{name}Start"));
        if api.is_copied(base) {
            self.setup += &descriptors::copy_each(base, &name, &pointer);
        } else {
            self.pins +=
                &format!("fixed ({native}* {pointer} = &MemoryMarshal.GetReference({name}))\n");
        }

        let mut argument = pointer;
        let may_be_empty = is_output && (base == "c_void" || is_optional(member));
        if may_be_empty {
            argument = format!("{name}.IsEmpty ? null : {argument}");
        }
        if is_measured {
            self.unmeasured = Some(name.clone());
        } else if let Some(batch) = &self.batch {
            let guard = if may_be_empty { format!("if (!{name}.IsEmpty) ") } else { String::new() };
            self.setup +=
                &format!("{guard}Errors.Room({name}.Length, {batch}.Length, nameof({name}));\n");
        }
        if !is_output {
            self.batch.get_or_insert(name.clone());
        }
        let ty = format!("{}Span<{element}>", if is_output { "" } else { "ReadOnly" });
        let is_batch = base != "c_void" && !(is_output && is_measured);
        let span = Some(Span { element, is_output, is_batch });
        self.parameters.push(Parameter { ty, name, default: None, span });
        self.last = native;
        Ok(argument)
    }

    fn output(&mut self, api: &Api, member: &Member, given: &[&str]) -> Result<String> {
        let (base, name) = (member.ty.base(), names::local(&member.name));
        if base == "CrumpleVehicleParts" {
            // `VehicleParts` has its own methods for these.
            return Ok("null".into());
        }
        let local = format!("native{}", member.name.to_upper_camel_case());
        let (mut native, mut argument) = (names::element(api, member)?, format!("&{local}"));
        let (ty, value) = match (api.kind(base), &*member.name) {
            (Some(Kind::Object), _) => {
                let world = if given.is_empty() { "world" } else { given[0] };
                (names::safe(base), format!("new {}({world}, {local})", names::safe(base)))
            }
            (Some(Kind::Descriptor | Kind::Record), _) => bail!("it gives pointers back"),
            (None, "resized") => ("bool".into(), format!("{local} != 0")),
            (None, "size" | "lost") => ("int".into(), format!("checked((int){local})")),
            (None, _) if base == "f32" && member.doc.contains("three floats") => {
                (native, argument) = ("Vector3".into(), format!("(float*)&{local}"));
                (native.clone(), local.clone())
            }
            _ => (native.clone(), local.clone()),
        };
        self.setup += &format!("{native} {local} = default;\n");
        self.outputs.push(Output { ty, name, value });
        self.last = native;
        Ok(argument)
    }

    fn input(&mut self, api: &Api, member: &Member) -> Result<String> {
        let (base, optional) = (member.ty.base(), is_optional(member));
        let default = optional.then_some("default");
        Ok(match api.kind(base) {
            Some(Kind::Plain) if optional => {
                let name = self.take(names::safe(base) + "?", member, Some("null"));
                format!("scratch.PutOrNull({name})")
            }
            Some(Kind::Plain) => format!("&{}", self.take(names::safe(base), member, None)),
            Some(Kind::Descriptor | Kind::Record) => {
                let name = self.take(names::safe(base), member, default);
                descriptors::to_pointer(api, base, &name)
            }
            None if base == "c_char" => {
                format!("scratch.Text({})", self.take("string".into(), member, None))
            }
            None if base == "f32" && member.doc.contains("three") => {
                format!("(float*)&{}", self.take("Vector3".into(), member, None))
            }
            None if base == "f64" && member.doc.contains("three") => {
                format!("(double*)&{}", self.take("Double3".into(), member, None))
            }
            _ => bail!("no rule makes this pointer safe"),
        })
    }
}

/// If a pointer is to an array, whether a length of its own follows. If none does, it is as long as
/// the first.
fn array(member: &Member, rest: &[Member]) -> Option<bool> {
    let is_length = |next: &Member| {
        let is_bytes = member.ty.base() == "c_void" && next.ty.is("u64");
        !next.ty.is_pointer() && (is_bytes || next.name == "capacity" || names::is_count(next))
    };
    match rest {
        // One count serves two arrays, of which the second is the output.
        [next, ..] if next.name == "count" && is_length(next) && member.ty.is_mutable() => {
            Some(false)
        }
        [next, ..] if is_length(next) => Some(true),
        [next, ..] if next.name.ends_with("stride") => Some(false),
        [next, count, ..] if next.ty.is_mutable() && count.name == "count" && is_length(count) => {
            Some(true)
        }
        _ => None,
    }
}

/// Whether its function's comment lets it be null.
fn is_optional(member: &Member) -> bool {
    let named = format!("`{}`", member.name);
    let allows = |sentence: &str| {
        let general = ["Either may be", "Each view is", "A null pose"]
            .iter()
            .any(|s| sentence.starts_with(s));
        sentence.to_lowercase().contains("null") && (general || sentence.contains(&named))
    };
    let is_null_pose = member.doc.contains("A null pose") && member.name != "pose";
    member.name == "material"
        || (!is_null_pose && member.doc.replace('\n', " ").split(". ").any(allows))
}
