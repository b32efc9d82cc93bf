#include "gui/dialogs/picture_filming.hpp"

#include "gui/widgets/widgets.hpp"
#include "ved/picture/filming.hpp"

namespace ved::gui {
namespace {

constexpr std::size_t live_camera_choice = 1;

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

Path frame_pattern_for(const Path& chosen) {
  return is_frame_pattern(chosen) ? chosen : Path(chosen).replace_extension() / "%04d.png";
}

}  // namespace ved::gui
