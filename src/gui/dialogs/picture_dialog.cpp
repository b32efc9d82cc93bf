#include <algorithm>

#include "gui/backend/texture.hpp"
#include "gui/dialogs/dialogs.hpp"
#include "gui/dialogs/picture_filming.hpp"
#include "gui/dialogs/picture_finish.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/picture/picture.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved::gui {
namespace {

constexpr std::array<std::string_view, 5> picture_kind_labels{
    "PNG picture", "SVG drawing", "Animated GIF", "PNG sprite sheet", "Numbered PNG frames"};

void draw_checkers(const ImRect& box) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(box.Min, box.Max, to_pixel(Rgb::from_hex(0x44464e)));
  const float side = px(12);
  for (int y = 0; box.Min.y + y * side < box.Max.y; ++y) {
    for (int x = y % 2; box.Min.x + x * side < box.Max.x; x += 2) {
      const ImVec2 at(box.Min.x + x * side, box.Min.y + y * side);
      list.AddRectFilled(at, ImMin({at.x + side, at.y + side}, box.Max),
                         to_pixel(Rgb::from_hex(0x383a41)));
    }
  }
}

class PictureDialog : public Modal {
 public:
  PictureDialog(const Workbench& bench, std::optional<Target> target, PictureChoices& choices)
      : target_(std::move(target)),
        chosen_(choices),
        view_(bench.views.camera(bench.views.active)),
        clips_(bench.work().scene.clips),
        clip_(bench.work().moment.clip),
        time_(bench.work().moment.time),
        filming_(bench),
        palette_(bench.work().scene.palette) {
    const Vec3 angles = glm::round(orbit_angles(view_.rotation)) + 0.0;
    const ShotOptions view{
        .mode = bench.views.mode,
        .orbit = {angles.y, angles.x},
        .rotate = {0, 0, angles.z},
        .camera = view_.projection == Projection::perspective ? Framing::fit : Framing::ortho,
        .sort = bench.options().painter ? SortMode::painter : SortMode::depth,
        .shading = bench.options().shading};
    // What has changed in the view since the last time wins over what was chosen here.
    const auto follow = [&](auto member) {
      if (!chosen_.view || *chosen_.view.*member != view.*member)
        chosen_.picture.shot.*member = view.*member;
    };
    follow(&ShotOptions::mode);
    follow(&ShotOptions::orbit);
    follow(&ShotOptions::rotate);
    follow(&ShotOptions::camera);
    follow(&ShotOptions::sort);
    follow(&ShotOptions::shading);
    chosen_.view = view;
  }

  Look look() const override { return {"Export a picture", 920}; }

  bool draw(Ui& ui) override {
    const float height = fitting_height(520, 150);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, 0);
    ImGui::BeginChild("settings", {px(330), height});
    ImGui::PopStyleColor();
    draw_settings(ui);
    ImGui::EndChild();
    ImGui::SameLine(0, px(14));
    draw_preview(ui, reserve({share(1), height}));
    wrapped(sentence(task_.error), ui.colors().error);

    const auto chosen = answer_buttons(ui, {"Save…", "Close"});
    if (chosen) chosen_.keep_in(ui.bench.settings);
    if (chosen == 0 && task_.error.empty()) save_picture_as(ui.bench);
    return chosen != 1 && !*saved_;
  }

 private:
  struct Preview {
    std::shared_ptr<PictureFrames> frames;
    Image image;
  };

  bool is_sheet() const { return chosen_.kind == PictureKind::sheet; }
  bool is_numbered() const { return chosen_.kind == PictureKind::frames; }
  bool moves() const { return chosen_.kind == PictureKind::gif || is_sheet() || is_numbered(); }
  bool shows_all_clips() const { return is_sheet() && all_clips_; }
  bool plays() const { return moves() && (clip_.valid() || shows_all_clips()); }
  bool as_target() const {
    return target_ && chosen_.as_target && chosen_.kind != PictureKind::svg;
  }
  PictureChoices::Drawing& drawing() const { return is_sheet() ? chosen_.sheet : chosen_.picture; }

  bool takes_finish() const {
    return chosen_.kind != PictureKind::svg && !as_target() &&
           drawing().shot.mode == DrawMode::solid;
  }

  PictureFormat format() const {
    return chosen_.kind == PictureKind::svg   ? PictureFormat::svg
           : chosen_.kind == PictureKind::gif ? PictureFormat::gif
                                              : PictureFormat::png;
  }

  int gif_poses() const {
    return gif_poses_.value_or(usual_pose_count(clips_[clip_], PictureFormat::gif));
  }

  PictureOptions options() const {
    const PictureChoices::Drawing& chosen = drawing();
    PictureOptions options{
        .shot = chosen.uses_view ? seen_through(view_, chosen.shot) : chosen.shot,
        .seconds = chosen_.seconds,
        .all_clips = shows_all_clips()};
    options.shot.background = chosen.transparent ? std::nullopt : std::optional(chosen.background);
    if (clip_.valid() && !options.all_clips) options.clip = clips_[clip_].name;
    if (options.clip && !moves()) options.time = time_;
    if (plays()) options.in_place = chosen.in_place;
    if (is_sheet()) options.directions = chosen_.directions;
    if (is_sheet() && plays()) options.frames = chosen_.sheet_frames;
    if (chosen_.kind == PictureKind::gif)
      options.frames = plays() ? gif_poses() : chosen_.turn_frames;
    if (!is_sheet()) options.through = filming_.through();
    if (is_numbered()) options.fps = filming_.fps;
    options.numbered = is_numbered();
    if (takes_finish()) options.finish = chosen_finish(chosen_, chosen, palette_);
    if (as_target()) {
      options.target = target_;
      options.shot.size = {std::max(options.shot.size.width, target_->size.width),
                           std::max(options.shot.size.height, target_->size.height)};
    }
    return options;
  }

  void draw_settings(const Ui& ui) {
    row(ui, "Kind");
    enum_field("##kind", chosen_.kind, picture_kind_labels);
    if (!clips_.empty()) draw_clip_choice(ui);
    draw_frame_settings(ui);
    if (!is_sheet()) filming_.draw_choice(ui);
    if (!options().through) draw_camera_settings(ui);
    draw_finish_settings(ui, chosen_, drawing(), takes_finish());
    if (!target_ || chosen_.kind == PictureKind::svg) return;
    row(ui, "");
    ImGui::Checkbox("As the target draws it", &chosen_.as_target);
  }

  void draw_clip_choice(const Ui& ui) {
    std::vector<std::string_view> names{moves() && !is_sheet() ? "None: a turntable" : "None"};
    for (const Clip& clip : clips_) names.emplace_back(clip.name);
    if (is_sheet()) names.emplace_back("All clips");
    std::size_t chosen = shows_all_clips() ? names.size() - 1 : clip_.valid() ? clip_ + 1 : 0;
    row(ui, "Clip");
    if (choice_field("##clip", chosen, names)) {
      all_clips_ = chosen > clips_.size();
      if (!all_clips_) clip_ = chosen == 0 ? ClipId() : ClipId(chosen - 1);
      if (clip_.valid()) time_ = std::min(time_, clips_[clip_].seconds);
      gif_poses_.reset();
    }
    if (plays() && !options().through) {
      row(ui, "");
      ImGui::Checkbox("In place", &drawing().in_place);
      tooltip("Take out the clip's travel over the ground. Sway and jumps stay");
    }
    if (moves() || !clip_.valid()) return;
    row(ui, "Pose at");
    slider("##time", time_, 0, clips_[clip_].seconds, "%.2f seconds");
  }

  void draw_frame_settings(const Ui& ui) {
    Size& size = drawing().shot.size;
    row(ui, moves() ? "Frame size" : "Size");
    const float width = share(2);
    ImGui::SetNextItemWidth(width);
    integer_field("##width", size.width, 1, max_shot_side);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    integer_field("##height", size.height, 1, max_shot_side);
    if (is_sheet()) {
      row(ui, "Directions", "Each has a row of the sheet");
      integer_field("##directions", chosen_.directions, 1, max_directions);
    }
    if (!moves() || (is_sheet() && !plays())) return;
    if (is_numbered()) {
      row(ui, "Frame rate", "Frames a second");
      return void(integer_field("##fps", filming_.fps, 1, max_frame_rate));
    }
    row(ui, "Frames");
    if (is_sheet()) {
      integer_field("##frames", chosen_.sheet_frames, 1, max_turntable_frames);
    } else if (plays()) {
      if (int count = gif_poses(); integer_field("##frames", count, 1, max_turntable_frames))
        gif_poses_ = count;
    } else {
      integer_field("##frames", chosen_.turn_frames, 1, max_turntable_frames);
      row(ui, "One turn");
      slider("##seconds", chosen_.seconds, 1, 12, "%.1f seconds");
    }
  }

  void draw_camera_settings(const Ui& ui) const {
    ShotOptions& shot = drawing().shot;
    row(ui, "Framing");
    ImGui::Checkbox("Use my view", &drawing().uses_view);
    tooltip("Frame it as the view does, instead of fitting the whole model");
    if (drawing().uses_view) return;
    row(ui, "Yaw, pitch", "In degrees, as the view shows them and --orbit takes them");
    const float width = share(2);
    ImGui::SetNextItemWidth(width);
    number_field("##yaw", shot.orbit.x, 1);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    number_field("##pitch", shot.orbit.y, 1);
    row(ui, "Roll");
    number_field("##roll", shot.rotate.z, 1);
    row(ui, "Camera");
    enum_field("##camera", shot.camera, framing_names);
  }

  void draw_preview(Ui& ui, const ImRect& box) {
    if (ui.poll(task_) && task_.result) {
      const Image& image = task_.result->image;
      const bool shrinks = image.size.width > box.GetWidth() || image.size.height > box.GetHeight();
      texture_.upload(image, shrinks ? Filter::smooth : Filter::sharp);
    }
    const PictureOptions wanted = options();
    if (previewed_.changed({wanted, format()})) {
      shown_frame_ = 0;
      task_.start([scene = ui.bench.work().scene, wanted, format = format()](Progress& progress) {
        auto frames = std::make_shared<PictureFrames>(scene, wanted, format, &progress);
        return Preview{frames, frames->draw(0, &progress)};
      });
    } else if (moves() && !task_.busy() && task_.result) {
      const int frame = task_.result->frames->board().cell_at(ImGui::GetTime());
      if (std::exchange(shown_frame_, frame) != frame) {
        task_.start([frames = task_.result->frames, frame](Progress& progress) {
          return Preview{frames, frames->draw(frame, &progress)};
        });
      }
    }
    ui.wants_frame |= moves() || task_.busy();
    draw_checkers(box);
    if (task_.error.empty()) texture_.draw_within(box);
  }

  void save_picture_as(Workbench& bench) const {
    const std::string extension(name_of(picture_extensions, format()));
    const auto write = [&bench, wanted = options(), saved = saved_](const Path& path) {
      start_file_job(bench, "Drawing " + path.filename().string(), "Could not save the picture",
                     [wanted, saved, path](const Snapshot& snapshot, Progress& progress) {
                       const std::vector<Path> written = save_picture(
                           snapshot.work.scene, wanted.numbered ? frame_pattern_for(path) : path,
                           wanted, &progress);
                       return [saved, written](Workbench& window) {
                         *saved = true;
                         std::string names = written.front().string();
                         if (written.size() > 3)
                           names += " to " + written.back().filename().string();
                         for (std::size_t i = 1; i < written.size() && written.size() <= 3; ++i)
                           names += " and " + written[i].filename().string();
                         window.prompts.tell({"exported " + names});
                       };
                     });
    };
    choose_file(bench, {"Export a picture",
                        FileRequest::Purpose::write,
                        {{extension, std::string(name_of(picture_kind_labels, chosen_.kind))}},
                        beside_document(bench, extension),
                        write});
  }

  std::optional<Target> target_;
  PictureChoices& chosen_;
  Camera view_;
  std::vector<Clip> clips_;
  ClipId clip_;
  double time_;
  PictureFilming filming_;
  Palette palette_;
  bool all_clips_ = false;
  std::optional<int> gif_poses_;  ///< Until it is typed, it follows the clip's length.

  Watch<std::pair<PictureOptions, PictureFormat>> previewed_;
  Task<Preview> task_;
  Texture texture_;
  int shown_frame_ = 0;
  std::shared_ptr<bool> saved_ = std::make_shared<bool>(false);
};

}  // namespace

std::unique_ptr<Modal> make_picture_dialog(const Workbench& bench,
                                           const std::optional<Target>& target,
                                           PictureChoices& choices) {
  return std::make_unique<PictureDialog>(bench, target, choices);
}

}  // namespace ved::gui
