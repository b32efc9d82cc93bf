#pragma once

#include "io/formats/ved_schema.hpp"
#include "ved/io/formats.hpp"
#include "ved/model/mesh_builder.hpp"

namespace ved::io {

/// Throws an Error for a version that this ved does not read.
void require_known_version(std::string_view text);

/// Makes a scene of a .ved file's values, which come in order and are of the right kinds.
class VedBuilder {
 public:
  /// Around an object or an array.
  void open(Field field);
  void close(Field field);

  /// `place` counts the values before this one in its array.
  void number(Field field, std::string_view text, std::size_t place);
  void string(Field field, std::string_view text);
  void boolean(Field field, bool value);

  /// Takes some of the rows that `text` begins with, if `list` is one of dots or polygons. Returns
  /// how many bytes it took. See ved_plain_rows.hpp.
  std::size_t take_plain_rows(Field list, std::string_view text);

  Scene finish() { return std::move(scene_); }

 private:
  void require_room() const;

  Scene scene_;
  Counts finished_;  ///< In the objects before the current one.
  Object object_;
  Mirror mirror_;
  MeshBuilder mesh_;
  Style style_;
  Vec3 position_{0};
  Ramp ramp_;
  ReferenceImage reference_;
};

}  // namespace ved::io
