# The libraries whose own build cannot cross-compile, or builds far more than ved uses.
# scripts/windows-libraries runs this, with their unpacked sources in SOURCES.
cmake_minimum_required(VERSION 3.25)
project(libraries C CXX)

set(made ${PROJECT_BINARY_DIR}/made)
include_directories(${made})

# Builds and installs a library, and describes it to pkg-config.
function(library name)
  cmake_parse_arguments(the "" "FOLDER;HEADERS_TO;LIBS" "SOURCES;HEADERS;WITHOUT" ${ARGN})
  foreach(kind SOURCES HEADERS)
    list(TRANSFORM the_${kind} PREPEND ${SOURCES}/${the_FOLDER}/ REGEX "^[^/]")
    file(GLOB the_${kind} ${the_${kind}})
  endforeach()
  foreach(pattern IN LISTS the_WITHOUT)
    list(FILTER the_SOURCES EXCLUDE REGEX "${pattern}[^/]*$")
  endforeach()
  add_library(${name} STATIC ${the_SOURCES})
  set_target_properties(${name} PROPERTIES PREFIX "" OUTPUT_NAME lib${name})
  target_include_directories(${name} PRIVATE ${SOURCES}/${the_FOLDER})
  install(TARGETS ${name})
  install(FILES ${the_HEADERS} DESTINATION include/${the_HEADERS_TO})
  file(WRITE ${made}/${name}.pc "Name: ${name}\nDescription:\nVersion: 0
Cflags: -I${CMAKE_INSTALL_PREFIX}/include/${the_HEADERS_TO}
Libs: -L${CMAKE_INSTALL_PREFIX}/lib -l${name} ${the_LIBS}\n")
  install(FILES ${made}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

library(polyclipping FOLDER libpolyclipping/cpp SOURCES clipper.cpp HEADERS clipper.hpp
        HEADERS_TO polyclipping)
library(minizip FOLDER minizip SOURCES ioapi.c unzip.c HEADERS ioapi.h unzip.h HEADERS_TO minizip
        LIBS -lz)
library(gif FOLDER giflib SOURCES ?gif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c
        HEADERS gif_lib.h)

file(CONFIGURE OUTPUT ${made}/stb.c CONTENT "#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>\n")
library(stb FOLDER libstb SOURCES ${made}/stb.c HEADERS stb_image.h stb_image_write.h HEADERS_TO stb)

file(CONFIGURE OUTPUT ${made}/config.h CONTENT "#define GETTEXT_PACKAGE \"libexif\"\n")
file(CONFIGURE OUTPUT ${made}/libexif/_stdint.h CONTENT "#include <stdint.h>\n")
library(libexif FOLDER libexif SOURCES libexif/*.c libexif/*/*.c
        HEADERS libexif/*.h ${made}/libexif/_stdint.h HEADERS_TO libexif)

file(CONFIGURE OUTPUT ${made}/fribidi-config.h CONTENT "#define FRIBIDI_NAME \"GNU FriBidi\"
#define FRIBIDI \"fribidi\"
#define FRIBIDI_BUGREPORT \"\"
#define FRIBIDI_VERSION \"1\"
#define FRIBIDI_INTERFACE_VERSION_STRING \"4\"
#define FRIBIDI_SIZEOF_INT 4
#define FRIBIDI_LIB_STATIC\n")
library(fribidi FOLDER fribidi/lib SOURCES *.c HEADERS fribidi*.h ${made}/fribidi-config.h
        HEADERS_TO fribidi)
target_compile_definitions(fribidi PRIVATE HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE)

library(imgui FOLDER imgui
        SOURCES *.cpp misc/cpp/*.cpp backends/imgui_impl_sdl.cpp backends/imgui_impl_sdl2.cpp
        HEADERS *.h misc/cpp/*.h HEADERS_TO imgui)
target_include_directories(imgui PRIVATE ${CMAKE_INSTALL_PREFIX}/include/SDL2)
install(DIRECTORY ${SOURCES}/imgui/backends DESTINATION include/imgui FILES_MATCHING PATTERN *.h)

# Lua as C++, as Debian builds it, so that its errors are exceptions.
library(lua5.4-c++ FOLDER lua5.4/src SOURCES l*.c WITHOUT "/luac?\\."
        HEADERS lua.h luaconf.h lualib.h lauxlib.h HEADERS_TO lua5.4)
get_target_property(lua_sources lua5.4-c++ SOURCES)
set_source_files_properties(${lua_sources} PROPERTIES LANGUAGE CXX)

# Draco's decoder alone.
set(features POINT_CLOUD_COMPRESSION MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER
             PREDICTIVE_EDGEBREAKER BACKWARDS_COMPATIBILITY ATTRIBUTE_INDICES_DEDUPLICATION
             ATTRIBUTE_VALUES_DEDUPLICATION)
list(TRANSFORM features REPLACE ".+" "#define DRACO_\\0_SUPPORTED\n")
string(JOIN "" features ${features})
file(CONFIGURE OUTPUT ${made}/draco/draco_features.h CONTENT "${features}")
library(draco FOLDER draco/src
        SOURCES draco/attributes/*.cc draco/compression/*.cc draco/compression/*/*.cc
                draco/compression/point_cloud/algorithms/*.cc draco/core/*.cc draco/mesh/*.cc
                draco/metadata/*.cc draco/point_cloud/*.cc
        WITHOUT _test "/(expert_)?encode\\." _encoder _encoding mesh_cleanup mesh_stripifier
                mesh_are_equivalent _builder
        HEADERS ${made}/draco/draco_features.h HEADERS_TO draco)
target_sources(draco PRIVATE ${SOURCES}/draco/src/draco/core/encoder_buffer.cc)
set_target_properties(draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 32)
install(DIRECTORY ${SOURCES}/draco/src/draco DESTINATION include FILES_MATCHING PATTERN *.h)
file(CONFIGURE OUTPUT ${made}/draco-config.cmake CONTENT "")
install(FILES ${made}/draco-config.cmake DESTINATION lib/cmake/draco)
