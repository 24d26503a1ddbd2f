// Bone chains in a world of their own, so that an animation node needs no lock and no level.
#pragma once

#include "Asset.h"
#include "Hooks.h"

namespace Crumple {

/// The figures at one end of a strand.
struct StrandEnd {
    /// As a gravity of so many cm/s^2 along the animated direction.
    double stiffness = 2000;
    /// Rates of decay, in 1/s.
    float damping = 6, drag = 1;
    /// In degrees.
    double max_angle = 180;
    double radius = 1;
};

/// A bone, and all below it.
struct Strand {
    std::string root;
    StrandEnd base{}, tip{};
    /// How far a bone with no child goes on. With 0, it only marks where its parent ends.
    double tip_length = 0;
};

struct ChainRecipe {
    std::vector<Strand> strands{};
    /// Ties each strand to the next, and the last to the first, as in a skirt.
    bool ties_neighbours = false, closes_loop = false;
    /// Those on bones that swing are left out.
    std::vector<BoneCapsule> colliders{};
};

struct ChainSettings {
    Vec gravity{0, 0, -980}, wind{};
    float stiffness_scale = 1, damping_scale = 1, linear_inertia = 1, angular_inertia = 1;
};

/// Any one thread at a time may use it. `create` gives null if it cannot start, and logs why.
class Chain {
public:
    static std::shared_ptr<Chain> create(std::string name, const Skeleton &mesh,
                                         const ChainRecipe &recipe);
    static std::shared_ptr<Chain> create(std::string name, const Skeleton &mesh,
                                         const Asset *asset);

    /// Moves on by `dt` to this frame's animation, and turns that into what is shown.
    bool evaluate(const Transform &component, Pose &pose, const ChainSettings &settings, float dt,
                  Jump jump = Jump::None);

    /// Whether the simulation turns a bone of the mesh.
    bool swings(std::size_t bone) const { return bone < swings_.size() && swings_[bone]; }

private:
    bool start(CrumpleChainAsset asset, const Skeleton &bones, float unit, const Skeleton &mesh);
    bool configure(const Transform &component, const ChainSettings &settings);
    bool ok(CrumpleResult result) const { return succeeded(result, name_); }

    std::string name_;
    OwnedWorld world_;
    CrumpleChain handle_{};
    BoneMap map_;
    std::vector<uint8_t> swings_;
    Vec gravity_{};
    bool has_posed_ = false;
};

} // namespace Crumple
