# Builds the static library with cargo.

# Finds Rust, and sets crumple_sysroot and crumple_llvm_tools in the caller's scope.
function(crumple_find_rust)
  # Editors often start CMake without the shell's PATH.
  set(homes "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin")
  find_program(CRUMPLE_CARGO cargo PATHS ${homes} NO_CMAKE_FIND_ROOT_PATH DOC "Rust's build tool")
  get_filename_component(beside "${CRUMPLE_CARGO}" DIRECTORY)
  find_program(CRUMPLE_RUSTC rustc HINTS "${beside}" NO_CMAKE_FIND_ROOT_PATH DOC "Rust's compiler")
  if(NOT CRUMPLE_CARGO OR NOT CRUMPLE_RUSTC)
    message(FATAL_ERROR "Building Crumple from source needs Rust: install it from "
                        "https://rustup.rs, or use the SDK, which is built already.")
  endif()

  _crumple_ask_rustc(about --version --verbose)
  _crumple_ask_rustc(sysroot --print sysroot)
  string(REGEX MATCH "release: ([0-9.]+)" _ "${about}")
  if(CMAKE_MATCH_1 VERSION_LESS crumple_rust_version)
    message(FATAL_ERROR "Crumple needs Rust ${crumple_rust_version} or later, and "
                        "${CRUMPLE_RUSTC} is ${CMAKE_MATCH_1}: run `rustup update`.")
  endif()
  string(REGEX MATCH "host: ([^\r\n]+)" _ "${about}")
  file(TO_CMAKE_PATH "${sysroot}" sysroot)
  set(crumple_sysroot "${sysroot}" PARENT_SCOPE)
  set(crumple_llvm_tools "${sysroot}/lib/rustlib/${CMAKE_MATCH_1}/bin" PARENT_SCOPE)
endfunction()

function(_crumple_ask_rustc out)
  execute_process(COMMAND "${CRUMPLE_RUSTC}" ${ARGN}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND_ERROR_IS_FATAL ANY)
  set(${out} "${answer}" PARENT_SCOPE)
endfunction()

# Adds the target crumple_cargo, and sets `out` to the archive that it writes for each triple.
function(crumple_add_cargo_target out)
  set(target_dir "${PROJECT_BINARY_DIR}/cargo")
  set(arguments --locked --lib --package crumple --crate-type staticlib --features host-allocator)
  if(NOT CRUMPLE_COOK)
    list(APPEND arguments --no-default-features)
  endif()
  set(environment "RUSTC=${CRUMPLE_RUSTC}")
  if(CRUMPLE_PROFILE STREQUAL compact)
    if(NOT EXISTS "${crumple_sysroot}/lib/rustlib/src/rust/library")
      message(FATAL_ERROR "The compact build needs the source of Rust's standard library: "
                          "run `rustup component add rust-src`.")
    endif()
    list(APPEND arguments --config .cargo/compact.toml)
    list(APPEND environment RUSTC_BOOTSTRAP=1)
  endif()
  if(IOS AND CMAKE_OSX_DEPLOYMENT_TARGET)
    list(APPEND environment "IPHONEOS_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET}")
  endif()

  set(archives "")
  foreach(triple IN LISTS crumple_triples)
    if(NOT EXISTS "${crumple_sysroot}/lib/rustlib/${triple}/lib")
      message(FATAL_ERROR "Rust cannot build for ${triple} yet: run `rustup target add ${triple}`.")
    endif()
    list(APPEND arguments --target ${triple})
    list(APPEND archives "${target_dir}/${triple}/${CRUMPLE_PROFILE}/${crumple_archive}")
  endforeach()

  # It runs in every build, since only cargo knows what is stale.
  add_custom_target(crumple_cargo
    COMMAND "${CMAKE_COMMAND}" -E env ${environment} "${CRUMPLE_CARGO}" rustc ${arguments}
            --profile ${CRUMPLE_PROFILE} --target-dir "${target_dir}"
    BYPRODUCTS ${archives}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Building Crumple, which takes minutes the first time"
    USES_TERMINAL VERBATIM)
  set(${out} "${archives}" PARENT_SCOPE)
endfunction()

# Adds the target crumple_finish, which makes `finished` from cargo's archives: universal on Apple's
# systems, and with only the C API visible on those that use ELF.
function(crumple_add_finishing_target finished archives)
  find_program(crumple_lld rust-lld PATHS "${crumple_llvm_tools}"
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  find_program(crumple_objcopy rust-objcopy PATHS "${crumple_llvm_tools}"
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  set(flags "@${CMAKE_CURRENT_FUNCTION_LIST_DIR}/isolate")
  # The tools do not find LLVM by themselves.
  set(with_llvm "${CMAKE_COMMAND}" -E env "LD_LIBRARY_PATH=${crumple_sysroot}/lib"
    "DYLD_FALLBACK_LIBRARY_PATH=${crumple_sysroot}/lib")

  set(commands COMMAND "${CMAKE_COMMAND}" -E copy ${archives} "${finished}")
  if(APPLE)
    set(commands COMMAND lipo -create ${archives} -output "${finished}")
  elseif(NOT WIN32 AND NOT EMSCRIPTEN AND crumple_lld AND crumple_objcopy)
    set(commands
      COMMAND ${with_llvm} "${crumple_lld}" -flavor gnu "${flags}-link.rsp" ${archives}
              -o crumple.o
      COMMAND ${with_llvm} "${crumple_objcopy}" "${flags}-objcopy.rsp" crumple.o
      COMMAND "${CMAKE_COMMAND}" -E rm -f "${finished}"
      COMMAND "${CMAKE_AR}" crs "${finished}" crumple.o)
  elseif(NOT WIN32)
    message(STATUS "Crumple's archive keeps Rust's symbols, so no other Rust archive can join it")
  endif()
  add_custom_command(OUTPUT "${finished}" ${commands} DEPENDS ${archives} VERBATIM)
  add_custom_target(crumple_finish DEPENDS "${finished}")
  add_dependencies(crumple_finish crumple_cargo)
endfunction()
