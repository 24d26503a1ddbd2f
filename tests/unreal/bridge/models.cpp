#include "models.hpp"

namespace {

Vec corner_of(const Mesh &mesh, std::size_t corner) {
    return widened(mesh.positions[mesh.indices[corner]]);
}

Vec face_of(const Mesh &mesh, std::size_t first) {
    const Vec a = corner_of(mesh, first);
    return cross(corner_of(mesh, first + 2) - a, corner_of(mesh, first + 1) - a);
}

} // namespace

void add_grid(Mesh &mesh, Vec corner, Vec u, Vec v, uint32_t cells, uint32_t material) {
    const uint32_t first = count_of(mesh.positions), side = cells + 1;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            const Uv uv{float(column) / float(cells), float(row) / float(cells)};
            mesh.positions.push_back(narrowed(corner + u * uv.u + v * uv.v));
            mesh.normals.push_back(narrowed(normalised(cross(v, u))));
            mesh.uvs.push_back(uv);
            if (row == cells || column == cells) continue;
            const uint32_t a = first + row * side + column;
            for (const uint32_t index : {a, a + 1, a + side, a + 1, a + side + 1, a + side})
                mesh.indices.push_back(index);
            mesh.materials.insert(mesh.materials.end(), 2, material);
        }
    }
}

Mesh box_mesh(Vec half) {
    const Vec x = forward * (2 * half.x), y = right * (2 * half.y), z = upward * (2 * half.z);
    Mesh mesh;
    add_grid(mesh, -half, x, y, 1);
    add_grid(mesh, -half, y, z, 1);
    add_grid(mesh, -half, z, x, 1);
    add_grid(mesh, half, -y, -x, 1, 1);
    add_grid(mesh, half, -z, -y, 1);
    add_grid(mesh, half, -x, -z, 1);
    return mesh;
}

double volume_of(const Mesh &mesh) {
    double volume = 0;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3)
        volume += dot(corner_of(mesh, first), face_of(mesh, first)) / 6;
    return volume;
}

Box bounds_of(const Mesh &mesh, const Transform &place) {
    Box bounds{splat(1e30), splat(-1e30)};
    for (const Float3 position : mesh.positions) {
        const Vec point = place.apply(widened(position));
        bounds = bounds.joined({point, point});
    }
    return bounds;
}

double share_facing_front(const Mesh &mesh) {
    double front = 0;
    for (std::size_t corner = 0; corner < mesh.indices.size(); corner++)
        if (dot(widened(mesh.normals[mesh.indices[corner]]), face_of(mesh, corner / 3 * 3)) > 0)
            front++;
    return front / count_of(mesh.indices);
}

Skeleton mannequin() {
    Skeleton bones{{"root", -1, {}}};
    const auto add = [&](const std::string &name, const std::string &parent, Vec position) {
        bones.push_back({name, find_bone(bones, parent), {position}});
    };
    add("pelvis", "root", {0, 0, 97});
    add("spine_01", "pelvis", {0, 0, 110});
    add("spine_02", "spine_01", {0, 0, 128});
    add("neck_01", "spine_02", {0, 0, 152});
    add("head", "neck_01", {0, 0, 162});
    for (const double x : {1.0, -1.0}) {
        const std::string side = x > 0 ? "_l" : "_r";
        add("clavicle" + side, "spine_02", {4 * x, 0, 147});
        add("upperarm" + side, "clavicle" + side, {18 * x, 0, 146});
        add("lowerarm" + side, "upperarm" + side, {47 * x, -1, 146});
        add("hand" + side, "lowerarm" + side, {73 * x, 0, 146});
        add("thigh" + side, "pelvis", {10 * x, 0, 94});
        add("calf" + side, "thigh" + side, {10 * x, 1, 51});
        add("foot" + side, "calf" + side, {10 * x, 0, 9});
        add("ball" + side, "foot" + side, {10 * x, 15, 2});
    }
    return bones;
}

std::size_t index_of(const Skeleton &skeleton, const char *name) {
    return static_cast<std::size_t>(find_bone(skeleton, name));
}

void bend(Pose &pose, const Skeleton &skeleton, const char *name, Quat rotation) {
    const Vec pivot = pose.bones[index_of(skeleton, name)].position;
    const Transform about{pivot - rotation * pivot, rotation};
    for (std::size_t bone = 0; bone < skeleton.size(); bone++)
        if (is_under(skeleton, static_cast<int32_t>(bone), find_bone(skeleton, name)))
            pose.bones[bone] = about.apply(pose.bones[bone]);
}

std::shared_ptr<const Asset> loaded(const std::optional<Cooked> &cooked) {
    EXPECT(cooked);
    return cooked ? Asset::load(cooked->bytes, cooked->extras, "asset") : nullptr;
}

std::shared_ptr<const Asset> brick() {
    return loaded(cook_fracture(box_mesh(splat(20)), {.chunks = 0, .density = 1}, "brick"));
}
