// The C++ wrapper, included under the macros of Unreal, Windows, X11 and Qt.
#include "../c/support.h"

#include <array>
#include <string>
#include <vector>

#define check(condition) @
#define verify(condition) @
#define ensure(condition) @
#define require(condition) @
#define min(a, b) @
#define max(a, b) @
#define free(memory) @
#define TEXT(text) @
#define near @
#define far @
#define small @
#define interface @
#define PI @
#define ERROR @
#define IN @
#define OUT @
#define OPTIONAL @
#define DELETE @
#define Status @
#define Success @
#define None @
#define Bool @
#define emit @
#define signals @
#define slots @
#include <crumple.hpp>

static_assert(!std::is_copy_constructible<crumple::World>::value, "an owner is unique");
static_assert(!std::is_copy_assignable<crumple::Cloth>::value, "an owner is unique");
static_assert(std::is_nothrow_move_constructible<crumple::Cloth>::value, "vectors can move it");
static_assert(!std::is_convertible<crumple::World, CrumpleWorld>::value, "it would be stale");
static_assert(!std::is_convertible<crumple::Cloth &, CrumpleWorld>::value, "handles are typed");
static_assert(!std::is_convertible<const std::vector<int> &, crumple::Span<int>>::value, "const");

namespace {

template <class T> T take(crumple::Result<T> result) {
    EXPECT(result);
    return *std::move(result);
}

struct Vertex {
    float uv[2];
    std::array<float, 3> position;
    int8_t normal[4];
};

crumple::ClothAsset cook() {
    Sheet sheet;
    describe_sheet(&sheet);
    std::vector<Vertex> vertices(VERTICES);
    for (std::size_t i = 0; i < VERTICES; i++) memcpy(&vertices[i].position, sheet.points[i], 12);
    crumple::ClothCookDesc desc;
    desc.positions = crumple::input(vertices, &Vertex::position, CRUMPLE_FORMAT_F32X3);
    desc.indices = crumple::input(sheet.indices, CRUMPLE_FORMAT_U32);
    desc.pins = crumple::input(crumple::span(sheet.pins, SIDE), CRUMPLE_FORMAT_U32);
    return take(crumple::ClothAsset::cook(desc));
}

crumple::Cloth hang(const crumple::World &world) {
    const crumple::ClothAsset asset = cook();
    crumple::ClothDesc desc;
    desc.asset = asset;
    return take(crumple::Cloth::create(world, desc));
}

void it_computes_what_the_c_api_does() {
    const crumple::ThreadPool pool = take(crumple::ThreadPool::create(2));
    crumple::WorldDesc desc;
    desc.thread_pool = pool;
    crumple::World world = take(crumple::World::create(desc));
    crumple::Cloth cloth = hang(world);
    const Scene twin = make_scene(nullptr, 1);
    for (int frame = 0; frame < 20; frame++) {
        EXPECT(cloth.set_anchor(crumple::pose(0.01 * frame, 0, 0)) && world.step(1.0f / 60));
        OK(set_anchor(twin.world, twin.cloth, pose_at(0.01 * frame, 0, 0)));
        step(twin.world, 1);
    }
    EXPECT(take(world.hash()) == hash_of(twin.world));
    EXPECT(world.info()->tick == 20 && world.info()->workers == 2 && crumple::is_compatible());
}

void owners_destroy_once_and_move() {
    int errors = 0;
    crumple::set_log([](void *user, uint32_t, const char *) { ++*static_cast<int *>(user); },
                     &errors);
    CrumpleWorld raw_world;
    CrumpleCloth replaced, released;
    {
        crumple::World first = take(crumple::World::create());
        const crumple::World world = std::move(first);
        EXPECT(world && !first);
        raw_world = world;

        crumple::Cloth cloth = hang(world);
        replaced = cloth;
        cloth = hang(world);
        released = hang(world).release();
        EXPECT(errors == 0 && !crumple::Cloth(world, replaced).info());
        EXPECT(crumple::Cloth(world, released).info() && cloth.info());
        errors = 0;
    }
    EXPECT(errors == 0);
    FAILS(step_once(raw_world), INVALID_HANDLE, "world");
    crumple::set_log(nullptr);
}

void a_failure_has_a_code_a_message_and_an_empty_value() {
    crumple::WorldSettings settings;
    crumple::WorldDesc desc;
    settings.max_dt = 0;
    desc.settings = &settings;
    crumple::Result<crumple::World> world = crumple::World::create(desc);
    EXPECT(!world && !*world && strstr(world.message(), "max_dt"));
    EXPECT(std::string(world.name()) == "CRUMPLE_ERROR_INVALID_ARGUMENT");
    EXPECT(world->step(0.01f).code() == CRUMPLE_ERROR_INVALID_HANDLE);
    EXPECT(!crumple::set_allocator([](void *, uint64_t, uint32_t) -> void * { return nullptr; },
                                   nullptr));
    EXPECT(crumple::set_profiler(nullptr, nullptr) && crumple::shutdown());
}

void a_cloth_comes_to_lie_on_its_colliders() {
    crumple::World world = take(crumple::World::create());
    crumple::ColliderSet set = take(crumple::ColliderSet::create(world));
    crumple::Cloth cloth = hang(world);
    const CrumplePose frame = crumple::pose(0, 1, 0);
    const std::vector<CrumpleCollider> colliders = {crumple::plane({0, -0.02, 0}, {0, 1, 0}),
                                                    crumple::sphere({9, 0, 0}, 1),
                                                    crumple::capsule({0, 0, 9}, 1, {1, 0, 9}, 2)};
    const CrumpleColliderSet sets[] = {set};
    crumple::ClothSettings settings = take(cloth.settings());
    settings.thickness = 0.02f;
    EXPECT(set.write(colliders, &frame) && cloth.set_collider_sets(sets));
    EXPECT(cloth.set_settings(settings) && cloth.teleport(frame, CRUMPLE_TELEPORT_RESET));
    step(world, 30);
    EXPECT(world.shift_origin(0, -1, 0));

    std::vector<Vertex> vertices(cloth.info()->vertex_count, Vertex{{7, 7}, {}, {0, 0, 0, 7}});
    EXPECT(cloth.read(crumple::output(vertices, &Vertex::position, CRUMPLE_FORMAT_F32X3),
                      crumple::output(vertices, &Vertex::normal, CRUMPLE_FORMAT_SNORM8X3)));
    for (const Vertex &vertex : vertices) {
        EXPECT(std::abs(vertex.position[1] - 2) < 1e-4f && vertex.normal[1] == 127);
        EXPECT(vertex.uv[1] == 7 && vertex.normal[3] == 7);
    }
}

void bytes_go_into_any_container() {
    std::string file;
    EXPECT(cook().save(file));
    const crumple::ClothAsset asset = take(crumple::ClothAsset::load(file.data(), file.size()));
    std::array<uint16_t, INDICES> indices{};
    EXPECT(asset.read_mesh({}, crumple::output(indices, CRUMPLE_FORMAT_U16)));
    EXPECT(asset.info()->pin_count == SIDE && indices.back() == VERTICES - 1);

    crumple::World world = take(crumple::World::create());
    const crumple::Cloth cloth = hang(world);
    const uint64_t before = take(world.hash());
    std::vector<unsigned char> snapshot;
    EXPECT(world.save(snapshot) && world.step(0.01f));
    EXPECT(world.restore(snapshot.data(), snapshot.size()) && take(world.hash()) == before);
    const crumple::Result<uint64_t> size = world.save(snapshot.data(), 1);
    EXPECT(size.code() == CRUMPLE_ERROR_BUFFER_TOO_SMALL && *size == snapshot.size());
}

void events_timings_and_pictures_are_read_into_spans() {
    crumple::World world = take(crumple::World::create());
    const crumple::Cloth cloth = hang(world);
    crumple::WorldSettings settings = take(world.settings());
    settings.max_dt = 0.01f;
    EXPECT(world.set_settings(settings) && crumple::start_capture(world));
    step(world, 10);

    CrumpleWorldEvent events[4];
    const crumple::EventCount found = take(world.read_events(events));
    EXPECT(found.taken == 4 && found.left == 6 && found.lost == 0 && events[3].tick == 4);
    EXPECT(take(crumple::read_cloth_events(world, {})).left == 0);

    std::array<CrumpleTiming, 2> timings;
    EXPECT(take(crumple::read_timings(world, timings)) > 2);
    EXPECT(std::string(crumple::phase_name(timings[1].phase)) == "collide");
    EXPECT(take(crumple::draw(world, CRUMPLE_PRIMITIVE_POINTS, {})) == SIDE);

    uint64_t left;
    EXPECT(take(crumple::stop_capture(world)) == 0);
    OK(crumple_capture_read(world, nullptr, 0, &left));
    EXPECT(crumple::read_capture(world, [&](const void *, std::size_t size) { left -= size; }));
    EXPECT(left == 0);
}

} // namespace

int main() {
    RUN(it_computes_what_the_c_api_does);
    RUN(owners_destroy_once_and_move);
    RUN(a_failure_has_a_code_a_message_and_an_empty_value);
    RUN(a_cloth_comes_to_lie_on_its_colliders);
    RUN(bytes_go_into_any_container);
    RUN(events_timings_and_pictures_are_read_into_spans);
}
