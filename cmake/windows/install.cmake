# One folder that runs from anywhere.
install(TARGETS ved ved_launcher DESTINATION .)
install(DIRECTORY assets/samples assets/scripts assets/targets assets/templates docs DESTINATION .)
install(FILES README.md CHANGELOG.md DESTINATION .)
install(FILES LICENSE DESTINATION licenses RENAME ved.txt)
