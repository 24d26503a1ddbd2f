#include "Answers.h"

namespace Crumple {
namespace {

// The most bodies that one sweep is asked again for having begun inside.
constexpr std::size_t max_passed = 8;

Probe probe_of(const CrumpleHostQuery &query) {
    Probe probe;
    if (query.shape == CRUMPLE_SHAPE_SPHERE) probe.kind = Probe::Kind::Sphere;
    if (query.shape == CRUMPLE_SHAPE_CAPSULE) probe.kind = Probe::Kind::Capsule;
    if (query.shape == CRUMPLE_SHAPE_BOX) probe.kind = Probe::Kind::Box;
    probe.frame = transform_of(query.pose);
    probe.radius = centimetres(query.radius);
    probe.half_size = get(query.half_extents, units::cm);
    probe.half_height = probe.half_size.z + probe.radius;
    probe.is_pawn = (query.mask & layers::character) != 0;
    probe.self = query.ignored_id_count > 0 ? query.ignored_ids[0] : 0;
    return probe;
}

} // namespace

struct Answers::Sink {
    CrumpleHostHit *hits;
    uint32_t capacity;
    uint32_t count = 0, query = 0;
    /// Takes the hits that do not fit.
    CrumpleHostHit spare{};
};

template <void (Answers::*Answer)(const CrumpleHostQuery &, Answers::Sink &)>
uint32_t Answers::answer_all(void *user, const CrumpleHostQuery *queries, uint32_t count,
                             CrumpleHostHit *hits, uint32_t capacity) {
    Sink sink{hits, capacity};
    for (; sink.query < count; sink.query++)
        (static_cast<Answers *>(user)->*Answer)(queries[sink.query], sink);
    return sink.count;
}

CrumpleHost Answers::callbacks() {
    CrumpleHost host = defaults(crumple_host_init);
    host.query_stride = sizeof(CrumpleHostQuery);
    host.hit_stride = sizeof(CrumpleHostHit);
    host.cast = answer_all<&Answers::cast>;
    host.overlap = answer_all<&Answers::overlap>;
    host.user = this;
    return host;
}

// Unreal stops at what a sweep begins inside, and Crumple wants the first hit after that too.
void Answers::cast(const CrumpleHostQuery &query, Sink &sink) {
    const Probe probe = probe_of(query);
    const Vec travel = get(query.translation, units::cm);
    for (passed_.clear(); passed_.size() < max_passed;) {
        const std::optional<SweepHit> found = host_.sweep(probe, travel, passed_);
        if (!found) return;
        CrumpleHostHit &hit = add(sink, found->body);
        if (found->began_inside) {
            passed_.push_back(found->body);
            continue;
        }
        hit.flags |= CRUMPLE_HOST_HIT_POINT | CRUMPLE_HOST_HIT_FACE_NORMAL;
        hit.fraction = found->fraction;
        put(hit.point, found->point, units::cm);
        put(hit.normal, found->normal, units::ratio);
        put(hit.face_normal, found->face_normal, units::ratio);
        return;
    }
}

void Answers::overlap(const CrumpleHostQuery &query, Sink &sink) {
    penetrations_.clear();
    host_.overlap(probe_of(query), penetrations_);
    for (const Penetration &found : penetrations_) {
        if (found.direction == Vec{}) continue;
        CrumpleHostHit &hit = add(sink, found.body);
        hit.depth = metres(std::max(found.depth, 0.0));
        put(hit.normal, found.direction, units::ratio);
    }
}

CrumpleHostHit &Answers::add(Sink &sink, BodyId body) {
    CrumpleHostHit &hit = sink.count < sink.capacity ? sink.hits[sink.count] : sink.spare;
    sink.count++;
    hit.query = sink.query;
    hit.id = body;
    const std::optional<BodyState> state = host_.state(body);
    if (!state) return hit;
    hit.friction = state->friction;
    if (state->motion == Motion::Static) return hit;
    hit.flags |= CRUMPLE_HOST_HIT_POSE;
    hit.pose = pose_of(state->frame);
    put(hit.centre, state->centre(), units::cm);
    put(hit.velocity, state->velocity, units::cm);
    put(hit.angular_velocity, state->angular_velocity, units::spin);
    return hit;
}

} // namespace Crumple
