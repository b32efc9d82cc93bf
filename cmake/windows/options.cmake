# What MinGW-w64 needs, whether it runs on Windows or cross-compiles.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC keeps AVX registers on a stack that Windows aligns to only 16 bytes (GCC bug 54412).
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-muse-unaligned-vector-move,-mbig-obj>)
endif()
# As deep a stack as on Linux, so that the same files can be read.
add_link_options(LINKER:--stack,8388608)
# A static oneTBB uses this without asking for it.
find_package(Threads REQUIRED)
