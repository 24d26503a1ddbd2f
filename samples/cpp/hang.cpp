// Hangs a cooked cloth from its pins until it rests, and reports how far its edges stretched.
// A cloth with no pins falls onto a floor.
//
//     crumple cook cloth dress.obj --scale 0.1 -o dress.cloth
//     hang dress.cloth [CAPTURE]
#include "support.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <sstream>
#include <vector>

namespace {

constexpr int frame_rate = 60;
constexpr int most_frames = 30 * frame_rate;
// It rests once no particle has been this fast, in m/s, for a second.
constexpr float rest_speed = 0.01f;
// Shorter edges, in metres, were welded away and have no strain.
constexpr double shortest_edge = 1e-5;

crumple::ClothAsset load(const char *path) {
    std::ifstream file(path, std::ios::binary);
    std::ostringstream contents;
    if (!(contents << file.rdbuf())) fail(path, "is empty, or cannot be read");
    const std::string bytes = contents.str();
    return must(crumple::ClothAsset::load(bytes.data(), bytes.size()));
}

double distance(Float3 a, Float3 b) {
    const double x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    return std::sqrt(x * x + y * y + z * z);
}

// The mean height of the vertices above the lowest of them.
double mean_height(const std::vector<Float3> &points) {
    double sum = 0;
    float lowest = points[0].y;
    for (const Float3 &point : points) {
        sum += point.y;
        lowest = std::min(lowest, point.y);
    }
    return sum / static_cast<double>(points.size()) - lowest;
}

// How far each edge is from its rest length, either way, as a share of that length. Sorted.
std::vector<double> edge_strains(const std::vector<uint32_t> &indices,
                                 const std::vector<Float3> &rest, const std::vector<Float3> &now) {
    std::set<std::pair<uint32_t, uint32_t>> seen;
    std::vector<double> strains;
    for (std::size_t i = 0; i < indices.size(); i++) {
        const uint32_t a = indices[i], b = indices[i % 3 == 2 ? i - 2 : i + 1];
        const double length = distance(rest[a], rest[b]);
        if (length > shortest_edge && seen.insert(std::minmax(a, b)).second)
            strains.push_back(std::abs(distance(now[a], now[b]) / length - 1));
    }
    std::sort(strains.begin(), strains.end());
    return strains;
}

} // namespace

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3) fail("usage", "hang ASSET [CAPTURE]");
    const crumple::ClothAsset asset = load(argv[1]);
    const CrumpleClothAssetInfo shape = must(asset.info());
    crumple::World world = must(crumple::World::create());

    crumple::ColliderSet floor = must(crumple::ColliderSet::create(world));
    if (shape.unpinned_part_count > 0) {
        const CrumpleCollider ground[] = {
            crumple::plane({0, shape.bounds_min[1] - 0.1, 0}, {0, 1, 0})};
        must(floor.write(ground));
    }

    crumple::ClothDesc desc;
    desc.asset = asset;
    desc.collider_sets[0] = floor;
    const crumple::Cloth cloth = must(crumple::Cloth::create(world, desc));

    crumple::CaptureDesc recording;
    recording.title = argv[1];
    CaptureFile capture(world, argc == 3 ? argv[2] : nullptr, recording);

    int frames = 0, calm_frames = 0;
    for (; frames < most_frames && calm_frames < frame_rate; frames++) {
        must(world.step(1.0f / frame_rate));
        capture.flush();
        calm_frames = must(cloth.info()).max_speed < rest_speed ? calm_frames + 1 : 0;
    }

    std::vector<Float3> rest(shape.vertex_count), now(shape.vertex_count);
    std::vector<uint32_t> indices(shape.index_count);
    must(asset.read_mesh(crumple::output(rest, CRUMPLE_FORMAT_F32X3),
                         crumple::output(indices, CRUMPLE_FORMAT_U32)));
    must(cloth.read(crumple::output(now, CRUMPLE_FORMAT_F32X3)));

    const std::vector<double> strains = edge_strains(indices, rest, now);
    if (strains.empty()) fail(argv[1], "has no edge long enough to measure: is it in metres?");
    const double sum = std::accumulate(strains.begin(), strains.end(), 0.0);
    std::printf("particles: %u\npins: %u\n", shape.particle_count, shape.pin_count);
    std::printf("at rest: %s\n", calm_frames == frame_rate ? "yes" : "no");
    std::printf("time: %.2f s\n", static_cast<double>(frames) / frame_rate);
    std::printf("top speed: %.4f m/s\n", must(cloth.info()).max_speed);
    std::printf("mean height before: %.3f m\n", mean_height(rest));
    std::printf("mean height after: %.3f m\n", mean_height(now));
    std::printf("mean strain: %.3f %%\n", 100 * sum / static_cast<double>(strains.size()));
    std::printf("p99 strain: %.3f %%\n", 100 * strains[strains.size() * 99 / 100]);
    std::printf("hash: %016llx\n", static_cast<unsigned long long>(must(world.hash())));
}
