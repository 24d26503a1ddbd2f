// A C++ library that throws.
#include <stdexcept>
#include <string>

extern "C" int thrower_wrap(void (*body)(void *), void *data, int number) {
    try {
        body(data);
        throw std::runtime_error(std::to_string(number));
    } catch (const std::exception &error) {
        return std::stoi(error.what());
    }
}
