#include <algorithm>

#include "gui/backend/texture.hpp"
#include "gui/dialogs/dialogs.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/picture/picture.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved::gui {
namespace {

enum class PictureKind { still, svg, turntable, sheet };
constexpr std::array<std::string_view, 4> picture_kind_labels{"PNG picture", "SVG drawing",
                                                              "Turntable GIF", "PNG sprite sheet"};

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
  PictureDialog(const Workbench& bench, std::optional<Target> target) : target_(std::move(target)) {
    const Camera camera = bench.views.camera(bench.views.active);
    shot_ = {.mode = bench.views.mode,
             .rotate = glm::round(xyz_degrees(camera.rotation) * 100.0) / 100.0,
             .camera = camera.projection == Projection::perspective ? Framing::fit : Framing::ortho,
             .sort = bench.options().painter ? SortMode::painter : SortMode::depth,
             .shading = bench.options().shading,
             .antialias = 3};
  }

  Look look() const override { return {"Export a picture", 880}; }

  bool draw(Ui& ui) override {
    const float height = fitting_height(400, 170);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, 0);
    ImGui::BeginChild("settings", {px(310), height});
    ImGui::PopStyleColor();
    draw_settings(ui);
    ImGui::EndChild();
    ImGui::SameLine(0, px(14));
    draw_preview(ui, reserve({share(1), height}));
    wrapped(sentence(task_.error), ui.colors().error);

    const auto chosen = answer_buttons(ui, {"Save…", "Close"});
    if (chosen == 0 && task_.error.empty()) save_picture_as(ui.bench);
    return chosen != 1 && !*saved_;
  }

 private:
  struct Preview {
    std::shared_ptr<PictureFrames> frames;
    Image image;
  };

  bool turns() const { return kind_ == PictureKind::turntable || kind_ == PictureKind::sheet; }

  PictureFormat format() const {
    return kind_ == PictureKind::svg         ? PictureFormat::svg
           : kind_ == PictureKind::turntable ? PictureFormat::gif
                                             : PictureFormat::png;
  }

  PictureOptions options() const {
    PictureOptions options{.shot = shot_, .seconds = seconds_};
    options.shot.background = transparent_ ? std::nullopt : std::optional(background_);
    if (turns()) options.frames = kind_ == PictureKind::sheet ? directions_ : gif_frames_;
    if (as_target_ && kind_ != PictureKind::svg) options.target = target_;
    return options;
  }

  void draw_settings(const Ui& ui) {
    row(ui, "Kind");
    enum_field("##kind", kind_, picture_kind_labels);
    row(ui, turns() ? "Frame size" : "Size");
    const float width = share(2);
    ImGui::SetNextItemWidth(width);
    integer_field("##width", shot_.size.width, 1, max_shot_side);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    integer_field("##height", shot_.size.height, 1, max_shot_side);
    if (turns()) {
      row(ui, kind_ == PictureKind::sheet ? "Directions" : "Frames");
      integer_field("##frames", kind_ == PictureKind::sheet ? directions_ : gif_frames_, 1,
                    max_turntable_frames);
    }
    if (kind_ == PictureKind::turntable) {
      row(ui, "One turn");
      slider("##seconds", seconds_, 1, 12, "%.1f seconds");
    }
    row(ui, "Angles");
    vector_field("angles", shot_.rotate, 1);
    row(ui, "Camera");
    enum_field("##camera", shot_.camera, framing_names);
    row(ui, "Mode");
    enum_field("##mode", shot_.mode, draw_mode_names);
    if (kind_ != PictureKind::svg) {
      row(ui, "Antialiasing");
      ImGui::SliderInt("##antialias", &shot_.antialias, 1, 4,
                       shot_.antialias == 1 ? "off" : "%d per side", ImGuiSliderFlags_AlwaysClamp);
    }
    row(ui, "Background");
    ImGui::BeginDisabled(transparent_);
    color_field("##background", background_);
    ImGui::EndDisabled();
    row(ui, "");
    ImGui::Checkbox("Transparent", &transparent_);
    row(ui, "");
    ImGui::Checkbox("Shading", &shot_.shading);
    if (!target_ || kind_ == PictureKind::svg) return;
    row(ui, "");
    ImGui::Checkbox("As the target draws it", &as_target_);
  }

  void draw_preview(Ui& ui, const ImRect& box) {
    if (ui.poll(task_) && task_.result) {
      const Image& image = task_.result->image;
      const bool shrinks = image.size.width > box.GetWidth() || image.size.height > box.GetHeight();
      texture_.upload(image, shrinks ? Texture::Filter::smooth : Texture::Filter::sharp);
    }
    const PictureOptions wanted = options();
    if (previewed_.changed({wanted, format()})) {
      shown_frame_ = 0;
      task_.start([scene = ui.bench.work().scene, wanted, format = format()](Progress&) {
        auto frames = std::make_shared<PictureFrames>(scene, wanted, format);
        return Preview{frames, frames->draw(0)};
      });
    } else if (turns() && !task_.busy() && task_.result) {
      const int count = task_.result->frames->count();
      const int frame = static_cast<int>(ImGui::GetTime() / seconds_ * count) % count;
      if (std::exchange(shown_frame_, frame) != frame) {
        task_.start([frames = task_.result->frames, frame](Progress&) {
          return Preview{frames, frames->draw(frame)};
        });
      }
    }
    ui.wants_frame |= turns() || task_.busy();
    draw_checkers(box);
    if (task_.error.empty()) texture_.draw_within(box);
  }

  void save_picture_as(Workbench& bench) const {
    const std::string extension(name_of(picture_extensions, format()));
    const auto write = [&bench, wanted = options(), saved = saved_](const Path& path) {
      start_file_job(
          bench, "Drawing " + path.filename().string(), "Could not save the picture",
          [&bench, scene = bench.work().scene, wanted, saved, path](Progress& progress) {
            const std::vector<Path> written = save_picture(scene, path, wanted, &progress);
            return [&bench, saved, written] {
              *saved = true;
              bench.prompts.tell(
                  {"exported " + written.front().string() +
                   (written.size() > 1 ? " and " + written.back().filename().string() : "")});
            };
          });
    };
    choose_file(bench, {"Export a picture",
                        FileRequest::Purpose::write,
                        {{extension, std::string(name_of(picture_kind_labels, kind_))}},
                        beside_document(bench, extension),
                        write});
  }

  std::optional<Target> target_;
  PictureKind kind_ = PictureKind::still;
  ShotOptions shot_;
  Rgb background_;
  bool transparent_ = false;
  bool as_target_ = false;
  int gif_frames_ = default_gif_frames;
  int directions_ = 8;
  double seconds_ = PictureOptions().seconds;

  Watch<std::pair<PictureOptions, PictureFormat>> previewed_;
  Task<Preview> task_;
  Texture texture_;
  int shown_frame_ = 0;
  std::shared_ptr<bool> saved_ = std::make_shared<bool>(false);
};

}  // namespace

std::unique_ptr<Modal> make_picture_dialog(const Workbench& bench,
                                           const std::optional<Target>& target) {
  return std::make_unique<PictureDialog>(bench, target);
}

}  // namespace ved::gui
