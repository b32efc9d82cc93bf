# ved_embed(TARGET FUNCTION FILE...) compiles files into TARGET. It defines
#   std::span<const ved::Asset> ved::FUNCTION();
# which lists them in the order given.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(ved_embed target function)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp)
    add_custom_command(OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} "-DFILES=${ARGN}"
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding ${function}" VERBATIM)
    # Without a target of its own, the command would wait for all libraries that TARGET links, and
    # TARGET's sources would wait with it.
    add_custom_target(${function} DEPENDS ${output})
    add_dependencies(${target} ${function})
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                COMPILE_OPTIONS -Wno-overlength-strings)
  endfunction()

  # The same for installed fonts, by the names of their files.
  function(ved_embed_fonts target function)
    set(paths "")
    foreach(font IN LISTS ARGN)
      find_file(VED_FONT_${font} ${font} REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS /usr/share/fonts
                PATH_SUFFIXES opentype/inter truetype/dejavu truetype/material-design-icons-iconfont)
      list(APPEND paths ${VED_FONT_${font}})
    endforeach()
    ved_embed(${target} ${function} ${paths})
  endfunction()
  return()
endif()

set(entries "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(SIZE ${path} size)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "    {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <ved/base/asset.hpp>
namespace ved {
std::span<const Asset> ${FUNCTION}() {
  static constexpr Asset assets[] = {\n${entries}  };
  return assets;
}
}
")
