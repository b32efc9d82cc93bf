#include "ved/target/export_settings.hpp"

#include <glm/matrix.hpp>

#include "target/profile/assets.hpp"
#include "target/profile/setting_text.hpp"

namespace ved {
namespace {

using Type = ParameterType;

/// A setting with its conversions from and to text. `field` picks its member of the settings.
template <class Field, class Read, class Write>
ExportSetting converted(const Parameter& parameter, Field field, Read read, Write write) {
  return {parameter,
          [=](const ExportSettings& settings) {
            return std::string(write(std::invoke(field, settings)));
          },
          [=](ExportSettings& settings, std::string_view text) {
            std::invoke(field, settings) = read(text);
          }};
}

ExportSetting text_field(const Parameter& parameter, std::string ExportSettings::*field) {
  return converted(parameter, field, std::identity(), std::identity());
}

template <class Field>
ExportSetting whole_field(const char* name, const char* help, Field field, double min, double max) {
  const Parameter parameter{name, Type::integer, help, {}, true, min, max};
  return converted(
      parameter, field,
      [=](std::string_view text) { return std::get<int>(parse_value(parameter, text)); },
      [](int value) { return std::to_string(value); });
}

template <class Number>
ExportSetting automatic_field(const char* name, const char* help,
                              std::optional<Number> ExportSettings::*field, double min,
                              double max) {
  const Parameter parameter{
      name,    std::is_integral_v<Number> ? Type::integer : Type::number, help, {}, true, min, max,
      {"auto"}};
  return converted(
      parameter, field,
      [=](std::string_view text) {
        return lower_case(trim(text)) == "auto"
                   ? std::nullopt
                   : std::optional(std::get<Number>(parse_value(parameter, text)));
      },
      [](auto value) { return value ? to_text(static_cast<double>(*value)) : "auto"; });
}

Parameter one_of(const char* name, const char* help, std::span<const std::string_view> names,
                 Type type = Type::choice) {
  return {.name = name, .type = type, .help = help, .choices = {names.begin(), names.end()}};
}

template <class Enum>
ExportSetting choice_field(const char* name, const char* help, Enum ExportSettings::*field,
                           std::span<const std::string_view> names) {
  return converted(
      one_of(name, help, names), field,
      [=](std::string_view text) { return choice_setting<Enum>(name, text, names); },
      [=](Enum value) { return name_of(names, value); });
}

constexpr std::array<std::string_view, 3> word_bits_names{"8", "16", "32"};
constexpr std::array<std::string_view, 5> usual_axes{"x,y,z", "x,y,-z", "x,-y,-z", "x,-z,y",
                                                     "-x,z,y"};

int read_word_bits(std::string_view text) {
  return 8 << choice_setting<int>("word-bits", text, word_bits_names);
}

Mat3 read_axes(std::string_view text) {
  const auto items = list_items(text);
  Mat3 axes(0);
  for (std::size_t row = 0; row < 3 && items.size() == 3; ++row) {
    const bool negated = items[row].starts_with('-');
    const bool has_sign = negated || items[row].starts_with('+');
    if (const auto axis = parse_name<Axis>(axis_names, items[row].substr(has_sign ? 1 : 0))) {
      axes[index_of(*axis)][static_cast<int>(row)] = negated ? -1 : 1;
    }
  }
  if (glm::determinant(axes) == 0) refuse_setting("axes", "each axis once, as in x,-z,y", text);
  return axes;
}

std::string write_axes(const Mat3& axes) {
  std::string text;
  for (const Axis stored : {Axis::x, Axis::y, Axis::z}) {
    const Vec3 source = unit_vector(stored) * axes;
    const Axis axis = dominant_axis(source);
    text += fmt::format(",{}{}", source[index_of(axis)] < 0 ? "-" : "", name_of(axis_names, axis));
  }
  return text.substr(1);
}

using TableSet = decltype(ExportSettings::tables);

TableSet read_tables(std::string_view text) {
  // Listing objects would turn the one BSP tree into several.
  if (lower_case(trim(text)) == "all")
    return TableSet()
        .set()
        .reset(static_cast<std::size_t>(TableKind::objects))
        .reset(static_cast<std::size_t>(TableKind::placements));
  TableSet tables;
  for (const std::string_view item : list_items(text)) {
    const auto table = parse_name<std::size_t>(table_names, item);
    if (!table) refuse_setting("tables", "all, or some of " + list_of(table_names, "and"), item);
    tables.set(*table);
  }
  if (tables.none()) refuse_setting("tables", "at least one table", text);
  return tables;
}

std::string write_tables(const TableSet& tables) {
  std::string text;
  for (std::size_t i = 0; i < tables.size(); ++i) {
    if (tables[i]) text += fmt::format("{}{}", text.empty() ? "" : ",", table_names[i]);
  }
  return text;
}

/// "edges:4,polygons:2". `read` takes a table and its number.
template <class Read>
ExportSetting per_table_field(const char* name, const char* help, PerTable ExportSettings::*field,
                              Read read) {
  const auto read_all = [=](std::string_view text) {
    PerTable numbers;
    for (const std::string_view item : list_items(text)) {
      const auto halves = split(item, ':');
      if (halves.size() != 2) refuse_setting(name, "TABLE:NUMBER, with commas between", item);
      const auto table = choice_setting<std::size_t>(name, halves[0], table_names);
      numbers[table] = read(name, static_cast<TableKind>(table), halves[1]);
    }
    return numbers;
  };
  const auto write_all = [](const PerTable& numbers) {
    std::string text;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (const auto number = numbers[i])
        text += fmt::format("{}{}:{}", text.empty() ? "" : ",", table_names[i], *number);
    }
    return text;
  };
  return converted({name, Type::text, help}, field, read_all, write_all);
}

auto index_reader(int min, int max) {
  return [=](std::string_view name, TableKind table, std::string_view text) {
    if (table == TableKind::normals || table == TableKind::dot_normals ||
        table == TableKind::ramps || table == TableKind::placements)
      refuse_setting(name, "used only for a table that has indices", name_of(table_names, table));
    return whole_setting(name, text, min, max);
  };
}

std::vector<ExportSetting> make_setting_table() {
  std::vector<std::string_view> templates;
  for (const Asset& asset : template_assets()) templates.push_back(split(asset.name, '.')[0]);
  templates.emplace_back("p8");
  return {
      text_field(
          one_of("template", "A built-in template, or a Mustache file", templates, Type::text),
          &ExportSettings::template_name),
      text_field({"name", Type::text, "What the symbols start with; by default the file's name"},
                 &ExportSettings::name),
      text_field({"object", Type::text, "Export only these objects, with commas between"},
                 &ExportSettings::object),
      converted(one_of("tables", "The tables to write, with commas between, or all", table_names,
                       Type::choices),
                &ExportSettings::tables, read_tables, write_tables),
      choice_field<Shapes>("polygons", "The faces that the engine can fill; others are split",
                           &ExportSettings::shapes, shapes_names),
      automatic_field("scale",
                      "Multiplies coordinates; auto is 1, or more if rounding would do damage",
                      &ExportSettings::scale, 1e-12, 1e12),
      whole_field("fraction-bits", "Fixed-point bits of a coordinate",
                  &ExportSettings::fraction_bits, 0, 30),
      automatic_field("normal-bits", "Fixed-point bits of a normal; auto is a word's less two",
                      &ExportSettings::normal_bits, 1, 30),
      converted(one_of("word-bits", "The size of every number", word_bits_names),
                &ExportSettings::word_bits, read_word_bits,
                [](int bits) { return std::to_string(bits); }),
      automatic_field("range", "The largest stored coordinate; auto is what a word holds",
                      &ExportSettings::range, 1, std::numeric_limits<int>::max()),
      choice_field<ByteOrder>("byte-order", "Of the words in a binary file",
                              &ExportSettings::byte_order, byte_order_names),
      converted(one_of("axes", "The editor's axes that become x, y and z", usual_axes, Type::text),
                &ExportSettings::axes, read_axes, write_axes),
      choice_field<Winding>("winding", "The order of corners, seen from the visible side",
                            &ExportSettings::winding, winding_names),
      automatic_field("first-index",
                      "The index of the first dot, polygon and node; auto is 1 in Lua, else 0",
                      &ExportSettings::first_index, 0, 1'000'000),
      whole_field("index-stride", "From one dot's index to the next", &ExportSettings::index_stride,
                  1, 1024),
      whole_field(
          "shades", "Steps of brightness in a ramp",
          [](auto& settings) -> auto& { return settings.screen.shades; }, 2, 64),
      choice_field<ColorFormat>("color-format",
                                "A palette entry as three numbers, or packed in one",
                                &ExportSettings::color_format, color_format_names),
      text_field({"clip", Type::text, "Export the frames of this clip"}, &ExportSettings::clip),
      automatic_field("frames", "How many poses of the clip; auto is 12 for each second",
                      &ExportSettings::frames, 1, max_export_frames),
      choice_field<Animate>("animate", "A frame holds every dot, or a matrix for each object",
                            &ExportSettings::animate, animate_names),
      choice_field<PolygonOrder>(
          "order", "Of polygons: one that draws right if there is one, or the document's",
          &ExportSettings::order, polygon_order_names),
      choice_field<Instancing>(
          "instances", "As a table of placements where that is possible, or written out in full",
          &ExportSettings::instances, instancing_names),
      per_table_field("table-bases", "A table's own first index, as in edges:1",
                      &ExportSettings::table_bases, index_reader(0, 1'000'000)),
      per_table_field("table-strides", "A table's own step between indices, as in edges:4",
                      &ExportSettings::table_strides, index_reader(1, 1024)),
      per_table_field("table-bits", "A table's own word size, as in normals:8,colors:8",
                      &ExportSettings::table_bits,
                      [](std::string_view name, TableKind, std::string_view text) {
                        return 8 << choice_setting<int>(name, text, word_bits_names);
                      }),
      choice_field<LuaData>("lua-data", "Lua's numbers as tables, or as strings for PICO-8's split",
                            &ExportSettings::lua_data, lua_data_names),
  };
}

}  // namespace

std::span<const ExportSetting> export_setting_table() {
  static const std::vector<ExportSetting> table = make_setting_table();
  return table;
}

}  // namespace ved
