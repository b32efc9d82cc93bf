#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "ved/base/progress.hpp"
#include "ved/model/scene.hpp"
#include "ved/platform/files.hpp"

namespace ved {

/// What other programs take a length of 1 for.
enum class Unit { none, meter, millimeter };
inline constexpr std::array<std::string_view, 3> unit_names{"units", "meters", "millimeters"};

struct FormatInfo {
  std::string_view extension;  ///< Lower case, with its dot.
  std::string_view label;
  bool writable = false;
  bool leaves_up_open = false;
  Unit unit = Unit::none;
};

/// Every model format that ved reads, `.ved` and `.v10` first.
std::span<const FormatInfo> model_formats();

/// By extension, in any letter case.
std::optional<FormatInfo> format_of(const Path& path);

/// Larger model files are refused unread.
inline constexpr std::size_t max_model_file_bytes = std::size_t{4} << 30;

/// Which of a file's axes points up. In the editor it is y.
enum class Up { y, z };
inline constexpr std::array<std::string_view, 2> up_names{"y", "z"};

/// What becomes of a texture: faces are cut along its colors, or each gets its mean color.
enum class TextureReading { trace, mean };
inline constexpr std::array<std::string_view, 2> texture_reading_names{"trace", "mean"};

/// How a GLB or an OBJ holds colors: as a material for each, on the vertices, or in a small
/// texture.
enum class ColorStorage { materials, vertex, atlas };
inline constexpr std::array<std::string_view, 3> color_storage_names{"materials", "vertex",
                                                                     "atlas"};

/// The choices that some formats leave open. Saving a file as it was read keeps them.
struct Dialect {
  bool text = false;           ///< STL and PLY as text, not binary.
  bool linear_colors = false;  ///< An OBJ's materials as amounts of light, not sRGB.
  bool triangles = false;      ///< OBJ, PLY and OFF without larger polygons.
  bool skin = false;           ///< GLB with its rigid parts as one skin.
  bool bare_gray = false;      ///< OBJ, PLY and OFF with no color for light gray, if they can.
  bool own_size = false;       ///< .V10 only rounded, and never scaled to fit.
  ColorStorage colors = ColorStorage::materials;
  std::optional<Up> up;  ///< For OBJ, STL, PLY and OFF. Usually z in STL, and y in the others.
  std::string title;     ///< The first 80 bytes of a binary STL from another program.
};

/// The form in which to save a model that was read in the form `read`. Its own file keeps that
/// form, besides what is asked for. Any other file keeps only the model's size.
Dialect dialect_to_save(Dialect asked, const Dialect& read, bool is_own_file);

struct Loaded {
  Scene scene;
  Notes notes;
  /// True if saving the scene over the file would keep all that the file holds. False after
  /// dropping normals, texture coordinates, textures, animation and the like.
  bool complete = true;
  std::vector<std::string> dropped;  ///< Why it is not complete: "normals", "comments".
  Dialect dialect;
  std::vector<Path> files_read;  ///< Besides the model: libraries, textures and buffers.

  void drop(std::string_view what);
};

/// Throws an Error that names the file, the place in it and the cause.
/// `up` counts only for a format that leaves it open.
Loaded load_scene(const Path& path, Progress* progress = nullptr, std::optional<Up> up = {},
                  TextureReading textures = TextureReading::trace);

/// The same for bytes in memory. `name` gives the format, and stands in messages. Material
/// libraries and texture files count as missing.
Loaded parse_scene(std::string_view bytes, const Path& name);

/// For each object, its polygons in the order to write them.
using FaceOrder = std::vector<std::vector<PolygonId>>;

/// Chooses the order of an OBJ's faces. It gets the scene as the file will hold it, and the order
/// that groups the faces by color.
using FaceOrdering = std::function<FaceOrder(const Scene& scene, FaceOrder by_color)>;

struct SaveOptions {
  std::optional<double> scale;  ///< About the origin. Overrides the fitting for .V10.
  Dialect dialect;
  bool is_copy = false;     ///< The document lives on elsewhere, and with it its live mirrors.
  FaceOrdering face_order;  ///< Without it, an OBJ's faces are grouped by color.
};

/// What a file of this name could not hold of the scene, or would change. Empty if nothing.
/// Throws an Error if the scene cannot be saved that way at all.
Notes losses_on_save(const Scene& scene, const Path& path, const SaveOptions& options = {});

/// Writes atomically, and returns the losses.
Notes save_scene(const Scene& scene, const Path& path, const SaveOptions& options = {},
                 Progress* progress = nullptr);

struct Encoded {
  std::string bytes;
  Notes losses;
};

/// The same into memory, where an OBJ has no material library. `name` gives the format.
Encoded encode_scene(const Scene& scene, const Path& name, const SaveOptions& options = {},
                     Progress* progress = nullptr);

}  // namespace ved
