cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

# Three ways to get Crumple. A game needs only one.
if(CRUMPLE_SOURCE)
  add_subdirectory("${CRUMPLE_SOURCE}" crumple)
elseif(CRUMPLE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(crumple GIT_REPOSITORY "${CRUMPLE_GIT_URL}" GIT_TAG "${CRUMPLE_GIT_TAG}")
  FetchContent_MakeAvailable(crumple)
else()
  find_package(crumple 0.1 REQUIRED)
endif()

add_executable(swing ../c/swing.c)
target_link_libraries(swing PRIVATE crumple::crumple)

if(TARGET crumple::shared)
  add_executable(drop drop.cpp)
  target_compile_features(drop PRIVATE cxx_std_11)
  target_link_libraries(drop PRIVATE crumple::shared)
  if(WIN32)
    # Windows looks for a DLL beside the program.
    add_custom_command(TARGET drop POST_BUILD VERBATIM COMMAND "${CMAKE_COMMAND}" -E
      copy_if_different $<TARGET_FILE:crumple::shared> $<TARGET_FILE_DIR:drop>)
  endif()
endif()
