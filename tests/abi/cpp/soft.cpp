// Soft bodies through the wrapper, and so through every function of theirs.
#include "../c/pudding.h"

#include <algorithm>
#include <crumple.hpp>
#include <vector>

namespace {

template <class T> T must(crumple::Result<T> result) {
    OK(result.code());
    return *std::move(result);
}

void must(crumple::Result<> result) { OK(result.code()); }

struct Table {
    explicit Table(uint32_t solver = CRUMPLE_SOFT_SOLVER_FAST)
        : world(must(crumple::World::create())),
          soft(world, add_pudding(world, solver, pose_at(0, 0.01, 0))) {
        const crumple::Shape plane = must(crumple::Shape::plane(0, 1, 0));
        crumple::BodyDesc desc;
        desc.shape = plane;
        desc.kind = CRUMPLE_BODY_STATIC;
        floor = must(crumple::Body::create(world, desc));
    }

    void run(int frames) {
        while (frames-- > 0) must(world.step(1.0f / 60));
    }

    std::vector<crumple::Double3> nodes() const {
        std::vector<crumple::Double3> all(must(soft.info()).node_count);
        must(soft.read_nodes(output_of(all.data(), must(soft.info()).node_count, CRUMPLE_FORMAT_F64X3)));
        return all;
    }

    crumple::World world;
    crumple::Soft soft;
    crumple::Body floor;
};

void it_rests_and_is_read() {
    for (const uint32_t solver : {CRUMPLE_SOFT_SOLVER_FAST, CRUMPLE_SOFT_SOLVER_ACCURATE}) {
        Table table(solver);
        table.run(180);
        const CrumpleSoftInfo info = must(table.soft.info());
        EXPECT(info.asleep && info.user_data == 9 && info.vertex_count == 8);
        EXPECT(must(table.soft.settings()).solver == solver);
        NEAR(info.contact_force[1], 8 * 9.81, 2);
        NEAR(must(table.soft.totals()).volume, 0.008, 0.0002);

        float points[8][3], normals[8][3], stresses[8];
        must(table.soft.read(output_of(points, 8, CRUMPLE_FORMAT_F32X3),
                             output_of(normals, 8, CRUMPLE_FORMAT_F32X3),
                             output_of(stresses, 8, CRUMPLE_FORMAT_F32)));
        NEAR(points[7][1], 0.199, 0.002);
        EXPECT(normals[7][1] > 0 && normals[0][1] < 0 && stresses[0] > stresses[7]);
        FAILS(table.soft.read(output_of(points, 7, CRUMPLE_FORMAT_F32X3)).code(), BUFFER_TOO_SMALL,
              "positions");

        const CrumpleSoftHit hit = must(crumple::cast_ray_at_softs(table.world, {0.1, 1, 0.09}, {0, -1, 0}));
        EXPECT(hit.soft.id == CrumpleSoft(table.soft).id && hit.normal[1] > 0.99f);
        NEAR(hit.point[1], 0.199, 0.002);
        EXPECT(must(crumple::cast_ray_at_softs(table.world, {0.1, 1, 0.09}, {0, 1, 0})).soft.id == 0);
    }
}

void it_is_held_and_moved() {
    Table table;
    const uint32_t corner[] = {must(crumple::cast_ray_at_softs(table.world, {0.1, 1, 0.09}, {0, -1, 0})).node};
    const CrumpleInput chosen = input_of(corner, 1, CRUMPLE_FORMAT_U32);
    const double height = table.nodes()[corner[0]].y;
    CrumplePose bones[] = {pose_at(0, 0, 0)};
    must(table.soft.set_bones(bones));
    must(table.soft.attach_to_bone(chosen, 0));
    bones[0].position[1] = 0.01;
    must(table.soft.set_bones(bones));
    table.run(2);
    NEAR(table.nodes()[corner[0]].y, height + 0.01, 1e-5);
    EXPECT(must(table.soft.bones({})) == 1);
    must(table.soft.attach(chosen, table.floor));
    table.run(60);
    NEAR(table.nodes()[corner[0]].y, height + 0.01, 1e-3);
    must(table.soft.detach(chosen));

    must(table.soft.grab(pose_at(0.1, 0.2, 0.1), 0.1f, 20));
    must(table.soft.move_grab(pose_at(0.1, 1, 0.1)));
    table.run(10);
    NEAR(must(table.soft.grab_info()).force[1], -20, 0.5);
    must(table.soft.release_grab());
    EXPECT(!must(table.soft.grab_info()).held);

    must(table.soft.teleport(pose_at(50, 9, 0), CRUMPLE_TELEPORT_RESET));
    must(table.soft.add_impulse({8, 0, 0}, {50, 9, 0}, INFINITY));
    NEAR(must(table.soft.totals()).velocity[0], 1, 0.02);
    std::vector<crumple::Double3> moved = table.nodes();
    for (crumple::Double3 &node : moved) node.z += 5000;
    must(table.soft.write_nodes(input_of(moved.data(), must(table.soft.info()).node_count, CRUMPLE_FORMAT_F64X3)));
    NEAR(must(table.soft.totals()).centre[2], 5000.1, 0.002);
    NEAR(must(table.soft.totals()).kinetic_energy, 0, 0);
    must(table.soft.set_anchor(pose_at(1, 2, 3)));
    EXPECT(must(table.soft.info()).anchor.position[2] == 3);
}

void it_is_punctured_and_cut() {
    Table table;
    crumple::SoftProbe needle;
    needle.puncture_force = 5;
    for (int frame = 0; frame < 60; frame++) {
        needle.pose = pose_at(0.1, 0.22 - 0.001 * frame, 0.09);
        must(table.soft.set_probe(2, needle));
        table.run(1);
    }
    CrumpleSoftEvent event[1];
    EXPECT(must(crumple::read_soft_events(table.world, event)).taken == 1);
    EXPECT(event[0].kind == CRUMPLE_SOFT_EVENT_PUNCTURED && event[0].probe == 2);
    EXPECT(must(table.soft.probe(2)).inside && !must(table.soft.probe(0)).present);
    must(table.soft.remove_probe(2));

    const CrumpleSoftBlade blade = {{0.11, 1, -1}, {0.11, 1, 1}, {0.11, -1, -1}, {0.11, -1, 1}};
    EXPECT(must(table.soft.cut(blade)).piece_count == 2);
    const CrumpleSoftInfo info = must(table.soft.info());
    std::vector<CrumpleSoftVertexSource> sources(info.vertex_count - 8);
    EXPECT(info.cut_count == 1 && must(table.soft.read_vertex_sources(sources)) == sources.size());
    EXPECT(sources.front().vertices[1] < 8 && sources.back().vertices[0] == CRUMPLE_NO_INDEX);
    std::vector<uint32_t> indices(info.index_count);
    must(table.soft.read_mesh(CrumpleOutput(), output_of(indices.data(), info.index_count, CRUMPLE_FORMAT_U32)));
    EXPECT(*std::max_element(indices.begin(), indices.end()) == info.vertex_count - 1);
    std::vector<float> stresses(info.tet_count);
    must(table.soft.read_tets(CrumpleOutput(), CrumpleOutput(), output_of(stresses.data(), info.tet_count, CRUMPLE_FORMAT_F32)));
    EXPECT(*std::max_element(stresses.begin(), stresses.end()) > 1000);
}

void bad_input_changes_nothing() {
    Table table;
    const uint64_t hash = hash_of(table.world);
    crumple::SoftSettings settings;
    settings.model = 4;
    FAILS(table.soft.set_settings(settings).code(), INVALID_ARGUMENT, "CRUMPLE_SOFT_MODEL_*");
    FAILS(table.soft.write_nodes(CrumpleInput()).code(), INVALID_ARGUMENT, "nodes must number");
    FAILS(crumple_soft_grab(table.world, table.soft, nullptr, 1, 1), INVALID_ARGUMENT, "hand");
    const CrumpleSoftBlade blade = {{0.1, 1, -1}, {0.1, 1, 1}, {0.1, -1, -1}, {0.1, -1, 1}};
    CrumpleSoftCutOutcome outcome;
    FAILS(crumple_soft_cut(table.world, table.soft, &blade, &outcome, 3), INVALID_ARGUMENT, "size");
    const CrumpleSoftAnchor anchors[] = {{table.soft, pose_at(1, 0, 0)}, {{0}, pose_at(0, 0, 0)}};
    FAILS(crumple::set_soft_anchors(table.world, anchors).code(), INVALID_HANDLE, "anchors[1]");
    EXPECT(hash_of(table.world) == hash);
}

} // namespace

int main() {
    RUN(it_rests_and_is_read);
    RUN(it_is_held_and_moved);
    RUN(it_is_punctured_and_cut);
    RUN(bad_input_changes_nothing);
}
