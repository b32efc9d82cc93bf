#include <glm/matrix.hpp>
#include <set>

#include "target/export/names.hpp"
#include "target/export/table_writer.hpp"

namespace ved {

const std::string& WordTables::part_identifier(std::size_t part) {
  std::set<std::string> taken;
  while (part_identifiers_.size() < model_.parts.size()) {
    const std::size_t next = part_identifiers_.size();
    std::string name = to_identifier(lower_case(model_.parts[next].name));
    while (!taken.insert(name).second) name += fmt::format("_{}", next);
    part_identifiers_.push_back(name);
  }
  return part_identifiers_[part];
}

WordTable WordTables::build_objects() const {
  const bool has_trees = settings_.has(TableKind::bsp);
  WordTable layout{
      "object",
      fmt::format("first dot, dots, first polygon, polygons, offset, parent{} ({} for none)",
                  has_trees ? ", root node" : "", none_in(settings_.bits_of(TableKind::objects))),
      {"first_dot", "dot_count", "first_polygon", "polygon_count", "offset", "parent"}};
  if (has_trees) layout.columns.emplace_back("root");
  Writer table(*this, TableKind::objects, layout);
  for (const StoredPart& part : model_.parts) {
    table.put_dot(part.first_dot);
    table.put_index(part.dot_count);
    table.put_index(index_into(TableKind::polygons, part.first_polygon));
    table.put_index(part.polygon_count);
    table.put_offset(part.first_polygon);
    table.put_link(TableKind::objects, part.parent);
    if (has_trees) table.put_link(TableKind::bsp, part.root);
    table.end_row();
  }
  return table.finish();
}

WordTable WordTables::build_pivots() const {
  Writer table(*this, TableKind::objects,
               {"object",
                "each object's pivot and its radius about that",
                {pivot_columns.begin(), pivot_columns.end()},
                true,
                settings_.fraction_bits});
  for (const StoredPart& part : model_.parts) {
    double radius = 0;
    const auto reach = [&](const SharedArray<Vec3>& dots) {
      for (const Vec3& dot : dots.span().subspan(part.first_dot, part.dot_count))
        radius = std::max(radius, glm::distance(dot, part.pivot));
    };
    reach(model_.mesh.dots);
    for (const StoredFrame& frame : model_.frames) {
      if (settings_.moves_dots()) reach(frame.dots);
    }
    table.put_vector(part.pivot, table.numbers(), Writer::smaller_model);
    table.put(std::ceil(radius), table.numbers(), Writer::smaller_model);
    table.end_row();
  }
  return table.finish();
}

WordTable WordTables::build_matrices() const {
  const double one = std::ldexp(1.0, normal_bits());
  Writer table(
      *this, TableKind::objects,
      {"object",
       fmt::format("frame after frame, each object's 3x3 matrix by rows (1 is {}), then its move",
                   one),
       {matrix_columns.begin(), matrix_columns.end()},
       true,
       normal_bits()});
  table.count_frames_of(model_.parts.size());
  for (const StoredFrame& frame : model_.frames) {
    for (const Affine& placement : frame.matrices) {
      const Mat3 linear = settings_.axes * placement.linear * glm::transpose(settings_.axes);
      for (int cell = 0; cell < 9; ++cell)
        table.put(std::round(linear[cell % 3][cell / 3] * one), table.numbers(),
                  "lower normal-bits");
      table.put_vector(glm::round(placement.offset * model_.steps_per_unit), table.numbers(),
                       Writer::smaller_model);
      table.end_row();
    }
  }
  return table.finish();
}

int WordTables::placement_bits() const {
  double largest = 1;
  const auto reach = [&](std::span<const StoredPlacement> placements) {
    for (const StoredPlacement& placement : placements) {
      for (int cell = 0; cell < 9; ++cell)
        largest = std::max(largest, std::abs(placement.linear[cell / 3][cell % 3]));
    }
  };
  reach(model_.placements);
  for (const StoredFrame& frame : model_.frames) reach(frame.placements);
  const int word_bits = settings_.bits_of(TableKind::placements);
  int bits = std::min(normal_bits(), word_bits - 2);
  while (bits > 0 && !signed_range(word_bits).holds(std::round(std::ldexp(largest, bits)))) --bits;
  return bits;
}

WordTable WordTables::build_placements(std::span<const StoredFrame> frames, bool of_clip) const {
  const double one = std::ldexp(1.0, placement_bits());
  Writer table(
      *this, TableKind::placements,
      {"placement",
       fmt::format("{}object, its center and radius there, its 3x3 matrix by rows (1 is {}), "
                   "and 1 if that mirrors",
                   of_clip ? "frame after frame, each placement's " : "", one),
       {placement_columns.begin(), placement_columns.end()},
       true,
       placement_bits()});
  if (of_clip) table.count_frames_of(model_.placements.size());
  for (const StoredFrame& frame : frames) {
    for (const StoredPlacement& placement : frame.placements) {
      const StoredPart& part = model_.parts[placement.part];
      double radius = 0;
      for (const Vec3& dot : frame.dots.span().subspan(part.first_dot, part.dot_count))
        radius = std::max(radius, glm::length(placement.linear * dot));
      table.put(index_into(TableKind::objects, placement.part), table.numbers(), "raise word-bits");
      table.put_vector(placement.center, table.numbers(), Writer::smaller_model);
      table.put(std::ceil(radius), table.numbers(), Writer::smaller_model);
      const Mat3 linear = settings_.axes * placement.linear * glm::transpose(settings_.axes);
      for (int cell = 0; cell < 9; ++cell)
        table.put(std::round(linear[cell % 3][cell / 3] * one), table.numbers(), "raise word-bits");
      table.put(mirrors({placement.linear}) ? 1 : 0, table.numbers(), "");
      table.end_row();
    }
  }
  return table.finish();
}

}  // namespace ved
