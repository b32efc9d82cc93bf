ved_add_layer(target)
target_link_libraries(ved_target PUBLIC ved_io ved_render PRIVATE TBB::tbb)

set(targets vga amiga gba pico8 playdate)
list(TRANSFORM targets REPLACE ".+" "${PROJECT_SOURCE_DIR}/assets/targets/\\0.target")
ved_embed(ved_target target_assets ${targets})

set(templates c.h nasm.inc m68k.i ca65.inc lua.lua json.json bin.bin)
list(TRANSFORM templates REPLACE ".+" "${PROJECT_SOURCE_DIR}/assets/templates/\\0.mustache")
ved_embed(ved_target template_assets ${templates})

set(starters ${PROJECT_SOURCE_DIR}/assets/starters)
foreach(folder c runtime turntable scene film gba vga amiga pico8)
  file(GLOB files CONFIGURE_DEPENDS ${starters}/${folder}/*.[chs] ${starters}/${folder}/*.ld
       ${starters}/${folder}/*.p8 ${starters}/${folder}/Makefile)
  ved_embed(ved_target ${folder}_starter_assets ${files})
endforeach()
