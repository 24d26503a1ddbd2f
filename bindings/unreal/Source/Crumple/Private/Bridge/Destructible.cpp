#include "Destructible.h"

namespace Crumple {

std::shared_ptr<Destructible> Destructible::create(std::shared_ptr<Scene> scene, std::string name,
                                                   std::shared_ptr<const Asset> asset,
                                                   const Transform &component,
                                                   const DestructibleSettings &settings) {
    if (!Asset::expect(asset.get(), AssetKind::Destructible, name)) return nullptr;
    auto made = std::make_shared<Destructible>(std::move(scene), std::move(name));
    made->expect_unscaled(component);
    made->asset_ = std::move(asset);

    CrumpleDestructibleSettings own = defaults(crumple_destructible_settings_init);
    own.hardness = metres(settings.hardness);
    own.min_radius = metres(settings.inner_radius);
    own.max_radius = metres(std::max(settings.outer_radius, settings.inner_radius));
    own.stress = settings.bears_weight;
    CrumpleDestructibleDesc desc = defaults(crumple_destructible_desc_init);
    desc.asset = *made->asset_->destructible;
    desc.pose = pose_of(component);
    desc.settings = &own;
    desc.anchored = settings.is_anchored;
    return made->ok(crumple_destructible_create(made->world(), &desc, &made->handle_)) ? made
                                                                                       : nullptr;
}

Destructible::~Destructible() {
    if (handle_.id) crumple_destructible_destroy(world(), handle_);
}

void Destructible::read_pieces() {
    ok(read_all(read_, [&](CrumplePiece *to, uint32_t room, uint32_t *count) {
        return crumple_destructible_read_pieces(world(), handle_, 0, to, room, sizeof *to, count);
    }));
}

// What stands still has no swept bounds, yet the host's bodies must hit it.
void Destructible::before_bodies() {
    read_pieces();
    for (const CrumplePiece &piece : read_) {
        CrumpleBodyInfo info{};
        if (piece.anchored && ok(crumple_body_get_info(world(), piece.body, &info, sizeof info)))
            scene_->mirrors().watch(
                {get(info.bounds_min, units::cm), get(info.bounds_max, units::cm)});
    }
}

uint32_t Destructible::hurt(const CrumpleDamage &damage) {
    CrumpleDamageOutcome outcome{};
    ok(crumple_destructible_damage(world(), handle_, &damage, &outcome, sizeof outcome));
    return outcome.broken_bond_count;
}

uint32_t Destructible::strike(Vec point, Vec impulse) {
    CrumpleDamage blow = defaults(crumple_damage_init);
    put(blow.point, point, units::cm);
    put(blow.vector, impulse, units::cm);
    return hurt(blow);
}

uint32_t Destructible::blast(Vec centre, double radius, float damage, double speed) {
    CrumpleDamage blow = defaults(crumple_damage_init);
    blow.kind = CRUMPLE_DAMAGE_BLAST;
    put(blow.point, centre, units::cm);
    blow.radius = metres(radius);
    blow.damage = damage;
    blow.speed = metres(speed);
    return hurt(blow);
}

uint32_t Destructible::shoot(Vec from, Vec to, double radius, float damage, double speed) {
    CrumpleDamage blow = defaults(crumple_damage_init);
    blow.kind = CRUMPLE_DAMAGE_BULLET;
    put(blow.point, from, units::cm);
    put(blow.vector, to - from, units::cm);
    blow.radius = metres(radius);
    blow.damage = damage;
    blow.speed = metres(speed);
    return hurt(blow);
}

// Both lists rise by number. Unlike events, they cannot overflow.
void Destructible::update() {
    read_pieces();
    before_.swap(pieces_);
    pieces_.clear();
    gone_.clear();
    auto known = before_.begin();
    for (const CrumplePiece &piece : read_) {
        for (; known != before_.end() && known->number < piece.piece; ++known)
            gone_.push_back(known->number);
        const Transform frame = transform_of(piece.pose);
        const bool is_new = known == before_.end() || known->number != piece.piece;
        pieces_.push_back({piece.piece, frame, is_new, is_new || known->frame != frame});
        if (!is_new) ++known;
    }
    for (; known != before_.end(); ++known) gone_.push_back(known->number);
}

template <class Read>
std::vector<uint32_t> Destructible::parts_of(uint32_t piece, Read read) const {
    std::vector<uint32_t> parts;
    ok(read_all(parts, [&](uint32_t *to, uint32_t room, uint32_t *count) {
        const CrumpleOutput view{to, nullptr, room, 0, room ? CRUMPLE_FORMAT_U32 : 0, 0};
        return read(world(), handle_, piece, &view, count);
    }));
    return parts;
}

Mesh Destructible::mesh_of(uint32_t piece) const {
    Mesh mesh;
    for (const uint32_t chunk : parts_of(piece, crumple_destructible_read_piece_chunks))
        mesh.append(asset_->chunk_mesh(chunk));
    return mesh;
}

std::vector<std::vector<Vec>> Destructible::hulls_of(uint32_t piece) const {
    constexpr std::size_t max_hull_points = 256;
    std::vector<std::vector<Vec>> hulls;
    for (const uint32_t hull : parts_of(piece, crumple_destructible_read_piece_hulls)) {
        std::vector<Vec> points(max_hull_points);
        const CrumpleOutput view = output(points, CRUMPLE_FORMAT_F64X3, &to_unreal);
        uint32_t count = 0;
        ok(crumple_destructible_asset_read_hull(*asset_->destructible, hull, &view, nullptr,
                                                &count));
        points.resize(count);
        hulls.push_back(std::move(points));
    }
    return hulls;
}

} // namespace Crumple
