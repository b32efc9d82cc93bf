#pragma once

#include "ved/ops/elements.hpp"

namespace ved::ops {

/// Gives out tags that no polygon of a mesh has, for as long as there are any.
class FreshTags {
 public:
  explicit FreshTags(const Mesh& mesh) : used_(0x10000) {
    for (const Style& style : mesh.styles) used_[style.paint_tag] = 1;
  }

  PaintTag next() {
    while (count_ < 0xffff && used_[paint_tag_for(count_)] != 0) ++count_;
    return paint_tag_for(count_++);
  }

 private:
  Marks used_;
  std::size_t count_ = 0;
};

inline void set_paint_tag(Mesh& mesh, const Polygons& polygons, PaintTag tag) {
  const auto differs = [&](PolygonId id) { return mesh.styles[id].paint_tag != tag; };
  if (std::ranges::none_of(polygons, differs)) return;
  const std::span<Style> styles = mesh.styles.edit_only(polygons);
  for (const PolygonId id : polygons) styles[id].paint_tag = tag;
}

}  // namespace ved::ops
