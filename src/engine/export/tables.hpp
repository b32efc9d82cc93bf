#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "engine/stored_model.hpp"

namespace ved {

/// The `ramps` and `bsp` of the settings are two tables each.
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
};
inline constexpr std::array<std::string_view, 10> table_id_names{
    "dots",  "polygons", "colors", "normals",    "dot_normals",
    "edges", "palette",  "ramps",  "bsp_planes", "bsp_nodes"};

/// Rows of words, exactly as they are written.
struct WordTable {
  std::string_view noun;  ///< What a row is.
  std::string about;      ///< For a comment above it.
  /// If a row is longer, the last column repeats.
  std::vector<std::string_view> columns;
  bool is_signed = false;
  int fraction_bits = 0;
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
  WordTables(const StoredModel& model, const Palette& palette, const ExportSettings& settings)
      : model_(model),
        palette_(palette),
        settings_(settings),
        used_(used_colors(model.mesh, palette)) {}

  const WordTable& operator[](TableId id);

  /// Those that the settings ask for, in the order that they are written.
  std::vector<TableId> chosen() const;

  const StoredModel& model() const { return model_; }
  const ExportSettings& settings() const { return settings_; }
  bool uses_color(std::size_t entry) const { return used_[entry]; }
  int normal_bits() const { return settings_.normal_bits.value_or(settings_.word_bits - 2); }
  int first_index() const { return settings_.first_index.value_or(0); }

  /// What stands for no polygon or no node: a word with every bit set.
  int none() const { return settings_.word_bits == 8 ? 255 : -1; }

 private:
  class Writer;

  WordTable build(TableId id);
  WordTable build_dots() const;
  WordTable build_polygons() const;
  WordTable build_colors() const;
  WordTable build_normals(std::string_view noun, std::string about,
                          std::span<const Vec3> normals) const;
  WordTable build_edges() const;
  WordTable build_palette();
  WordTable build_ramps();
  WordTable build_nodes() const;
  const ScreenPalette& screen_palette();

  const StoredModel& model_;
  const Palette& palette_;
  const ExportSettings& settings_;
  std::vector<bool> used_;
  std::optional<ScreenPalette> screen_palette_;
  std::map<TableId, WordTable> built_;
};

}  // namespace ved
