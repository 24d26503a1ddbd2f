// Fitting a ragdoll to a rig.
#pragma once

#include "ragdoll.hpp"

namespace crumple {

using RagdollCookDesc = Defaults<CrumpleRagdollCookDesc, crumple_ragdoll_cook_desc_init>;

/// Chooses a rig's key bones, and gives them shapes, masses and joints.
inline Result<RagdollAsset> cook_ragdoll(const CrumpleRagdollCookDesc &desc,
                                         CrumpleRagdollCookReport *report = nullptr) noexcept {
    return detail::get<RagdollAsset, CrumpleRagdollAsset>(
        crumple_ragdoll_asset_cook, &desc, report, uint32_t{sizeof(CrumpleRagdollCookReport)});
}

} // namespace crumple
