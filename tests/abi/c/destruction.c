// Destruction from C: fractured, stored, broken and read.
#include "tower.h"

static CrumpleWorld empty_world(void) {
    CrumpleWorld world;
    const CrumpleWorldDesc desc = describe_world();
    OK(crumple_world_create(&desc, &world));
    return world;
}

// Four cubes, whose UVs are x and y.
static CrumpleDestructibleAsset cook_cubes(void) {
    static const float POINTS[3][3] = {{0, 1, 0}, {0, 2, 0}, {0, 3, 0}};
    static const float UP[3][3] = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
    CrumpleDestructibleAsset asset;
    CrumpleFractureLevel level;
    CrumpleDestructibleCookDesc desc = describe_tower();
    OK(crumple_fracture_level_init(&level, sizeof level));
    level.pattern = CRUMPLE_PATTERN_PLANES;
    level.points = input_of(POINTS, 3, CRUMPLE_FORMAT_F32X3);
    desc.uvs = input_of(TOWER_POINTS, 8, CRUMPLE_FORMAT_F32X2);
    desc.uvs.stride = sizeof *TOWER_POINTS;
    desc.levels = &level;
    desc.level_count = 1;
    desc.level_stride = sizeof level;
    FAILS(crumple_destructible_asset_cook(&desc, &asset), INVALID_ARGUMENT,
          "fracture.levels[0].normals.count must be 3");
    level.normals = input_of(UP, 3, CRUMPLE_FORMAT_F32X3);
    OK(crumple_destructible_asset_cook(&desc, &asset));
    return asset;
}

static void an_asset_is_stored_and_read_back(void) {
    static char bytes[1 << 14];
    uint64_t size;
    uint32_t count, hull, materials[64];
    uint16_t indices[192];
    float points[64][3], uvs[64][2], signs[64];
    CrumpleDestructibleAsset asset;
    CrumpleDestructibleAssetInfo info;
    CrumpleChunk chunks[5];
    CrumpleBond bonds[4];
    CrumpleChunkMeshOutput mesh;
    OK(crumple_destructible_asset_save(cook_cubes(), bytes, sizeof bytes, &size));
    FAILS(crumple_destructible_asset_load(bytes, size - 1, &asset), INVALID_DATA, "truncated");
    OK(crumple_destructible_asset_load(bytes, size, &asset));
    OK(crumple_destructible_asset_get_info(asset, &info, sizeof info));
    EXPECT(info.chunk_count == 5 && info.leaf_count == 4 && info.bond_count == 4);
    NEAR(info.mass, 9600, 0.01);
    OK(crumple_destructible_asset_read_chunks(asset, chunks, 5, sizeof *chunks, &count));
    EXPECT(chunks[0].parent == CRUMPLE_NO_INDEX && chunks[0].leaf_count == 4 && chunks[2].level == 1);
    NEAR(chunks[2].inertia[0], 400, 0.01);
    OK(crumple_destructible_asset_read_bonds(asset, bonds, 4, sizeof *bonds, &count));
    EXPECT(bonds[1].chunks[1] == 3 && bonds[3].chunks[1] == CRUMPLE_NO_INDEX);

    OK(crumple_chunk_mesh_output_init(&mesh, sizeof mesh));
    mesh.positions = output_of(points, 3, CRUMPLE_FORMAT_F32X3);
    FAILS(crumple_destructible_asset_read_mesh(asset, 2, &mesh), BUFFER_TOO_SMALL, "positions");
    FAILS(crumple_destructible_asset_read_mesh(asset, 5, &mesh), INVALID_ARGUMENT, "below 5");
    mesh.positions.count = 64;
    mesh.uvs = output_of(uvs, 64, CRUMPLE_FORMAT_F32X2);
    mesh.tangent_signs = output_of(signs, 64, CRUMPLE_FORMAT_F32);
    mesh.indices = output_of(indices, 192, CRUMPLE_FORMAT_U16);
    mesh.materials = output_of(materials, 64, CRUMPLE_FORMAT_U32);
    OK(crumple_destructible_asset_read_mesh(asset, 2, &mesh));
    for (uint32_t i = 0; i < chunks[2].index_count; i++) {
        EXPECT(fabsf(signs[indices[i]]) == 1);
        if (materials[i / 3] == 0) NEAR(uvs[indices[i]][1], points[indices[i]][1], 1e-5);
    }
    EXPECT(materials[0] == 0 && materials[chunks[2].index_count / 3 - 1] == info.interior_material);

    const CrumpleOutput one = output_of(&hull, 1, CRUMPLE_FORMAT_U32);
    OK(crumple_destructible_asset_read_chunk_hulls(asset, 2, &one, &count));
    OK(crumple_destructible_asset_read_hull(asset, hull, &mesh.positions, &mesh.indices, &count));
    EXPECT(count == 8);
    for (uint32_t i = 0; i < 36; i++) NEAR(fabs(points[indices[i]][1] - 1.5), 0.5, 1e-5);
}

static void a_cut_frees_the_top_and_a_snapshot_undoes_it(void) {
    static char snapshot[1 << 14];
    uint64_t size;
    uint32_t count, number;
    CrumpleDamage cut;
    CrumpleDamageOutcome outcome;
    CrumpleBondState bonds[4];
    CrumplePiece pieces[2];
    CrumpleVisibleChunk shown[4];
    CrumplePieceEvent events[4];
    CrumpleDamageEvent broken;
    CrumpleDestructible found;
    const CrumpleWorld world = empty_world();
    const CrumpleDestructible tower = add_tower(world, cook_cubes(), pose_at(10, 0, 0), 0);
    step(world, 1);
    OK(crumple_destructible_read_bonds(world, tower, bonds, 4, sizeof *bonds, &count));
    NEAR(bonds[0].compression, 3 * 2400 * 9.81, 10);
    OK(crumple_world_save(world, snapshot, sizeof snapshot, &size));

    OK(crumple_damage_init(&cut, sizeof cut));
    cut.kind = CRUMPLE_DAMAGE_CUT;
    cut.point[0] = 10, cut.point[1] = 2, cut.radius = 5;
    FAILS(crumple_destructible_damage(world, tower, &cut, &outcome, sizeof outcome),
          INVALID_ARGUMENT, "damage.normal");
    cut.vector[1] = 1;
    FAILS(crumple_destructible_damage(world, tower, &cut, NULL, 0), INVALID_ARGUMENT, "outcome");
    OK(crumple_destructible_damage(world, tower, &cut, &outcome, sizeof outcome));
    EXPECT(outcome.broken_bond_count == 1 && outcome.first_born == 1 && outcome.born_count == 2);
    OK(crumple_destructible_read_pieces(world, tower, 1, pieces, 2, sizeof *pieces, &count));
    EXPECT(count == 2 && pieces[0].anchored && !pieces[1].anchored && pieces[1].hull_count == 2);
    OK(crumple_destructible_find_piece(world, pieces[1].body, &found, &number));
    EXPECT(found.id == tower.id && number == 2);
    FAILS(crumple_body_destroy(world, pieces[1].body), INVALID_ARGUMENT, "destruction");
    OK(crumple_destructible_read_visible(world, NULL, 0, shown, 4, sizeof *shown, 1, &count));
    EXPECT(count == 4 && shown[3].chunk == 4 && shown[3].user_data == 9);
    OK(crumple_piece_read_events(world, events, 4, sizeof *events, &count, NULL));
    EXPECT(count == 3 && events[0].kind == CRUMPLE_PIECE_EVENT_SPLIT && events[2].piece == 2);
    OK(crumple_damage_read_events(world, &broken, 1, sizeof broken, &count, NULL));
    EXPECT(count == 1 && broken.kind == CRUMPLE_DAMAGE_EVENT_BOND_BROKEN && broken.bond == 1);

    OK(crumple_world_restore(world, snapshot, size));
    OK(crumple_destructible_read_visible(world, &tower, 1, shown, 4, sizeof *shown, 1, &count));
    EXPECT(count == 1 && shown[0].chunk == 0 && shown[0].pose.position[0] == 10);
    OK(crumple_destructible_destroy(world, tower));
    FAILS(crumple_destructible_remove_piece(world, tower, 0), INVALID_HANDLE, "destructible");
}

static void a_hosts_motions_are_all_taken_or_none(void) {
    uint32_t count;
    CrumplePiece piece;
    const CrumpleWorld world = empty_world();
    const CrumpleDestructible tower = add_tower(world, cook_cubes(), pose_at(0, 0, 0), 1);
    const CrumplePieceMotion motions[] = {{tower, 0, 0, pose_at(5, 0, 0), {0}, {0}},
                                          {tower, 1, 0, pose_at(5, 0, 0), {0}, {0}}};
    FAILS(crumple_destructible_write_motions(world, motions, 2, sizeof *motions), INVALID_ARGUMENT,
          "motions[1].piece 1");
    OK(crumple_destructible_read_pieces(world, tower, 0, &piece, 1, sizeof piece, &count));
    EXPECT(piece.body.id == 0 && piece.pose.position[0] == 0);
    OK(crumple_destructible_write_motions(world, motions, 1, sizeof *motions));
    OK(crumple_destructible_read_pieces(world, tower, 0, &piece, 1, sizeof piece, &count));
    EXPECT(piece.pose.position[0] == 5);
}

int main(void) {
    RUN(an_asset_is_stored_and_read_back);
    RUN(a_cut_frees_the_top_and_a_snapshot_undoes_it);
    RUN(a_hosts_motions_are_all_taken_or_none);
    return 0;
}
