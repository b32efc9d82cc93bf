#include <utility>

#include "cli/model_files.hpp"
#include "ved/base/unicode.hpp"
#include "ved/cli/subcommand.hpp"
#include "ved/model/measure.hpp"
#include "ved/model/posing.hpp"
#include "ved/model/skin.hpp"

namespace ved::cli {
namespace {

std::string joints_json(const Scene& scene, const Moment& moment) {
  const std::vector<ObjectId> joints = joints_in(scene);
  const std::vector<Affine> placements = placements_of(scene, joints, moment);
  std::string listed;
  for (std::size_t i = 0; i < joints.size(); ++i) {
    const Object& joint = scene.objects[joints[i]];
    listed += fmt::format(R"({}{{"name": {}, "at": [{}]}})", i == 0 ? "" : ", ",
                          json_string(joint.name), to_text(placements[i](joint_position(joint))));
  }
  return listed;
}

void print_summary_json(const Summary& summary, const Scene& scene, const Moment& moment) {
  std::string listed;
  for (const Clip& clip : scene.clips) {
    listed += fmt::format(R"({}{{"name": {}, "seconds": {}}})", listed.empty() ? "" : ", ",
                          json_string(clip.name), to_text(clip.seconds));
  }
  // An empty model has its bounds at the origin, so that scripts always find numbers.
  const Bounds box = summary.bounds.empty() ? Bounds{Vec3(0), Vec3(0)} : summary.bounds;
  fmt::print(R"({{
  "objects": {},
  "dots": {},
  "polygons": {},
  "lines": {},
  "points": {},
  "colors": {},
  "bounds": {{"min": [{}], "max": [{}]}},
  "area": {},
  "volume": {},
  "closed": {},
  "clips": [{}],
  "joints": [{}]
}}
)",
             summary.objects, summary.dots, summary.faces, summary.lines, summary.points,
             summary.colors, to_text(box.min), to_text(box.max), to_text(summary.area),
             to_text(summary.volume), summary.closed, listed, joints_json(scene, moment));
}

void print_summary(const Summary& summary, const Scene& scene) {
  const auto row = [](std::string_view name, const auto& value) {
    fmt::print("{:<9} {}\n", name, value);
  };
  const auto number = [](double value) { return fmt::format("{:.10g}", value + 0.0); };
  const auto point = [&](const Vec3& at) {
    return fmt::format("{},{},{}", number(at.x), number(at.y), number(at.z));
  };
  const Bounds& box = summary.bounds;
  row("objects", summary.objects);
  row("dots", summary.dots);
  row("polygons", summary.faces);
  row("lines", summary.lines);
  row("points", summary.points);
  row("colors", summary.colors);
  row("bounds", box.empty() ? "none" : point(box.min) + " to " + point(box.max));
  row("area", number(summary.area));
  row("volume", number(summary.volume));
  row("closed", summary.closed ? "yes" : "no");
  if (const std::size_t count = joints_in(scene).size(); count > 0) row("joints", count);
  std::string_view label = "clips";
  for (const Clip& clip : scene.clips) {
    row(std::exchange(label, ""), fmt::format("{} ({} s)", clip.name, number(clip.seconds)));
  }
}

ExitStatus run_info(const Given& given) {
  const Loaded loaded = read_model(given);
  const Summary summary = summarize(in_given_pose(given, loaded).scene);
  given.has("--json") ? print_summary_json(summary, loaded.scene, given_moment(given, loaded.scene))
                      : print_summary(summary, loaded.scene);
  return ExitStatus::done;
}

ExitStatus run_convert(const Given& given) {
  const ModelWriter writer(given, "OUT");
  const Loaded loaded = in_given_pose(given, read_model(given, "IN"));
  writer.write(loaded.scene, loaded);
  return ExitStatus::done;
}

}  // namespace

void add_file_subcommands(Subcommands& table) {
  table.push_back({"info", "Print a model's counts, bounds, area, volume and clips",
                   with_pose_options({{"FILE", "", "The model", Occurs::required},
                                      {"--json", "", "Print JSON"},
                                      textures_option(),
                                      up_option()}),
                   run_info});
  table.push_back(
      {"convert", "Convert a model, and say what the new format could not hold",
       with_save_options(with_pose_options(
           {{"IN", "", "The model to read", Occurs::required},
            {"OUT", "",
             "The file to write, in the format of its extension, or - for standard output",
             Occurs::required}})),
       run_convert});
}

}  // namespace ved::cli
