//! The declarations in a `crumple.h`, for the tests that follow from them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Today's header.
pub static PRESENT: LazyLock<Header> =
    LazyLock::new(|| Header::parse(include_str!("../../../include/crumple.h")));

/// What a header declares.
#[derive(Debug, Default)]
pub struct Header {
    /// Each macro's value.
    pub constants: BTreeMap<String, String>,
    /// Each struct's fields.
    pub structs: BTreeMap<String, Vec<Variable>>,
    /// The types of callbacks.
    pub callbacks: Vec<Function>,
    /// In the header's order.
    pub functions: Vec<Function>,
}

/// A field, a parameter, or a function's name and result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// Its type, without pointers or `const`.
    pub kind: String,
    /// How many stars it has.
    pub pointers: usize,
    /// Whether what it points to is `const`.
    pub constant: bool,
    /// Its length, if it is an array.
    pub length: Option<usize>,
}

/// A function, or the type of one.
#[derive(Debug)]
pub struct Function {
    /// Its name.
    pub name: String,
    /// What it returns.
    pub result: Variable,
    /// What it takes.
    pub parameters: Vec<Variable>,
    /// What the header says of it.
    pub comment: String,
}

impl Variable {
    fn parse(text: &str) -> Self {
        let mut words =
            text.split([' ', '*', '[', ']']).filter(|word| !["", "const"].contains(word));
        let mut word = || words.next().unwrap_or_default().to_owned();
        let (kind, name, length) = (word(), word(), word().parse().ok());
        Self {
            name,
            kind,
            pointers: text.matches('*').count(),
            constant: text.contains("const "),
            length,
        }
    }
}

impl Function {
    fn parse(text: &str, comment: String) -> Self {
        let (head, list) = text.trim_end_matches(");").rsplit_once('(').unwrap();
        let result = Variable::parse(&head.replace("(*", "").replace(')', ""));
        let parameters = list.split(',').filter(|it| *it != "void").map(Variable::parse).collect();
        Self { name: result.name.clone(), result, parameters, comment }
    }
}

impl Header {
    /// Reads a header as `cargo xtask generate` lays it out.
    pub fn parse(text: &str) -> Self {
        let mut header = Self::default();
        let (mut comment, mut statement, mut open) = (String::new(), String::new(), None);
        for line in text.lines().map(str::trim) {
            if let Some(words) = line.strip_prefix("///") {
                comment += words;
            } else if let Some((name, value)) =
                line.strip_prefix("#define ").and_then(|it| it.split_once(' '))
            {
                header.constants.insert(name.into(), value.into());
            } else if let Some(name) = line.strip_prefix("typedef struct ") {
                open = Some(name.trim_end_matches(" {").to_owned());
            } else if line.starts_with('}') {
                open = None;
            } else if let Some(name) = &open {
                let field = Variable::parse(line.trim_end_matches(';'));
                header.structs.entry(name.clone()).or_default().push(field);
            } else if line.is_empty() || line.starts_with(['/', '#']) || line.starts_with("extern")
            {
                comment.clear();
            } else {
                statement += line;
                if line.ends_with(';') {
                    header.take(&std::mem::take(&mut statement), std::mem::take(&mut comment));
                }
            }
        }
        header
    }

    fn take(&mut self, statement: &str, comment: String) {
        match statement.strip_prefix("typedef ") {
            None => self.functions.push(Function::parse(statement, comment)),
            Some(rest) if rest.contains('(') => self.callbacks.push(Function::parse(rest, comment)),
            Some(_) => {}
        }
    }

    /// The function of this name.
    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.name == name)
    }

    /// Whether a type is a handle.
    pub fn is_handle(&self, kind: &str) -> bool {
        self.structs.get(kind).is_some_and(|fields| fields.len() == 1 && fields[0].name == "id")
    }
}
