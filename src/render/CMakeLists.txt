find_package(hwy REQUIRED)

ved_add_layer(render)
target_link_libraries(ved_render PUBLIC ved_model PRIVATE TBB::tbb hwy::hwy)

# Highway compiles each of these once per instruction set, by having it include itself.
file(GLOB kernels CONFIGURE_DEPENDS simd/*.cpp)
set_source_files_properties(${kernels} PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3|HWY_AVX3_DL)")
