//! Words and numbers, from a file that may turn from text to binary and back.

use std::borrow::Cow;

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;

use super::Model;

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Text,
    Little,
    Big,
}

pub struct Scanner<'a> {
    /// Of numbers. Words are always text.
    pub encoding: Encoding,
    /// Whether `#` hides the rest of its line.
    pub comments: bool,
    /// Whether words must be on this line.
    in_record: bool,
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Scanner<'a> {
    /// Runs a reader, and says where it stood if it fails.
    pub fn run(
        bytes: &'a [u8],
        model: &mut Model,
        read: impl FnOnce(&mut Self, &mut Model) -> Result<()>,
    ) -> Result<()> {
        let mut scanner =
            Self { encoding: Encoding::Text, comments: false, in_record: false, bytes, at: 0 };
        read(&mut scanner, model).with_context(|| {
            let before = bytes[..scanner.at].trim_ascii_end();
            let ends = (0..before.len()).filter(|&at| {
                matches!(before[at..], [b'\n' | b'\r', ..]) && !before[at..].starts_with(b"\r\n")
            });
            match scanner.encoding {
                Encoding::Text => format!("line {}", ends.count() + 1),
                _ => format!("byte {}", scanner.at),
            }
        })
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    fn take_while(&mut self, holds: impl Fn(u8) -> bool) -> &'a [u8] {
        let taken = self.rest().split(|&byte| !holds(byte)).next().unwrap_or_default();
        self.at += taken.len();
        taken
    }

    /// The rest of this line.
    pub fn line(&mut self) -> Cow<'a, str> {
        let line = self.take_while(|byte| !is_end(byte));
        self.at += if self.rest().starts_with(b"\r\n") { 2 } else { self.rest().len().min(1) };
        String::from_utf8_lossy(line.trim_ascii())
    }

    /// Whether this line has more on it.
    pub fn line_goes_on(&mut self) -> bool {
        self.take_while(|byte| is_space(byte) && !is_end(byte));
        self.rest().first().is_some_and(|&byte| !(is_end(byte) || self.comments && byte == b'#'))
    }

    /// Keeps to the next line of text until `end_record`, so that one too short takes the blame.
    pub fn begin_record(&mut self) {
        if self.encoding == Encoding::Text {
            self.skip_blanks();
            self.in_record = true;
        }
    }

    /// Checks that a line of text has no more on it.
    pub fn end_record(&mut self) -> Result<()> {
        self.in_record = false;
        let goes_on = self.encoding == Encoding::Text && self.line_goes_on();
        ensure!(!goes_on, "{:?} is more than this line should have", clipped(&self.line()));
        Ok(())
    }

    fn skip_blanks(&mut self) {
        while !self.line_goes_on() && !self.in_record && !self.rest().is_empty() {
            self.line();
        }
    }

    /// The next word, which is empty at the end of the file or of a record.
    pub fn word(&mut self) -> Cow<'a, str> {
        self.skip_blanks();
        let comments = self.comments;
        String::from_utf8_lossy(
            self.take_while(|byte| !(is_space(byte) || comments && byte == b'#')),
        )
    }

    /// The same, in lower case.
    pub fn keyword(&mut self) -> String {
        self.word().to_lowercase()
    }

    /// Takes the next word if it is this one.
    pub fn accept(&mut self, keyword: &str) -> bool {
        let start = self.at;
        let found = self.word().eq_ignore_ascii_case(keyword);
        self.at = if found { self.at } else { start };
        found
    }

    /// Goes on to just after some text, in any case.
    pub fn skip_past(&mut self, text: &str) -> Result<()> {
        let found =
            self.rest().windows(text.len()).position(|it| it.eq_ignore_ascii_case(text.as_bytes()));
        self.at += found.with_context(|| format!("{:?} is missing", clipped(text)))? + text.len();
        Ok(())
    }

    pub fn skip(&mut self, bytes: usize) -> Result<()> {
        ensure!(bytes <= self.rest().len(), "it is cut short");
        self.at += bytes;
        Ok(())
    }

    /// Goes on to an offset from the file's start.
    pub fn skip_to(&mut self, offset: usize) -> Result<()> {
        ensure!((self.at..=self.bytes.len()).contains(&offset), "there is no byte {offset} ahead");
        self.at = offset;
        Ok(())
    }

    /// Reads a binary 1, which shows the order of bytes.
    pub fn learn_byte_order(&mut self) -> Result<()> {
        let is_little = self.rest().first() == Some(&1);
        self.encoding = if is_little { Encoding::Little } else { Encoding::Big };
        ensure!(self.integer(4)? == 1, "its binary data does not begin with a 1");
        Ok(())
    }

    /// A whole number: in binary, of `size` bytes with a sign.
    pub fn integer(&mut self, size: usize) -> Result<i64> {
        if self.encoding == Encoding::Text {
            return integer(&self.word());
        }
        let bytes = self.rest().get(..size).context("it is cut short")?;
        self.at += size;
        let push = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = match self.encoding {
            Encoding::Big => bytes.iter().fold(0, push),
            _ => bytes.iter().rev().fold(0, push),
        };
        Ok((bits << (64 - 8 * size)) as i64 >> (64 - 8 * size))
    }

    pub fn integers(&mut self, count: usize, size: usize) -> Result<Vec<i64>> {
        (0..count).map(|_| self.integer(size)).collect()
    }

    /// How many things follow.
    pub fn count(&mut self, size: usize) -> Result<usize> {
        let count = self.integer(size)?;
        self.check_count(count)
    }

    /// The same, as text among binary.
    pub fn written_count(&mut self) -> Result<usize> {
        let count = integer(&self.word())?;
        self.check_count(count)
    }

    fn check_count(&self, count: i64) -> Result<usize> {
        let fits = usize::try_from(count).ok().filter(|&count| count <= self.bytes.len());
        fits.with_context(|| format!("it cannot hold {count} things, and may be cut short"))
    }

    /// Any float: in binary, of 4 or 8 bytes.
    pub fn real(&mut self, size: usize) -> Result<f64> {
        Ok(match (self.encoding, size) {
            (Encoding::Text, _) => real(&self.word())?,
            (_, 4) => f32::from_bits(self.integer(4)? as u32).into(),
            _ => f64::from_bits(self.integer(8)? as u64),
        })
    }

    pub fn point(&mut self, size: usize) -> Result<DVec3> {
        finite(DVec3::new(self.real(size)?, self.real(size)?, self.real(size)?))
    }
}

fn is_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Old files end with NUL or Ctrl-Z.
fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, 0 | 0x1a)
}

/// Enough of a word for a message.
pub fn clipped(text: &str) -> String {
    text.chars().take(40).collect()
}

pub fn finite(point: DVec3) -> Result<DVec3> {
    ensure!(point.is_finite(), "the point {point} is not finite");
    Ok(point)
}

pub fn integer(word: &str) -> Result<i64> {
    ensure!(!word.is_empty(), "a number is missing, so it may be cut short");
    word.parse().ok().with_context(|| format!("{:?} is not a whole number", clipped(word)))
}

pub fn real(word: &str) -> Result<f64> {
    // Fortran writes a double's exponent with a D.
    match word.parse().or_else(|_| word.replace(['D', 'd'], "e").parse()) {
        Ok(number) => Ok(number),
        Err(_) if word.is_empty() => bail!("a number is missing, so it may be cut short"),
        Err(_) if word.contains(',') => {
            bail!(
                "{:?} is not a number; use decimal points, and spaces between numbers",
                clipped(word)
            )
        }
        Err(_) => bail!("{:?} is not a number", clipped(word)),
    }
}
