# The SDK's package. It defines crumple::crumple, the static library, and crumple::shared where the
# SDK has one. Ask for the component `shared` to insist on that.
cmake_policy(VERSION 3.21...3.31)
include("${CMAKE_CURRENT_LIST_DIR}/crumple-platform.cmake")

function(_crumple_import)
  crumple_describe_platform()
  get_filename_component(sdk "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../.." ABSOLUTE)
  set(folder "${sdk}/lib/${crumple_folder}")
  if(NOT crumple_folder OR NOT EXISTS "${folder}/${crumple_archive}")
    file(GLOB present RELATIVE "${sdk}/lib" "${sdk}/lib/*")
    list(REMOVE_ITEM present cmake)
    list(JOIN present ", " present)
    if(NOT crumple_folder)
      set(crumple_folder "${CMAKE_SYSTEM_NAME} on this processor")
    endif()
    set(crumple_FOUND FALSE PARENT_SCOPE)
    set(crumple_NOT_FOUND_MESSAGE
        "This SDK has no library for ${crumple_folder}, only for ${present}." PARENT_SCOPE)
    return()
  endif()

  if(NOT TARGET crumple::crumple)
    add_library(crumple::crumple STATIC IMPORTED)
    set_target_properties(crumple::crumple PROPERTIES
      IMPORTED_LOCATION "${folder}/${crumple_archive}"
      INTERFACE_INCLUDE_DIRECTORIES "${sdk}/include"
      INTERFACE_LINK_LIBRARIES "${crumple_system}")
  endif()

  if(MINGW)
    set(shared crumple.dll)
    set(import libcrumple.dll.a)
  elseif(WIN32)
    set(shared crumple.dll)
    set(import crumple.dll.lib)
  elseif(APPLE)
    set(shared libcrumple.dylib)
    set(soname @rpath/${shared})
  else()
    set(shared libcrumple.so)
    set(soname ${shared})
  endif()
  if(EXISTS "${folder}/${shared}" AND NOT TARGET crumple::shared)
    add_library(crumple::shared SHARED IMPORTED)
    set_target_properties(crumple::shared PROPERTIES
      IMPORTED_LOCATION "${folder}/${shared}"
      INTERFACE_INCLUDE_DIRECTORIES "${sdk}/include")
    if(WIN32)
      set_target_properties(crumple::shared PROPERTIES IMPORTED_IMPLIB "${folder}/${import}")
    else()
      set_target_properties(crumple::shared PROPERTIES IMPORTED_SONAME ${soname})
    endif()
  endif()

  foreach(component IN LISTS crumple_FIND_COMPONENTS)
    if(TARGET crumple::${component})
      set(crumple_${component}_FOUND TRUE PARENT_SCOPE)
    elseif(crumple_FIND_REQUIRED_${component})
      set(crumple_FOUND FALSE PARENT_SCOPE)
      set(crumple_NOT_FOUND_MESSAGE
          "This SDK has no crumple::${component} for ${crumple_folder}." PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

_crumple_import()
