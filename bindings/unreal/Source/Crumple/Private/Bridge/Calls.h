// Small aids to calling the C API.
#pragma once

#include <crumple.h>

#include <utility>
#include <vector>

namespace Crumple {

/// A struct as its `_init` function fills it.
template <class T> T defaults(CrumpleResult (*init)(T *, uint32_t)) {
    T value{};
    init(&value, sizeof value);
    return value;
}

template <class Container> uint32_t count_of(const Container &elements) {
    return static_cast<uint32_t>(elements.size());
}

template <class T>
CrumpleInput input(const std::vector<T> &elements, uint32_t format,
                   const CrumpleTransform *transform = nullptr) {
    if (elements.empty()) return {};
    return {elements.data(), transform, count_of(elements), sizeof(T), format, 0};
}

template <class T>
CrumpleOutput output(std::vector<T> &elements, uint32_t format,
                     const CrumpleTransform *transform = nullptr) {
    if (elements.empty()) return {};
    return {elements.data(), transform, count_of(elements), sizeof(T), format, 0};
}

/// Has `read(data, capacity, &count)` fill `elements`, and asks again if they did not all fit. A
/// vector that is kept soon stops allocating.
template <class T, class Read> CrumpleResult read_all(std::vector<T> &elements, Read read) {
    elements.resize(elements.capacity());
    uint32_t count = 0;
    CrumpleResult result = read(elements.data(), count_of(elements), &count);
    if (result == CRUMPLE_OK && count > elements.size()) {
        elements.resize(count);
        result = read(elements.data(), count_of(elements), &count);
    }
    elements.resize(result == CRUMPLE_OK ? count : 0);
    return result;
}

/// Owns a handle that belongs to no world.
template <class Handle, CrumpleResult (*Destroy)(Handle)> class Owned {
public:
    Owned() = default;
    Owned(Owned &&other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    Owned &operator=(Owned &&other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Owned() {
        if (handle_.id) Destroy(handle_);
    }

    explicit operator bool() const { return handle_.id != 0; }
    Handle operator*() const { return handle_; }
    /// For the call that makes the handle, while there is none.
    Handle *out() { return &handle_; }

private:
    Handle handle_{};
};

using Shape = Owned<CrumpleShape, crumple_shape_destroy>;
using OwnedWorld = Owned<CrumpleWorld, crumple_world_destroy>;

} // namespace Crumple
