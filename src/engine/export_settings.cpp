#include "ved/engine/export_settings.hpp"

#include <glm/matrix.hpp>

#include "engine/assets.hpp"
#include "engine/setting_text.hpp"

namespace ved {
namespace {

/// A setting with its conversions from and to text. `field` picks its member of the settings.
template <class Field, class Read, class Write>
ExportSetting converted(ExportSetting setting, Field field, Read read, Write write) {
  setting.get = [=](const ExportSettings& settings) {
    return std::string(write(std::invoke(field, settings)));
  };
  setting.set = [=](ExportSettings& settings, std::string_view text) {
    std::invoke(field, settings) = read(text);
  };
  return setting;
}

template <class Field>
ExportSetting text_field(ExportSetting setting, Field field) {
  const auto same = [](std::string_view text) { return text; };
  return converted(std::move(setting), field, same, same);
}

template <class Field>
ExportSetting whole_field(std::string_view name, std::string_view help, Field field, int min,
                          int max) {
  return converted(
      {name, help, SettingKind::number}, field,
      [=](std::string_view text) { return whole_setting(name, text, min, max); },
      [](int value) { return std::to_string(value); });
}

template <class Field, class Read>
ExportSetting automatic_field(std::string_view name, std::string_view help, Field field,
                              Read read) {
  return converted(
      {name, help, SettingKind::number, {"auto"}}, field,
      [=](std::string_view text) {
        return lower_case(trim(text)) == "auto" ? std::nullopt : std::optional(read(name, text));
      },
      [](auto value) { return value ? to_text(static_cast<double>(*value)) : "auto"; });
}

template <class Enum, class Field>
ExportSetting choice_field(std::string_view name, std::string_view help, Field field,
                           std::span<const std::string_view> names) {
  return converted(
      {name, help, SettingKind::choice, {names.begin(), names.end()}}, field,
      [=](std::string_view text) { return choice_setting<Enum>(name, text, names); },
      [=](Enum value) { return name_of(names, value); });
}

auto whole_between(int min, int max) {
  return [=](std::string_view name, std::string_view text) {
    return whole_setting(name, text, min, max);
  };
}

double read_scale(std::string_view name, std::string_view text) {
  const auto scale = parse_number(text);
  if (!scale || *scale < 1e-12 || *scale > 1e12) {
    refuse_setting(name, "auto, or a number from 1e-12 to 1e12", text);
  }
  return *scale;
}

constexpr std::array<std::string_view, 3> word_bits_names{"8", "16", "32"};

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
  if (lower_case(trim(text)) == "all") return TableSet().set();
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

std::vector<ExportSetting> make_setting_table() {
  std::vector<std::string_view> templates;
  for (const Asset& asset : template_assets()) templates.push_back(split(asset.name, '.')[0]);
  return {
      text_field(
          {"template", "A built-in template, or a Mustache file", SettingKind::text, templates},
          &ExportSettings::template_name),
      text_field({"name", "What the symbols start with; by default the file's name"},
                 &ExportSettings::name),
      text_field({"object", "Export only the object of this name"}, &ExportSettings::object),
      converted({"tables",
                 "The tables to write, with commas between, or all",
                 SettingKind::choices,
                 {table_names.begin(), table_names.end()}},
                &ExportSettings::tables, read_tables, write_tables),
      choice_field<Shapes>("polygons", "The faces that the engine can fill; others are split",
                           &ExportSettings::shapes, shapes_names),
      automatic_field("scale", "Multiplies coordinates; auto is 1, or more for a tiny model",
                      &ExportSettings::scale, read_scale),
      whole_field("fraction-bits", "Fixed-point bits of a coordinate",
                  &ExportSettings::fraction_bits, 0, 30),
      automatic_field("normal-bits", "Fixed-point bits of a normal; auto is a word's less two",
                      &ExportSettings::normal_bits, whole_between(1, 30)),
      converted({"word-bits",
                 "The size of every number",
                 SettingKind::choice,
                 {word_bits_names.begin(), word_bits_names.end()}},
                &ExportSettings::word_bits, read_word_bits,
                [](int bits) { return std::to_string(bits); }),
      automatic_field("range", "The largest stored coordinate; auto is what a word holds",
                      &ExportSettings::range, whole_between(1, std::numeric_limits<int>::max())),
      choice_field<ByteOrder>("byte-order", "Of the words in a binary file",
                              &ExportSettings::byte_order, byte_order_names),
      converted({"axes",
                 "The editor's axes that become x, y and z",
                 SettingKind::text,
                 {"x,y,z", "x,y,-z", "x,-y,-z", "x,-z,y", "-x,z,y"}},
                &ExportSettings::axes, read_axes, write_axes),
      choice_field<Winding>("winding", "The order of corners, seen from the visible side",
                            &ExportSettings::winding, winding_names),
      automatic_field("first-index",
                      "The index of the first dot, polygon and node; auto is 1 in Lua, else 0",
                      &ExportSettings::first_index, whole_between(0, 1'000'000)),
      whole_field("index-stride", "From one dot's index to the next", &ExportSettings::index_stride,
                  1, 1024),
      whole_field(
          "shades", "Steps of brightness in a ramp",
          [](auto& settings) -> auto& { return settings.screen.shades; }, 2, 64),
      choice_field<ColorFormat>("color-format",
                                "A palette entry as three numbers, or packed in one",
                                &ExportSettings::color_format, color_format_names),
  };
}

}  // namespace

std::span<const ExportSetting> export_setting_table() {
  static const std::vector<ExportSetting> table = make_setting_table();
  return table;
}

}  // namespace ved
