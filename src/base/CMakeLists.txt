find_path(VED_UTFCPP_FOLDER utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

ved_add_layer(base)
target_include_directories(ved_base SYSTEM PRIVATE ${VED_UTFCPP_FOLDER})
target_link_libraries(ved_base PUBLIC fmt::fmt glm::glm)
