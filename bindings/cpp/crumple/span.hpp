// Arrays that the caller owns.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace crumple {

/// Borrows an array, or any container that has `data()` and `size()`.
template <class T> class Span {
    // Through arrays, since a derived type has another stride.
    template <class Element>
    using IfHolds = typename std::enable_if<std::is_convertible<
        typename std::remove_pointer<Element>::type (*)[], T (*)[]>::value>::type;

public:
    Span() noexcept : data_(nullptr), size_(0) {}
    Span(T *first, std::size_t count) noexcept : data_(first), size_(count) {}
    template <class U, std::size_t N, class = IfHolds<U *>>
    Span(U (&elements)[N]) noexcept : data_(elements), size_(N) {}
    template <class C, class = IfHolds<decltype(std::declval<C &>().data())>>
    Span(C &&elements) noexcept
        : data_(elements.data()), size_(static_cast<std::size_t>(elements.size())) {}

    T *data() const noexcept { return data_; }
    std::size_t size() const noexcept { return size_; }
    T *begin() const noexcept { return data_; }
    T *end() const noexcept { return data_ + size_; }

private:
    T *data_;
    std::size_t size_;
};

/// A span of whatever its argument holds.
template <class T> Span<T> span(T *first, std::size_t count) noexcept { return {first, count}; }
template <class T, std::size_t N> Span<T> span(T (&elements)[N]) noexcept { return elements; }
template <class C>
auto span(C &elements) noexcept
    -> Span<typename std::remove_pointer<decltype(elements.data())>::type> {
    return elements;
}

} // namespace crumple
