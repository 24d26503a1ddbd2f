// A soft body, whose pins follow a component.
#pragma once

#include "Scene.h"

namespace Crumple {

struct SoftSettings {
    float stiffness_scale = 1, damping_scale = 1, gravity_scale = 1, friction = 0.6f;
    bool is_accurate = false, meets_itself = true;

    bool operator==(const SoftSettings &) const = default;
};

class SoftBody : public Driver {
public:
    static std::shared_ptr<SoftBody> create(std::shared_ptr<Scene> scene, std::string name,
                                            const Asset *asset, const Transform &anchor,
                                            const SoftSettings &settings);
    using Driver::Driver;
    ~SoftBody() override;

    /// It may be called in every frame: only a change does anything, or is refused.
    void configure(const SoftSettings &settings);
    /// Before `Scene::step_bodies`.
    void follow(const Transform &anchor, Jump jump = Jump::None);
    /// Brings `mesh` up to date in the space of `component`.
    void read(const Transform &component);
    /// `impulse` is in kg*cm/s. With no radius, it moves all of the body alike.
    void add_impulse(Vec impulse, Vec point, double radius);

    /// Takes hold within `radius` of a point, with at most `strength` newtons.
    void grab(Vec point, double radius, float strength);
    void move_grab(Vec point);
    void release();

    const Mesh &mesh() const { return mesh_; }
    Vec centre() const;

private:
    CrumpleSoft handle_{};
    SoftSettings asked_;
    Mesh mesh_;
};

} // namespace Crumple
