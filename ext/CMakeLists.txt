cmake_minimum_required(VERSION 3.19)
project(boggle LANGUAGES C)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)

option(CHECKED "Build with bounds checks and AddressSanitizer" OFF)

set(directives "wraparound=False,cdivision=True,initializedcheck=False,auto_pickle=False")
set(common_flags -O3 -fwrapv -fno-strict-aliasing)
if(CHECKED)
  string(APPEND directives ",boundscheck=True")
  list(APPEND common_flags -g -O1 -fsanitize=address)
else()
  string(APPEND directives ",boundscheck=False")
endif()

set(builds portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND builds avx2 avx512)
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt -mlzcnt)
  set(avx512_flags ${avx2_flags} -mavx512f -mavx512bw -mavx512vl)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.pyx *.pxi)
foreach(build ${builds})
  add_custom_command(
    OUTPUT _${build}.c
    DEPENDS ${sources}
    COMMAND Python::Interpreter -m cython -3 -X ${directives} --module-name boggle._${build}
            ${CMAKE_CURRENT_SOURCE_DIR}/kernels.pyx -o _${build}.c)
  python_add_library(_${build} MODULE WITH_SOABI _${build}.c)
  target_include_directories(_${build} PRIVATE .)
  target_compile_options(_${build} PRIVATE ${common_flags} ${${build}_flags})
  install(TARGETS _${build} DESTINATION boggle)
endforeach()

install(FILES ../profiles/plugin.py DESTINATION snakemake_executor_plugin_boggle RENAME __init__.py)

# An installed package carries its workflow; a clone finds it at the top level.
if(NOT SKBUILD_STATE STREQUAL "editable")
  install(FILES ../Snakefile ../config.yaml DESTINATION boggle/bundle)
  install(DIRECTORY ../rules ../profiles ../wordlists DESTINATION boggle/bundle
          USE_SOURCE_PERMISSIONS)
  execute_process(COMMAND ${Python_EXECUTABLE} -I ${CMAKE_CURRENT_SOURCE_DIR}/../boggle/system/provenance.py
                  OUTPUT_FILE ${CMAKE_CURRENT_BINARY_DIR}/commit.txt COMMAND_ERROR_IS_FATAL ANY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/commit.txt DESTINATION boggle/system)
endif()
