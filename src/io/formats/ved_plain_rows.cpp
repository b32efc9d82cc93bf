#include "io/formats/ved_plain_rows.hpp"

#include <charconv>

namespace ved::io {
namespace {

struct RowCursor {
  std::string_view rest;

  void skip_space() {
    while (!rest.empty() && (rest[0] == ' ' || rest[0] == '\n' || rest[0] == '\r')) {
      rest.remove_prefix(1);
    }
  }

  bool take(std::string_view expected) {
    if (!rest.starts_with(expected)) return false;
    rest.remove_prefix(expected.size());
    return true;
  }

  template <class Number>
  bool read(Number& number) {
    const auto [stop, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
    rest.remove_prefix(stop - rest.data());
    return error == std::errc();
  }
};

template <class ReadRow>
std::size_t read_plain_rows(std::string_view text, std::size_t max_rows, const ReadRow& read_row) {
  RowCursor in{text};
  std::size_t taken = 0;
  for (std::size_t row = 0; row < max_rows; ++row) {
    in.skip_space();
    if (!read_row(in)) break;
    taken = text.size() - in.rest.size();
  }
  return taken;
}

}  // namespace

std::size_t read_plain_dots(std::string_view text, std::size_t max_rows, MeshBuilder& mesh) {
  return read_plain_rows(text, max_rows, [&](RowCursor& in) {
    Vec3 dot(0);
    const bool plain = in.take("[") && in.read(dot.x) && in.take(",") && in.read(dot.y) &&
                       in.take(",") && in.read(dot.z) && in.take("],") && within_limits(dot);
    if (plain) mesh.add_dot(dot);
    return plain;
  });
}

std::size_t read_plain_polygons(std::string_view text, std::size_t max_rows, MeshBuilder& mesh) {
  const auto read_corners = [&](RowCursor& in) {
    do {
      DotId dot;
      if (!in.read(dot.value) || dot >= mesh.dots.size()) return false;
      mesh.corners.push_back(dot);
    } while (in.take(","));
    return true;
  };
  return read_plain_rows(text, max_rows, [&](RowCursor& in) {
    Style style;
    const bool plain = in.take(R"({"dots":[)") && read_corners(in) && in.take(R"(],"color":)") &&
                       in.read(style.color) && in.take("},");
    if (plain) {
      mesh.close_polygon(style);
    } else {
      mesh.corners.resize(mesh.starts.back());
    }
    return plain;
  });
}

}  // namespace ved::io
