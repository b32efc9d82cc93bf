#include "engine/export/fields.hpp"

#include <algorithm>
#include <memory>

#include "ved/model/text.hpp"

namespace ved {
namespace {

using Found = std::optional<TemplateValue>;

Found number_field(std::int64_t value) { return {{TemplateNumber{value}}}; }

/// An index that no table holds, and so none has checked.
Found index_field(const WordTables& tables, std::string_view name, std::int64_t value) {
  const std::int64_t most =
      tables.settings().word_bits == 8 ? 255 : signed_range(tables.settings().word_bits).max;
  if (value > most)
    throw Misfit(fmt::format("{} is {}, which does not fit in 0 to {}; use a larger word", name,
                             value, most));
  return number_field(value);
}

Found list_field(std::size_t size, std::function<Found(std::size_t, std::string_view)> field) {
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

/// The words of a table as a list with the one field `value`.
Found value_list(const WordTable& table, std::span<const std::int64_t> words, int width = 0) {
  return list_field(words.size(),
                    [&table, words, width](std::size_t i, std::string_view name) -> Found {
                      if (name != "value") return std::nullopt;
                      return {{TemplateNumber{words[i], table.fraction_bits, width}}};
                    });
}

/// A field of a row, if it is one of `columns`. The table is built only then.
Found joined_column(WordTables& tables, TableId id, std::size_t row, std::string_view name,
                    std::span<const std::string_view> columns) {
  const auto column = std::find(columns.begin(), columns.end(), name);
  if (column == columns.end()) return std::nullopt;
  const WordTable& table = fitting_table(tables, id);
  return {{TemplateNumber{table.row(row)[column - columns.begin()], table.fraction_bits}}};
}

constexpr std::array<std::string_view, 3> normal_columns{"nx", "ny", "nz"};

Found dot_field(WordTables& tables, std::size_t dot, std::string_view name) {
  if (name == "dot") {
    return index_field(tables, name, tables.first_index() + dot * tables.settings().index_stride);
  }
  if (Found coordinate = joined_column(tables, TableId::dots, dot, name, axis_names)) {
    return coordinate;
  }
  return joined_column(tables, TableId::dot_normals, dot, name, normal_columns);
}

Found polygon_field(WordTables& tables, std::size_t polygon, std::string_view name) {
  const auto dots = fitting_table(tables, TableId::polygons).row(polygon).subspan(1);
  if (name == "count") return number_field(dots.size());
  if (name == "color") return number_field(fitting_table(tables, TableId::colors).words[polygon]);
  if (name == "offset") return index_field(tables, name, tables[TableId::polygons].starts[polygon]);
  if (name != "corners")
    return joined_column(tables, TableId::normals, polygon, name, normal_columns);
  return list_field(dots.size(), [&tables, dots](std::size_t i, std::string_view field) {
    if (field == "next") return number_field(dots[(i + 1) % dots.size()]);
    return dot_field(tables, (dots[i] - tables.first_index()) / tables.settings().index_stride,
                     field);
  });
}

Found ramp_field(WordTables& tables, std::size_t ramp, std::string_view name) {
  if (name == "used") return {{tables.uses_color(ramp)}};
  if (name != "shades") return std::nullopt;
  const bool dither = tables.settings().screen.dither;
  const auto words = tables[TableId::ramps].row(ramp);
  return list_field(tables.settings().screen.shades,
                    [=](std::size_t i, std::string_view field) -> Found {
                      if (field == "color") return number_field(words[dither ? 3 * i : i]);
                      if (field == "other") return number_field(words[dither ? 3 * i + 1 : i]);
                      if (field == "mix") return number_field(dither ? words[3 * i + 2] : 0);
                      return std::nullopt;
                    });
}

Found row_field(WordTables& tables, TableId id, std::size_t row, std::string_view name) {
  const WordTable& table = tables[id];
  if (name == "number") return number_field(tables.first_index() + row);
  if (name == "values") return value_list(table, table.row(row));
  if (id == TableId::dots) return dot_field(tables, row, name);
  if (id == TableId::polygons) return polygon_field(tables, row, name);
  if (id == TableId::ramps) return ramp_field(tables, row, name);
  if (Found column = joined_column(tables, id, row, name, table.columns)) return column;
  if (id != TableId::bsp_nodes) return std::nullopt;
  return joined_column(tables, TableId::bsp_planes, row, name, normal_columns);
}

/// A table cut into lines of source text: a row each, but long rows wrap and single words gather.
struct TableLayout {
  struct Line {
    std::size_t row = 0;
    std::span<const std::int64_t> words;
    bool opens = true;
    bool closes = true;
  };

  std::vector<Line> lines;
  int width = 1;
  std::size_t columns = 0;  ///< Zero unless every row has the same several words.

  TableLayout(TableId id, const WordTable& table) {
    const bool single = id != TableId::polygons && table.words.size() == table.size();
    if (!single && id != TableId::polygons && table.size() > 0) columns = table.row(0).size();
    const std::size_t per_line = columns > 16 && columns % 3 == 0 ? 12 : 16;
    const auto add = [&](std::size_t row, std::span<const std::int64_t> words) {
      for (std::size_t at = 0; at < words.size(); at += per_line) {
        lines.push_back({single ? at : row,
                         words.subspan(at, std::min(per_line, words.size() - at)), at == 0,
                         at + per_line >= words.size()});
      }
    };
    if (single) add(0, table.words);
    for (std::size_t row = 0; row < table.size() && !single; ++row) add(row, table.row(row));
    for (const std::int64_t word : table.words) {
      width = std::max<int>(width, std::to_string(word).size());
    }
  }
};

TemplateRecord table_record(WordTables& tables, TableId id) {
  const WordTable& table = fitting_table(tables, id);
  const auto layout = std::make_shared<const TableLayout>(id, table);
  const auto line_field = [&table, layout](std::size_t i, std::string_view name) -> Found {
    const TableLayout::Line& line = layout->lines[i];
    if (name == "values") return value_list(table, line.words, layout->width);
    if (name == "row") return number_field(line.row);
    if (name == "opens") return {{line.opens}};
    if (name == "closes") return {{line.closes}};
    return std::nullopt;
  };
  return [=, &table](std::string_view name) -> Found {
    if (name == "table") return {{std::string(name_of(table_id_names, id))}};
    if (name == "about") return {{table.about}};
    if (name == "signed") return {{table.is_signed}};
    if (name == "in_hex") return {{table.columns[0] == "packed"}};
    if (name == "count") return number_field(table.size());
    if (name == "columns") return number_field(layout->columns);
    if (name == "lines") return list_field(layout->lines.size(), line_field);
    return std::nullopt;
  };
}

Found setting_field(const WordTables& tables, std::string_view name) {
  const ExportSettings& settings = tables.settings();
  if (name == "scale") return {{to_text(tables.model().scale)}};
  if (name == "fraction_bits") return number_field(settings.fraction_bits);
  if (name == "normal_bits") return number_field(tables.normal_bits());
  if (name == "word_bits") return number_field(settings.word_bits);
  if (name == "first_index") return number_field(tables.first_index());
  if (name == "index_stride") return number_field(settings.index_stride);
  if (name == "shade_count") return number_field(settings.screen.shades);
  if (name == "none") return number_field(tables.none());
  if (name == "dithered") return {{settings.screen.dither}};
  if (name == "bytes") return {{settings.word_bits == 8}};
  if (name == "words") return {{settings.word_bits == 16}};
  if (name == "longs") return {{settings.word_bits == 32}};
  if (name != "axes" && name != "winding") return std::nullopt;
  const auto all = export_setting_table();
  const auto is_named = [&](const ExportSetting& setting) { return setting.name == name; };
  return {{std::find_if(all.begin(), all.end(), is_named)->get(settings)}};
}

Found top_field(WordTables& tables, std::string_view name) {
  if (Found setting = setting_field(tables, name)) return setting;
  const std::vector<TableId> chosen = tables.chosen();
  if (name == "tables") {
    return {{TemplateList{chosen.size(), [&tables, chosen](std::size_t i) {
                            return table_record(tables, chosen[i]);
                          }}}};
  }
  const bool asks = name.starts_with("has_");
  const auto id = parse_name<TableId>(table_id_names, name.substr(asks ? 4 : 0));
  if (!id) return std::nullopt;
  if (asks) return {{std::find(chosen.begin(), chosen.end(), *id) != chosen.end()}};
  if (name.starts_with("bsp") && !tables.settings().has(TableKind::bsp)) {
    fail("'{}' needs bsp among the tables, as a tree splits and reorders the polygons", name);
  }
  return list_field(fitting_table(tables, *id).size(),
                    [&tables, id](std::size_t row, std::string_view field) {
                      return row_field(tables, *id, row, field);
                    });
}

}  // namespace

TemplateRecord export_fields(WordTables& tables, const ExportNames& names) {
  return [&tables, names](std::string_view name) -> Found {
    if (name == "name") return {{names.identifier}};
    if (name == "title") return {{names.title}};
    return top_field(tables, name);
  };
}

}  // namespace ved
