//! The header's comments, reworded for the names and the spans of C#.

use heck::{ToLowerCamelCase, ToUpperCamelCase};

use super::model::{Api, Function, Kind};
use super::{calls, names, text};

/// What a span's length and a method's result stand for.
const PHRASES: &[(&str, &str)] = &[
    ("up to `capacity` of", "as many as fit of"),
    (", up to `capacity`;", " that fit;"),
    ("up to `capacity`", "what fits of the"),
    ("exceed `capacity`", "be more than fit"),
    ("more than `capacity`", "more than fits"),
    ("A null `buffer` with no capacity", "An empty `buffer`"),
    ("of which `count` gets", "of which the result is"),
    ("(`count` - 2)", "(that - 2)"),
    (", and `count` gets", ". The result is"),
    ("`count` gets", "The result is"),
    ("`hit_count` gets", "The result is"),
    ("`wheel_count` gets", "The result is"),
    ("`size` gets", "The result is"),
    ("`resized` gets 1 if there was, or else 0", "The result is true if there was, or else false"),
    ("`lost`, unless null,", "`lost`"),
    ("`states`, unless null,", "`states`, unless empty,"),
    ("`count` ", "the "),
];

/// A type's or a field's comment.
pub fn summary(api: &Api, doc: &str) -> String {
    text::element("summary", &xml(&reword(api, doc, |name| name.to_upper_camel_case())))
}

/// The comment of a field that is a `bool` in C#.
pub fn truthful(doc: &str) -> String {
    let doc = doc.strip_prefix('1').map_or(doc.into(), |rest| format!("True{rest}"));
    let doc = doc.replace("Default 1", "Default true");
    let falsehoods = ["; 0", "else 0", "Otherwise 0", "With 0", "Default 0"];
    falsehoods.iter().fold(doc, |doc, phrase| doc.replace(phrase, &phrase.replace('0', "false")))
}

pub fn method(api: &Api, function: &Function) -> String {
    let (doc, threads) = function.doc.split_once("\nThreads:").unwrap_or((&function.doc, ""));
    // The bindings see to sizes and strides.
    let mut kept = String::new();
    for sentence in doc.replace('\n', " ").split_inclusive(". ") {
        if !["`sizeof", "`capacity` is", "`capacity` and `size`"]
            .iter()
            .any(|w| sentence.contains(w))
        {
            kept += sentence;
        } else if let Some(start) = sentence.find(", and `count`") {
            kept += &sentence[start + ", and ".len()..];
        }
    }
    let doc = PHRASES.iter().fold(kept, |doc, (from, to)| doc.replace(from, to));
    let spell = |name: &str| match function.parameters.iter().any(|found| found.name == name) {
        true => name.to_lower_camel_case(),
        false => name.to_upper_camel_case(),
    };
    let remarks = format!("Threads:{} In C: `{}`.", reword(api, threads, spell), function.name);
    text::element("summary", &xml(&reword(api, &doc, spell)))
        + &text::element("remarks", &xml(&remarks))
}

/// Renames all that is in backticks. `spell` does fields and parameters.
pub fn reword(api: &Api, doc: &str, spell: impl Fn(&str) -> String) -> String {
    let rename = |code: &str| {
        let function = api.functions.iter().find(|function| function.name == code);
        match (names::family(code), api.kind(code), function) {
            (Some(family), ..) if code.ends_with('*') => family.name,
            (Some(family), ..) => format!("{}.{}", family.name, family.member),
            (_, Some(Kind::Object), _) => names::blittable(api, code).unwrap_or_default(),
            (_, Some(_), _) => names::safe(code),
            (.., Some(function)) => calls::path(api, function),
            _ if code == "UINT32_MAX" => "uint.MaxValue".into(),
            _ if code.starts_with("CRUMPLE_") => {
                format!("Constants.{}", code["CRUMPLE_".len()..].to_upper_camel_case())
            }
            _ if code.starts_with('_') && code == code.to_uppercase() => code.to_upper_camel_case(),
            _ if code.chars().all(|sign| sign.is_ascii_lowercase() || sign == '_') => spell(code),
            _ => code.into(),
        }
    };
    let parts = doc.split('`').enumerate();
    parts
        .map(|(i, part)| if i % 2 == 0 { part.into() } else { format!("`{}`", rename(part)) })
        .collect()
}

fn xml(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let parts = text.split('`').enumerate();
    parts.map(|(i, part)| if i % 2 == 0 { part.into() } else { format!("<c>{part}</c>") }).collect()
}
