find_package(SDL2 2.26 REQUIRED)
pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)

# Debian describes Dear ImGui to pkg-config. For another build, set VED_IMGUI_PREFIX.
set(VED_IMGUI_PREFIX "" CACHE PATH "Where a Dear ImGui with its SDL2 back end is installed")
add_library(ved_imgui INTERFACE)
if(VED_IMGUI_PREFIX)
  find_library(VED_IMGUI_LIBRARY imgui PATHS ${VED_IMGUI_PREFIX}/lib NO_DEFAULT_PATH REQUIRED)
  find_path(VED_IMGUI_HEADERS imgui.h PATHS ${VED_IMGUI_PREFIX}/include PATH_SUFFIXES imgui
            NO_DEFAULT_PATH REQUIRED)
  target_include_directories(ved_imgui SYSTEM INTERFACE ${VED_IMGUI_HEADERS})
  target_link_libraries(ved_imgui INTERFACE ${VED_IMGUI_LIBRARY})
else()
  pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
  target_link_libraries(ved_imgui INTERFACE PkgConfig::IMGUI)
endif()

ved_add_layer(gui)
# Its loops over pixels count on the compiler's vectors.
set_source_files_properties(backend/panel_triangle.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)
# Xlib's macros would break the files that came after it.
set_source_files_properties(backend/x11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
ved_embed_fonts(ved_gui font_assets
                Inter-Regular.otf Inter-SemiBold.otf DejaVuSansMono.ttf MaterialIcons-Regular.ttf)
ved_embed(ved_gui logo_assets ${PROJECT_SOURCE_DIR}/assets/logo.ved ${PROJECT_SOURCE_DIR}/assets/icon.ved)
target_link_libraries(ved_gui PUBLIC ved_workbench ved_imgui SDL2::SDL2 PRIVATE PkgConfig::freetype)
target_compile_definitions(ved_gui PUBLIC SDL_MAIN_HANDLED PRIVATE VED_VERSION="${PROJECT_VERSION}")
