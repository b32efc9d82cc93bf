#pragma once

#include "target/starter/starter_layout.hpp"

namespace ved {

/// All that a starter's data holds.
struct StarterProgram {
  std::string title;
  StarterLayout layout;
  std::vector<std::string> clip_names;
  std::vector<StarterModel> models;  ///< Their polygons' colors are numbers of `palette`'s ramps.
  ScreenPalette palette;
  Rgb background;
  Light light;
  Target target;
  double looseness = 1;  ///< For `sparse_clip`.
  Notes notes;

  std::size_t ramp_count() const { return palette.shades.size() / palette.shade_count; }
};

struct DataFile {
  std::string name;
  std::string bytes;
};

struct StarterData {
  std::vector<DataFile> files;
  std::size_t size = 0;  ///< What it takes of the machine's room.
};

/// Every data file starts with a comment that has these words.
inline constexpr std::string_view starter_data_mark = "Model data by ved starter";

/// In the best draw order, and with the closest keys, that the machine has room for. Throws
/// TooLargeForStarter if there is none.
StarterProgram starter_program(std::span<const StarterInput> inputs, const Target& target,
                               std::span<const std::string> clips, Progress* progress);

StarterData starter_data(const StarterProgram& program);

/// The light's brightness, of 16384: the darkest, and the brightest.
std::pair<std::int64_t, std::int64_t> brightness_range(const Light& light);

/// Rounded after multiplying by `one`, with commas between. Throws an Error past 16 bits.
std::string starter_numbers(std::initializer_list<double> values, double one = 1);
std::string starter_numbers(const Vec3& vector, double one = 1);

}  // namespace ved
