// Unreal's meshes into the bytes of assets. Each gives nothing if it fails, and logs why.
#pragma once

#include "Asset.h"

#include <optional>

namespace Crumple {

struct Cooked {
    std::vector<uint8_t> bytes;
    AssetExtras extras;
};

struct ClothRecipe {
    /// The one material to take, or a negative number for all.
    int32_t material = -1;
    /// A `CRUMPLE_PIN_*`.
    uint32_t pin_rule = CRUMPLE_PIN_TOP_RIM;
    Vec pin_side{0, 0, 1};
    float pin_band = 0.02f, physical_share = 1, max_distance_gradient = 0.75f;
    bool keeps_pleats = false;
    /// For a skinned mesh: its bones, and the body to stay out of.
    Skeleton skeleton{};
    std::vector<BoneCapsule> colliders{};
};

struct RagdollRecipe {
    /// In kg, or 0 to suit its size.
    float mass = 0;
    uint32_t max_bodies = 19;
    /// Zero to find it from the rig.
    Vec forward{};
};

struct SoftRecipe {
    uint32_t tets = 2000;
    /// In g/cm^3, as a physical material's is.
    float density = 1;
    /// In kPa.
    float youngs_modulus = 100;
    float poisson_ratio = 0.45f;
    /// Zero for no pins.
    Vec pin_side{};
    float pin_band = 0.02f;
};

struct FractureRecipe {
    uint32_t chunks = 20;
    uint64_t seed = 0;
    /// In g/cm^3.
    float density = 2.4f;
    /// Zero for no anchor.
    Vec anchor_side{};
    /// That of the cut faces.
    uint32_t interior_material = 1;
};

std::optional<Cooked> cook_cloth(const Mesh &, const ClothRecipe &, std::string_view subject);
std::optional<Cooked> cook_ragdoll(const Mesh &, const Skeleton &, const RagdollRecipe &,
                                   std::string_view subject);
std::optional<Cooked> cook_soft_body(const Mesh &, const SoftRecipe &, std::string_view subject);
std::optional<Cooked> cook_fracture(const Mesh &, const FractureRecipe &, std::string_view subject);
std::optional<Cooked> cook_level(const Mesh &, float friction, std::string_view subject);

} // namespace Crumple
