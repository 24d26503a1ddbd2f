// What a soft-body adapter is given, and what it must do. The structs mirror src/soft/peers.rs.
#pragma once

#include "types.h"

#include <algorithm>
#include <set>

namespace bench {

struct JellyDesc {
    Span<const Float3> nodes;
    Span<const float> masses;
    Span<const uint32_t[4]> tets;
    float density, youngs_modulus, poisson_ratio, friction;
    Float3 gravity;
    float frame_time;
    uint32_t substeps;

    float mu() const { return youngs_modulus / (2 + 2 * poisson_ratio); }
    float lambda() const { return 2 * mu() * poisson_ratio / (1 - 2 * poisson_ratio); }

    std::set<std::pair<uint32_t, uint32_t>> edges() const {
        std::set<std::pair<uint32_t, uint32_t>> all;
        for (const auto& tet : tets) {
            for (int a = 0; a < 4; ++a) {
                for (int b = 0; b < a; ++b) {
                    all.insert(std::minmax(tet[a], tet[b]));
                }
            }
        }
        return all;
    }
};

class JellyPeer {
public:
    virtual ~JellyPeer() = default;

    // Steps, and writes where that left each node.
    virtual void frame(Float3* nodes) = 0;
};

} // namespace bench
