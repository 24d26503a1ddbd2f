// What the C++ samples share: giving up on an error, and writing a capture to a file.
#pragma once

#include <crumple.hpp>

#include <cstdio>
#include <cstdlib>
#include <fstream>

struct Float3 {
    float x, y, z;
};

[[noreturn]] inline void fail(const char *what, const char *why) {
    std::fprintf(stderr, "%s: %s\n", what, why);
    std::exit(EXIT_FAILURE);
}

inline void must(crumple::Result<> result) {
    if (!result) fail(result.name(), result.message());
}

template <class T> T must(crumple::Result<T> result) {
    must(crumple::Result<>(result.code()));
    return *std::move(result);
}

// Records a world for `crumple view`. With no path, it does nothing.
class CaptureFile {
public:
    CaptureFile(CrumpleWorld world, const char *path, const CrumpleCaptureDesc &desc)
        : world_(world), path_(path) {
        if (!path_) return;
        file_.open(path_, std::ios::binary);
        must(crumple::start_capture(world_, desc));
        flush();
    }

    // Appends the frames recorded since the last call.
    void flush() {
        if (!path_) return;
        must(crumple::read_capture(world_, [&](const void *bytes, std::size_t size) {
            file_.write(static_cast<const char *>(bytes), static_cast<std::streamsize>(size));
        }));
        if (!file_.flush()) fail(path_, "cannot be written");
    }

private:
    CrumpleWorld world_;
    const char *path_;
    std::ofstream file_;
};
