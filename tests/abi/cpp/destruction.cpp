// The wrapper's destructibles.
#include "../../../samples/cpp/masonry.hpp"
#include "../c/support.h"

static void a_wall_is_shot_read_saved_and_mended() {
    crumple::World world = must(crumple::World::create());
    std::vector<char> bytes, whole;
    must(fracture_wall({2, 2, 0.1f}, 40).save(bytes));
    const crumple::DestructibleAsset asset = must(crumple::DestructibleAsset::load(bytes.data(), bytes.size()));
    EXPECT(must(asset.read_chunks({})) == 41 && must(asset.read_chunk_hulls(0, {})) == 1);
    must(asset.read_mesh(0, crumple::ChunkMeshOutput()));

    crumple::DestructibleDesc desc;
    desc.asset = asset;
    crumple::Destructible wall = must(crumple::Destructible::create(world, desc));
    EXPECT(must(wall.read_bonds({})) == must(asset.read_bonds({})));
    must(wall.set_asset(asset));
    must(wall.save_damage(whole));
    CrumpleDestructibleSettings settings = must(wall.settings());
    settings.stress = 1;
    must(wall.set_settings(settings));
    const uint32_t leaf = must(wall.find_leaf(0, 1, 0));
    must(wall.set_load(leaf, 0, -1, 0));
    CrumpleDebrisSettings budget = must(crumple::debris_settings(world));
    budget.max_count = 5;
    must(crumple::set_debris_settings(world, budget));

    crumple::Damage bullet;
    bullet.kind = CRUMPLE_DAMAGE_BULLET;
    bullet.point[1] = bullet.point[2] = 1;
    bullet.vector[2] = -2;
    bullet.speed = 4;
    const CrumpleDamageOutcome outcome = must(wall.damage(bullet));
    CrumplePiece pieces[2];
    uint32_t chunks[1];
    EXPECT(must(wall.read_pieces(pieces, outcome.first_born)) == 2 && pieces[1].velocity[2] == -4);
    EXPECT(must(wall.read_piece_chunks(pieces[1].piece, chunks)) == 1 && chunks[0] == leaf);
    EXPECT(must(crumple::find_piece(world, pieces[1].body)).piece == pieces[1].piece);
    EXPECT(must(crumple::read_damage_events(world, {})).left == outcome.broken_bond_count);
    must(wall.remove_piece(pieces[1].piece));
    EXPECT(must(crumple::read_piece_events(world, {})).left == 6);
    EXPECT(must(crumple::read_visible_chunks(world, {})) == 39);

    must(wall.load_damage(whole.data(), whole.size()));
    EXPECT(must(wall.read_visible({})) == 1 && must(wall.info()).broken_bond_count == 0);
}

int main() { RUN(a_wall_is_shot_read_saved_and_mended); }
