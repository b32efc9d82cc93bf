#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "target/export/stored_model.hpp"
#include "ved/base/progress.hpp"
#include "ved/model/adjacency.hpp"

namespace ved {

/// Some of the settings' tables are two, and a clip adds those for its frames.
enum class TableId {
  dots,
  polygons,
  colors,
  normals,
  dot_normals,
  edges,
  palette,
  ramps,
  bsp_planes,
  bsp_nodes,
  objects,
  pivots,
  frame_dots,
  frame_normals,
  frame_dot_normals,
  matrices,
  placements,
  frame_placements,
};
inline constexpr std::array<std::string_view, 18> table_id_names{
    "dots",     "polygons",   "colors",          "normals",       "dot_normals",
    "edges",    "palette",    "ramps",           "bsp_planes",    "bsp_nodes",
    "objects",  "pivots",     "frame_dots",      "frame_normals", "frame_dot_normals",
    "matrices", "placements", "frame_placements"};

inline constexpr std::array<std::string_view, 4> pivot_columns{"pivot_x", "pivot_y", "pivot_z",
                                                               "radius"};
inline constexpr std::array<std::string_view, 12> matrix_columns{
    "xx", "xy", "xz", "yx", "yy", "yz", "zx", "zy", "zz", "tx", "ty", "tz"};

inline constexpr std::array<std::string_view, 15> placement_columns{
    "object", "x",  "y",  "z",  "radius", "xx", "xy",      "xz",
    "yx",     "yy", "yz", "zx", "zy",     "zz", "mirrored"};

/// What stands for no polygon or no node: a word with every bit set.
constexpr int none_in(int word_bits) { return word_bits == 8 ? 255 : -1; }

/// Rows of words, exactly as they are written.
struct WordTable {
  std::string_view noun;  ///< What a row is.
  std::string about;      ///< For a comment above it.
  /// If a row is longer, the last column repeats.
  std::vector<std::string_view> columns;
  bool is_signed = false;
  int fraction_bits = 0;
  int word_bits = 16;
  std::vector<std::int64_t> words;
  std::vector<std::size_t> starts{0};
  /// Names the first value that does not fit in its word. Empty if all do.
  std::string misfit;

  std::size_t size() const { return starts.size() - 1; }
  std::span<const std::int64_t> row(std::size_t index) const {
    return {words.data() + starts[index], words.data() + starts[index + 1]};
  }
};

/// Turns a model into tables, each when it is first asked for.
class WordTables {
 public:
  /// `settings.first_index` counts as 0 if unset. The arguments must outlive this.
  WordTables(const StoredModel& model, const Palette& palette, const ExportSettings& settings,
             const Progress* progress = nullptr)
      : model_(model),
        palette_(palette),
        settings_(settings),
        progress_(progress),
        used_(used_colors(model.mesh, palette)) {}

  const WordTable& operator[](TableId id);

  /// Those that the settings ask for, in the order that they are written.
  std::vector<TableId> chosen() const;

  /// Placements have matrices of their own.
  bool has_matrices() const {
    return settings_.moves_parts() && !settings_.has(TableKind::placements);
  }

  const StoredModel& model() const { return model_; }
  const ExportSettings& settings() const { return settings_; }
  bool uses_color(std::size_t entry) const { return used_[entry]; }
  const Palette& palette() const { return palette_; }
  int normal_bits() const {
    return settings_.normal_bits.value_or(settings_.bits_of(TableKind::normals) - 2);
  }
  /// Of the placements' matrices: as many as the largest of their numbers leaves room for.
  int placement_bits() const;
  int first_index() const { return settings_.first_index.value_or(0); }

  /// How other tables point to a row, with its table's base and stride.
  std::int64_t index_into(TableKind table, std::size_t row) const;

  /// A polygon's dots, in the order that they are written.
  std::vector<DotId> written_corners(PolygonId id) const;

  /// No two are alike, even in capitals.
  const std::string& part_identifier(std::size_t part);

  const EdgeTable& edges();
  /// The faces at a dot, in their order.
  std::span<const PolygonId> faces_at(DotId dot);

 private:
  class Writer;

  WordTable build(TableId id);
  WordTable build_dots(std::span<const StoredFrame> frames, bool of_clip) const;
  WordTable build_polygons() const;
  WordTable build_colors() const;
  WordTable build_normals(TableKind kind, std::string_view noun, std::string about,
                          std::span<const Vec3> normals) const;
  WordTable build_edges();
  WordTable build_palette();
  WordTable build_ramps();
  WordTable build_nodes() const;
  WordTable build_objects() const;
  WordTable build_pivots() const;
  WordTable build_matrices() const;
  WordTable build_placements(std::span<const StoredFrame> frames, bool of_clip) const;
  const ScreenPalette& screen_palette();

  const StoredModel& model_;
  const Palette& palette_;
  const ExportSettings& settings_;
  const Progress* progress_;
  std::vector<bool> used_;
  std::optional<ScreenPalette> screen_palette_;
  std::optional<EdgeTable> edges_;
  std::optional<Buckets<PolygonId>> dot_faces_;
  std::vector<std::string> part_identifiers_;
  std::map<TableId, WordTable> built_;
};

}  // namespace ved
