# Crumple from source, for add_subdirectory and FetchContent. It defines the same targets as the
# SDK's package: crumple::crumple, which is static, and crumple::shared.
cmake_minimum_required(VERSION 3.21...3.31)

file(READ "${CMAKE_CURRENT_LIST_DIR}/Cargo.toml" manifest)
string(REGEX MATCH "\nrust-version = \"([0-9.]+)" _ "${manifest}")
set(crumple_rust_version ${CMAKE_MATCH_1})
string(REGEX MATCH "\nversion = \"([0-9.]+)" _ "${manifest}")
project(crumple VERSION ${CMAKE_MATCH_1} LANGUAGES C)

option(CRUMPLE_COOK "Include the cooker, which turns meshes into assets" ON)
set(CRUMPLE_PROFILE release CACHE STRING
  "release, compact for a small library, or draft for a quick build that runs slowly")
set_property(CACHE CRUMPLE_PROFILE PROPERTY STRINGS release compact draft)
set(CRUMPLE_RUST_TARGET "" CACHE STRING "Rust's triple, if the toolchain does not imply it")
if(NOT CRUMPLE_PROFILE MATCHES "^(release|compact|draft)$")
  message(FATAL_ERROR "CRUMPLE_PROFILE must be release, compact or draft, "
                      "got \"${CRUMPLE_PROFILE}\".")
endif()

include(cmake/crumple-platform.cmake)
include(cmake/crumple-cargo.cmake)

crumple_describe_platform()
if(CRUMPLE_RUST_TARGET)
  set(crumple_triples ${CRUMPLE_RUST_TARGET})
elseif(NOT crumple_triples)
  message(FATAL_ERROR "Crumple does not know Rust's name for ${CMAKE_SYSTEM_NAME} on this "
                      "processor: set CRUMPLE_RUST_TARGET to one from `rustup target list`.")
endif()

set(includes "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/bindings/cpp")
# In a folder of its own, since on Windows the DLL's import library has the same name.
set(archive "${PROJECT_BINARY_DIR}/static/${crumple_archive}")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/static")
crumple_find_rust()
crumple_add_cargo_target(cargo_archives)
crumple_add_finishing_target("${archive}" "${cargo_archives}")

add_library(crumple::crumple STATIC IMPORTED GLOBAL)
add_dependencies(crumple::crumple crumple_finish)
set_target_properties(crumple::crumple PROPERTIES
  IMPORTED_LOCATION "${archive}"
  INTERFACE_INCLUDE_DIRECTORIES "${includes}"
  INTERFACE_LINK_LIBRARIES "${crumple_system}")

# The project's own toolchain links the shared library from the archive, so cargo needs no linker.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/crumple.h)
file(STRINGS include/crumple.h declarations REGEX "^[A-Za-z].*crumple_[a-z0-9_]+\\(")
string(REGEX MATCHALL "crumple_[a-z0-9_]+" functions "${declarations}")
add_library(crumple_shared SHARED cmake/shared.c)
add_library(crumple::shared ALIAS crumple_shared)
set_target_properties(crumple_shared PROPERTIES OUTPUT_NAME crumple)
target_include_directories(crumple_shared SYSTEM PUBLIC ${includes})
target_link_libraries(crumple_shared PRIVATE crumple::crumple)

set(exports "${PROJECT_BINARY_DIR}/crumple.def")
if(WIN32)
  list(JOIN functions "\n" lines)
  file(CONFIGURE OUTPUT "${exports}" CONTENT "EXPORTS\n${lines}\n")
  target_sources(crumple_shared PRIVATE "${exports}")
  set_target_properties(crumple_shared PROPERTIES PREFIX "")
elseif(APPLE)
  list(JOIN functions "\n_" lines)
  file(CONFIGURE OUTPUT "${exports}" CONTENT "_${lines}\n")
  target_link_options(crumple_shared PRIVATE LINKER:-dead_strip
    "LINKER:-exported_symbols_list,${exports}")
else()
  list(TRANSFORM functions PREPEND "-Wl,-u," OUTPUT_VARIABLE kept)
  file(CONFIGURE OUTPUT "${exports}" CONTENT "{ global: crumple_*; local: *; };\n")
  target_link_options(crumple_shared PRIVATE ${kept} LINKER:--gc-sections
    "LINKER:--version-script,${exports}" $<$<BOOL:${ANDROID}>:LINKER:-z,max-page-size=16384>)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(crumple_shared PROPERTIES EXCLUDE_FROM_ALL TRUE)
endif()
