#include "llvmpipe.hpp"

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <glm/gtc/type_ptr.hpp>

#include "ved/base/error.hpp"
#include "ved/geometry/triangulator.hpp"

namespace ved::bench {

Llvmpipe::Llvmpipe(Size size)
    : context_(OSMesaCreateContextExt(OSMESA_RGBA, 24, 0, 0, nullptr)),
      image_{size, std::vector<Pixel>(size.area())} {
  if (context_ == nullptr || OSMesaMakeCurrent(context_, image_.pixels.data(), GL_UNSIGNED_BYTE,
                                               size.width, size.height) == 0) {
    fail("cannot start OSMesa");
  }
  OSMesaPixelStore(OSMESA_Y_UP, 0);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  glDisable(GL_DITHER);
  glShadeModel(GL_FLAT);
  glClearColor(0, 0, 0, 1);
  glColor3f(0.8F, 0.8F, 0.8F);
  std::array<GLuint, 2> buffers{};
  glGenBuffers(2, buffers.data());
  glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
  glEnableClientState(GL_VERTEX_ARRAY);
  glVertexPointer(3, GL_FLOAT, 0, nullptr);
}

Llvmpipe::~Llvmpipe() { OSMesaDestroyContext(context_); }

std::string Llvmpipe::name() const {
  return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

void Llvmpipe::load(const Mesh& mesh) {
  const std::vector<glm::vec3> positions(mesh.dots.begin(), mesh.dots.end());
  std::vector<GLuint> indices;
  Triangulator triangulator;
  for (const PolygonId id : mesh.polygon_ids()) {
    for (const CornerTriple& triangle : triangulator.split(Outline(mesh, id))) {
      for (const std::uint32_t corner : triangle) indices.push_back(mesh.polygon(id)[corner]);
    }
  }
  index_count_ = static_cast<int>(indices.size());
  glBufferData(GL_ARRAY_BUFFER, positions.size() * sizeof(glm::vec3), positions.data(),
               GL_STATIC_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices.size() * sizeof(GLuint), indices.data(),
               GL_STATIC_DRAW);
}

const Image& Llvmpipe::draw(const Camera& camera) {
  const double near = camera.distance / 8;
  const Vec2 half = Vec2(camera.size.width, camera.size.height) * (near / camera.focal / 2);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glFrustum(-half.x, half.x, -half.y, half.y, near, camera.distance * 4);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  glTranslated(0, 0, -camera.distance);
  const glm::dmat4 rotation(camera.rotation);
  glMultMatrixd(glm::value_ptr(rotation));
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glDrawElements(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr);
  glFinish();
  return image_;
}

}  // namespace ved::bench
