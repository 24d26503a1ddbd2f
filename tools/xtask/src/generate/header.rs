//! `crumple.h`: what cbindgen declares, sorted by topic where cbindgen sorts by kind.

use anyhow::{Context, Result, anyhow, bail};
use syn::{Item, Type};

use super::api::{Chapter, Declaration, integer};
use crate::shell::root;

const OPENING: &str = "
#ifndef CRUMPLE_H
#define CRUMPLE_H

#include <stdint.h>

#ifdef __cplusplus
extern \"C\" {
#endif
";

const CLOSING: &str = "
#ifdef __cplusplus
} // extern \"C\"
#endif

#endif // CRUMPLE_H
";

/// MSVC reads a source in the system's code page, where UTF-8 can swallow the end of a line.
const SPELLINGS: [(char, &str); 5] =
    [('²', "^2"), ('³', "^3"), ('±', "+/-"), ('·', "*"), ('×', "*")];

pub fn write(chapters: &[Chapter]) -> Result<String> {
    let mut config =
        cbindgen::Config::from_file(root().join("cbindgen.toml")).map_err(|text| anyhow!(text))?;
    let mut text = config.header.take().unwrap_or_default() + "\n//\n// Contents\n";
    let builder = cbindgen::Builder::new().with_config(config);
    let mut raw = Vec::new();
    builder.with_src(root().join("src/ffi/mod.rs")).generate()?.write(&mut raw);
    let raw = String::from_utf8(raw)?;

    for (number, chapter) in (1..).zip(chapters) {
        text += &format!("// {number:>4}. {}\n", chapter.title);
    }
    text += OPENING;
    let rule = "=".repeat(97);
    for (number, chapter) in (1..).zip(chapters) {
        text += &format!("\n// {rule}\n// {number}. {}\n// {rule}\n", chapter.title);
        let mut after_constant = false;
        for declaration in &chapter.declarations {
            let paragraph = paragraph(&raw, declaration).context(declaration.name.clone())?;
            // A family of constants opens with "A ...: ", and stays together.
            let constant = matches!(declaration.item, Item::Const(_));
            let opens = paragraph.starts_with("/// A") && paragraph.contains(": ");
            text += if constant && after_constant && !opens { "" } else { "\n" };
            text += &(paragraph + "\n");
            after_constant = constant;
        }
    }
    text += CLOSING;

    let text = SPELLINGS.iter().fold(text, |text, (sign, ascii)| text.replace(*sign, ascii));
    match text.chars().find(|sign| !sign.is_ascii()) {
        Some(sign) => bail!("spell {sign:?} in ASCII, or add it to SPELLINGS in {}", file!()),
        None => Ok(text),
    }
}

/// One declaration and its comment, out of cbindgen's text.
fn paragraph(raw: &str, Declaration { name, item }: &Declaration) -> Result<String> {
    let marks = match item {
        Item::Const(_) => vec![format!("#define {name} ")],
        Item::Fn(_) => vec![format!("{name}(")],
        _ => vec![format!(" {name};"), format!("(*{name})")],
    };
    let declares = |line: &str| !line.contains("///") && marks.iter().any(|m| line.contains(m));
    let found = raw.split("\n\n").find(|paragraph| paragraph.lines().any(declares));
    let found = found.context("cbindgen left it out: does any function use it?")?.trim();

    let Item::Const(constant) = item else {
        let tag = format!("typedef struct {name}");
        return Ok(found
            .replace("struct Crumple", "Crumple")
            .replace(&format!("typedef {name}"), &tag));
    };
    // cbindgen drops a constant's type, and leaves a negative one bare.
    let (comment, value) = (found.split("#define").next().unwrap_or(""), integer(&constant.expr)?);
    let value = match &*constant.ty {
        Type::Path(ty) if ty.path.is_ident("u32") => value + "u",
        _ if value.starts_with('-') => format!("({value})"),
        _ => value,
    };
    Ok(format!("{comment}#define {name} {value}"))
}
