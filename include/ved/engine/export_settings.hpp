#pragma once

#include <array>
#include <bitset>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ved/engine/screen_palette.hpp"
#include "ved/model/parameter.hpp"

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

enum class TableKind { dots, polygons, colors, normals, dot_normals, edges, ramps, bsp };
inline constexpr std::array<std::string_view, 8> table_names{
    "dots", "polygons", "colors", "normals", "dot-normals", "edges", "ramps", "bsp"};

struct ExportSettings {
  std::string template_name = "c";  ///< Built in, or a file's path.
  std::string name;                 ///< Of the symbols. Empty: the object's or the file's.
  std::string object;               ///< The one object to export. Empty: all, as one.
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
