// A cloth that hangs from a component, or is worn by a skeletal mesh.
#pragma once

#include "Scene.h"

namespace Crumple {

struct ClothSettings {
    /// A `CRUMPLE_FABRIC_*`.
    uint32_t fabric = CRUMPLE_FABRIC_COTTON;
    /// In cm/s.
    Vec wind{};
    float gust = 0, damping = 1, friction = 0.3f, gravity_scale = 1;
    float linear_inertia = 1, angular_inertia = 1, blend = 1;
    double thickness = 0.5, teleport_distance = 300;
    uint32_t substep_rate = 960;
    bool meets_itself = false;
    /// The strain at which it tears, or 0 for never.
    float tear_strain = 0;

    bool operator==(const ClothSettings &) const = default;
};

/// What of the scene a cloth collides with.
struct ClothContacts {
    bool world = false, pawns = false;
};

class Cloth : public Driver {
public:
    /// `wearer` is the skeleton whose poses it will be given, and may be empty.
    static std::shared_ptr<Cloth> create(std::shared_ptr<Scene> scene, std::string name,
                                         const Asset *asset, const Skeleton &wearer,
                                         const Transform &anchor, const ClothSettings &settings,
                                         ClothContacts contacts);
    using Driver::Driver;
    ~Cloth() override;

    /// It may be called in every frame: only a change does anything, or is refused.
    void configure(const ClothSettings &settings);
    /// Before `Scene::finish_frame`. `pose` is the wearer's, and `anchor` then its component.
    void follow(const Transform &anchor, const Pose &pose, Jump jump = Jump::None);
    /// After it: brings `mesh` up to date in the space of `component`. True if it has torn, and so
    /// has new vertices and triangles.
    bool read(const Transform &component);

    const Mesh &mesh() const { return mesh_; }
    bool is_worn() const { return is_worn_; }

private:
    CrumpleClothSettings converted() const;
    bool apply_settings();
    void read_torn_mesh(uint32_t vertex_count);

    CrumpleCloth handle_{};
    ClothSettings settings_, asked_;
    ClothContacts contacts_;
    BoneMap map_;
    Mesh mesh_;
    float size_ = 1;
    bool is_worn_ = false, has_posed_ = false;
};

} // namespace Crumple
