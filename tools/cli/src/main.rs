//! The `crumple` command.

mod chain;
mod cook;
mod field;
mod files;
mod fracture;
mod garment;
mod inspect;
mod level;
mod preview;
mod ragdoll;
mod read;
mod settings;
mod soft;
mod terminal;
mod view;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Cooks, inspects and previews Crumple assets.
#[derive(Parser)]
#[command(name = "crumple", version)]
enum Command {
    /// Turn a mesh into an asset
    #[command(subcommand)]
    Cook(Cook),
    /// Print an asset's counts, mass, quality and warnings
    Inspect(inspect::Args),
    /// Simulate an asset, and write a page that replays it
    Preview(preview::Args),
    /// Turn a capture into a page that replays it
    View(view::Args),
}

#[derive(Subcommand)]
enum Cook {
    /// Cook a cloth, which keeps the file's vertex order
    Cloth(cook::ClothArgs),
    /// Cook a level: triangles to collide with, and their materials
    Level(level::Args),
    /// Fit a ragdoll to a rig and its skinned mesh
    Ragdoll(ragdoll::Args),
    /// Cook bone chains: a VRM's spring bones, or those that you name
    Chain(chain::Args),
    /// Record a garment over its wearer's clip, to be played in a loop
    Bake(garment::BakeArgs),
    /// Bake a signed distance field, for cloth to collide with
    Field(field::Args),
    /// Fracture a mesh into a destructible
    Fracture(fracture::Args),
    /// Cook a soft body from tets, or fill a surface with them
    Soft(soft::Args),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Cook(Cook::Cloth(args)) => cook::cloth(args),
        Command::Cook(Cook::Level(args)) => level::cook(args),
        Command::Cook(Cook::Ragdoll(args)) => ragdoll::cook(args),
        Command::Cook(Cook::Chain(args)) => chain::cook(args),
        Command::Cook(Cook::Bake(args)) => garment::bake(args),
        Command::Cook(Cook::Field(args)) => field::cook(args),
        Command::Cook(Cook::Fracture(args)) => fracture::cook(args),
        Command::Cook(Cook::Soft(args)) => soft::cook(args),
        Command::Inspect(args) => inspect::run(args),
        Command::Preview(args) => preview::run(args),
        Command::View(args) => view::run(args),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    terminal::complain("error", format_args!("{error:#}"));
    ExitCode::FAILURE
}
