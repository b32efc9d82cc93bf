include(CMakePackageConfigHelpers)

# The program, and what makes it part of a desktop.
set(made ${PROJECT_BINARY_DIR}/desktop)
set(share ${CMAKE_INSTALL_DATADIR})
add_custom_command(OUTPUT ${made}/ved.1.gz ${made}/ved.bash ${made}/ved.svg
  COMMAND ${CMAKE_COMMAND} -E make_directory ${made}
  COMMAND ved_manual ${made}/ved.1 ${made}/ved.bash
  COMMAND gzip -9nf ${made}/ved.1
  COMMAND ved render ${PROJECT_SOURCE_DIR}/assets/icon.ved -o ${made}/ved.svg --size 256x256
          --rotate 20,0,0 --background none
  DEPENDS ved ved_manual ${PROJECT_SOURCE_DIR}/assets/icon.ved VERBATIM)
add_custom_target(ved_desktop_files ALL DEPENDS ${made}/ved.1.gz)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS ved)
install(FILES ${made}/ved.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/ved.bash DESTINATION ${share}/bash-completion/completions RENAME ved)
install(FILES ${made}/ved.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES assets/desktop/ved.desktop DESTINATION ${share}/applications)
install(FILES assets/desktop/ved.xml DESTINATION ${share}/mime/packages)
install(FILES assets/desktop/ved.thumbnailer DESTINATION ${share}/thumbnailers)
install(DIRECTORY assets/samples assets/scripts assets/targets assets/templates DESTINATION ${share}/ved)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

# The core library, for find_package(ved).
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ved)
add_library(core INTERFACE)
target_link_libraries(core INTERFACE ved_editor ved_lua ved_picture)
install(TARGETS core ved_base ved_platform ved_geometry ved_model ved_ops ved_render ved_io ved_target
        ved_picture ved_editor ved_lua EXPORT ved-targets)
install(EXPORT ved-targets NAMESPACE ved:: DESTINATION ${config_folder})
install(DIRECTORY include/ved TYPE INCLUDE PATTERN cli EXCLUDE PATTERN gui EXCLUDE
        PATTERN workbench EXCLUDE)
write_basic_package_version_file(ved-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/ved-config.cmake ${PROJECT_BINARY_DIR}/ved-config-version.cmake
        DESTINATION ${config_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The ved authors")
set(CPACK_PACKAGE_DESCRIPTION "Models low-polygon objects, draws them with a software scanline
renderer, and exports them as source code for demos and homebrew games.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME ved)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "shared-mime-info, hicolor-icon-theme, libfontconfig1")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libved-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "pkg-config, libfmt-dev, libglm-dev, libtbb-dev, \
libhwy-dev, libmeshoptimizer-dev, libstb-dev, libassimp-dev, libgif-dev, libdraco-dev, libexif-dev, \
libfreetype-dev, libharfbuzz-dev, libfribidi-dev, libpugixml-dev, \
libpolyclipping-dev, liblua5.4-dev")
include(CPack)
