// Timings, debug geometry and captures.
#pragma once

#include "owner.hpp"

namespace crumple {

inline const char *phase_name(uint32_t phase) noexcept { return crumple_phase_name(phase); }

/// Gives the number of phases, which may be more than fit.
inline Result<uint32_t> read_timings(CrumpleWorld world, Span<CrumpleTiming> timings) noexcept {
    return detail::get<uint32_t>(crumple_world_read_timings, world, timings.data(),
                                 detail::count(timings), uint32_t{sizeof(CrumpleTiming)});
}

/// Gives the number of vertices, which may be more than fit.
inline Result<uint32_t> draw(CrumpleWorld world, uint32_t primitive, const CrumpleOutput &vertices,
                             uint32_t systems = CRUMPLE_SYSTEM_ALL,
                             uint32_t details = CRUMPLE_DETAIL_ALL) noexcept {
    return detail::get<uint32_t>(crumple_world_draw, world, systems, details, primitive, &vertices);
}

using CaptureDesc = Defaults<CrumpleCaptureDesc, crumple_capture_desc_init>;

/// Starts recording the world, for `crumple view`.
inline Result<> start_capture(CrumpleWorld world,
                              const CrumpleCaptureDesc &desc = CaptureDesc()) noexcept {
    return crumple_capture_start(world, &desc);
}

/// Hands all that is unread of the capture to `write(const void *bytes, size_t size)`, in pieces.
template <class Write> Result<> read_capture(CrumpleWorld world, Write &&write) {
    unsigned char piece[4096];
    for (;;) {
        const auto waiting =
            detail::get<uint64_t>(crumple_capture_read, world, piece, sizeof piece);
        if (*waiting == 0) return waiting.code();
        write(piece, *waiting < sizeof piece ? static_cast<std::size_t>(*waiting) : sizeof piece);
    }
}

/// Gives the number of frames that were skipped because too much was unread.
inline Result<uint32_t> stop_capture(CrumpleWorld world) noexcept {
    return detail::get<uint32_t>(crumple_capture_stop, world);
}

} // namespace crumple
