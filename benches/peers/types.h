// What every family of adapters is given. The structs mirror src/native.rs and the scenes' own.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bench {

template <typename T> struct Span {
    T* data;
    size_t size;

    T* begin() const { return data; }
    T* end() const { return data + size; }
    T& operator[](size_t index) const { return data[index]; }
};

struct Float3 {
    float x, y, z;
};

struct Pose {
    float rotation[4]; // xyzw
    Float3 position;
};

struct Capsule {
    Float3 start, end;
    float radius;
};

struct Mesh {
    Span<const Float3> positions;
    Span<const uint32_t[3]> triangles; // anticlockwise from the front
};

} // namespace bench
