//! Universal libraries and the xcframework, written without Xcode.

use std::path::Path;

use anyhow::{Result, bail};
use object::macho;

use super::Built;
use crate::shell;

/// Each slice starts on a multiple of ARM64's page, as a power of two.
const SLICE_ALIGNMENT: u32 = 14;

/// Apple's name for a triple's processor, with its type and subtype.
fn processor(triple: &str) -> Result<(&'static str, [u32; 2])> {
    Ok(match triple.split('-').next() {
        Some("aarch64") => ("arm64", [macho::CPU_TYPE_ARM64, macho::CPU_SUBTYPE_ARM64_ALL]),
        Some("x86_64") => ("x86_64", [macho::CPU_TYPE_X86_64, macho::CPU_SUBTYPE_X86_64_ALL]),
        _ => bail!("{triple} cannot be part of a universal library"),
    })
}

/// Joins the libraries of several triples as `lipo` would. One alone is left as it is.
pub fn universal(slices: &[(&str, &Path)]) -> Result<Vec<u8>> {
    if let [(_, only)] = slices {
        return shell::read(only);
    }
    let mut header = vec![macho::FAT_MAGIC, u32::try_from(slices.len())?];
    let mut bytes = vec![0; 1 << SLICE_ALIGNMENT];
    for (triple, path) in slices {
        let slice = shell::read(path)?;
        bytes.resize(bytes.len().next_multiple_of(1 << SLICE_ALIGNMENT), 0);
        header.extend(processor(triple)?.1);
        header.extend([bytes.len().try_into()?, slice.len().try_into()?, SLICE_ALIGNMENT]);
        bytes.extend(slice);
    }
    let header: Vec<_> = header.iter().flat_map(|word| word.to_be_bytes()).collect();
    bytes[..header.len()].copy_from_slice(&header);
    Ok(bytes)
}

/// Adds `Crumple.xcframework` to an iOS SDK that has its headers and libraries.
pub fn xcframework(sdk: &Path, libraries: &[Built]) -> Result<()> {
    let framework = sdk.join("Crumple.xcframework");
    let mut entries = String::new();
    for group in libraries.chunk_by(|a, b| a.target.folder == b.target.folder) {
        let names = group.iter().map(|built| Ok(processor(built.target.triple)?.0));
        let processors = names.collect::<Result<Vec<_>>>()?;
        let folder = group[0].target.folder;
        let variant = folder.strip_prefix("ios-");
        let identifier = folder.replacen("ios", &format!("ios-{}", processors.join("_")), 1);

        let slice = framework.join(&identifier);
        shell::copy(&sdk.join("include"), &slice.join("Headers"))?;
        shell::copy(
            &sdk.join("lib").join(folder).join("libcrumple.a"),
            &slice.join("libcrumple.a"),
        )?;

        let mut fields = vec![
            ("LibraryIdentifier", identifier.as_str()),
            ("LibraryPath", "libcrumple.a"),
            ("HeadersPath", "Headers"),
            ("SupportedPlatform", "ios"),
        ];
        fields.extend(variant.map(|variant| ("SupportedPlatformVariant", variant)));
        entries += "    <dict>\n";
        for (key, value) in fields {
            entries += &format!("      <key>{key}</key><string>{value}</string>\n");
        }
        let list: String = processors.iter().map(|it| format!("<string>{it}</string>")).collect();
        entries += &format!("      <key>SupportedArchitectures</key><array>{list}</array>\n");
        entries += "    </dict>\n";
    }
    let plist = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>CFBundlePackageType</key><string>XFWK</string>
  <key>XCFrameworkFormatVersion</key><string>1.0</string>
  <key>AvailableLibraries</key>
  <array>
{entries}  </array>
</dict>
</plist>
"#
    );
    shell::write(&framework.join("Info.plist"), plist)
}

#[cfg(test)]
mod tests {
    use object::Architecture;
    use object::read::macho::{FatArch, MachOFatFile32};

    use super::*;

    #[test]
    fn a_universal_library_gives_back_each_slice() {
        let [arm, intel] = ["LICENSE-MIT", "LICENSE-APACHE"].map(|name| shell::root().join(name));
        let slices = [("aarch64-apple-darwin", &*arm), ("x86_64-apple-darwin", &*intel)];
        let bytes = universal(&slices).unwrap();
        let found = MachOFatFile32::parse(&*bytes).unwrap().arches();
        let processors: Vec<_> = found.iter().map(FatArch::architecture).collect();
        assert_eq!(processors, [Architecture::Aarch64, Architecture::X86_64]);
        for (slice, (_, path)) in found.iter().zip(slices) {
            assert_eq!(slice.data(&*bytes).unwrap(), shell::read(path).unwrap());
            assert_eq!(slice.file_range().0 % (1 << slice.align()), 0);
        }
    }
}
