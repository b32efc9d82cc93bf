#include "engine/export/tables.hpp"

#include <algorithm>
#include <numbers>

#include "ved/model/adjacency.hpp"
#include "ved/model/text.hpp"

namespace ved {
namespace {

std::vector<Vec3> exact_face_normals(const StoredModel& model) {
  std::vector<Vec3> normals;
  for (const PolygonId id : model.mesh.polygon_ids()) {
    normals.push_back(unit_normal(model.exact_outline(id)));
  }
  return normals;
}

/// Each face counts by its angle at the dot, so splitting a face changes nothing.
std::vector<Vec3> exact_dot_normals(const StoredModel& model) {
  std::vector<Vec3> normals(model.mesh.dot_count(), Vec3(0));
  for (const PolygonId id : model.mesh.polygon_ids()) {
    const Outline outline = model.exact_outline(id);
    const Vec3 normal = unit_normal(outline);
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec3 out = outline[outline.next(i)] - outline[i];
      const Vec3 in = outline[i] - outline[outline.previous(i)];
      const double turn = std::atan2(glm::dot(glm::cross(in, out), normal), glm::dot(in, out));
      normals[outline.corners[i]] += normal * (std::numbers::pi - turn);
    }
  }
  // Two faces back to back cancel out, and leave only noise.
  for (Vec3& normal : normals)
    normal = glm::length(normal) < 1e-9 ? Vec3(0) : glm::normalize(normal);
  return normals;
}

}  // namespace

/// Appends words to a table, and notes the first that does not fit.
class WordTables::Writer {
 public:
  Writer(const WordTables& owner, WordTable table) : owner_(owner), table_(std::move(table)) {
    const int bits = owner.settings_.word_bits;
    indices_ = {0, bits == 8 ? 255 : signed_range(bits).max};
  }

  void put(double value, NumberRange range, std::string_view remedy) {
    if (!range.holds(value) && table_.misfit.empty()) {
      const std::size_t column = table_.words.size() - table_.starts.back();
      table_.misfit =
          fmt::format("{} {}: {} is {}, which does not fit in {} to {}; {}", table_.noun,
                      table_.size(), table_.columns[std::min(column, table_.columns.size() - 1)],
                      to_text(value), range.min, range.max, remedy);
    }
    table_.words.push_back(range.holds(value) ? static_cast<std::int64_t>(value) : 0);
  }

  void put_vector(const Vec3& vector, NumberRange range, std::string_view remedy) {
    const Vec3 turned = owner_.settings_.axes * vector;
    for (int axis = 0; axis < 3; ++axis) put(turned[axis], range, remedy);
  }

  void put_index(double value) { put(value, indices_, "raise word-bits"); }

  void put_dot(DotId dot) {
    put_index(owner_.first_index() + 1.0 * dot * owner_.settings_.index_stride);
  }

  /// A polygon or a node, or none.
  template <class Tag>
  void put_link(Id<Tag> id) {
    if (!id.valid()) return table_.words.push_back(owner_.none());
    const NumberRange range{0, indices_.max == owner_.none() ? indices_.max - 1 : indices_.max};
    put(1.0 * owner_.first_index() + id, range, "raise word-bits");
  }

  void end_row() { table_.starts.push_back(table_.words.size()); }
  WordTable finish() { return std::move(table_); }

 private:
  const WordTables& owner_;
  WordTable table_;
  NumberRange indices_;
};

const WordTable& WordTables::operator[](TableId id) {
  const auto found = built_.find(id);
  return found != built_.end() ? found->second : built_.emplace(id, build(id)).first->second;
}

std::vector<TableId> WordTables::chosen() const {
  std::vector<TableId> ids;
  const auto offer = [&](TableKind kind, TableId id) {
    if (settings_.has(kind)) ids.push_back(id);
  };
  offer(TableKind::dots, TableId::dots);
  offer(TableKind::polygons, TableId::polygons);
  offer(TableKind::colors, TableId::colors);
  offer(TableKind::normals, TableId::normals);
  offer(TableKind::dot_normals, TableId::dot_normals);
  offer(TableKind::edges, TableId::edges);
  if (settings_.screen.fixed.empty()) offer(TableKind::ramps, TableId::palette);
  offer(TableKind::ramps, TableId::ramps);
  offer(TableKind::bsp, TableId::bsp_planes);
  offer(TableKind::bsp, TableId::bsp_nodes);
  return ids;
}

WordTable WordTables::build(TableId id) {
  switch (id) {
    case TableId::dots:
      return build_dots();
    case TableId::polygons:
      return build_polygons();
    case TableId::colors:
      return build_colors();
    case TableId::normals:
      return build_normals("normal", "each polygon's outward normal", exact_face_normals(model_));
    case TableId::dot_normals:
      return build_normals("dot normal", "each dot's outward normal", exact_dot_normals(model_));
    case TableId::edges:
      return build_edges();
    case TableId::palette:
      return build_palette();
    case TableId::ramps:
      return build_ramps();
    case TableId::bsp_planes: {
      std::vector<Vec3> normals;
      for (const ops::BspNode& node : model_.nodes) normals.push_back(node.plane.normal);
      return build_normals("BSP plane", "the normal of each node's plane", normals);
    }
    case TableId::bsp_nodes:
      break;
  }
  return build_nodes();
}

WordTable WordTables::build_dots() const {
  Writer table(*this, {"dot", "x, y, z", {"x", "y", "z"}, true, settings_.fraction_bits});
  for (const Vec3& dot : model_.mesh.dots) {
    table.put_vector(dot, coordinate_range(settings_),
                     "lower the scale, or raise word-bits or range");
    table.end_row();
  }
  return table.finish();
}

WordTable WordTables::build_polygons() const {
  Writer table(*this, {"polygon", "corner count, then that many dot indices", {"count", "dot"}});
  std::vector<DotId> corners;
  for (const PolygonId id : model_.mesh.polygon_ids()) {
    corners.assign(model_.mesh.polygon(id).begin(), model_.mesh.polygon(id).end());
    if (settings_.winding == Winding::clockwise && corners.size() >= 3) {
      // The same three corners stay first, so they span the same plane, and a quad folds alike.
      std::reverse(corners.begin(), corners.begin() + 3);
      std::reverse(corners.begin() + 3, corners.end());
    }
    table.put_index(corners.size());
    for (const DotId dot : corners) table.put_dot(dot);
    table.end_row();
  }
  return table.finish();
}

WordTable WordTables::build_colors() const {
  Writer table(*this, {"polygon", "each polygon's color", {"color"}});
  for (const Style& style : model_.mesh.styles) {
    table.put_index(palette_.wrap(style.color));
    table.end_row();
  }
  return table.finish();
}

WordTable WordTables::build_normals(std::string_view noun, std::string about,
                                    std::span<const Vec3> normals) const {
  const double one = std::ldexp(1.0, normal_bits());
  about += fmt::format(": x, y, z, of length {}", one);
  Writer table(*this, {noun, std::move(about), {"nx", "ny", "nz"}, true, normal_bits()});
  for (const Vec3& normal : normals) {
    table.put_vector(glm::round(normal * one), signed_range(settings_.word_bits),
                     "lower normal-bits");
    table.end_row();
  }
  return table.finish();
}

WordTable WordTables::build_edges() const {
  Writer table(*this, {"edge",
                       fmt::format("two dot indices, then two polygons ({} for none)", none()),
                       {"dot_a", "dot_b", "face_a", "face_b"}});
  const EdgeTable edges(model_.mesh);
  for (const EdgeId id : edges.ids()) {
    table.put_dot(edges[id].a);
    table.put_dot(edges[id].b);
    const auto uses = edges.uses(id);
    for (std::size_t i = 0; i < 2; ++i)
      table.put_link(i < uses.size() ? uses[i].polygon : PolygonId());
    table.end_row();
  }
  return table.finish();
}

const ScreenPalette& WordTables::screen_palette() {
  if (!screen_palette_) screen_palette_ = fit_palette(palette_, used_, settings_.screen);
  return *screen_palette_;
}

WordTable WordTables::build_palette() {
  const int bits = settings_.screen.channel_bits;
  const ColorFormat format = settings_.color_format;
  const bool packed = format != ColorFormat::channels;
  WordTable layout{
      "screen color", "the screen's colors: red, green, blue", {"red", "green", "blue"}};
  if (packed) {
    layout.about = fmt::format("the screen's colors as {}", name_of(color_format_names, format));
    layout.columns = {"packed"};
  }
  layout.about += fmt::format(", {} bits each", bits);
  Writer table(*this, layout);
  const auto level = [&](int channel) { return (channel * ((1 << bits) - 1) + 127) / 255; };
  for (Rgb color : screen_palette().colors) {
    if (format == ColorFormat::bgr) std::swap(color.r, color.b);
    if (packed) {
      table.put_index(level(color.r) << 2 * bits | level(color.g) << bits | level(color.b));
    } else {
      for (const int channel : {color.r, color.g, color.b}) table.put_index(level(channel));
    }
    table.end_row();
  }
  return table.finish();
}

WordTable WordTables::build_ramps() {
  const bool dither = settings_.screen.dither;
  Writer table(
      *this, {"ramp",
              fmt::format("for each color, {} shades from dark to lit: {}", settings_.screen.shades,
                          dither ? "screen color, other, mix of 16" : "screen color"),
              {"screen color"}});
  const std::size_t up_to_last_used = used_.rend() - std::find(used_.rbegin(), used_.rend(), true);
  for (std::size_t entry = 0; entry < up_to_last_used; ++entry) {
    for (const Shade& shade : screen_palette().ramp(entry)) {
      table.put_index(shade.color);
      if (!dither) continue;
      table.put_index(shade.other);
      table.put_index(shade.mix);
    }
    table.end_row();
  }
  return table.finish();
}

WordTable WordTables::build_nodes() const {
  Writer table(
      *this,
      {"BSP node",
       fmt::format("dot on the plane, first polygon, count, offset, front, back ({} for none)",
                   none()),
       {"dot", "first_polygon", "polygons_here", "offset", "front", "back"}});
  for (const ops::BspNode& node : model_.nodes) {
    table.put_dot(node.dot);
    table.put_link(node.first_polygon);
    table.put_index(node.polygon_count);
    // Each polygon before it takes a word for its count, and one for each corner.
    table.put_index(node.first_polygon + model_.mesh.starts[node.first_polygon]);
    table.put_link(node.front);
    table.put_link(node.back);
    table.end_row();
  }
  return table.finish();
}

}  // namespace ved
