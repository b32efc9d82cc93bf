#include "cli/model_files.hpp"

#include "ved/model/evaluation.hpp"
#include "ved/model/posing.hpp"
#include "ved/target/face_order.hpp"

namespace ved::cli {
namespace {

bool leaves_up_open(const Path& file) {
  return format_of(file).value_or(FormatInfo()).leaves_up_open;
}

}  // namespace

Option up_option() {
  return Option("--up", "",
                "The upward axis of OBJ, STL, PLY and OFF files (z for STL, y for the others)")
      .one_of(up_names);
}

Option textures_option() {
  return Option("--textures", "",
                "Cut faces along a texture's colors (trace), or give each its mean color")
      .one_of(texture_reading_names);
}

Loaded read_model(const Given& given, std::string_view option) {
  const std::string file = given.text(option).value_or("");
  const std::optional<Up> up = given.choice<Up>("--up", up_names);
  const TextureReading textures = given.choice<TextureReading>("--textures", texture_reading_names)
                                      .value_or(TextureReading::trace);
  Loaded loaded;
  with_progress("Reading",
                [&](Progress& progress) { loaded = load_scene(file, &progress, up, textures); });
  if (up && option == "FILE" && !leaves_up_open(file))
    loaded.notes.emplace_back("--up is ignored, as this format says which way is up");
  print_notes(file, loaded.notes);
  return loaded;
}

std::vector<Option> with_pose_options(std::vector<Option> options) {
  options.emplace_back("--clip", "NAME", "Take a pose of this clip, as a still model");
  options.push_back(Option("--time", "SECONDS", "The time of that pose (0)")
                        .taking(ParameterType::number, 0, max_coordinate));
  return options;
}

Moment given_moment(const Given& given, const Scene& scene) {
  const std::optional<std::string> name = given.text("--clip");
  if (!name && given.has("--time")) throw UsageError("--time needs --clip");
  if (!name) return {};
  return {find_clip(scene, *name), given.get<double>("--time").value_or(0)};
}

Loaded in_given_pose(const Given& given, Loaded loaded) {
  const Moment moment = given_moment(given, loaded.scene);
  if (moment.at_rest()) return loaded;
  loaded.scene = posed_scene(std::move(loaded.scene), moment);
  for (const Object& object : loaded.scene.objects) validate(object.mesh);
  loaded.drop("the animation");
  return loaded;
}

std::vector<Option> with_travel_options(std::vector<Option> options) {
  options.emplace_back("--in-place", "",
                       "Take out a clip's travel over the ground (the default on sprite sheets)");
  options.emplace_back("--travel", "", "Keep that travel (the default elsewhere)");
  return options;
}

std::optional<bool> given_in_place(const Given& given) {
  const bool in_place = given.has("--in-place");
  if (in_place && given.has("--travel"))
    throw UsageError("choose --in-place or --travel, not both");
  return in_place || given.has("--travel") ? std::optional(in_place) : std::nullopt;
}

std::vector<Option> with_save_options(std::vector<Option> options) {
  options.insert(
      options.end(),
      {Option("--scale", "F", "Scale the output about the origin, instead of fitting it to .V10")
           .taking(ParameterType::number, 1e-12, 1e12),
       {"--text", "", "Write STL or PLY as text, not binary"},
       {"--triangles", "", "Write OBJ, PLY or OFF in triangles"},
       {"--skin", "", "Write a GLB's rigid parts as one skin, for engines that play only skins"},
       {"--linear", "", "Write an OBJ's colors in linear light, as Blender reads them"},
       Option("--colors", "", "How a GLB or an OBJ holds its colors (materials)")
           .one_of(color_storage_names),
       textures_option(),
       up_option(),
       Option("--output-up", "", "The same for the output alone").one_of(up_names),
       Destination::format_option("ved"),
       Destination::force_option()});
  return options;
}

ModelWriter::ModelWriter(const Given& given, std::string_view option)
    : input_(given.text("IN").value_or("")),
      destination_(given, option),
      format_name_(destination_.format_name("ved")),
      options_{.scale = given.get<double>("--scale"),
               .dialect = {.text = given.has("--text"),
                           .linear_colors = given.has("--linear"),
                           .triangles = given.has("--triangles"),
                           .skin = given.has("--skin"),
                           .colors = given.choice<ColorStorage>("--colors", color_storage_names)
                                         .value_or(ColorStorage::materials),
                           .up = given.choice<Up>(given.has("--output-up") ? "--output-up" : "--up",
                                                  up_names)}},
      stamp_(FileStamp::of(destination_.name())),
      forced_(given.has("--force")) {
  losses_on_save({}, format_name_);
  const std::string extension = extension_of(format_name_);
  if (given.has("--colors") && extension != ".glb" && extension != ".obj")
    print_notes(destination_.name(), {"--colors is ignored, as it is only for GLB and OBJ"});
  if (options_.dialect.up && !leaves_up_open(format_name_) &&
      (given.has("--output-up") || !leaves_up_open(input_))) {
    print_notes(destination_.name(),
                {"the up axis is ignored, as this format says which way is up"});
  }
}

void ModelWriter::write(const Scene& scene, const Loaded& loaded,
                        std::vector<Path> also_read) const {
  destination_.guard_model(scene, loaded, std::move(also_read));
  SaveOptions options = options_;
  options.is_copy = !input_.empty() && !destination_.is(input_);
  options.face_order = keeping_draw_order;
  const bool is_own_file = destination_.is(input_);
  if (is_own_file && !forced_ && FileStamp::of(input_) != stamp_)
    fail("{}: another program has changed it meanwhile", input_);
  options.dialect = dialect_to_save(options.dialect, loaded.dialect, is_own_file);
  options.dialect.title = loaded.dialect.title;  // A conversion carries it over, or says it cannot.
  Notes losses;
  with_progress("Writing", [&](Progress& progress) {
    if (!destination_.is_standard_output()) {
      losses = save_scene(scene, format_name_, options, &progress);
      return;
    }
    const Encoded encoded = encode_scene(scene, format_name_, options, &progress);
    destination_.write(encoded.bytes);
    losses = encoded.losses;
    if (extension_of(format_name_) == ".obj" && options.dialect.colors == ColorStorage::materials)
      losses.emplace_back("there is no material library, so only ved finds the colors");
  });
  print_notes(destination_.name(), losses);
  if (loaded.complete) return;
  const std::vector<std::string_view> dropped(loaded.dropped.begin(), loaded.dropped.end());
  print_notes(input_, {"ved does not read all of this file, so the output lacks " +
                       list_of(dropped, "and")});
}

}  // namespace ved::cli
