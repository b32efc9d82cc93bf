#include "io/formats/v10/v10.hpp"

#include "io/codecs.hpp"
#include "io/reading/imported_mesh.hpp"
#include "io/streams/byte_reader.hpp"
#include "ved/base/text.hpp"

namespace ved::io {
namespace {

using Word = std::int16_t;

class V10Reader {
 public:
  explicit V10Reader(std::string_view bytes) : in_(bytes) {}

  Mesh read_mesh() {
    in_.naming_byte([&] {
      const std::size_t dots = read_count("dot");
      for (std::size_t i = 0; i < dots; ++i) read_dot();
      const std::size_t polygons = read_count("polygon");
      for (std::size_t i = 0; i < polygons; ++i) read_polygon();
    });
    return mesh_.finish();
  }

  std::string_view rest() { return in_.take(in_.bytes_left()); }

 private:
  bool has_words(std::size_t count) const { return in_.bytes_left() >= count * sizeof(Word); }

  std::size_t read_count(std::string_view noun) {
    if (!has_words(1)) fail("the file ends before the {} count", noun);
    const auto count = in_.read<Word>();
    if (count < 0) fail("the {} count is negative ({})", noun, count);
    return count;
  }

  void read_dot() {
    if (!has_words(3)) fail("the file ends inside dot {}", mesh_.dots.size());
    Vec3 position(0);
    for (int axis = 0; axis < 3; ++axis) position[axis] = in_.read<Word>();
    mesh_.add_dot(swap_v10_axes(position));
  }

  void read_polygon() {
    const std::size_t number = mesh_.styles.size();
    if (!has_words(1)) fail("the file ends inside polygon {}", number);
    const auto corners = in_.read<Word>();
    if (corners < 1) fail("polygon {} has {} corners", number, corners);
    if (!has_words(corners + 1)) fail("the file ends inside polygon {}", number);
    require_within_limits({.corners = mesh_.corners.size() + corners});
    for (int i = 0; i < corners; ++i) {
      const auto dot = in_.read<Word>();
      if (dot < 0 || std::cmp_greater_equal(dot, mesh_.dots.size())) {
        fail("polygon {} uses dot {}, but the file has {}", number, dot,
             counted(mesh_.dots.size(), "dot"));
      }
      mesh_.corners.emplace_back(dot);
    }
    mesh_.close_polygon({.color = in_.read<Word>()});
  }

  ByteReader in_;
  MeshBuilder mesh_;
};

}  // namespace

Loaded read_v10(const Source& source) {
  V10Reader reader(source.bytes);
  Loaded loaded{.dialect = {.own_size = true}};
  loaded.scene.objects.push_back({source.object_name(), reader.read_mesh()});
  const std::string_view rest = reader.rest();
  if (!rest.empty()) {
    loaded.notes.push_back(fmt::format("{} {} ignored", counted(rest.size(), "trailing byte"),
                                       rest.size() == 1 ? "was" : "were"));
    if (!is_padding(rest)) loaded.drop("the data after the last polygon");
  }
  return loaded;
}

void write_v10(const Scene& scene, Output& out) {
  const Mesh& mesh = scene.objects[0].mesh;
  out.binary(static_cast<Word>(mesh.dot_count()));
  for (const Vec3& position : mesh.dots) {
    const Vec3 stored = swap_v10_axes(position);
    for (int axis = 0; axis < 3; ++axis) out.binary(static_cast<Word>(stored[axis]));
  }
  out.binary(static_cast<Word>(mesh.polygon_count()));
  for (const PolygonId id : mesh.polygon_ids()) {
    out.binary(static_cast<Word>(mesh.polygon(id).size()));
    for (const DotId dot : mesh.polygon(id)) out.binary(static_cast<Word>(dot.value));
    out.binary(mesh.styles[id].color);
  }
}

}  // namespace ved::io
