//! The cards of an Abaqus input file: each keyword line, with the data lines under it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use crate::read::decode_text;

/// The most files that one may include, however deeply. It also stops one that includes itself.
const MAX_INCLUDES: usize = 256;

pub struct Line {
    /// None for the main file.
    file: Option<Rc<Path>>,
    number: usize,
    text: String,
}

impl Line {
    /// What lies between its commas, but for blanks at its end.
    pub fn fields(&self) -> Vec<&str> {
        let text = self.text.trim_end_matches([',', ' ', '\t']);
        text.split(',').map(|field| field.trim().trim_matches('"')).collect()
    }

    fn goes_on(&self) -> bool {
        self.text.ends_with(',')
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{}: ", file.display()))?;
        write!(f, "line {}", self.number)
    }
}

pub struct Card {
    pub head: Line,
    /// In lower case, with no spaces.
    pub keyword: String,
    pub lines: Vec<Line>,
}

impl Card {
    /// A parameter's value, which is empty if it stands alone.
    pub fn parameter(&self, name: &str) -> Option<&str> {
        let mut quoted = false;
        let is_break = |letter| {
            quoted ^= letter == '"';
            letter == ',' && !quoted
        };
        self.head.text.split(is_break).skip(1).find_map(|field| {
            let (key, value) = field.split_once('=').unwrap_or((field, ""));
            key.trim().eq_ignore_ascii_case(name).then(|| value.trim().trim_matches('"'))
        })
    }

    pub fn required(&self, name: &str) -> Result<&str> {
        self.parameter(name).with_context(|| format!("{}: it needs {name}=", self.head))
    }
}

#[derive(Default)]
pub struct Deck {
    pub cards: Vec<Card>,
    pub included: Vec<PathBuf>,
}

impl Deck {
    /// Adds a file's lines. Those that it includes are looked for in `folder`.
    pub fn read(&mut self, bytes: &[u8], file: Option<Rc<Path>>, folder: &Path) -> Result<()> {
        let text = decode_text(bytes).replace("\r\n", "\n");
        let is_blank = |letter: char| letter.is_whitespace() || "\u{feff}\0\x1a".contains(letter);
        let lines = text.split(['\n', '\r']).map(|line| line.trim_matches(is_blank)).zip(1..);
        let mut lines = lines.filter(|it| !it.0.is_empty() && !it.0.starts_with("**")).peekable();
        while let Some((text, number)) = lines.next() {
            let mut line = Line { file: file.clone(), number, text: text.into() };
            let Some(keyword) = text.strip_prefix('*').and_then(|rest| rest.split(',').next())
            else {
                if let Some(card) = self.cards.last_mut() {
                    card.lines.push(line);
                }
                continue;
            };
            let is_parameter =
                |next: &(&str, usize)| next.0.contains('=') && !next.0.starts_with('*');
            while let Some((more, _)) = lines.next_if(|next| line.goes_on() && is_parameter(next)) {
                line.text.push_str(more);
            }
            let keyword = String::from_iter(keyword.split_whitespace()).to_lowercase();
            let card = Card { head: line, keyword, lines: Vec::new() };
            let is_ours = ["include", "node", "element"].contains(&&*card.keyword);
            let input =
                card.parameter("INPUT").filter(|_| is_ours).map(|name| name.replace('\\', "/"));
            let place = card.head.to_string();
            self.cards.extend((card.keyword != "include").then_some(card));
            if let Some(name) = input {
                let path = folder.join(name);
                ensure!(path.is_file(), "{place}: its file {} is missing", path.display());
                let is_few = self.included.len() < MAX_INCLUDES;
                ensure!(is_few, "{place}: it includes itself, or more than {MAX_INCLUDES} files");
                self.included.push(path.clone());
                self.read(&crate::files::read(&path)?, Some(path.into()), folder)?;
            }
        }
        Ok(())
    }
}
