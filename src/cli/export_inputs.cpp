#include "cli/export_inputs.hpp"

#include "cli/model_files.hpp"
#include "ved/io/merge.hpp"
#include "ved/ops/travel.hpp"

namespace ved::cli {
namespace {

/// Files tend to call their objects alike.
void name_after_file(Scene& scene, const Path& file) {
  const std::string stem = file.stem().string();
  for (Object& object : scene.objects)
    object.name = scene.objects.size() == 1 ? stem : stem + " " + object.name;
}

Loaded read_export_input(const Given& given) {
  const bool in_place = given_in_place(given).value_or(false);
  Loaded loaded = read_model(given);
  for (const ClipId clip : IdRange<ClipId>(in_place ? loaded.scene.clips.size() : 0))
    ops::take_out_travel(loaded.scene, clip);
  return loaded;
}

}  // namespace

Option more_files_option() {
  return {"MORE", "", "More models, to share one palette and scale with it", Occurs::repeated};
}

Loaded read_export_inputs(const Given& given) {
  Loaded all = read_export_input(given);
  if (given.has("MORE")) name_after_file(all.scene, given.text("FILE").value_or(""));
  for (const std::string& file : given.all("MORE")) {
    Given one = given;
    one.values["FILE"] = {file};
    Loaded more = read_export_input(one);
    name_after_file(more.scene, file);
    print_notes(file, merge_into(all.scene, more.scene, UnlikeClips::play_together));
    all.files_read.emplace_back(file);
    all.files_read.insert(all.files_read.end(), more.files_read.begin(), more.files_read.end());
  }
  return given.has("--time") ? in_given_pose(given, std::move(all)) : all;
}

}  // namespace ved::cli
