//! `cargo xtask dist`: builds the libraries, inspects them, and packs them for their users.

mod apple;
pub mod inspect;
mod isolate;
pub mod licences;
mod sdk;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
pub use sdk::compress;

use crate::native::{self, Flavour, HOST, Library, Recipe};
use crate::target::{self, System, Target};
use crate::{shell, unity, unreal};

/// The version that the packages carry.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// One target's libraries, fit to ship.
#[derive(Clone, Debug)]
pub struct Built {
    /// What they are for.
    pub target: Target,
    /// The static library.
    pub archive: PathBuf,
    /// The shared library, if there was a linker for it.
    pub shared: Option<PathBuf>,
}

impl Built {
    /// Builds a target, and puts its libraries in a folder of `store` named by its triple.
    pub fn make(target: Target, recipe: &Recipe, store: &Path) -> Result<Self> {
        let (triple, system) = (target.triple, System::of(target.triple));
        let library = Library::build(triple, recipe.clone())?;
        let folder = store.join(triple);
        if folder.exists() {
            fs::remove_dir_all(&folder)
                .with_context(|| format!("clearing {}", folder.display()))?;
        }

        let archive = match system {
            System::Linux | System::Android => isolate::archive(triple, &library.archive())?,
            _ => shell::read(&library.archive())?,
        };
        shell::write(&folder.join(system.archive("crumple")), archive)?;
        if library.has_shared() {
            for name in
                [system.shared("crumple")].into_iter().chain(system.import_library("crumple"))
            {
                shell::copy(&library.shared().with_file_name(&name), &folder.join(name))?;
            }
        }
        Self::open(target, store)
    }

    /// Takes a target's libraries from a store, if they pass inspection.
    fn open(target: Target, store: &Path) -> Result<Self> {
        let (folder, system) = (store.join(target.triple), System::of(target.triple));
        let archive = folder.join(system.archive("crumple"));
        let shared = Some(folder.join(system.shared("crumple"))).filter(|path| path.exists());
        let unfit = |path: &Path| format!("{} is not fit to ship", path.display());
        inspect::archive(target.triple, &shell::read(&archive)?)
            .with_context(|| unfit(&archive))?;
        if let Some(path) = &shared {
            inspect::shared(target.triple, &shell::read(path)?).with_context(|| unfit(path))?;
        }
        Ok(Self { target, archive, shared })
    }
}

/// All that one run made.
#[derive(Debug)]
pub struct Shipment {
    /// The libraries of every target.
    pub libraries: Vec<Built>,
    /// An SDK archive for each platform.
    pub sdks: Vec<PathBuf>,
}

impl Shipment {
    /// Each triple's static library.
    pub fn archives(&self) -> Vec<(&'static str, PathBuf)> {
        self.libraries.iter().map(|built| (built.target.triple, built.archive.clone())).collect()
    }

    /// What each triple loads as a plug-in: its shared library or, on iOS, its static one.
    pub fn plugins(&self) -> Vec<(&'static str, PathBuf)> {
        let plugin = |built: &Built| match System::of(built.target.triple) {
            System::Ios => Some((built.target.triple, built.archive.clone())),
            _ => Some((built.target.triple, built.shared.clone()?)),
        };
        self.libraries.iter().filter_map(plugin).collect()
    }

    /// Writes a package for each engine that can use these libraries, and gives their folders.
    fn package_for_engines(&self, out: &Path) -> Result<Vec<(&'static str, PathBuf)>> {
        let (plugins, mut packages) = (self.plugins(), Vec::new());
        if plugins.is_empty() {
            println!("there is no Unity package, since it needs a shared library");
        } else {
            packages.push(("unity", unity::package(out, &plugins)?));
        }
        packages.push(("unreal", unreal::package(out, &self.archives())?));
        Ok(packages)
    }
}

/// What to ship.
#[derive(Debug)]
pub struct Order {
    targets: Vec<Target>,
    recipe: Recipe,
    /// A store of libraries that are built already.
    from: Option<PathBuf>,
}

impl Order {
    /// For one platform or triple.
    pub fn new(name: &str, recipe: impl Into<Recipe>) -> Result<Self> {
        Ok(Self { targets: target::select(name)?, recipe: recipe.into(), from: None })
    }

    fn parse(options: &[&str]) -> Result<Self> {
        let (mut recipe, mut from) = (Recipe::from(Flavour::Shipped), None);
        let mut chosen = Vec::new();
        let mut options = options.iter().copied();
        while let Some(option) = options.next() {
            let (name, attached) =
                option.split_once('=').map_or((option, None), |(a, b)| (a, Some(b)));
            let mut value = || {
                attached.or_else(|| options.next()).with_context(|| format!("{name} needs a value"))
            };
            match (name, attached) {
                ("--target", _) => chosen.extend(target::select(value()?)?),
                ("--from", _) => from = Some(PathBuf::from(value()?)),
                ("--draft" | "--compact", None) => {
                    let flavour = if name == "--draft" { Flavour::Draft } else { Flavour::Compact };
                    let agrees = [Flavour::Shipped, flavour].contains(&recipe.flavour);
                    ensure!(agrees, "choose one of --draft and --compact");
                    recipe.flavour = flavour;
                }
                ("--no-cook", None) => recipe.cook = false,
                _ => bail!("dist has no option {option:?}: see `cargo xtask help`"),
            }
        }
        if chosen.is_empty() {
            chosen = match &from {
                Some(store) => stored_targets(store)?,
                None => target::select(HOST)?,
            };
        }
        let targets = target::TARGETS.iter().filter(|it| chosen.contains(it)).copied().collect();
        Ok(Self { targets, recipe, from })
    }

    /// What sets a variant's names apart, so that it is never taken for the real thing.
    fn suffix(&self) -> String {
        let cook = if self.recipe.cook { "" } else { "-no-cook" };
        let flavour = match self.recipe.flavour {
            Flavour::Draft => "-draft",
            Flavour::Compact => "-compact",
            Flavour::Shipped | Flavour::Tested => "",
        };
        format!("{cook}{flavour}")
    }

    /// Builds and packs it all in a folder.
    pub fn fill(&self, out: &Path) -> Result<Shipment> {
        let libraries = match &self.from {
            Some(store) => self.targets.iter().map(|&it| Built::open(it, store)).collect(),
            None => self.build(&out.join("libraries")),
        }?;
        let mut sdks = Vec::new();
        for group in libraries.chunk_by(|a, b| a.target.platform == b.target.platform) {
            let name = format!("crumple-{VERSION}-{}{}", label(group)?, self.suffix());
            sdks.push(sdk::write(out, &name, group)?);
        }
        Ok(Shipment { libraries, sdks })
    }

    fn build(&self, store: &Path) -> Result<Vec<Built>> {
        // Before the first build, which takes minutes.
        let triples = self.targets.iter().map(|target| target.triple);
        let absent: Vec<_> = triples.filter(|triple| !native::has_target(triple)).collect();
        ensure!(absent.is_empty(), "first run `rustup target add {}`", absent.join(" "));
        self.targets.iter().map(|&target| Built::make(target, &self.recipe, store)).collect()
    }
}

fn stored_targets(store: &Path) -> Result<Vec<Target>> {
    let stored = |target: &&Target| store.join(target.triple).is_dir();
    let targets: Vec<_> = target::TARGETS.iter().filter(stored).copied().collect();
    ensure!(!targets.is_empty(), "{} has no folder named for a Rust triple", store.display());
    Ok(targets)
}

/// The platform's name if all its targets are there, or else their triples.
fn label(group: &[Built]) -> Result<String> {
    let platform = group[0].target.platform;
    if group.len() == target::select(platform)?.len() {
        return Ok(platform.to_owned());
    }
    Ok(group.iter().map(|built| built.target.triple).collect::<Vec<_>>().join("+"))
}

/// Runs the command.
pub fn run(options: &[&str]) -> Result<()> {
    let order = Order::parse(options)?;
    let out = shell::target_dir(format!("dist{}", order.suffix()))?;
    let shipment = order.fill(&out)?;
    for built in shipment.libraries.iter().filter(|built| built.shared.is_none()) {
        let remedy = match System::of(built.target.triple) {
            System::Ios => continue,
            System::Android => "set ANDROID_NDK_HOME",
            System::MacOs => "build on macOS",
            System::Msvc => "build on Windows",
            System::Linux | System::MinGw => "install its GCC",
        };
        println!("{} has only a static library: for a shared one, {remedy}", built.target.triple);
    }
    let mut packages = shipment.sdks.clone();
    for (engine, folder) in shipment.package_for_engines(&out)? {
        let archive = out.join(format!("{engine}-crumple-{VERSION}{}.zip", order.suffix()));
        compress(&folder, &archive)?;
        packages.extend([folder, archive]);
    }
    packages.iter().for_each(|package| println!("wrote {}", package.display()));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_named_twice_is_built_once() {
        let options = ["--target", "x86_64-apple-ios", "--target=ios", "--draft", "--no-cook"];
        let order = Order::parse(&options).unwrap();
        assert_eq!(order.targets, target::select("ios").unwrap());
        assert_eq!(order.suffix(), "-no-cook-draft");
    }

    #[test]
    fn a_compact_build_has_a_name_of_its_own() {
        assert_eq!(Order::parse(&["--compact", "--no-cook"]).unwrap().suffix(), "-no-cook-compact");
    }

    #[test]
    fn a_static_library_alone_is_packaged_for_unreal() {
        let out = tempfile::tempdir().unwrap();
        let archive = out.path().join("libcrumple.a");
        shell::write(&archive, "!<arch>\n").unwrap();
        let built = Built { target: target::select(HOST).unwrap()[0], archive, shared: None };
        let shipment = Shipment { libraries: vec![built], sdks: Vec::new() };
        let packages = shipment.package_for_engines(out.path()).unwrap();
        assert_eq!(packages, [("unreal", out.path().join("Crumple"))]);
    }

    #[test]
    fn bad_options_say_what_would_do() {
        let complaint = |options: &[&str]| Order::parse(options).unwrap_err().to_string();
        assert!(complaint(&["--target", "amiga"]).contains("android, ios"));
        assert!(complaint(&["--target"]).contains("needs a value"));
        assert!(complaint(&["--draft=no"]).contains("cargo xtask help"));
        assert!(complaint(&["--draft", "--compact"]).contains("choose one"));
        assert!(complaint(&["--from", "src"]).contains("no folder named for a Rust triple"));
    }
}
