#include "game.hpp"

namespace {

struct Nearest {
    // Below 0 inside.
    double distance;
    Vec point, normal;
};

Nearest nearest_to_point(const Block &block, Vec point) {
    const Transform place = block.state.frame.unscaled();
    const Vec p = place.undo(point), half = block.half_size * block.state.frame.scale;
    const Vec on{std::clamp(p.x, -half.x, half.x), std::clamp(p.y, -half.y, half.y),
                 std::clamp(p.z, -half.z, half.z)};
    if (on != p) return {length(p - on), place.apply(on), place.rotation * normalised(p - on)};
    const Vec depth = half - absolute(p);
    const double least = smallest(depth);
    const Vec axis = depth.z == least ? upward : depth.x == least ? forward : right;
    return {-least, point, place.rotation * (dot(axis, p) < 0 ? -axis : axis)};
}

// The distance to a convex thing is convex along the probe's spine, so thirds find its least.
Nearest nearest(const Block &block, const Probe &probe, Vec moved) {
    const double spine = probe.kind == Probe::Kind::Capsule ? probe.half_height - probe.radius : 0;
    const Vec middle = probe.frame.position + moved, axis = probe.frame.rotation * upward;
    const auto at = [&](double s) { return nearest_to_point(block, middle + axis * s); };
    double low = -spine, high = spine;
    while (high - low > 0.01) {
        const double a = (2 * low + high) / 3, b = (low + 2 * high) / 3;
        if (at(a).distance < at(b).distance) high = b;
        else low = a;
    }
    Nearest result = at(low);
    result.distance -= probe.radius;
    return result;
}

} // namespace

void BoxHost::find(const Box &box, std::vector<BodyId> &found) {
    finds++;
    for (const auto &[id, block] : blocks)
        if (nearest_to_point(block, box.centre()).distance <= length(box.half_size()))
            found.push_back(id);
}

std::optional<BodyState> BoxHost::state(BodyId body) {
    EXPECT(std::this_thread::get_id() == thread_);
    if (!blocks.contains(body)) return {};
    return blocks.at(body).state;
}

Geometry BoxHost::geometry(BodyId body) {
    geometry_reads++;
    const Block &block = blocks.at(body);
    if (block.geometry) return *block.geometry;
    Geometry box;
    box.elements.push_back({.kind = Element::Kind::Box, .half_size = block.half_size});
    box.elements[0].owner.scale = block.state.frame.scale;
    box.friction = block.state.friction;
    box.restitution = 0;
    return box;
}

void BoxHost::push(BodyId body, Vec force, Vec torque) {
    Block &block = blocks.at(body);
    block.force = block.force + force;
    block.torque = block.torque + torque;
}

std::optional<SweepHit> BoxHost::sweep(const Probe &probe, Vec travel,
                                       std::span<const BodyId> passed) {
    EXPECT(probe.kind != Probe::Kind::Box);
    std::optional<SweepHit> first;
    for (const auto &[id, block] : blocks) {
        if (id == probe.self || std::find(passed.begin(), passed.end(), id) != passed.end())
            continue;
        for (double fraction = 0; fraction <= (first ? first->fraction : 1);) {
            const Nearest gap = nearest(block, probe, travel * fraction);
            if (fraction == 0 && gap.distance < 0) return SweepHit{id, true};
            const double closing = -dot(travel, gap.normal);
            if (closing <= 0) break;
            if (gap.distance < 1e-3) {
                const Vec inside = gap.point - gap.normal * 0.01;
                const Vec face = nearest_to_point(block, inside).normal;
                first = SweepHit{id, false, fraction, gap.point, gap.normal, face};
                break;
            }
            fraction += gap.distance / closing;
        }
    }
    return first;
}

void BoxHost::overlap(const Probe &probe, std::vector<Penetration> &found) {
    for (const auto &[id, block] : blocks) {
        if (id == probe.self) continue;
        const Nearest gap = nearest(block, probe, {});
        if (gap.distance < 0) found.push_back({id, gap.normal, -gap.distance});
    }
}

void BoxHost::step(double dt, Vec pull) {
    for (auto &entry : blocks) {
        Block &block = entry.second;
        BodyState &body = block.state;
        if (body.motion == Motion::Static) continue;
        if (body.motion == Motion::Dynamic) {
            const Quat axes = body.frame.rotation * body.mass_frame.rotation;
            body.velocity = body.velocity + (pull + block.force / body.mass) * dt;
            body.angular_velocity = body.angular_velocity +
                axes * ((inverse(axes) * block.torque) * reciprocal(body.inertia)) * dt;
        }
        if (block.lowest_height) {
            const double fall = (*block.lowest_height - body.frame.position.z) / dt;
            body.velocity.z = std::max(body.velocity.z, fall);
            body.angular_velocity = {};
        }
        const Vec centre = body.centre() + body.velocity * dt;
        const Vec spin = body.angular_velocity;
        body.frame.rotation = turn(normalised(spin), length(spin) * dt) * body.frame.rotation;
        body.frame.position = centre - body.frame.rotation * body.mass_frame.position;
        block.last_force = std::exchange(block.force, {});
        block.last_torque = std::exchange(block.torque, {});
    }
}

Game::Game(SceneSettings settings)
    : host(new BoxHost), scene(Scene::create(std::unique_ptr<Host>(host), settings)),
      pull(settings.gravity) {}

BodyId Game::add(Transform place, Vec half_size, Motion motion, double mass) {
    const Vec square = half_size * half_size;
    Block block{{}, half_size};
    block.state.motion = motion;
    block.state.frame = place;
    block.state.mass = mass;
    block.state.inertia =
        Vec{square.y + square.z, square.x + square.z, square.x + square.y} * (mass / 3);
    host->blocks.emplace(++last_id, block);
    return last_id;
}

BodyId Game::add_floor(Vec top) { return add({top - upward * 50}, {10000, 10000, 50}); }

void Game::tick(float dt) {
    scene->step_bodies(dt);
    host->step(dt, pull);
    scene->finish_frame(dt);
}

SceneSettings weightless() {
    SceneSettings settings;
    settings.gravity = {};
    return settings;
}
