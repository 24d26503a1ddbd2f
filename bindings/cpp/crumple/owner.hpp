// What every system's classes are made of.
#pragma once

#include "result.hpp"
#include "span.hpp"

namespace crumple {

/// Owns a handle that belongs to no world. It can be moved, and converts to the handle.
template <class Handle, CrumpleResult (*Destroy)(Handle)> class Owner {
public:
    Owner() noexcept : handle_() {}
    /// Takes a handle over.
    explicit Owner(Handle adopted) noexcept : handle_(adopted) {}
    Owner(Owner &&other) noexcept : handle_(other.release()) {}
    Owner &operator=(Owner &&other) noexcept {
        Owner taken(std::move(other));
        std::swap(handle_, taken.handle_);
        return *this;
    }
    ~Owner() {
        if (*this) Destroy(handle_);
    }

    explicit operator bool() const noexcept { return handle_.id != 0; }
    operator Handle() const & noexcept { return handle_; }
    /// The handle of a temporary would be stale at once.
    operator Handle() const && = delete;
    /// Gives the handle up, without destroying it.
    Handle release() noexcept {
        const Handle released = handle_;
        handle_ = Handle();
        return released;
    }

protected:
    Handle handle_;
};

/// Owns an object in a world. If the world or a restore has already taken the object, its
/// destructor only logs an error.
template <class Handle, CrumpleResult (*Destroy)(CrumpleWorld, Handle)> class ObjectOwner {
public:
    ObjectOwner() noexcept : world_(), handle_() {}
    /// Takes a handle over, such as one that a restore has revived.
    ObjectOwner(CrumpleWorld home, Handle adopted) noexcept : world_(home), handle_(adopted) {}
    ObjectOwner(ObjectOwner &&other) noexcept : world_(other.world_), handle_(other.release()) {}
    ObjectOwner &operator=(ObjectOwner &&other) noexcept {
        ObjectOwner taken(std::move(other));
        std::swap(world_, taken.world_);
        std::swap(handle_, taken.handle_);
        return *this;
    }
    ~ObjectOwner() {
        if (*this) Destroy(world_, handle_);
    }

    explicit operator bool() const noexcept { return handle_.id != 0; }
    operator Handle() const & noexcept { return handle_; }
    /// The handle of a temporary would be stale at once.
    operator Handle() const && = delete;
    /// Leaves the object to its world.
    Handle release() noexcept {
        const Handle released = handle_;
        handle_ = Handle();
        return released;
    }

protected:
    CrumpleWorld world_;
    Handle handle_;
};

/// A descriptor that starts with its defaults.
template <class Desc, CrumpleResult (*Init)(Desc *, uint32_t)> struct Defaults : Desc {
    Defaults() noexcept : Desc() { Init(this, sizeof(Desc)); }
    Defaults(const Desc &other) noexcept : Desc(other) {}
};

namespace detail {

/// A size as the C API takes it. One that is too large stays too large, and is refused there.
template <class T> uint32_t count(Span<T> elements) noexcept {
    const uint64_t size = elements.size();
    return size >> 32 ? ~0u : static_cast<uint32_t>(size);
}

/// The length of the shorter of two arrays.
template <class T, class U> uint32_t fewer(Span<T> first, Span<U> second) noexcept {
    return first.size() < second.size() ? count(first) : count(second);
}

/// Calls a function whose last parameter is its result, and makes a `T` of that.
template <class T, class Raw = T, class Function, class... Arguments>
Result<T> get(Function function, Arguments... arguments) noexcept {
    Raw raw = Raw();
    const CrumpleResult result = function(arguments..., &raw);
    return {result, T(raw)};
}

/// Calls a function whose last parameters are a struct to fill, and its size.
template <class T, class Function, class... Arguments>
Result<T> get_sized(Function function, Arguments... arguments) noexcept {
    T value = T();
    const CrumpleResult result = function(arguments..., &value, sizeof value);
    return {result, value};
}

/// Calls a function that fills a struct with a preset.
template <class T, class... Parameters, class... Arguments>
Result<T> preset(CrumpleResult (*function)(T *, uint32_t, Parameters...),
                 Arguments... arguments) noexcept {
    T value = T();
    const CrumpleResult result = function(&value, sizeof value, arguments...);
    return {result, value};
}

/// Calls a function that adds an object to a world.
template <class T, class Desc, class Handle>
Result<T> create(CrumpleResult (*function)(CrumpleWorld, const Desc *, Handle *),
                 CrumpleWorld world, const Desc &desc) noexcept {
    Handle handle = Handle();
    const CrumpleResult result = function(world, &desc, &handle);
    return {result, T(world, handle)};
}

/// Calls a function that takes an array of structs for a world.
template <class Function, class T>
Result<> batch(Function function, CrumpleWorld world, Span<const T> elements) noexcept {
    return function(world, elements.data(), count(elements), sizeof(T));
}

/// Asks a function how many bytes it has, and then for the bytes.
template <class Function, class Handle, class Bytes>
Result<> save(Function function, Handle handle, Bytes &bytes) {
    static_assert(sizeof(*bytes.data()) == 1, "the container must hold bytes");
    const Result<uint64_t> size = get<uint64_t>(function, handle, nullptr, 0u);
    if (!size) return size.code();
    bytes.resize(static_cast<std::size_t>(*size));
    return get<uint64_t>(function, handle, &bytes[0], *size).code();
}

template <class Function, class Event>
Result<EventCount> read_events(Function function, CrumpleWorld world, Span<Event> events) noexcept {
    uint32_t waiting = 0, lost = 0;
    const uint32_t room = count(events);
    const CrumpleResult result =
        function(world, events.data(), room, sizeof(Event), &waiting, &lost);
    const uint32_t taken = waiting < room ? waiting : room;
    return {result, EventCount{taken, waiting - taken, lost}};
}

} // namespace detail
} // namespace crumple
