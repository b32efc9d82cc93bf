#include <algorithm>

#include "gui/backend/texture.hpp"
#include "gui/dialogs/dialogs.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/picture/picture.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved::gui {
namespace {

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
  PictureDialog(const Workbench& bench, std::optional<Target> target, PictureChoices& choices)
      : target_(std::move(target)), chosen_(choices) {
    const Camera camera = bench.views.camera(bench.views.active);
    const Vec3 angles = glm::round(orbit_angles(camera.rotation)) + 0.0;
    const ShotOptions view{
        .mode = bench.views.mode,
        .orbit = {angles.y, angles.x},
        .rotate = {0, 0, angles.z},
        .camera = camera.projection == Projection::perspective ? Framing::fit : Framing::ortho,
        .sort = bench.options().painter ? SortMode::painter : SortMode::depth,
        .shading = bench.options().shading};
    // What has changed in the view since the last time wins over what was chosen here.
    const auto follow = [&](auto member) {
      if (!chosen_.view || *chosen_.view.*member != view.*member)
        chosen_.shot.*member = view.*member;
    };
    follow(&ShotOptions::mode);
    follow(&ShotOptions::orbit);
    follow(&ShotOptions::rotate);
    follow(&ShotOptions::camera);
    follow(&ShotOptions::sort);
    follow(&ShotOptions::shading);
    chosen_.view = view;
  }

  Look look() const override { return {"Export a picture", 880}; }

  bool draw(Ui& ui) override {
    const float height = fitting_height(420, 170);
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

  bool turns() const {
    return chosen_.kind == PictureKind::turntable || chosen_.kind == PictureKind::sheet;
  }

  PictureFormat format() const {
    return chosen_.kind == PictureKind::svg         ? PictureFormat::svg
           : chosen_.kind == PictureKind::turntable ? PictureFormat::gif
                                                    : PictureFormat::png;
  }

  PictureOptions options() const {
    PictureOptions options{.shot = chosen_.shot, .seconds = chosen_.seconds};
    options.shot.background =
        chosen_.transparent ? std::nullopt : std::optional(chosen_.background);
    if (turns())
      options.frames = chosen_.kind == PictureKind::sheet ? chosen_.directions : chosen_.gif_frames;
    if (chosen_.as_target && chosen_.kind != PictureKind::svg) options.target = target_;
    return options;
  }

  void draw_settings(const Ui& ui) {
    row(ui, "Kind");
    enum_field("##kind", chosen_.kind, picture_kind_labels);
    row(ui, turns() ? "Frame size" : "Size");
    const float width = share(2);
    ImGui::SetNextItemWidth(width);
    integer_field("##width", chosen_.shot.size.width, 1, max_shot_side);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    integer_field("##height", chosen_.shot.size.height, 1, max_shot_side);
    if (turns()) {
      row(ui, chosen_.kind == PictureKind::sheet ? "Directions" : "Frames");
      integer_field("##frames",
                    chosen_.kind == PictureKind::sheet ? chosen_.directions : chosen_.gif_frames, 1,
                    max_turntable_frames);
    }
    if (chosen_.kind == PictureKind::turntable) {
      row(ui, "One turn");
      slider("##seconds", chosen_.seconds, 1, 12, "%.1f seconds");
    }
    row(ui, "Yaw, pitch", "In degrees, as the view shows them and --orbit takes them");
    ImGui::SetNextItemWidth(width);
    number_field("##yaw", chosen_.shot.orbit.x, 1);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    number_field("##pitch", chosen_.shot.orbit.y, 1);
    row(ui, "Roll");
    number_field("##roll", chosen_.shot.rotate.z, 1);
    row(ui, "Camera");
    enum_field("##camera", chosen_.shot.camera, framing_names);
    row(ui, "Mode");
    enum_field("##mode", chosen_.shot.mode, draw_mode_names);
    if (chosen_.kind != PictureKind::svg) {
      row(ui, "Antialiasing");
      ImGui::SliderInt("##antialias", &chosen_.shot.antialias, 1, 4,
                       chosen_.shot.antialias == 1 ? "off" : "%d per side",
                       ImGuiSliderFlags_AlwaysClamp);
    }
    row(ui, "Background");
    ImGui::BeginDisabled(chosen_.transparent);
    color_field("##background", chosen_.background);
    ImGui::EndDisabled();
    row(ui, "");
    ImGui::Checkbox("Transparent", &chosen_.transparent);
    row(ui, "");
    ImGui::Checkbox("Shading", &chosen_.shot.shading);
    if (!target_ || chosen_.kind == PictureKind::svg) return;
    row(ui, "");
    ImGui::Checkbox("As the target draws it", &chosen_.as_target);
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
      const int frame = static_cast<int>(ImGui::GetTime() / chosen_.seconds * count) % count;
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
                        {{extension, std::string(name_of(picture_kind_labels, chosen_.kind))}},
                        beside_document(bench, extension),
                        write});
  }

  std::optional<Target> target_;
  PictureChoices& chosen_;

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
