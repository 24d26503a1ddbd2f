//! Stands in for UnrealHeaderTool: holds the plugin's headers to the rules of its that a compiler
//! does not know, and writes the `.generated.h` files.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::shell;

/// Unreal's names for the units that the plugin uses.
const UNITS: &[&str] = &["cm", "cm/s", "cm/s^2", "deg", "g/cm3", "Kilograms", "N", "s"];

/// Types that can be reflected, or not even that, but that Blueprints do not have.
const NOT_IN_BLUEPRINTS: &[&str] =
    &["int8", "int16", "uint16", "uint32", "uint64", "FVector2f", "std", "Crumple"];

/// Checks each header under `source`, and writes a `.generated.h` into `out` for those with one.
pub fn generate(source: &Path, out: &Path) -> Result<()> {
    for file in shell::tree(source)? {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let Some(stem) = name.strip_suffix(".h") else { continue };
        let text = fs::read_to_string(source.join(&file))?;
        if text.contains("GENERATED_BODY") {
            let generated = reflect(stem, &text).with_context(|| file.display().to_string())?;
            shell::write(&out.join(format!("{stem}.generated.h")), generated)?;
        }
    }
    Ok(())
}

fn reflect(stem: &str, text: &str) -> Result<String> {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let last_include = lines.iter().rfind(|line| line.starts_with("#include"));
    let wanted = format!("#include \"{stem}.generated.h\"");
    ensure!(last_include == Some(&wanted.as_str()), "its last include must be {stem}.generated.h");

    let mut generated = format!(
        "#pragma once\n#include \"UObject/Object.h\"\n\
         #undef CURRENT_FILE_ID\n#define CURRENT_FILE_ID FID_{stem}\n"
    );
    let mut owner = Owner::default();
    for (index, line) in lines.iter().enumerate() {
        let number = index + 1;
        let (specifiers, declaration) = split_macro(&lines[index..]);
        match line.split('(').next().unwrap_or_default() {
            "UCLASS" | "USTRUCT" => owner = Owner::new(&specifiers, &declaration),
            "GENERATED_BODY" => {
                generated += &format!("#define FID_{stem}_{number}_BODY {}\n", owner.body());
            }
            "UPROPERTY" | "UFUNCTION" => {
                let has_tooltip = lines[..index].last().is_some_and(|above| above.ends_with("*/"));
                let member = Member { specifiers, declaration, has_tooltip };
                member.check(&mut owner).with_context(|| format!("line {number}"))?;
            }
            "private:" => owner.is_private = true,
            "public:" | "protected:" => owner.is_private = false,
            "#if WITH_EDITOR" => owner.is_editor_code = true,
            "#endif" => owner.is_editor_code = false,
            _ => {}
        }
    }
    Ok(generated)
}

/// The macro that the lines start with, and the declaration after it up to its `;` or `{`.
fn split_macro(lines: &[&str]) -> (String, String) {
    let end = lines.iter().position(|line| line.ends_with(')')).map_or(0, |last| last + 1);
    let rest = lines[end..].iter().take(4).copied().collect::<Vec<_>>().join(" ");
    (lines[..end].join(" "), rest.split([';', '{']).next().unwrap_or_default().to_owned())
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The name that a property or a parameter declares.
fn declared_name(declaration: &str) -> &str {
    words(declaration.split('=').next().unwrap_or_default()).next_back().unwrap_or_default()
}

/// The class or struct that is being read.
#[derive(Default)]
struct Owner {
    name: String,
    base: String,
    is_class: bool,
    is_private: bool,
    is_editor_code: bool,
    allows_blueprints: bool,
    properties: Vec<String>,
}

impl Owner {
    fn new(specifiers: &str, declaration: &str) -> Self {
        let (own, base) = declaration.split_once(':').unwrap_or((declaration, ""));
        let is_class = specifiers.starts_with("UCLASS");
        Self {
            name: declared_name(own).to_owned(),
            base: declared_name(base).to_owned(),
            is_class,
            is_private: is_class,
            allows_blueprints: is_class || specifiers.contains("Blueprint"),
            ..Self::default()
        }
    }

    fn body(&self) -> String {
        if !self.is_class {
            return String::new();
        }
        format!(
            "public: using Super = {}; using ThisClass = {}; \
             static UClass *StaticClass(); private:",
            self.base, self.name
        )
    }
}

/// A property or a function.
struct Member {
    specifiers: String,
    declaration: String,
    has_tooltip: bool,
}

impl Member {
    fn check(&self, owner: &mut Owner) -> Result<()> {
        let in_blueprints = self.specifiers.contains("Blueprint");
        if in_blueprints || self.specifiers.contains("Anywhere") {
            ensure!(self.specifiers.contains("Category"), "in a plugin, it needs a category");
            ensure!(self.has_tooltip, "it needs a comment, which is its tooltip");
        }
        if in_blueprints {
            ensure!(!owner.is_private, "Blueprints cannot use a private member");
            ensure!(owner.allows_blueprints, "{} is not a BlueprintType", owner.name);
            let foreign = words(&self.declaration).find(|word| NOT_IN_BLUEPRINTS.contains(word));
            ensure!(foreign.is_none(), "Blueprints have no {}", foreign.unwrap_or_default());
        }
        if let Some((_, rest)) = self.specifiers.split_once("Units") {
            let unit = rest.split('"').nth(1).unwrap_or_default();
            ensure!(UNITS.contains(&unit), "{unit} is not a unit that Unreal is known to have");
        }

        if self.specifiers.starts_with("UPROPERTY") {
            ensure!(!owner.is_editor_code, "a property needs WITH_EDITORONLY_DATA");
            ensure!(!self.declaration.contains('*'), "an object needs a TObjectPtr");
            owner.properties.push(declared_name(&self.declaration).to_owned());
            return Ok(());
        }
        ensure!(owner.is_class, "a struct cannot have a UFUNCTION");
        let parameters = self.declaration.split(['(', ')']).nth(1).unwrap_or_default();
        for name in parameters.split(',').map(declared_name) {
            let hides = owner.properties.iter().any(|property| property == name);
            ensure!(!hides, "the parameter {name} has the name of a property");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = r#"#include "Part.generated.h"
UCLASS()
class CRUMPLE_API UPart : public UObject
{
    GENERATED_BODY()
public:
    /** Of its tyre. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Part",
        meta = (ForceUnits = "cm"))
    float Radius = 1.0f;

    /** Grows it. */
    UFUNCTION(BlueprintCallable, Category = "Part")
    void Grow(float By = 1.0f);
};"#;

    #[test]
    fn a_class_gets_its_base_on_the_line_of_its_body() {
        let generated = reflect("Part", HEADER).unwrap();
        assert!(generated.contains("FID_Part_5_BODY public: using Super = UObject;"));
    }

    #[test]
    fn each_broken_rule_is_named() {
        for (from, to, message) in [
            ("UCLASS()", "#include \"Late.h\"\nUCLASS()", "last include"),
            (" Category = \"Part\",", "", "category"),
            ("/** Grows it. */", "", "tooltip"),
            ("public:\n", "", "private"),
            ("UCLASS()", "USTRUCT()", "BlueprintType"),
            ("float Radius", "uint32 Radius", "no uint32"),
            ("cm", "centimetres", "not a unit"),
            ("public:\n", "public:\n#if WITH_EDITOR\n", "WITH_EDITORONLY_DATA"),
            ("float Radius", "UObject* Radius", "TObjectPtr"),
            ("float By", "float Radius", "name of a property"),
        ] {
            let error = reflect("Part", &HEADER.replace(from, to)).unwrap_err();
            assert!(format!("{error:#}").contains(message), "{to}: {error:#}");
        }
    }
}
