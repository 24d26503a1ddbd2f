//! The C API, reduced to what the C# writers ask about.

use anyhow::{Context, Result, bail};
use heck::ToSnakeCase;
use syn::{Attribute, FnArg, GenericArgument, Item, Pat, PathArguments, ReturnType, Type};

use crate::generate::api::{Chapter, comment, integer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ty {
    Named(String),
    Pointer { to: Box<Ty>, mutable: bool },
    Array(Box<Ty>, usize),
}

impl Ty {
    fn new(ty: &Type) -> Result<Self> {
        Ok(match ty {
            Type::Path(ty) => Self::Named(ty.path.require_ident()?.to_string()),
            Type::Ptr(ty) => {
                Self::Pointer { to: Self::new(&ty.elem)?.into(), mutable: ty.mutability.is_some() }
            }
            Type::Array(ty) => Self::Array(Self::new(&ty.elem)?.into(), integer(&ty.len)?.parse()?),
            _ => bail!("only named types, arrays and pointers can cross the C API"),
        })
    }

    /// The name behind any pointers and arrays.
    pub fn base(&self) -> &str {
        match self {
            Self::Named(name) => name,
            Self::Pointer { to: inner, .. } | Self::Array(inner, _) => inner.base(),
        }
    }

    pub fn is(&self, name: &str) -> bool {
        matches!(self, Self::Named(own) if own == name)
    }

    pub fn is_pointer(&self) -> bool {
        matches!(self, Self::Pointer { .. })
    }

    pub fn is_mutable(&self) -> bool {
        matches!(self, Self::Pointer { mutable: true, .. })
    }

    pub fn is_callback(&self) -> bool {
        self.base().ends_with("Fn")
    }
}

/// A field, or a parameter with its function's comment.
pub struct Member {
    /// The struct or function that has it.
    pub owner: String,
    pub name: String,
    pub ty: Ty,
    pub doc: String,
}

impl Member {
    /// Whether the bindings fill it in, and hide it.
    pub fn is_hidden(&self) -> bool {
        self.name == "struct_size" || self.name.starts_with("reserved") || self.doc == "Must be 0."
    }

    /// Whether it is a field that holds 1 or 0.
    pub fn is_bool(&self) -> bool {
        let says_so = self.doc.starts_with("1 ") && !self.doc.contains(". 2 ");
        self.ty.is("u32") && (says_so || self.name == "hosted")
    }
}

pub struct Constant {
    pub name: String,
    pub value: String,
    pub doc: String,
}

pub struct Struct {
    pub name: String,
    pub doc: String,
    pub fields: Vec<Member>,
}

impl Struct {
    /// What its functions begin with, after `crumple_`.
    pub fn noun(&self) -> String {
        self.name.trim_start_matches("Crumple").to_snake_case()
    }

    pub fn field(&self, name: &str) -> Option<&Member> {
        self.fields.iter().find(|field| field.name == name)
    }
}

pub struct Function {
    pub name: String,
    pub doc: String,
    pub parameters: Vec<Member>,
    pub output: Option<Ty>,
}

/// How C# holds a struct.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A handle that means something by itself.
    Handle,
    /// The handle of an object in a world.
    Object,
    /// It has no pointer, so C# and C share it as it is.
    Plain,
    /// It has pointers and defaults: a class, which is copied for each call.
    Descriptor,
    /// It has pointers and starts from zeros: a struct, which is copied for each call.
    Record,
}

#[derive(Default)]
pub struct Api {
    pub constants: Vec<Constant>,
    pub structs: Vec<Struct>,
    pub functions: Vec<Function>,
    pub callbacks: Vec<Function>,
}

impl Api {
    pub fn new(chapters: &[Chapter]) -> Result<Self> {
        let mut api = Self::default();
        for declaration in chapters.iter().flat_map(|chapter| &chapter.declarations) {
            let name = &declaration.name;
            api.add(name.clone(), &declaration.item).with_context(|| name.clone())?;
        }
        Ok(api)
    }

    fn add(&mut self, name: String, item: &Item) -> Result<()> {
        let member = |ident: Option<&syn::Ident>, ty: &Type, attributes: &[Attribute]| {
            let own = ident.context("a field or a parameter needs a name")?.to_string();
            Ok(Member { owner: name.clone(), name: own, ty: Ty::new(ty)?, doc: doc(attributes) })
        };
        match item {
            Item::Const(item) => {
                let (value, doc) = (integer(&item.expr)?, doc(&item.attrs));
                self.constants.push(Constant { name, value, doc });
            }
            Item::Struct(item) => {
                let fields = item.fields.iter().map(|f| member(f.ident.as_ref(), &f.ty, &f.attrs));
                let fields = fields.collect::<Result<_>>()?;
                self.structs.push(Struct { name, doc: doc(&item.attrs), fields });
            }
            Item::Fn(item) => {
                let parameters = item.sig.inputs.iter().map(|input| {
                    let FnArg::Typed(input) = input else { bail!("C has no methods") };
                    let Pat::Ident(pattern) = &*input.pat else { bail!("a name is not plain") };
                    member(Some(&pattern.ident), &input.ty, &item.attrs)
                });
                let parameters = parameters.collect::<Result<_>>()?;
                let (doc, output) = (doc(&item.attrs), output(&item.sig.output)?);
                self.functions.push(Function { name, doc, parameters, output });
            }
            Item::Type(item) => {
                let Some(callback) = callback(&item.ty) else { return Ok(()) };
                let parameters = callback.inputs.iter().map(|input| {
                    member(input.name.as_ref().map(|(name, _)| name), &input.ty, &item.attrs)
                });
                let parameters = parameters.collect::<Result<_>>()?;
                let (doc, output) = (doc(&item.attrs), output(&callback.output)?);
                self.callbacks.push(Function { name, doc, parameters, output });
            }
            _ => bail!("C# has nothing like it"),
        }
        Ok(())
    }

    pub fn find(&self, name: &str) -> Option<&Struct> {
        self.structs.iter().find(|found| found.name == name)
    }

    /// A struct's function, such as its `init`.
    pub fn verb(&self, of: &Struct, verb: &str) -> Option<&Function> {
        let name = format!("crumple_{}_{verb}", of.noun());
        self.functions.iter().find(|function| function.name == name)
    }

    /// None for what is not a struct.
    pub fn kind(&self, name: &str) -> Option<Kind> {
        let found = self.find(name)?;
        let points = |field: &Member| {
            field.ty.is_pointer() || field.ty.is_callback() || self.is_copied(field.ty.base())
        };
        Some(match &found.fields[..] {
            [only] if only.name == "id" => match self.verb(found, "destroy") {
                Some(destroy) if destroy.parameters.len() > 1 => Kind::Object,
                _ => Kind::Handle,
            },
            fields if !fields.iter().any(points) => Kind::Plain,
            _ if found.field("struct_size").is_some() => Kind::Descriptor,
            _ => Kind::Record,
        })
    }

    /// Whether a struct has one form in the safe layer, and another in C.
    pub fn is_copied(&self, name: &str) -> bool {
        matches!(self.kind(name), Some(Kind::Descriptor | Kind::Record))
    }
}

/// A comment, with each paragraph on one line.
fn doc(attributes: &[Attribute]) -> String {
    let lines = comment(attributes);
    let paragraphs: Vec<_> = lines.split(String::is_empty).map(|lines| lines.join(" ")).collect();
    paragraphs.join("\n")
}

fn output(output: &ReturnType) -> Result<Option<Ty>> {
    match output {
        ReturnType::Default => Ok(None),
        ReturnType::Type(_, ty) => Ty::new(ty).map(Some),
    }
}

/// The function in an `Option<extern "C" fn(..)>`.
fn callback(ty: &Type) -> Option<&syn::TypeBareFn> {
    let Type::Path(option) = ty else { return None };
    let PathArguments::AngleBracketed(inner) = &option.path.segments.last()?.arguments else {
        return None;
    };
    match inner.args.first()? {
        GenericArgument::Type(Type::BareFn(function)) => Some(function),
        _ => None,
    }
}
