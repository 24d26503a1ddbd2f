// The library as a whole: its version, hooks and threads.
#pragma once

#include "owner.hpp"

namespace crumple {

/// Whether the library that was linked serves this header.
inline bool is_compatible() noexcept { return crumple_version() >= CRUMPLE_VERSION; }

inline Result<> set_allocator(CrumpleAllocateFn allocate, CrumpleFreeFn deallocate,
                              void *user = nullptr) noexcept {
    return crumple_set_allocator(allocate, deallocate, user);
}

inline void set_log(CrumpleLogFn receive, void *user = nullptr) noexcept {
    crumple_set_log(receive, user);
}

inline Result<> set_profiler(CrumpleBeginZoneFn begin, CrumpleEndZoneFn end,
                             void *user = nullptr) noexcept {
    return crumple_set_profiler(begin, end, user);
}

/// Destroys everything. Owners that outlive it are harmless.
inline Result<> shutdown() noexcept { return crumple_shutdown(); }

/// Threads that any number of worlds can share.
class ThreadPool : public Owner<CrumpleThreadPool, crumple_thread_pool_destroy> {
public:
    using Owner::Owner;

    static Result<ThreadPool> create(uint32_t workers) noexcept {
        return detail::get<ThreadPool, CrumpleThreadPool>(crumple_thread_pool_create, workers);
    }
};

} // namespace crumple
