#include <map>
#include <set>

#include "io/animation/fallback.hpp"
#include "io/codecs.hpp"
#include "io/color/colors.hpp"
#include "io/scene_checks.hpp"
#include "io/streams/byte_reader.hpp"
#include "io/streams/text_scanner.hpp"
#include "ved/base/image.hpp"
#include "ved/base/text.hpp"
#include "ved/base/unicode.hpp"
#include "ved/ops/voxels.hpp"

// MagicaVoxel's files: a row of chunks that hold models, a palette, layers, and a tree of nodes
// that places the models. Their z is up.

namespace ved::io {
namespace {

constexpr int max_vox_side = 256;
constexpr std::size_t max_vox_cells = std::size_t{1} << 30;
constexpr int max_vox_depth = 200;
constexpr std::size_t max_vox_visits = 10 * max_objects;

using VoxDictionary = std::map<std::string_view, std::string_view>;
using VoxColors = std::array<Rgb, 256>;

/// For a file without a palette: a cube of six levels, and then ramps of red, green, blue and gray.
VoxColors standard_vox_colors() {
  VoxColors colors;
  for (std::uint32_t i = 0; i < 215; ++i)
    colors[1 + i] = Rgb::from_hex(0xffffff - 0x33 * (i / 36 << 16 | i / 6 % 6 << 8 | i % 6));
  std::size_t next = 216;
  for (const std::uint32_t channels : {0x110000, 0x001100, 0x000011, 0x111111}) {
    for (std::uint32_t level = 14; level > 0; --level) {
      if (level % 3 != 0) colors[next++] = Rgb::from_hex(channels * level);
    }
  }
  return colors;
}

VoxDictionary read_vox_dictionary(ByteReader& in) {
  VoxDictionary entries;
  for (auto left = in.read<std::uint32_t>(); left > 0; --left) {
    const std::string_view key = in.take(in.read<std::uint32_t>());
    entries[key] = in.take(in.read<std::uint32_t>());
  }
  return entries;
}

/// Two bits each name the column of the first two rows' entries, and three more give the signs.
Mat3 vox_rotation(double code) {
  const int bits = code >= 0 && code < 128 ? static_cast<int>(code) : 0;
  const int first = bits & 3;
  const int second = bits >> 2 & 3;
  if (first == 3 || second == 3 || first == second) fail("{} is no rotation", code);
  const std::array columns{first, second, 3 - first - second};
  Mat3 rotation(0);
  for (int row = 0; row < 3; ++row)
    rotation[columns[row]][row] = (bits >> (4 + row) & 1) != 0 ? -1 : 1;
  return rotation;
}

Affine vox_placement(const VoxDictionary& frame) {
  Affine placement;
  if (const auto turn = frame.find("_r"); turn != frame.end())
    placement.linear = vox_rotation(parse_number(turn->second).value_or(-1));
  if (const auto move = frame.find("_t"); move != frame.end()) {
    TextScanner in(move->second);
    placement.offset = in.position();
  }
  return placement;
}

class VoxReader {
 public:
  explicit VoxReader(const Source& source) : source_(source) {}

  Loaded read() {
    if (source_.bytes.empty()) fail("the file is empty");
    if (!source_.bytes.starts_with("VOX ")) fail("it is damaged, or not what its extension says");
    ByteReader in(source_.bytes);
    in.naming_byte([&] {
      in.take(8);
      if (in.take(4) != "MAIN") fail("the main chunk is missing");
      const auto own_bytes = in.read<std::uint32_t>();
      const std::size_t end = in.offset() + 4 + own_bytes + ByteReader(in).read<std::uint32_t>();
      in.take(std::size_t{4} + own_bytes);
      while (in.offset() < end) read_chunk(in);
    });
    if (!nodes_.empty()) {
      show_node(0, {}, source_.object_name(), 0);
    } else if (!models_.empty()) {
      // Without a scene, a model stands on the ground, and any further ones are its later frames.
      has_frames_ = models_.size() > 1;
      show_model(0, {.offset = Vec3(0, 0, models_[0].size.z / 2)}, source_.object_name());
    }
    if (loaded_.scene.objects.empty()) fail("the file shows no voxels");
    if (has_frames_) loaded_.notes.emplace_back("only the first frame of the animation is read");
    if (has_hidden_parts_) loaded_.notes.emplace_back("hidden models are left out");
    drop_the_rest(loaded_);
    return std::move(loaded_);
  }

 private:
  struct Model {
    glm::ivec3 size{0};
    std::string_view voxels;  ///< Four bytes each: x, y, z and the color.
    std::optional<Mesh> mesh;
  };

  struct Node {
    VoxDictionary attributes;
    Affine placement;
    std::optional<std::uint32_t> layer;
    std::vector<std::uint32_t> children;
    std::optional<std::uint32_t> model;
  };

  void read_chunk(ByteReader& file) {
    const std::string_view kind = file.take(4);
    const auto own_bytes = file.read<std::uint32_t>();
    file.take(4);  // Any chunks within this one simply follow it.
    ByteReader in(file.take(own_bytes));
    if (kind == "SIZE") {
      const glm::ivec3 size{in.read<std::int32_t>(), in.read<std::int32_t>(),
                            in.read<std::int32_t>()};
      if (std::min({size.x, size.y, size.z}) < 0 ||
          std::max({size.x, size.y, size.z}) > max_vox_side)
        fail("a model is {} by {} by {}, but the limit is {} a side", size.x, size.y, size.z,
             max_vox_side);
      models_.push_back({size});
    } else if (kind == "XYZI") {
      if (models_.empty()) fail("voxels come before their model's size");
      models_.back().voxels = in.take(std::size_t{4} * in.read<std::uint32_t>());
    } else if (kind == "RGBA") {
      for (Rgb& color : std::span(colors_).subspan(1)) color = rgb_of(in.read<Pixel>());
    } else if (kind == "LAYR") {
      const auto layer = in.read<std::uint32_t>();
      if (read_vox_dictionary(in)["_hidden"] == "1") hidden_layers_.insert(layer);
    } else if (kind == "nTRN" || kind == "nGRP" || kind == "nSHP") {
      read_node(kind, in);
    }
  }

  void read_node(std::string_view kind, ByteReader& in) {
    const auto id = in.read<std::uint32_t>();
    Node& node = nodes_[id] = {read_vox_dictionary(in)};
    if (kind == "nTRN") {
      node.children = {in.read<std::uint32_t>()};
      in.take(4);
      node.layer = in.read<std::uint32_t>();
    }
    const auto count = in.read<std::uint32_t>();
    if (kind == "nGRP") {
      while (node.children.size() < count) node.children.push_back(in.read<std::uint32_t>());
      return;
    }
    has_frames_ |= count > 1;
    if (count > 0 && kind == "nTRN") node.placement = vox_placement(read_vox_dictionary(in));
    if (count > 0 && kind == "nSHP") node.model = in.read<std::uint32_t>();
  }

  void show_node(std::uint32_t id, const Affine& parent, const std::string& name, int depth) {
    if (depth > max_vox_depth || ++visits_ > max_vox_visits)
      fail("the scene's nodes form a loop, or are too many");
    const auto found = nodes_.find(id);
    if (found == nodes_.end()) fail("the scene's node {} is missing", id);
    Node& node = found->second;
    if (node.attributes["_hidden"] == "1" || (node.layer && hidden_layers_.contains(*node.layer))) {
      has_hidden_parts_ = true;
      return;
    }
    constexpr std::size_t longest_name = 200;
    const std::string_view given = node.attributes["_name"].substr(0, longest_name);
    const std::string own_name = given.empty() ? name : as_utf8(given);
    const Affine placement = parent * node.placement;
    if (node.model) show_model(*node.model, placement, own_name);
    for (const std::uint32_t child : node.children)
      show_node(child, placement, own_name, depth + 1);
  }

  Mesh mesh_of(const Model& model) {
    const glm::ivec3 size = model.size;
    if ((cell_count_ += static_cast<std::size_t>(size.x) * size.y * size.z) > max_vox_cells)
      fail("the models' boxes would pass the limit of {} cells", with_commas(max_vox_cells));
    ops::ColoredVoxels voxels(size);
    for (ByteReader in(model.voxels); in.bytes_left() > 0;) {
      const auto [x, y, z, color] = in.read<std::array<std::uint8_t, 4>>();
      if (!voxels.contains({x, y, z})) fail("the voxel at {},{},{} is outside its model", x, y, z);
      if (color != 0) voxels.fill({x, y, z}, index_for(color));
    }
    return ops::surface_of(voxels, source_.progress);
  }

  ColorIndex index_for(std::uint8_t color) {
    std::optional<ColorIndex>& index = indices_[color];
    if (!index)
      index =
          add_to_palette(loaded_.scene.palette, std::array{Ramp{colors_[color]}}, loaded_.notes)[0];
    return *index;
  }

  /// A model turns about the corner between voxels that is nearest its middle.
  void show_model(std::size_t number, const Affine& placement, const std::string& name) {
    if (number >= models_.size())
      fail("the scene shows model {}, but the file has {}", number,
           counted(models_.size(), "model"));
    Model& model = models_[number];
    if (!model.mesh) model.mesh = mesh_of(model);
    Mesh mesh = *model.mesh;
    if (mesh.polygon_count() == 0) return;
    require_object_count(loaded_.scene.objects.size() + 1);
    total_ = {total_.dots + mesh.dot_count(), total_.polygons + mesh.polygon_count(),
              total_.corners + mesh.corners.size()};
    require_within_limits(total_);
    for (Vec3& dot : mesh.dots.edit()) {
      const Vec3 z_up = placement(dot - Vec3(model.size / 2));
      dot = Vec3(z_up.x, z_up.z, -z_up.y) + 0.0;
      require_position(dot);
    }
    if (mirrors(placement)) {
      const std::span<DotId> corners = mesh.corners.edit();
      for (const PolygonId id : mesh.polygon_ids())
        std::reverse(&corners[mesh.starts[id]], corners.data() + mesh.starts[id + 1]);
    }
    loaded_.scene.objects.push_back({name, std::move(mesh)});
  }

  const Source& source_;
  Loaded loaded_;
  std::vector<Model> models_;
  std::map<std::uint32_t, Node> nodes_;
  std::set<std::uint32_t> hidden_layers_;
  VoxColors colors_ = standard_vox_colors();
  std::array<std::optional<ColorIndex>, 256> indices_;
  Counts total_;
  std::size_t cell_count_ = 0;
  std::size_t visits_ = 0;
  bool has_frames_ = false;
  bool has_hidden_parts_ = false;
};

}  // namespace

Loaded read_vox(const Source& source) { return VoxReader(source).read(); }

}  // namespace ved::io
