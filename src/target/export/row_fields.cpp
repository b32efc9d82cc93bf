#include "target/export/row_fields.hpp"

#include <algorithm>
#include <memory>

#include "target/export/names.hpp"
#include "ved/base/text.hpp"
#include "ved/base/unicode.hpp"

namespace ved {
namespace {

constexpr std::array<std::string_view, 3> normal_columns{"nx", "ny", "nz"};

TemplateNumber word_of(const WordTable& table, std::int64_t word, int width = 0) {
  return {word, table.fraction_bits, width, table.word_bits};
}

/// The rows of the model's tables, and what each knows of the others.
class RowFields {
 public:
  RowFields(WordTables& tables, std::optional<std::size_t> frame)
      : tables_(tables), frame_(frame) {}

  std::size_t size(TableId id) const {
    return frame_ && id == TableId::matrices ? model().parts.size()
                                             : fitting_table(tables_, id).size();
  }

  FoundField field(TableId id, std::size_t row, std::string_view name) const {
    if (name == "number") return number_field(tables_.first_index() + row);
    if (name == "values") {
      const auto [table, words] = row_of(id, row);
      return value_list(*table, words);
    }
    if (id == TableId::dots) return dot_field(DotId(row), name);
    if (id == TableId::polygons) return polygon_field(PolygonId(row), name);
    if (id == TableId::ramps) return ramp_field(row, name);
    if (FoundField own = column(id, row, name, tables_[id].columns)) return own;
    if (id == TableId::colors) return color_field(PolygonId(row), name);
    if (id == TableId::objects) return object_field(row, name);
    if (id == TableId::edges && name == "edge") return index_field(TableKind::edges, row, name);
    if (id == TableId::bsp_nodes) return column(TableId::bsp_planes, row, name, normal_columns);
    return std::nullopt;
  }

 private:
  const StoredModel& model() const { return tables_.model(); }

  std::pair<const WordTable*, std::span<const std::int64_t>> row_of(TableId id,
                                                                    std::size_t row) const {
    for (const auto& [still, moving] : {std::pair{TableId::dots, TableId::frame_dots},
                                        {TableId::normals, TableId::frame_normals},
                                        {TableId::dot_normals, TableId::frame_dot_normals},
                                        {TableId::placements, TableId::frame_placements},
                                        {TableId::matrices, TableId::matrices}}) {
      if (!frame_ || id != still) continue;
      const WordTable& table = fitting_table(tables_, moving);
      return {&table, table.row(*frame_ * (table.size() / model().frames.size()) + row)};
    }
    const WordTable& table = fitting_table(tables_, id);
    return {&table, table.row(row)};
  }

  /// A field of a row, if it is one of `columns`. The table is built only then.
  FoundField column(TableId id, std::size_t row, std::string_view name,
                    std::span<const std::string_view> columns) const {
    const auto found = std::ranges::find(columns, name);
    if (found == columns.end()) return std::nullopt;
    const auto [table, words] = row_of(id, row);
    TemplateNumber number = word_of(*table, words[found - columns.begin()]);
    if (id == TableId::matrices && name.starts_with('t'))
      number.fraction_bits = tables_.settings().fraction_bits;
    if ((id == TableId::placements || id == TableId::frame_placements) && name.size() != 2) {
      const bool is_length = name != "object" && name != "mirrored";
      number.fraction_bits = is_length ? tables_.settings().fraction_bits : 0;
    }
    return {{number}};
  }

  /// An index that no table holds, and so none has checked.
  FoundField checked_index(std::int64_t value, std::string_view name) const {
    const ExportSettings& settings = tables_.settings();
    const int bits = std::max(settings.word_bits, settings.bits_of(TableKind::polygons));
    const std::int64_t most = bits == 8 ? 255 : signed_range(bits).max;
    if (value > most)
      throw Misfit(fmt::format("{} is {}, which does not fit in 0 to {}; use a larger word", name,
                               value, most));
    return number_field(value);
  }

  FoundField index_field(TableKind into, std::size_t row, std::string_view name) const {
    return checked_index(tables_.index_into(into, row), name);
  }

  FoundField no_index() const { return number_field(none_in(tables_.settings().word_bits)); }

  FoundField dot_field(DotId dot, std::string_view name) const {
    if (name == "dot") return index_field(TableKind::dots, dot, name);
    if (name == "faces") {
      const auto faces = tables_.faces_at(dot);
      return list_field(faces.size(), [*this, faces](std::size_t i, std::string_view inner) {
        return inner == "face" ? index_field(TableKind::polygons, faces[i], inner) : std::nullopt;
      });
    }
    constexpr std::array<std::string_view, 4> slots{"face_1", "face_2", "face_3", "face_4"};
    if (const auto slot = std::ranges::find(slots, name); slot != slots.end()) {
      const auto faces = tables_.faces_at(dot);
      if (faces.empty()) return no_index();
      return index_field(TableKind::polygons,
                         faces[std::min<std::size_t>(slot - slots.begin(), faces.size() - 1)],
                         name);
    }
    if (FoundField coordinate = column(TableId::dots, dot, name, axis_names)) return coordinate;
    return column(TableId::dot_normals, dot, name, normal_columns);
  }

  FoundField corner_field(DotId dot, DotId next, std::string_view name) const {
    if (name == "next") return index_field(TableKind::dots, next, name);
    if (name != "edge" && name != "reversed") return dot_field(dot, name);
    const EdgeId edge = dot == next ? EdgeId() : tables_.edges().find(Edge::between(dot, next));
    if (name == "reversed") return {{edge.valid() && tables_.edges()[edge].a != dot}};
    return edge.valid() ? index_field(TableKind::edges, edge, name) : no_index();
  }

  FoundField rgb_field(std::size_t entry, std::string_view name) const {
    const Rgb color = tables_.palette().ramps[entry].color;
    if (name == "red") return number_field(color.r);
    if (name == "green") return number_field(color.g);
    if (name == "blue") return number_field(color.b);
    return std::nullopt;
  }

  FoundField color_field(PolygonId id, std::string_view name) const {
    if (name == "color") return column(TableId::colors, id, name, {&name, 1});
    return rgb_field(tables_.palette().wrap(model().mesh.styles[id].color), name);
  }

  FoundField polygon_field(PolygonId id, std::string_view name) const {
    if (name == "count") return number_field(model().mesh.polygon(id).size());
    if (name == "face") return index_field(TableKind::polygons, id, name);
    if (name == "offset") return checked_index(tables_[TableId::polygons].starts[id], name);
    if (FoundField color = color_field(id, name)) return color;
    if (name != "corners") return column(TableId::normals, id, name, normal_columns);
    return list_field(model().mesh.polygon(id).size(), [*this, dots = tables_.written_corners(id)](
                                                           std::size_t i, std::string_view inner) {
      return corner_field(dots[i], dots[(i + 1) % dots.size()], inner);
    });
  }

  FoundField ramp_field(std::size_t ramp, std::string_view name) const {
    if (name == "used") return {{tables_.uses_color(ramp)}};
    if (name != "shades") return rgb_field(ramp, name);
    const bool dither = tables_.settings().screen.dither;
    const auto words = tables_[TableId::ramps].row(ramp);
    return list_field(tables_.settings().screen.shades,
                      [=](std::size_t i, std::string_view inner) -> FoundField {
                        if (inner == "color") return number_field(words[dither ? 3 * i : i]);
                        if (inner == "other") return number_field(words[dither ? 3 * i + 1 : i]);
                        if (inner == "mix") return number_field(dither ? words[3 * i + 2] : 0);
                        return std::nullopt;
                      });
  }

  FoundField some_rows(TableId id, std::size_t first, std::size_t count) const {
    fitting_table(tables_, id);
    return list_field(count, [*this, id, first](std::size_t i, std::string_view name) {
      return field(id, first + i, name);
    });
  }

  FoundField object_field(std::size_t row, std::string_view name) const {
    const StoredPart& part = model().parts[row];
    if (name == "name") return {{tables_.part_identifier(row)}};
    if (name == "title") return {{to_harmless_text(part.name)}};
    if (name == "json_name") return {{json_string(part.name)}};
    if (name == "dots") return some_rows(TableId::dots, part.first_dot, part.dot_count);
    if (name == "polygons")
      return some_rows(TableId::polygons, part.first_polygon, part.polygon_count);
    if (name == "object") return index_field(TableKind::objects, row, name);
    if (FoundField verdict = verdict_field(part.verdict, tables_.settings(), name)) return verdict;
    if (frame_ && tables_.has_matrices()) {
      if (FoundField cell = column(TableId::matrices, row, name, matrix_columns)) return cell;
    }
    return column(TableId::pivots, row, name, pivot_columns);
  }

  WordTables& tables_;
  std::optional<std::size_t> frame_;
};

}  // namespace

FoundField number_field(std::int64_t value) { return {{TemplateNumber{value}}}; }

FoundField list_field(std::size_t size,
                      std::function<FoundField(std::size_t, std::string_view)> field) {
  return {{TemplateList{size,
                        [shared = std::make_shared<decltype(field)>(std::move(field))](
                            std::size_t index) -> TemplateRecord {
                          return [=](std::string_view name) { return (*shared)(index, name); };
                        }}}};
}

const WordTable& fitting_table(WordTables& tables, TableId id) {
  const WordTable& table = tables[id];
  if (!table.misfit.empty()) throw Misfit(table.misfit);
  return table;
}

FoundField value_list(const WordTable& table, std::span<const std::int64_t> words, int width) {
  return list_field(words.size(),
                    [&table, words, width](std::size_t i, std::string_view name) -> FoundField {
                      if (name != "value") return std::nullopt;
                      return {{word_of(table, words[i], width)}};
                    });
}

FoundField verdict_field(std::optional<Verdict> verdict, const ExportSettings& settings,
                         std::string_view name) {
  if (settings.has(TableKind::bsp)) {
    if (name == "draw_order") return {{std::string("bsp")}};
    if (name == "needs_sorting") return {{false}};
  }
  if (name == "convex") return {{verdict == Verdict::convex}};
  if (name == "fixed_order") return {{verdict == Verdict::fixed_order}};
  if (name == "needs_sorting") return {{!verdict || verdict == Verdict::needs_bsp}};
  if (name == "draw_order")
    return {{std::string(verdict ? name_of(verdict_names, *verdict) : "unknown")}};
  return std::nullopt;
}

FoundField row_list(WordTables& tables, TableId id, std::optional<std::size_t> frame) {
  const RowFields rows(tables, frame);
  const bool is_empty = id == TableId::matrices && !tables.has_matrices();
  return list_field(
      is_empty ? 0 : rows.size(id),
      [rows, id](std::size_t row, std::string_view name) { return rows.field(id, row, name); });
}

}  // namespace ved
