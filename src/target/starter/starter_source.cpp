#include "target/starter/starter_source.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <glm/matrix.hpp>
#include <map>
#include <set>

#include "target/export/names.hpp"
#include "target/starter/starter_colors.hpp"
#include "target/starter/starter_keys.hpp"
#include "ved/base/text.hpp"
#include "ved/render/camera.hpp"

namespace ved {
namespace {

constexpr double c_one = 16384;

using SourceRows = std::vector<std::string>;

std::string c_plane(const StarterPlane& plane) {
  return fmt::format("{{{{{}}},{}}}", starter_numbers(plane.normal, c_one),
                     starter_numbers({plane.distance}));
}

std::string c_place(const StarterPlace& place) {
  // The way back is a turn about y, then x, then z, as an orbit is.
  const Vec3 degrees = -orbit_angles(glm::transpose(place.rotation));
  const auto angle = [](double value) { return std::lround(value / 360 * 65536) & 0xffff; };
  return fmt::format("{{{}, {},{},{}, {}}}", starter_numbers(place.at), angle(degrees.y),
                     angle(degrees.x), angle(degrees.z), starter_numbers({1 - place.size}, c_one));
}

/// Hands out C names that differ from each other, in any letter case.
class CNames {
 public:
  std::string unused(std::string_view prefix, std::string_view text) {
    std::string word = to_identifier(lower_case(text));
    if (word.starts_with("model_")) word.erase(0, 6);
    const std::string stem = fmt::format("{}_{}", prefix, word);
    std::string name = stem;
    for (int number = 2; !taken_.insert(name).second; ++number)
      name = fmt::format("{}_{}", stem, number);
    return name;
  }

 private:
  std::set<std::string> taken_{"model_light", "model_ramps", "model_palette", "model_eye",
                               "model_sun",   "clip_speed",  "clip_polygon"};
};

class CSourceWriter {
 public:
  explicit CSourceWriter(const StarterProgram& program) : program_(program) {}

  StarterData data() {
    for (const StarterModel& model : program_.models) add_model(model);
    add_scene();
    // The renderer's own arrays.
    bytes_ += 11 * most_.dots + 32 * most_.corners + 48 * most_bones_ + 2 * most_sorted_ +
              4 * most_held() + 50 * std::min<std::size_t>(program_.layout.placements.size(), 96);
    const std::string heading =
        fmt::format("/* {}, which replaces this file. The model is {}. */\n", starter_data_mark,
                    program_.title);
    return {
        {{"model.h", heading + header()}, {"model.c", heading + "#include \"model.h\"\n" + text_}},
        bytes_};
  }

 private:
  /// An eighth of the room at most, but enough for any one polygon after its cuts.
  std::size_t most_held() const {
    constexpr std::size_t most_points = 16'000;
    if (hill_points_ == 0) return 0;
    const std::size_t room = starter_machine_for(program_.target).room / 8 / 4;
    return std::min({hill_points_, room, most_points}) + most_.corners + 12;
  }

  /// Returns its name, or a null pointer if it has no rows.
  std::string table(std::string_view type, std::string_view kind, const SourceRows& rows,
                    std::size_t bytes) {
    if (rows.empty()) return "0";
    // The number comes before the kind, so that no model's name can give the same.
    std::string name = fmt::format("table{}_{}", table_count_++, kind);
    text_ += fmt::format("\nstatic const {} {}[] = {{\n  {},\n}};\n", type, name,
                         fmt::join(rows, ",\n  "));
    bytes_ += bytes;
    return name;
  }

  std::string bone_tracks(const StarterModel& model, const StarterClip& clip,
                          const SparseClip& sparse) {
    SourceRows tracks;
    for (std::size_t bone = 0; bone < sparse.bones.size(); ++bone) {
      SourceRows keys;
      for (const std::size_t frame : sparse.bones[bone]) {
        const Affine& pose = model.bones[bone][clip.first_frame + frame];
        const Mat3 rows = glm::transpose(pose.linear);
        keys.push_back(fmt::format("{}, {}, {}, {}, {}", frame, starter_numbers(rows[0], c_one),
                                   starter_numbers(rows[1], c_one), starter_numbers(rows[2], c_one),
                                   starter_numbers(pose.offset)));
      }
      tracks.push_back(table("int16_t", "bone_keys", keys, 26 * keys.size()));
    }
    return table("Track", "bones", tracks, 4 * tracks.size());
  }

  std::string clip_row(const StarterModel& model, const StarterClip& clip) {
    const SparseClip sparse = sparse_clip(model, clip, program_.looseness);
    const std::string bones = bone_tracks(model, clip, sparse);
    SourceRows keys, ends, divides;
    for (const std::size_t frame : sparse.shape) {
      keys.push_back(std::to_string(frame));
      for (const StarterDot& dot : model.dots) {
        if (!dot.shaped.empty())
          keys.push_back(starter_numbers(dot.shaped[clip.first_frame + frame]));
      }
    }
    for (const PartOrder& order : sparse.orders) {
      if (!ends.empty()) ends.back() = std::to_string(order.first_frame);
      ends.push_back(std::to_string(clip.frames));
      for (const auto& [plane, front, back] : order.divides)
        divides.push_back(fmt::format("{{{}, {},{}}}", c_plane(plane), front, back));
    }
    const std::string shape = table("int16_t", "shape_keys", keys, 6 * keys.size());
    const std::string end_table = table("int16_t", "ends", ends, 2 * ends.size());
    // Blending and rounding can take a dot a little further out.
    const double radius = clip.radius + (clip.frames > 1 ? 2 * program_.looseness : 0) + 1;
    return fmt::format("{{{}, {}, {}, {}, {}, {}, {}}}",
                       std::max<std::int64_t>(std::llround(clip.seconds * 1000), 1), clip.frames,
                       starter_numbers({radius}), bones, shape, end_table,
                       table("Divide", "divides", divides, 12 * divides.size()));
  }

  /// Any two polygons along an edge will do, as only the exclusive or of their colors counts.
  static SourceRows edge_rows(const StarterModel& model) {
    std::map<Edge, std::vector<std::size_t>> sides;
    for (std::size_t i = 0; i < model.polygons.size(); ++i) {
      const std::vector<DotId>& corners = model.polygons[i].corners;
      for (std::size_t k = 0; k < corners.size(); ++k)
        sides[Edge::between(corners[k], corners[(k + 1) % corners.size()])].push_back(i);
    }
    SourceRows rows;
    for (auto& [edge, polygons] : sides) {
      if (polygons.size() % 2 == 1) polygons.push_back(model.polygons.size());
      for (std::size_t i = 0; i < polygons.size(); i += 2) {
        rows.push_back(fmt::format("{{{},{}, {},{}}}", edge.a.value, edge.b.value, polygons[i],
                                   polygons[i + 1]));
      }
    }
    return rows;
  }

  /// Returns the names of its tables of counts, dots and weights.
  std::string dot_tables(const StarterModel& model) {
    std::vector<int> counts(model.bones.size());
    SourceRows dots, weights;
    for (const StarterDot& dot : model.dots) {
      if (dot.shaped.empty()) dots.push_back(fmt::format("{{{}}}", starter_numbers(dot.rest)));
      if (dot.is_rigid()) {
        ++counts[dot.weights[0].bone];
        continue;
      }
      auto left = static_cast<std::int64_t>(c_one);
      for (const BoneShare& weight : dot.weights) {
        const std::int64_t share =
            &weight == &dot.weights.back() ? left : std::llround(weight.share * c_one);
        weights.push_back(fmt::format("{{{},{}}}", weight.bone, share));
        left -= share;
      }
    }
    const std::string count_table =
        table("uint16_t", "dots_of_bones", {fmt::format("{}", fmt::join(counts, ","))},
              2 * counts.size());
    const std::string dot_table = table("Vector", "dots", dots, 6 * dots.size());
    return fmt::format("{}, {}, {}", count_table, dot_table,
                       table("Weight", "weights", weights, 4 * weights.size()));
  }

  /// Returns the names of its tables of corners, polygons, nodes, parts and covers.
  std::string polygon_tables(const StarterModel& model) {
    SourceRows corners, polygons, nodes, parts, covers;
    std::size_t corner_count = 0;
    for (const StarterPolygon& polygon : model.polygons) {
      const std::vector<std::uint32_t> dots(polygon.corners.begin(), polygon.corners.end());
      corners.push_back(fmt::format("{}", fmt::join(dots, ",")));
      polygons.push_back(fmt::format("{{{}, {},{}, {}}}", c_plane(polygon.plane), corner_count,
                                     dots.size(), polygon.color * program_.palette.shade_count));
      corner_count += dots.size();
      most_.corners = std::max(most_.corners, dots.size());
    }
    for (const auto& [plane, first, count, front, back, next] : model.nodes) {
      nodes.push_back(
          fmt::format("{{{}, {},{}, {},{},{}}}", c_plane(plane), first, count, front, back, next));
    }
    for (const StarterPart& part : model.parts) {
      parts.push_back(fmt::format("{{{},{},{:d}, {},{}}}", part.bone, part.root, part.is_sorted,
                                  covers.size(), part.covers.size()));
      for (const auto& [under, over] : part.covers)
        covers.push_back(fmt::format("{{{},{}}}", under, over));
      if (part.is_sorted) most_sorted_ = std::max(most_sorted_, part.polygon_count);
    }
    if (model.role == StarterRole::hill) hill_points_ += corner_count + 2 * polygons.size();
    // A list keeps its order of evaluation, as arguments do not.
    const std::array names{table("uint16_t", "corners", corners, 2 * corner_count),
                           table("Polygon", "polygons", polygons, 14 * polygons.size()),
                           table("Node", "nodes", nodes, 18 * nodes.size()),
                           table("Part", "parts", parts, 10 * parts.size()),
                           table("Cover", "covers", covers, 4 * covers.size())};
    return fmt::format("{}", fmt::join(names, ", "));
  }

  void add_model(const StarterModel& model) {
    const std::string name = model_names_.emplace_back(names_.unused("model", model.name));
    text_ += fmt::format("\n/* {} */\n", name);
    const std::string dots = dot_tables(model);
    const std::string polygons = polygon_tables(model);
    constexpr std::array role_names{"PROP", "GROUND", "HILL"};
    const bool has_edges = model.is_convex && model.role != StarterRole::hill &&
                           starter_machine_for(program_.target).has_blitter();
    const SourceRows edges = has_edges ? edge_rows(model) : SourceRows();
    const std::string edge_table = table("Edge", "edges", edges, 8 * edges.size());
    SourceRows clips;
    for (const StarterClip& clip : model.clips) clips.push_back(clip_row(model, clip));
    const std::string clip_table = table("Clip", "clips", clips, 24 * clips.size());
    const auto is_shaped = [](const StarterDot& dot) { return !dot.shaped.empty(); };
    text_ += fmt::format(
        "\nconst Model {} = {{\n  {}, {}, {}, {}, {}, {}, {},\n  {},\n  {},\n  {}, {}}};\n", name,
        role_names[static_cast<std::size_t>(model.role)], model.bones.size(),
        std::ranges::count(model.dots, false, &StarterDot::is_rigid),
        std::ranges::count_if(model.dots, is_shaped), model.parts.size(), edges.size(),
        clips.size(), dots, polygons, edge_table, clip_table);
    bytes_ += 56;
    most_.dots = std::max(most_.dots, model.dots.size());
    most_.polygons = std::max(most_.polygons, model.polygons.size());
    most_bones_ = std::max(most_bones_, model.bones.size());
  }

  void add_scene() {
    SourceRows objects, ramps, colors;
    for (const auto& [model, place] : program_.layout.placements)
      objects.push_back(fmt::format("{{&{}, {}}}", model_names_[model], c_place(place)));
    for (std::size_t i = 0; i < program_.ramp_count(); ++i) {
      std::vector<int> shades;
      for (const Shade& shade : program_.palette.ramp(i)) shades.push_back(shade.color);
      ramps.push_back(fmt::format("{}", fmt::join(shades, ",")));
    }
    const int bits = program_.target.settings.screen.channel_bits;
    for (const Rgb color : program_.palette.colors) {
      colors.push_back(fmt::format("{{{},{},{}}}", channel_level(color.r, bits),
                                   channel_level(color.g, bits), channel_level(color.b, bits)));
    }
    text_ += fmt::format(R"(
const Placement scene_objects[] = {{
  {},
}};

const Place scene_camera = {};

const Vector model_light = {{{}}};

const uint8_t model_ramps[] = {{
  {},
}};

const uint8_t model_palette[][3] = {{
  {},
}};
)",
                         fmt::join(objects, ",\n  "), c_place(program_.layout.camera),
                         starter_numbers(unit_or_zero(program_.light.direction), c_one),
                         fmt::join(ramps, ",\n  "), fmt::join(colors, ",\n  "));
    bytes_ += 24 * objects.size() + program_.palette.shades.size() + 6 * colors.size();
  }

  std::string header() {
    std::string models, clips;
    for (std::size_t i = 0; i < model_names_.size(); ++i) {
      models += fmt::format("extern const Model {}; /* {}, at {} times the document's size. */\n",
                            model_names_[i], counted(program_.models[i].polygons.size(), "polygon"),
                            brief_text(program_.layout.sources[i].scale));
    }
    for (std::size_t i = 0; i < program_.clip_names.size(); ++i) {
      std::string name = names_.unused("clip", program_.clip_names[i]);
      for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
      clips += fmt::format("#define {} {}\n", name, i + 1);
    }
    const auto [darkest, brightest] = brightness_range(program_.light);
    const double focal = program_.layout.focal * program_.target.size.height;
    return fmt::format(
        R"(#ifndef MODEL_H
#define MODEL_H

#include "render.h"

{}{}
/* The scene lies around the origin, within this radius. */
#define SCENE_RADIUS {}
#define SCENE_OBJECTS {}
#define SCENE_CLIP {}
#define SCENE_FOCAL {}
extern const Placement scene_objects[];
extern const Place scene_camera;

/* Toward the light, in the camera's axes. Brightness runs from DARKEST to BRIGHTEST, of ONE. */
extern const Vector model_light;
#define MODEL_DARKEST {}
#define MODEL_BRIGHTEST {}

/* For each color of the models, screen colors from dark to lit. */
#define MODEL_SHADES {}
extern const uint8_t model_ramps[];

/* Red, green and blue, with as many bits as the machine has. The first is the background. */
#define SCREEN_COLORS {}
extern const uint8_t model_palette[][3];

/* Of any one model. */
#define MOST_DOTS {}
#define MOST_POLYGONS {}
#define MOST_CORNERS {}
#define MOST_BONES {}
#define MOST_SORTED {}

/* The room for hills' polygons that wait to be drawn, in points. */
#define MOST_HELD {}

#endif
)",
        models, clips, program_.layout.radius, program_.layout.placements.size(),
        clips.empty() ? 0 : 1, std::lround(std::clamp(focal, 16.0, 2047.0)), darkest, brightest,
        program_.palette.shade_count, program_.palette.colors.size(), most_.dots, most_.polygons,
        most_.corners, most_bones_, most_sorted_, most_held());
  }

  const StarterProgram& program_;
  CNames names_;
  std::vector<std::string> model_names_;
  std::string text_;
  int table_count_ = 0;
  std::size_t bytes_ = 0;
  Counts most_;  ///< The corners are of one polygon.
  std::size_t most_bones_ = 0;
  std::size_t most_sorted_ = 1;
  std::size_t hill_points_ = 0;  ///< With two more for each polygon, as hills.c holds them.
};

}  // namespace

StarterData c_data(const StarterProgram& program) { return CSourceWriter(program).data(); }

}  // namespace ved
