// The showcase that `cargo xtask demo` runs: a game's frame loop, timed and recorded.
//
//     showcase [CAPTURE]
#include "course.hpp"
#include "dessert.hpp"
#include "hair.hpp"
#include "laundry.hpp"
#include "rally.hpp"
#include "siege.hpp"
#include "stage.hpp"
#include "tumble.hpp"
#include "yard.hpp"

#include <chrono>

namespace {

constexpr int frame_rate = 60;
constexpr int frame_count = 8 * frame_rate;

// A vertex as a renderer might lay it out. Crumple writes two of its members in place.
struct Vertex {
    Float3 position;
    int16_t normal[4];
    float uv[2];
};

// The milliseconds that one part of the frame took, in each frame.
struct Row {
    std::string name;
    std::vector<double> times;
};

template <class Work> double milliseconds(Work work) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    work();
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

void print(Row row) {
    std::sort(row.times.begin(), row.times.end());
    const auto at = [&](std::size_t percent) {
        return row.times[row.times.size() * percent / 100];
    };
    std::printf("%-18s %9.3f %9.3f\n", row.name.c_str(), at(50), at(95));
}

} // namespace

int main(int argc, char **argv) {
    if (argc > 2) fail("usage", "showcase [CAPTURE]");
    crumple::World world = must(crumple::World::create());
    Stage stage(world);
    Hair hair(world, stage);
    Yard yard(world);
    Course course(world);
    Tumble tumble(world);
    Laundry laundry(world);
    Rally rally(world);
    Siege siege(world);
    Dessert dessert(world);

    std::vector<std::vector<Vertex>> buffers;
    std::vector<CrumpleClothRead> reads;
    std::size_t vertex_count = 0;
    buffers.reserve(stage.performers().size());
    for (const Performer &performer : stage.performers()) {
        buffers.emplace_back(must(performer.cloth.info()).vertex_count);
        std::vector<Vertex> &buffer = buffers.back();
        reads.push_back({performer.cloth,
                         crumple::output(buffer, &Vertex::position, CRUMPLE_FORMAT_F32X3),
                         crumple::output(buffer, &Vertex::normal, CRUMPLE_FORMAT_SNORM16X3),
                         CrumpleOutput()});
        vertex_count += buffer.size();
    }

    crumple::CaptureDesc recording;
    recording.title = "Crumple showcase";
    recording.details = CRUMPLE_DETAIL_SURFACES | CRUMPLE_DETAIL_STRESS;
    CaptureFile capture(world, argc == 2 ? argv[1] : nullptr, recording);

    std::vector<CrumpleTiming> timings(must(crumple::read_timings(world, {})));
    std::vector<Row> phases(timings.size());
    Row posing{"write poses", {}}, moving{"move characters", {}};
    Row reading{"read vertices", {}}, total{"total", {}};
    for (int frame = 1; frame <= frame_count; frame++) {
        const double seconds = 1.0 * frame / frame_rate;
        yard.run(seconds);
        siege.run(seconds);
        dessert.run(seconds);
        posing.times.push_back(milliseconds([&] {
            stage.pose(seconds);
            hair.pose(seconds);
            tumble.pose(seconds);
            rally.drive();
        }));
        moving.times.push_back(milliseconds([&] { course.run(seconds, 1.0f / frame_rate); }));
        must(world.step(1.0f / frame_rate));
        reading.times.push_back(milliseconds([&] { must(crumple::read_cloths(world, reads)); }));

        must(crumple::read_timings(world, timings));
        total.times.push_back(posing.times.back() + moving.times.back() + reading.times.back());
        for (std::size_t i = 0; i < timings.size(); i++) {
            phases[i].name = std::string("step: ") + crumple::phase_name(timings[i].phase);
            phases[i].times.push_back(timings[i].milliseconds);
            total.times.back() += timings[i].milliseconds;
        }
        capture.flush();
    }
    CrumpleClothEvent event[1];
    while (must(crumple::read_cloth_events(world, event)).taken > 0) {
        if (event[0].kind == CRUMPLE_CLOTH_EVENT_RESET) fail("showcase", "a cloth blew up");
    }
    if (must(crumple::read_body_events(world, {})).left > 0) fail("showcase", "a body was parked");
    if (must(crumple::read_soft_events(world, {})).left > 0) fail("showcase", "a jelly blew up");

    std::printf("%zu cloths, %zu vertices, %zu bodies, %zu joints, %zu characters, %zu ragdolls\n",
                reads.size(), vertex_count, yard.body_count(), yard.joint_count(),
                course.character_count(), tumble.ragdoll_count());
    std::printf("%zu jellies; a wall broke into %u pieces\n", dessert.jelly_count(),
                siege.piece_count());
    std::printf("%zu vehicles; %d frames at %d Hz, one thread, %u lanes\n\n", rally.vehicle_count(),
                frame_count, frame_rate, must(world.info()).lanes);
    std::printf("%-18s %9s %9s\n", "ms a frame", "median", "p95");
    print(posing);
    print(moving);
    std::for_each(phases.begin(), phases.end(), print);
    print(reading);
    print(total);
}
