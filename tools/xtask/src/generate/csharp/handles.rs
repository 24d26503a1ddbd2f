//! Handles. They are structs: a stale copy is an error and no hazard, so none needs an owner.

use super::model::{Api, Kind, Struct};
use super::text::block;
use super::{docs, names, native};

pub fn write(api: &Api) -> String {
    let mut text = String::new();
    for found in &api.structs {
        let (name, summary) = (names::safe(&found.name), docs::summary(api, &found.doc));
        match api.kind(&found.name) {
            Some(Kind::Handle) => text += &identity(found, &name, &summary),
            Some(Kind::Object) => {
                let id = names::blittable(api, &found.name).unwrap_or_default();
                let about =
                    format!("/// <summary>Names a <see cref=\"{name}\"/> in batches.</summary>\n");
                text += &identity(found, &id, &about);
                text += &object(&name, &id, &summary);
            }
            _ => {}
        }
    }
    text
}

/// The struct of one `uint64_t`.
fn identity(found: &Struct, name: &str, summary: &str) -> String {
    let body = format!(
        "/// <summary>Opaque. Zero is null.</summary>
public readonly ulong Value;

/// <summary>Takes a handle that C gave.</summary>
public {name}(ulong value) => Value = value;

/// <summary>Whether it is null. One that is not may still be stale.</summary>
public bool IsNull => Value == 0;

/// <inheritdoc/>
public bool Equals({name} other) => Value == other.Value;
/// <inheritdoc/>
public override bool Equals(object other) => other is {name} same && Equals(same);
/// <inheritdoc/>
public override int GetHashCode() => Value.GetHashCode();
/// <summary>Whether they name the same.</summary>
public static bool operator ==({name} a, {name} b) => a.Equals(b);
/// <summary>Whether they differ.</summary>
public static bool operator !=({name} a, {name} b) => !a.Equals(b);"
    );
    let layout = native::layout(&found.name);
    block(
        &format!("\n{summary}{layout}\npublic readonly partial struct {name} : IEquatable<{name}>"),
        &body,
    )
}

/// An id with its world, which its methods need.
fn object(name: &str, id: &str, summary: &str) -> String {
    let body = format!(
        "/// <summary>The world that it is in.</summary>
public readonly World World;
/// <summary>Its name there.</summary>
public readonly {id} Id;

/// <summary>Gives methods to an id, as from an event or a hit.</summary>
public {name}(World world, {id} id) => (World, Id) = (world, id);

/// <summary>Whether it is null. One that is not may still be stale.</summary>
public bool IsNull => Id.IsNull;

/// <summary>Its id.</summary>
public static implicit operator {id}({name} handle) => handle.Id;"
    );
    block(&format!("\n{summary}public readonly partial struct {name}"), &body)
}
