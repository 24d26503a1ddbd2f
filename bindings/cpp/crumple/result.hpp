// What a call that can fail returns.
#pragma once

#include <crumple.h>

#include <utility>

#if __cplusplus >= 201703L || (defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#define CRUMPLE_NODISCARD [[nodiscard]]
#else
#define CRUMPLE_NODISCARD
#endif

namespace crumple {

template <class T = void> class Result;

/// Success, or an error.
template <> class CRUMPLE_NODISCARD Result<void> {
public:
    Result(CrumpleResult result = CRUMPLE_OK) noexcept : code_(result) {}

    explicit operator bool() const noexcept { return code_ == CRUMPLE_OK; }
    CrumpleResult code() const noexcept { return code_; }
    /// Such as "CRUMPLE_ERROR_BUSY".
    const char *name() const noexcept { return crumple_result_name(code_); }
    /// Why it failed. Ask on the same thread, before another call fails.
    const char *message() const noexcept { return *this ? "" : crumple_last_error(); }

private:
    CrumpleResult code_;
};

/// A value, or an error. After an error the value is empty, and still safe to use: an empty owner's
/// calls fail with `CRUMPLE_ERROR_INVALID_HANDLE`.
template <class T> class CRUMPLE_NODISCARD Result : public Result<void> {
public:
    Result(CrumpleResult result, T value) noexcept
        : Result<void>(result), value_(std::move(value)) {}

    T &operator*() & noexcept { return value_; }
    const T &operator*() const & noexcept { return value_; }
    T operator*() && noexcept { return std::move(value_); }
    T *operator->() noexcept { return &value_; }
    const T *operator->() const noexcept { return &value_; }

private:
    T value_;
};

/// What a read of events found.
struct EventCount {
    /// How many were written to the caller's array.
    uint32_t taken;
    /// How many are still queued.
    uint32_t left;
    /// How many found the queue full since the last read.
    uint32_t lost;
};

} // namespace crumple
