cmake_minimum_required(VERSION 3.21)
project(flag LANGUAGES C OBJC)

# Set crumple_DIR to the SDK's lib/cmake/crumple. The package takes the device's library or the
# simulator's, by CMAKE_OSX_SYSROOT.
find_package(crumple 0.1 REQUIRED)

add_executable(Flag MACOSX_BUNDLE main.m)
target_compile_options(Flag PRIVATE -fobjc-arc)
target_include_directories(Flag PRIVATE ../scenes/c)
target_link_libraries(Flag PRIVATE crumple::crumple "-framework UIKit" "-framework QuartzCore"
  "-framework CoreGraphics" "-framework Foundation")
set_target_properties(Flag PROPERTIES
  MACOSX_BUNDLE_INFO_PLIST "${PROJECT_SOURCE_DIR}/Info.plist"
  XCODE_ATTRIBUTE_PRODUCT_BUNDLE_IDENTIFIER com.example.flag)
