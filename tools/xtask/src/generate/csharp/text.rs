//! Laying C# out.

/// The width that lines are broken at, before the indents of a namespace and a type.
const WIDTH: usize = 92;

pub fn indent(text: &str) -> String {
    let margin = |line: &str| if line.is_empty() || line.starts_with('#') { "" } else { "    " };
    text.lines().map(|line| format!("{}{line}\n", margin(line))).collect()
}

/// A head, and a body in braces.
pub fn block(head: &str, body: &str) -> String {
    format!("{head}\n{{\n{}}}\n", indent(body.trim_matches('\n')))
}

/// Joins pieces by spaces, into lines of at most `width` columns.
pub fn fill<'a>(pieces: impl IntoIterator<Item = &'a str>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if line.chars().count() + piece.chars().count() < width => {
                line.push(' ');
                line.push_str(piece);
            }
            _ => lines.push(piece.into()),
        }
    }
    lines
}

/// `head(items)tail`, with the items on lines of their own if it is long.
pub fn list(head: &str, items: &[String], tail: &str) -> String {
    let joined = items.join(", ");
    if items.is_empty() || head.len() + joined.len() + tail.len() + 10 <= WIDTH {
        return format!("{head}({joined}){tail}");
    }
    let joined = format!("{}){tail}", items.join(",\n"));
    format!("{head}(\n    {}", fill(joined.lines(), WIDTH - 12).join("\n    "))
}

/// An XML element in a doc comment.
pub fn element(tag: &str, text: &str) -> String {
    let text = format!("<{tag}>{}</{tag}>", text.trim());
    fill(text.split_whitespace(), WIDTH - 4).iter().map(|line| format!("/// {line}\n")).collect()
}
