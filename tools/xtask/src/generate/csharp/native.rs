//! The P/Invoke, under C's names, and the structs that hold pointers as C has them.

use anyhow::Result;

use super::model::{Api, Function};
use super::names;
use super::text::{block, list};

const LIBRARY: &str = "\
#if (UNITY_IOS && !UNITY_EDITOR) || __IOS__
private const string File = \"__Internal\";
#else
private const string File = \"crumple\";
#endif
";

pub fn write(api: &Api) -> Result<String> {
    let mut text = "#pragma warning disable CS1591 // crumple.h describes each.\n".to_owned();
    for found in api.structs.iter().filter(|found| api.is_copied(&found.name)) {
        let mut fields = String::new();
        for field in &found.fields {
            let (ty, name) = (names::spell(api, field)?, names::escaped(&field.name));
            fields += &format!("public {ty} {name};\n");
        }
        let head = format!("\n{}\npublic unsafe struct {}", layout(&found.name), found.name);
        text += &block(&head, &fields);
    }
    for callback in &api.callbacks {
        text += "\n[UnmanagedFunctionPointer(CallingConvention.Cdecl)]\n";
        text += &signature(api, "public unsafe delegate", callback)?;
    }

    let mut imports = LIBRARY.to_owned();
    for function in &api.functions {
        imports += "\n[DllImport(File, CallingConvention = CallingConvention.Cdecl)]\n";
        imports += &signature(api, "public static extern", function)?;
    }
    let head = "\n/// <summary>The functions of crumple.h, for unsafe code.</summary>\n\
                public static unsafe class Native";
    Ok(text + &block(head, &imports))
}

/// The attributes of a struct that is laid out as one of C's.
pub fn layout(name: &str) -> String {
    format!("[StructLayout(LayoutKind.Sequential), LaidOutAs(\"{name}\")]")
}

fn signature(api: &Api, modifiers: &str, function: &Function) -> Result<String> {
    let output = match &function.output {
        None => "void".into(),
        Some(ty) => names::blittable(api, ty.base())? + if ty.is_pointer() { "*" } else { "" },
    };
    let parameters = function.parameters.iter().map(|parameter| {
        Ok(format!("{} {}", names::spell(api, parameter)?, names::local(&parameter.name)))
    });
    let head = format!("{modifiers} {output} {}", function.name);
    Ok(list(&head, &parameters.collect::<Result<Vec<_>>>()?, ";") + "\n")
}
