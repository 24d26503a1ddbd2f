//! What must hold of a library before it ships.

#[cfg(all(test, target_os = "linux", target_arch = "x86_64"))]
mod tests;

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use object::read::archive::ArchiveFile;
use object::read::elf::{ElfFile64, ProgramHeader};
use object::read::macho::MachOFile64;
use object::{
    Architecture, BinaryFormat, Endianness, File, FileKind, Object, ObjectSection, ObjectSymbol,
    SectionKind, elf, macho,
};

use crate::shell::{self, root};
use crate::target::{ANDROID_PAGE, System};

/// The functions that the header declares.
pub fn api() -> Result<BTreeSet<String>> {
    let header = String::from_utf8(shell::read(&root().join("include/crumple.h"))?)?;
    let code = header.lines().filter(|line| !line.trim_start().starts_with("//"));
    let names = code.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next());
    Ok(names.filter(|name| name.starts_with("crumple_")).map(String::from).collect())
}

/// Checks a static library's processor, system, names and lanes.
pub fn archive(triple: &str, bytes: &[u8]) -> Result<()> {
    let (mut defined, mut lanes) = (BTreeSet::new(), Neon::default());
    for member in ArchiveFile::parse(bytes)?.members() {
        let data = member?.data(bytes)?;
        if FileKind::parse(data)? == FileKind::CoffImport {
            continue;
        }
        let file = File::parse(data)?;
        check_machine(triple, &file)?;
        lanes.count(&file)?;
        let mut names = BTreeSet::new();
        for symbol in file.symbols().filter(|it| it.is_global() && !it.is_undefined()) {
            names.insert(c_name(&file, symbol.name()?));
        }
        // Only ELF archives can hide Rust's own names.
        if file.format() != BinaryFormat::Elf {
            names.retain(|name| name.starts_with("crumple_"));
        }
        if let (File::MachO64(file), false) = (&file, names.is_empty()) {
            check_apple_platform(triple, file)?;
        }
        defined.append(&mut names);
    }
    check_names(&defined)?;
    lanes.check(triple)
}

/// Checks a shared library's processor, system, exports, lanes and alignment.
pub fn shared(triple: &str, bytes: &[u8]) -> Result<()> {
    let file = File::parse(bytes)?;
    check_machine(triple, &file)?;
    let exports = file.exports()?;
    let name = |export: &object::Export<'_>| c_name(&file, &String::from_utf8_lossy(export.name()));
    check_names(&exports.iter().map(name).collect())?;
    match &file {
        File::Elf64(file) if System::of(triple) == System::Android => check_pages(file)?,
        File::MachO64(file) => check_apple_platform(triple, file)?,
        _ => {}
    }
    let mut lanes = Neon::default();
    lanes.count(&file)?;
    lanes.check(triple)
}

fn c_name(file: &File<'_>, symbol: &str) -> String {
    let prefix = if file.format() == BinaryFormat::MachO { "_" } else { "" };
    symbol.strip_prefix(prefix).unwrap_or(symbol).to_owned()
}

fn check_names(defined: &BTreeSet<String>) -> Result<()> {
    const SHOWN: usize = 5;
    let api = api()?;
    let lacking: Vec<_> = api.difference(defined).take(SHOWN).collect();
    ensure!(lacking.is_empty(), "it lacks functions of the header, such as {lacking:?}");
    let extra: Vec<_> = defined.difference(&api).take(SHOWN).collect();
    ensure!(extra.is_empty(), "it exports names that are not in the header, such as {extra:?}");
    Ok(())
}

fn check_machine(triple: &str, file: &File<'_>) -> Result<()> {
    let processor = match triple.split('-').next() {
        Some("x86_64") => Architecture::X86_64,
        Some("aarch64") => Architecture::Aarch64,
        Some("armv7") => Architecture::Arm,
        _ => bail!("the processor of {triple} is unknown"),
    };
    let formats: &[_] = match System::of(triple) {
        System::Linux | System::Android => &[BinaryFormat::Elf],
        System::MacOs | System::Ios => &[BinaryFormat::MachO],
        System::Msvc | System::MinGw => &[BinaryFormat::Coff, BinaryFormat::Pe],
    };
    let (found, format) = (file.architecture(), file.format());
    ensure!(found == processor && formats.contains(&format), "it holds {format:?} for {found:?}");
    Ok(())
}

/// Xcode refuses a device's code in the simulator, though the processor is the same.
fn check_apple_platform(triple: &str, file: &MachOFile64<'_>) -> Result<()> {
    let (name, wanted) = match triple {
        "aarch64-apple-ios" => ("iOS devices", macho::PLATFORM_IOS),
        _ if System::of(triple) == System::Ios => ("the simulator", macho::PLATFORM_IOSSIMULATOR),
        _ => ("macOS", macho::PLATFORM_MACOS),
    };
    // Code for the oldest systems says so in another way.
    if let Some(version) = file.build_version()? {
        ensure!(version.platform.get(file.endian()) == wanted, "it is not built for {name}");
    }
    Ok(())
}

fn check_pages(file: &ElfFile64<'_, Endianness>) -> Result<()> {
    let endian = file.endian();
    let loaded = file.elf_program_headers().iter().filter(|it| it.p_type(endian) == elf::PT_LOAD);
    let mut loaded = loaded.peekable();
    loaded.peek().context("it has no loadable segment")?;
    for segment in loaded {
        let (offset, address) = (segment.p_offset(endian), segment.p_vaddr(endian));
        let alignment = segment.p_align(endian);
        ensure!(
            alignment >= ANDROID_PAGE && offset % ANDROID_PAGE == address % ANDROID_PAGE,
            "it cannot load on 16 KiB pages: the segment at offset {offset:#x} has address \
             {address:#x} and alignment {alignment}"
        );
    }
    Ok(())
}

/// How many of some ARM64 instructions on four floats there are.
#[derive(Debug, Default)]
struct Neon {
    multiplies: usize,
    roots: usize,
    fused: usize,
}

impl Neon {
    // Encodings with their registers masked out.
    const THREE_REGISTERS: u32 = 0x001F_03FF;
    const TWO_REGISTERS: u32 = 0x0000_03FF;
    const FMUL: u32 = 0x6E20_DC00;
    const FMLA: u32 = 0x4E20_CC00;
    const FMLS: u32 = 0x4EA0_CC00;
    const FSQRT: u32 = 0x6EA1_F800;

    fn count(&mut self, file: &File<'_>) -> Result<()> {
        if file.architecture() != Architecture::Aarch64 {
            return Ok(());
        }
        for section in file.sections().filter(|section| section.kind() == SectionKind::Text) {
            self.count_in(section.data()?);
        }
        Ok(())
    }

    fn count_in(&mut self, code: &[u8]) {
        for word in code.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)) {
            match word & !Self::THREE_REGISTERS {
                Self::FMUL => self.multiplies += 1,
                Self::FMLA | Self::FMLS => self.fused += 1,
                _ => self.roots += usize::from(word & !Self::TWO_REGISTERS == Self::FSQRT),
            }
        }
    }

    fn check(&self, triple: &str) -> Result<()> {
        if triple.starts_with("aarch64") {
            ensure!(self.multiplies > 0 && self.roots > 0, "its kernels lack NEON: {self:?}");
            ensure!(self.fused == 0, "it fuses multiplies and adds, which changes the state hash");
        }
        Ok(())
    }
}
