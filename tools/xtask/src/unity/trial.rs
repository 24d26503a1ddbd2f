//! Compiles the package's assemblies as Unity would, and runs them on the stand-in for it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::CORE;
use crate::generate::meta;
use crate::shell::{self, copy, root};

/// Each version of Unity, its symbols, and the runtime that runs its build here.
const VERSIONS: [(&str, &str, &str); 2] = [
    ("2022.3", "UNITY_2022_3_OR_NEWER", "mono"),
    ("6", "UNITY_2022_3_OR_NEWER,UNITY_6000_0_OR_NEWER", "dotnet"),
];

/// Roslyn by itself, which starts in a fraction of the time that MSBuild takes.
struct Compiler {
    program: PathBuf,
    standard: PathBuf,
}

impl Compiler {
    fn find() -> Result<Self> {
        // Each line is like `8.0.408 [/usr/share/dotnet/sdk]`.
        let list = shell::output(&mut shell::command("dotnet", "--list-sdks"))?;
        let newest = list.lines().last().and_then(|line| line.strip_suffix(']')?.split_once(" ["));
        let (version, sdks) = newest.context("dotnet has no SDK")?;
        let pack = "../packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll";
        let program = Path::new(sdks).join(version).join("Roslyn/bincore/csc.dll");
        Ok(Self { program, standard: Path::new(sdks).join(pack) })
    }

    /// Compiles files, and all the C# in folders, as C# 9 for .NET Standard 2.1.
    fn compile(
        &self,
        out: &Path,
        flags: &str,
        sources: &[PathBuf],
        uses: &[PathBuf],
    ) -> Result<()> {
        let mut command = shell::command("dotnet", "exec");
        command.arg(&self.program).args(["-nologo", "-noconfig", "-nostdlib", "-langversion:9"]);
        command.args(["-warnaserror", "-optimize"]).args(flags.split_whitespace());
        command.arg(format!("-out:{}", out.display()));
        command.args(uses.iter().chain([&self.standard]).map(|it| format!("-r:{}", it.display())));
        for source in sources {
            if source.is_file() {
                command.arg(source);
                continue;
            }
            let entries = meta::entries(source)?;
            command.args(entries.iter().filter(|it| it.ends_with(".cs")).map(|it| source.join(it)));
        }
        shell::output(&mut command).map(drop)
    }
}

pub fn run(package: &Path, library: &Path, out: &Path) -> Result<()> {
    let (compiler, core) = (Compiler::find()?, out.join("Crumple.Core.dll"));
    compiler.compile(&core, "-target:library -unsafe", &[package.join(CORE.1)], &[])?;
    let (own, shared) = (root().join("tests/unity"), root().join("tests/abi/csharp"));

    for (version, symbols, runtime) in VERSIONS {
        let folder = out.join(version);
        for file in [&core, library, &shared.join("Tests.runtimeconfig.json")] {
            copy(file, &folder.join(file.file_name().context("a file needs a name")?))?;
        }
        // Each sees only those before it, so the runtime's sees nothing of the editor.
        let assemblies = [
            ("UnityEngine", vec![own.join("UnityEngine")]),
            ("Crumple.Unity", vec![package.join("Runtime")]),
            ("Samples", vec![package.join("Samples~")]),
            ("UnityEditor", vec![own.join("UnityEditor")]),
            ("Crumple.Unity.Editor", vec![package.join("Editor")]),
            ("Tests", vec![own.join("Tests"), shared.join("Check.cs")]),
        ];
        let mut built = vec![core.clone()];
        for (name, sources) in assemblies {
            let kind = if name == "Tests" { "exe" } else { "library" };
            let flags = format!("-target:{kind} -define:{symbols}");
            let assembly = folder.join(format!("{name}.dll"));
            compiler.compile(&assembly, &flags, &sources, &built)?;
            built.push(assembly);
        }

        let assets = folder.join("Assets");
        fs::create_dir_all(&assets)?;
        let said =
            shell::output(shell::command(runtime, "").arg(folder.join("Tests.dll")).arg(assets))?;
        print!("as Unity {version}, on {runtime}: {said}");
    }
    Ok(())
}
