#include "game.hpp"
#include "models.hpp"

#include "Bridge/Destructible.h"

namespace {

const Vec wall_half{10, 100, 60};

// It stands on the floor across Y, and keeps what a renderer would.
struct Wall {
    Wall(Game &game, Vec foot, DestructibleSettings settings = {})
        : driver(Destructible::create(
              game.scene, "wall",
              loaded(cook_fracture(box_mesh(wall_half),
                                   {.chunks = 16, .anchor_side = -upward, .interior_material = 2},
                                   "wall")),
              {foot + upward * wall_half.z}, settings)) {
        follow();
    }

    void follow() {
        driver->update();
        for (const uint32_t number : driver->gone()) EXPECT(shown.erase(number) == 1);
        for (const Piece &piece : driver->pieces()) {
            EXPECT(shown.contains(piece.number) != piece.is_new);
            if (piece.is_new) shown[piece.number].mesh = driver->mesh_of(piece.number);
            if (piece.has_moved) shown[piece.number].place = piece.frame;
        }
    }
    double volume() const {
        double sum = 0;
        for (const auto &entry : shown) sum += volume_of(entry.second.mesh);
        return sum;
    }
    Box bounds() const {
        Box all{splat(1e30), splat(-1e30)};
        for (const auto &entry : shown)
            all = all.joined(bounds_of(entry.second.mesh, entry.second.place));
        return all;
    }

    struct Shown {
        Mesh mesh;
        Transform place;
    };

    std::shared_ptr<Destructible> driver;
    std::map<uint32_t, Shown> shown;
};

TEST(a_blast_keeps_a_walls_volume_and_its_pieces_land_on_the_hosts_floor) {
    Game game;
    game.add_floor(far_off);
    Wall wall(game, far_off);
    game.run(0.5, [&] { wall.follow(); });
    EXPECT(wall.shown.size() == 1 && !wall.driver->pieces()[0].has_moved);
    EXPECT_NEAR(wall.bounds().high, far_off + Vec{10, 100, 120}, 0.01);

    EXPECT(wall.driver->blast(far_off + Vec{-30, 0, 70}, 200, 10, 600) > 0);
    game.run(3, [&] { wall.follow(); });
    EXPECT(wall.shown.size() > 8);
    EXPECT_NEAR(wall.volume(), 20 * 200 * 120, 50);
    EXPECT_NEAR(wall.bounds().low.z, far_off.z, 1);
    EXPECT(wall.bounds().high.x > far_off.x + 60);

    for (const auto &[number, piece] : wall.shown) {
        EXPECT(piece.mesh.sections().size() == 3);
        Mesh corners;
        for (const std::vector<Vec> &hull : wall.driver->hulls_of(number))
            for (const Vec point : hull) corners.positions.push_back(narrowed(point));
        EXPECT_NEAR(bounds_of(corners).low, bounds_of(piece.mesh).low, 0.5);
    }
}

TEST(the_hosts_body_is_stopped_by_a_wall_or_breaks_it) {
    for (const double speed : {50.0, 3000.0}) {
        Game game(weightless());
        Wall wall(game, {});
        const BodyId ball = game.add({{-50, 0, 90}}, splat(15), Motion::Dynamic, 100);
        game[ball].state.velocity = forward * speed;
        game.run(1, [&] { wall.follow(); });
        const bool is_fast = speed > 100;
        EXPECT((wall.shown.size() > 1) == is_fast);
        EXPECT(game[ball].state.velocity.x < speed * 0.9);
        if (!is_fast) EXPECT_NEAR(game[ball].state.frame.position.x, -25, 1);
    }
}

TEST(hardness_is_in_unreals_unit_of_impulse_and_a_shot_hurts_only_what_it_passes) {
    Game game;
    const DestructibleSettings reaching{.hardness = 5000, .inner_radius = 60, .outer_radius = 61};
    Wall weakly(game, {}, reaching), hard(game, forward * 500, reaching);
    EXPECT(weakly.driver->strike({0, 0, 90}, forward * 4900) == 0);
    EXPECT(hard.driver->strike({500, 0, 90}, forward * 5100) > 0);
    EXPECT(weakly.driver->shoot({-100, 0, 200}, {100, 0, 200}, 1, 5, 100) == 0);
    EXPECT(weakly.driver->shoot({-100, 80, 110}, {100, 80, 110}, 1, 5, 100) > 0);
}

TEST(debris_goes_when_its_time_is_up) {
    SceneSettings brief;
    brief.debris_lifetime = 0.5f;
    Game game(brief);
    Wall wall(game, {}, {.is_anchored = false});
    wall.driver->blast(upward * 60, 500, 100, 100);
    game.run(0.4, [&] { wall.follow(); });
    EXPECT(wall.shown.size() == 16);
    game.run(0.3, [&] { wall.follow(); });
    EXPECT(wall.shown.empty());
}

} // namespace
