#include <ved/io/formats.hpp>
#include <ved/io/image_file.hpp>
#include <ved/render/renderer.hpp>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const ved::Scene scene = ved::load_scene(argv[1]).scene;
  const ved::Camera camera = ved::classic_camera({320, 240}, ved::rotation_xyz({30, 45, 0}));
  ved::write_file(argv[2], ved::encode_png(ved::draw(scene, camera)));
}
