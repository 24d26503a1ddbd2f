cmake_minimum_required(VERSION 3.21)
project(flag LANGUAGES C)

# Set crumple_DIR to the SDK's lib/cmake/crumple: the NDK confines CMAKE_PREFIX_PATH to itself.
find_package(crumple 0.1 REQUIRED)

add_library(flag SHARED flag_jni.c)
target_include_directories(flag PRIVATE ../scenes/c)
target_link_libraries(flag PRIVATE crumple::crumple)

if(ANDROID)
  target_link_options(flag PRIVATE
    LINKER:-z,max-page-size=16384  # for 16 KiB pages; the default from NDK r28
    LINKER:--exclude-libs,ALL      # exports none of Crumple's functions...
    LINKER:--gc-sections)          # ...so those that are not called are dropped
else()
  # The native half also runs in a desktop's JVM.
  find_path(JNI_HEADERS jni.h HINTS "${JAVA_HOME}/include" "$ENV{JAVA_HOME}/include" REQUIRED)
  find_path(JNI_SYSTEM_HEADERS jni_md.h HINTS "${JNI_HEADERS}" PATH_SUFFIXES linux darwin win32)
  target_include_directories(flag SYSTEM PRIVATE "${JNI_HEADERS}" "${JNI_SYSTEM_HEADERS}")
endif()
