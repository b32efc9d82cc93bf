#include "gui/dialogs/picture_filming.hpp"

#include <filesystem>
#include "gui/widgets/widgets.hpp"
#include "ved/picture/filming.hpp"

namespace ved::gui {
namespace {

constexpr std::size_t live_camera_choice = 1;
constexpr std::string_view first_frame_ending = "-0001";

}  // namespace

PictureFilming::PictureFilming(const Workbench& bench)
    : fps(bench.settings.frame_rate), scene_(bench.work().scene) {
  const Scene& scene = scene_;
  const Moment moment = bench.work().moment;
  const std::optional<CameraView>& in_view = bench.viewfinder.camera();
  const bool is_film = !moment.at_rest() && is_filmed(scene, moment.clip);
  if (is_film) chosen_ = live_camera_choice;
  for (const ObjectId id : cameras_in(scene)) {
    if (!is_film && in_view && in_view->object == id) chosen_ = choices_.size();
    choices_.push_back(scene.objects[id].name);
  }
}

void PictureFilming::draw_choice(const Ui& ui) {
  if (choices_.size() == live_camera_choice + 1) return;
  row(ui, "Through", "The camera that takes the picture. The clip's camera follows its cuts");
  choice_field("##through", chosen_,
               std::vector<std::string_view>(choices_.begin(), choices_.end()));
}

std::optional<std::string> PictureFilming::through() const {
  if (chosen_ < live_camera_choice) return std::nullopt;
  return chosen_ == live_camera_choice ? "" : choices_[chosen_];
}

bool PictureFilming::has_background(ClipId clip) const {
  return staging_at(scene_, {clip}).background.has_value();
}

Path first_frame_for(const Path& picture) {
  return picture.parent_path() /
         fmt::format("{}{}.png", picture.stem().string(), first_frame_ending);
}

Path frame_pattern_for(const Path& chosen) {
  std::string stem = chosen.stem().string();
  if (stem.ends_with(first_frame_ending)) stem.resize(stem.size() - first_frame_ending.size());
  Path pattern = is_frame_pattern(chosen)
                     ? chosen
                     : chosen.parent_path() / (stem + "-%04d" + chosen.extension().string());
  std::error_code missing;
  if (const Path first = frame_path(pattern, 1);
      first != chosen && std::filesystem::exists(first, missing))
    fail("there are such frames already; to replace them, choose {}", first.filename().string());
  return pattern;
}

}  // namespace ved::gui
