// An object that breaks, and the list of pieces that a renderer follows.
#pragma once

#include "Scene.h"

namespace Crumple {

struct DestructibleSettings {
    /// The impulse that breaks a bond, in kg*cm/s.
    double hardness = 10000;
    /// Within the first an impact does all its damage, and past the second none.
    double inner_radius = 10, outer_radius = 50;
    bool is_anchored = true, bears_weight = false;
};

struct Piece {
    /// It is never used again, and its mesh and hulls never change.
    uint32_t number = 0;
    Transform frame{};
    /// Since the update before.
    bool is_new = false, has_moved = false;
};

class Destructible : public Driver {
public:
    static std::shared_ptr<Destructible> create(std::shared_ptr<Scene> scene, std::string name,
                                                std::shared_ptr<const Asset> asset,
                                                const Transform &component,
                                                const DestructibleSettings &settings);
    using Driver::Driver;
    ~Destructible() override;

    /// These give the number of bonds that broke. A bond's health is 1.
    uint32_t strike(Vec point, Vec impulse);
    uint32_t blast(Vec centre, double radius, float damage, double speed);
    uint32_t shoot(Vec from, Vec to, double radius, float damage, double speed);

    /// Brings `pieces` and `gone` up to date.
    void update();
    std::span<const Piece> pieces() const { return pieces_; }
    /// The numbers of those that the update before had, and the last did not.
    std::span<const uint32_t> gone() const { return gone_; }

    /// In the piece's frame.
    Mesh mesh_of(uint32_t piece) const;
    std::vector<std::vector<Vec>> hulls_of(uint32_t piece) const;

private:
    void before_bodies() override;
    void read_pieces();
    uint32_t hurt(const CrumpleDamage &damage);
    template <class Read> std::vector<uint32_t> parts_of(uint32_t piece, Read read) const;

    CrumpleDestructible handle_{};
    std::shared_ptr<const Asset> asset_;
    std::vector<CrumplePiece> read_;
    std::vector<Piece> pieces_, before_;
    std::vector<uint32_t> gone_;
};

} // namespace Crumple
