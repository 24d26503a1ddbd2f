// Which Jolt the adapters were built against.
#include <Jolt/Jolt.h>

#include <string>

extern "C" const char* bench_jolt_version() {
#ifdef JPH_SHARED_LIBRARY
    const char* linkage = " shared";
#else
    const char* linkage = " static";
#endif
    static const std::string version = std::to_string(JPH_VERSION_MAJOR) + "." +
                                       std::to_string(JPH_VERSION_MINOR) + "." +
                                       std::to_string(JPH_VERSION_PATCH) + linkage;
    return version.c_str();
}
