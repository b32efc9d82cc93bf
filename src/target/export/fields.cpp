#include "target/export/fields.hpp"

#include <algorithm>
#include <memory>

#include "target/export/names.hpp"
#include "target/export/row_fields.hpp"
#include "ved/base/text.hpp"

namespace ved {
namespace {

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

FoundField word_size_field(int bits, std::string_view name) {
  if (name == "word_bits") return number_field(bits);
  if (name == "none") return number_field(none_in(bits));
  if (name == "bytes") return {{bits == 8}};
  if (name == "words") return {{bits == 16}};
  if (name == "longs") return {{bits == 32}};
  return std::nullopt;
}

TemplateRecord table_record(WordTables& tables, TableId id) {
  const WordTable& table = fitting_table(tables, id);
  const auto layout = std::make_shared<const TableLayout>(id, table);
  const auto line_field = [&table, layout](std::size_t i, std::string_view name) -> FoundField {
    const TableLayout::Line& line = layout->lines[i];
    if (name == "values") return value_list(table, line.words, layout->width);
    if (name == "row") return number_field(line.row);
    if (name == "opens") return {{line.opens}};
    if (name == "closes") return {{line.closes}};
    return std::nullopt;
  };
  return [=, &table, &tables](std::string_view name) -> FoundField {
    if (name == "table") return {{std::string(name_of(table_id_names, id))}};
    if (name == "about") return {{table.about}};
    if (name == "signed") return {{table.is_signed}};
    if (name == "in_hex") return {{table.columns[0] == "packed"}};
    if (name == "count") return number_field(table.size());
    if (name == "columns") return number_field(layout->columns);
    if (name == "lines") return list_field(layout->lines.size(), line_field);
    if (name == "resized") return {{table.word_bits != tables.settings().word_bits}};
    return word_size_field(table.word_bits, name);
  };
}

FoundField setting_field(const WordTables& tables, std::string_view name) {
  const ExportSettings& settings = tables.settings();
  if (name == "scale") return {{to_text(tables.model().scale)}};
  if (name == "fraction_bits") return number_field(settings.fraction_bits);
  if (name == "normal_bits") return number_field(tables.normal_bits());
  if (name == "placement_bits") return number_field(tables.placement_bits());
  if (name == "first_index") return number_field(tables.first_index());
  if (name == "index_stride") return number_field(settings.index_stride);
  if (name == "shade_count") return number_field(settings.screen.shades);
  if (name == "dithered") return {{settings.screen.dither}};
  if (name == "animated") return {{!settings.clip.empty()}};
  if (name == "lua_strings") return {{settings.lua_data == LuaData::strings}};
  if (name == "max_corners") return number_field(most_corners(tables.model().mesh));
  if (name != "axes" && name != "winding") return word_size_field(settings.word_bits, name);
  const auto all = export_setting_table();
  const auto is_named = [&](const ExportSetting& setting) { return setting.name == name; };
  return {{std::find_if(all.begin(), all.end(), is_named)->get(settings)}};
}

FoundField light_field(const WordTables& tables, const Light& light, std::string_view name) {
  const auto like_a_normal = [&](double value) -> FoundField {
    return {{TemplateNumber{std::llround(std::ldexp(value, tables.normal_bits())),
                            tables.normal_bits()}}};
  };
  if (name == "ambient") return like_a_normal(light.ambient);
  if (name == "light_maximum") return like_a_normal(light.maximum);
  if (!name.starts_with("light_")) return std::nullopt;
  const auto axis = parse_name<int>(axis_names, name.substr(6));
  if (!axis) return std::nullopt;
  return like_a_normal((tables.settings().axes * unit_or_zero(light.direction))[*axis]);
}

FoundField table_field(WordTables& tables, std::string_view name,
                       std::optional<std::size_t> frame) {
  const bool asks = name.starts_with("has_");
  const auto id = parse_name<TableId>(table_id_names, name.substr(asks ? 4 : 0));
  if (!id) return std::nullopt;
  if (asks) return {{std::ranges::count(tables.chosen(), *id) > 0}};
  if (name.starts_with("bsp") && !tables.settings().has(TableKind::bsp)) {
    fail("'{}' needs bsp among the tables, as a tree splits and reorders the polygons", name);
  }
  return row_list(tables, *id, frame);
}

FoundField clip_field(WordTables& tables, const ExportContext& context, std::string_view name) {
  if (name == "clip") return {{context.clip ? to_harmless_text(context.clip->name) : ""}};
  if (name == "seconds") return {{to_text(context.clip ? context.clip->seconds : 0.0)}};
  if (name == "milliseconds")
    return number_field(context.clip ? std::llround(context.clip->seconds * 1000) : 0);
  if (name == "loops") return {{context.clip && context.clip->loops}};
  if (name != "frames") return std::nullopt;
  return list_field(tables.model().frames.size(),
                    [&tables](std::size_t frame, std::string_view inner) {
                      return inner == "number" ? number_field(tables.first_index() + frame)
                                               : table_field(tables, inner, frame);
                    });
}

}  // namespace

TemplateRecord export_fields(WordTables& tables, const ExportContext& context) {
  return [&tables, context](std::string_view name) -> FoundField {
    if (name == "name" || name == "model") return {{context.identifier}};
    if (name == "title") return {{context.title}};
    if (name == "tables") {
      const std::vector<TableId> chosen = tables.chosen();
      return {{TemplateList{chosen.size(), [&tables, chosen](std::size_t i) {
                              return table_record(tables, chosen[i]);
                            }}}};
    }
    if (FoundField setting = setting_field(tables, name)) return setting;
    if (FoundField verdict = verdict_field(tables.model().verdict, tables.settings(), name))
      return verdict;
    if (FoundField light = light_field(tables, context.light, name)) return light;
    if (FoundField clip = clip_field(tables, context, name)) return clip;
    return table_field(tables, name, std::nullopt);
  };
}

}  // namespace ved
