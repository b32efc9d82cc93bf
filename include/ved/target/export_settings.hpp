#pragma once

#include <array>
#include <bitset>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ved/base/parameter.hpp"
#include "ved/target/screen_palette.hpp"

namespace ved {

enum class ByteOrder { little, big };
inline constexpr std::array<std::string_view, 2> byte_order_names{"little", "big"};

/// The order of a face's corners, as seen from its visible side.
enum class Winding { counter_clockwise, clockwise };
inline constexpr std::array<std::string_view, 2> winding_names{"ccw", "cw"};

/// Which faces an engine can fill. Others are split.
enum class Shapes { any, convex, triangles };
inline constexpr std::array<std::string_view, 3> shapes_names{"any", "convex", "triangles"};

/// A screen color as three numbers, or packed into one with red or blue in the highest bits.
enum class ColorFormat { channels, rgb, bgr };
inline constexpr std::array<std::string_view, 3> color_format_names{"channels", "rgb", "bgr"};

enum class TableKind {
  dots,
  polygons,
  colors,
  normals,
  dot_normals,
  edges,
  ramps,
  bsp,
  objects,
  placements
};
inline constexpr std::array<std::string_view, 10> table_names{
    "dots",  "polygons", "colors", "normals", "dot-normals",
    "edges", "ramps",    "bsp",    "objects", "placements"};

/// By TableKind, where a table differs from the rest.
using PerTable = std::array<std::optional<int>, table_names.size()>;

/// What a frame holds: every dot, or a matrix for each object.
enum class Animate { dots, parts };
inline constexpr std::array<std::string_view, 2> animate_names{"dots", "parts"};

/// Whether polygons are listed in an order that draws right, or as the document has them.
enum class PolygonOrder { automatic, kept };
inline constexpr std::array<std::string_view, 2> polygon_order_names{"auto", "kept"};

/// Whether instances become a table of placements where the export can have one, or always copies.
enum class Instancing { automatic, expanded };
inline constexpr std::array<std::string_view, 2> instancing_names{"auto", "expanded"};

/// How Lua gets its numbers: in tables, or in strings for PICO-8's `split`.
enum class LuaData { tables, strings };
inline constexpr std::array<std::string_view, 2> lua_data_names{"tables", "strings"};

inline constexpr int max_export_frames = 1'000;

/// Unset means no limit.
struct Budgets {
  std::optional<std::size_t> dots;
  std::optional<std::size_t> polygons;
  std::optional<std::size_t> corners;     ///< Of one polygon.
  std::optional<std::size_t> bytes;       ///< Of the exported tables.
  std::optional<std::size_t> tokens;      ///< Of a Lua export, as PICO-8 counts them.
  std::optional<std::size_t> characters;  ///< Of a Lua export.
  std::optional<std::size_t> coordinate;  ///< As stored, either way. An automatic scale keeps it.

  bool operator==(const Budgets&) const = default;
};

struct ExportSettings {
  std::string template_name = "c";  ///< Built in, or a file's path.
  std::string name;                 ///< Of the symbols. Empty: the object's or the file's.
  std::string object;               ///< The objects to export, with commas between. Empty: all.
  std::optional<double> scale;      ///< Unset: 1, or more for a model too small to round.
  int fraction_bits = 0;
  std::optional<int> normal_bits;  ///< Unset: two less than the word has.
  int word_bits = 16;
  std::optional<int> range;  ///< The largest stored coordinate. Unset: what a word holds.
  ByteOrder byte_order = ByteOrder::little;
  Mat3 axes{1};  ///< From the editor's to the engine's. It only swaps and negates.
  Winding winding = Winding::counter_clockwise;
  std::optional<int> first_index;  ///< Unset: 1 for Lua, and 0 otherwise.
  int index_stride = 1;
  Shapes shapes = Shapes::any;
  std::bitset<table_names.size()> tables = 0b111;  ///< By TableKind.
  ScreenColors screen;
  ColorFormat color_format = ColorFormat::channels;
  std::string clip;           ///< Empty: a still model.
  std::optional<int> frames;  ///< Of the clip. Unset: 12 for each second.
  Animate animate = Animate::dots;
  PolygonOrder order = PolygonOrder::automatic;
  Instancing instances = Instancing::automatic;
  PerTable table_bases;
  PerTable table_strides;
  PerTable table_bits;
  LuaData lua_data = LuaData::tables;
  Budgets budgets;  ///< The target's, for the automatic scale and an export's notes.

  bool moves_dots() const { return !clip.empty() && animate == Animate::dots; }
  bool moves_parts() const { return !clip.empty() && animate == Animate::parts; }
  /// Each object then has its own run of polygons, in its own order or BSP tree.
  bool lists_objects() const {
    return has(TableKind::objects) || has(TableKind::placements) || moves_parts();
  }
  int bits_of(TableKind table) const {
    return table_bits[static_cast<std::size_t>(table)].value_or(word_bits);
  }
  bool has(TableKind table) const { return tables[static_cast<std::size_t>(table)]; }
  void add(TableKind table) { tables.set(static_cast<std::size_t>(table)); }
  bool operator==(const ExportSettings&) const = default;
};

/// Command line options, target files and the dialog all come from these. A number's `choices` are
/// words that may stand for one, such as "auto".
struct ExportSetting : Parameter {
  std::function<std::string(const ExportSettings&)> get;
  /// Throws the Error "NAME must be ..., not '...'", and then changes nothing.
  std::function<void(ExportSettings&, std::string_view)> set;
};

std::span<const ExportSetting> export_setting_table();

}  // namespace ved
