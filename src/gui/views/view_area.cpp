#include "gui/views/view_area.hpp"

#include <cmath>

#include "gui/bars.hpp"
#include "gui/menus.hpp"
#include "gui/panels/panels.hpp"
#include "gui/views/sketch_painter.hpp"
#include "gui/widgets/modal_stack.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/io/image_file.hpp"

namespace ved::gui {
namespace {

float density() { return ImGui::GetIO().DisplayFramebufferScale.x; }

ImRect quarter_of(const ImRect& box, std::size_t number) {
  const ImVec2 middle(std::floor(box.GetCenter().x), std::floor(box.GetCenter().y));
  const bool right = number % 2 == 1;
  const bool lower = number >= 2;
  return {{right ? middle.x + 1 : box.Min.x, lower ? middle.y + 1 : box.Min.y},
          {right ? box.Max.x : middle.x, lower ? box.Max.y : middle.y}};
}

/// Room for the target's screen at the largest whole zoom that leaves the views enough.
float preview_width(Size screen, const ImRect& box) {
  const float most = box.GetWidth() * 0.56F;
  const float zoom =
      std::floor(std::min(most / screen.width, (box.GetHeight() - px(60)) / screen.height));
  return std::floor(
      zoom < 1 ? most : std::min(std::max(screen.width * zoom, px(300)) + px(12), most + px(12)));
}

/// Dark faces need a lighter backdrop than wires and dots do.
void draw_view_backdrop(const Ui& ui, const ImRect& box) {
  if (ui.bench.views.mode != DrawMode::solid) return draw_backdrop(ui, box);
  const StudioLook& look = ui.bench.shown().scene.look;
  const bool studio = ui.bench.stage.shows_studio_look();
  const ImU32 top = to_pixel(studio ? look.top : Rgb::from_hex(0x505868));
  const ImU32 bottom = to_pixel(studio ? look.bottom : Rgb::from_hex(0x646c7a));
  ImGui::GetWindowDrawList()->AddRectFilledMultiColor(box.Min, box.Max, top, top, bottom, bottom);
}

/// Says whether edits go to a pose or to the rest shape, wherever both are possible.
void draw_pose_frame(const Ui& ui, const ImRect& box) {
  const std::vector<Clip>& clips = ui.bench.shown().scene.clips;
  const Moment moment = ui.bench.playback.moment();
  if (clips.empty()) return;
  const std::string words =
      moment.at_rest()
          ? "Editing the rest shape"
          : fmt::format("{} {} at {:.2f} s", ui.bench.playback.playing() ? "Playing" : "Posing",
                        clips[moment.clip].name.substr(0, 40), moment.time);
  const ImU32 ink = moment.at_rest() ? ui.colors().button : posing_color;
  const float width = ImGui::CalcTextSize(words.c_str()).x + px(20);
  // In a narrow view, it goes below the caption.
  const float top = box.Min.y + (box.GetWidth() - width < px(300) ? px(28) : 0);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (!moment.at_rest())
    list.AddRect({box.Min.x + px(1), box.Min.y + px(1)}, {box.Max.x - px(1), box.Max.y - px(1)},
                 ink, 0, 0, px(2));
  list.AddRectFilled({box.Max.x - width, top}, {box.Max.x, top + px(26)}, ink);
  list.AddText({box.Max.x - width + px(10), top + px(5)},
               moment.at_rest() ? ui.colors().text : to_pixel({}), words.c_str());
}

}  // namespace

void ViewArea::draw(Ui& ui, ImRect box, const std::optional<Target>& target) {
  Workbench& bench = ui.bench;
  const Region region("views", box, {ui.colors().border});
  const ImRect whole = box;
  const bool previewing = bench.options().target_preview && target;
  if (previewing) box.Max.x -= preview_width(target->size, box);
  std::vector<std::pair<ViewId, ImRect>> shown{{ViewId::main, box}};
  if (bench.options().four_views) {
    shown.clear();
    for (const ViewId view : all_views) shown.emplace_back(view, quarter_of(box, shown.size()));
  }

  bench.views.pixel_scale = ui.theme.choice.scale * density();
  bool pointed_at = false;
  for (const auto& [view, pane] : shown) {
    const auto pixels = [](float length) {
      return std::max(static_cast<int>(length * density()), 1);
    };
    bench.views.resize(view, {pixels(pane.GetWidth()), pixels(pane.GetHeight())});
    pointed_at |= take_mouse(ui, view, pane);
  }
  if (!pointed_at) bench.tools.pointer_left();
  if (!ImGui::IsAnyMouseDown()) {
    navigation_.reset();
    // The view that the drag began in has gone, and the release with it.
    if (std::exchange(tool_drag_, std::nullopt)) bench.tools.use(bench.tools.kind());
  }

  bench.viewfinder.update(navigation_.has_value());
  bench.job.poll_if_new();
  for (const auto& [view, pane] : shown) show(ui, view, pane);
  if (previewing) target_view_.draw(ui, {{box.Max.x + 1, box.Min.y}, whole.Max}, *target);
  draw_pose_frame(ui, box);
  draw_message(ui, whole);

  if (std::exchange(wants_context_menu_, false)) ImGui::OpenPopup("context");
  if (ImGui::BeginPopup("context")) {
    draw_context_rows(ui);
    ImGui::EndPopup();
  }
}

bool ViewArea::take_mouse(Ui& ui, ViewId view, const ImRect& box) {
  Workbench& bench = ui.bench;
  const ImGuiIO& io = ImGui::GetIO();
  ImGui::SetCursorScreenPos(box.Min);
  ImGui::PushID(static_cast<int>(view));
  ImGui::InvisibleButton("view", {std::max(box.GetWidth(), 1.0F), std::max(box.GetHeight(), 1.0F)},
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  ImGui::PopID();
  // A typed value belongs to the selection that it was typed for, not to what this click selects.
  ui.settle();

  const Vec2 pixel = (Vec2(io.MousePos.x - box.Min.x, io.MousePos.y - box.Min.y) + 0.5) *
                     static_cast<double>(density());
  Pointer pointer{view, pixel, io.KeyShift, io.KeyCtrl};
  if (take_kit_drop(ui, pointer)) return true;

  // Dear ImGui lets nothing behind a dialog be hovered.
  const bool is_behind_form = ui.shows_form && open_popups() == 1 &&
                              ImGui::GetCurrentContext()->HoveredWindow == nullptr &&
                              box.Contains(io.MousePos);
  const bool hovered =
      is_behind_form || (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                         (ImGui::IsItemActive() || !ImGui::IsAnyMouseDown()));
  const bool held = tool_drag_ == view || (navigation_ && navigation_->view == view);
  if ((!held && (!hovered || tool_drag_ || navigation_)) || !ImGui::IsMousePosValid()) return false;

  if (io.MouseWheel != 0 && (is_behind_form || !bench.tools.wheel(io.MouseWheel)))
    bench.views.viewpoint(view).zoom(bench.views.camera(view), pixel,
                                     std::pow(1.15, io.MouseWheel));
  if (navigation_) {
    navigate(ui, pointer);
    return false;
  }

  if (!is_behind_form) bench.tools.move(pointer);
  for (const ImGuiMouseButton pressed :
       {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
    if (!ImGui::IsMouseClicked(pressed)) continue;
    if (pressed == ImGuiMouseButton_Left && !io.KeyAlt && !is_behind_form) {
      tool_drag_ = view;
      pointer.double_click = ImGui::IsMouseDoubleClicked(pressed);
      bench.tools.press(pointer);
    } else if (bench.tools.in_gesture()) {
      bench.tools.end_gesture();
    } else if (!tool_drag_) {
      navigation_ = {view, pressed};
    }
  }
  if (tool_drag_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    tool_drag_.reset();
    bench.tools.release(pointer);
  }
  return !is_behind_form;
}

void ViewArea::navigate(Ui& ui, const Pointer& pointer) {
  if (!ImGui::IsMouseDown(navigation_->button)) {
    wants_context_menu_ =
        navigation_->button == ImGuiMouseButton_Right && !navigation_->moved && !ui.shows_form;
    if (wants_context_menu_) ui.bench.footings.note_click(pointer);
    navigation_.reset();
    return;
  }
  if (!navigation_->moved && !ImGui::IsMouseDragging(navigation_->button, px(3))) return;
  navigation_->moved = true;
  Views& views = ui.bench.views;
  const Vec2 drag(ImGui::GetIO().MouseDelta.x, ImGui::GetIO().MouseDelta.y);
  if (pointer.shift || pointer.view != ViewId::main) {
    return views.viewpoint(pointer.view)
        .pan(views.camera(pointer.view), drag * static_cast<double>(density()));
  }
  const Options& options = ui.bench.options();
  const Vec3 unlocked(!options.lock_x, !options.lock_y, !options.lock_z);
  const Vec3 turn = pointer.ctrl ? Vec3(0, 0, -drag.x) : Vec3(drag.y, drag.x, 0);
  views.viewpoint(pointer.view).orbit(turn * unlocked * (0.4 / ui.theme.choice.scale));
}

void ViewArea::show(Ui& ui, ViewId view, const ImRect& box) {
  Workbench& bench = ui.bench;
  Pane& pane = panes_[static_cast<std::size_t>(view)];
  const Camera camera = bench.views.camera(view);
  ImGui::PushClipRect(box.Min, box.Max, true);
  draw_view_backdrop(ui, box);
  if (const auto color = bench.stage.posed().scene.background; color && view == ViewId::main)
    ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, to_pixel(*color));
  show_reference(ui, camera, box);
  bench.prompts.attempt([&] {
    const Frame& frame = bench.stage.frame(view);
    if (pane.picture.changed(bench.views.pictures_drawn(view)))
      pane.texture.follow(frame.image, uploads_);
    ImGui::GetWindowDrawList()->AddImage(
        pane.texture.id(), box.Min,
        {box.Min.x + camera.size.width / density(), box.Min.y + camera.size.height / density()});
    paint_sketch(bench.stage.sketch(view), box.Min);
  });

  const auto side = side_seen(camera);
  std::string caption = fmt::format(
      "{}  ·  {}", side ? sentence(name_of(side_names, *side)) : "Orbit " + orbit_text(camera),
      camera.projection == Projection::perspective ? "perspective" : "orthographic");
  if (bench.options().grid) caption += fmt::format("  ·  grid {:g}", bench.views.shown_step(view));
  const Objects& objects = bench.shown().scene.objects;
  if (const auto& through = bench.viewfinder.camera();
      through && view == ViewId::main && through->object < objects.size()) {
    caption = fmt::format("Through {}  ·  moving the view moves it  ·  {} leaves",
                          objects[through->object].name.substr(0, 40),
                          bench.settings.keymap.main_key(any_command("view.camera")));
  }
  draw_caption(box, caption);
  ImGui::PopClipRect();
}

void ViewArea::show_reference(Ui& ui, const Camera& camera, const ImRect& box) {
  for (const ReferenceImage& image : ui.bench.shown().scene.references) {
    if (side_seen(camera) != image.side) continue;
    Reference& cached = references_[static_cast<std::size_t>(image.side)];
    if (!cached.file.same_as(image.file)) {
      cached.file = image.file;
      cached.texture.upload({});
      ui.bench.prompts.attempt([&] {
        cached.texture.upload(decode_photo({image.file.data(), image.file.size()}));
      });
    }
    if (cached.texture.empty()) continue;
    const Size size = cached.texture.size();
    const Vec3 middle = camera.right() * image.center.x + camera.up() * image.center.y;
    const Vec3 half =
        (camera.right() * (1.0 * size.width / size.height) - camera.up()) * (image.height / 2);
    const auto first = camera.project(middle - half);
    const auto last = camera.project(middle + half);
    if (!first || !last) continue;
    const auto place = [&](const Vec2& pixel) {
      return ImVec2(box.Min.x + pixel.x / density(), box.Min.y + pixel.y / density());
    };
    ImGui::GetWindowDrawList()->AddImage(
        cached.texture.id(), place(*first), place(*last), {0, 0}, {1, 1},
        to_pixel(Rgb::from_hex(0xffffff), static_cast<std::uint8_t>(image.opacity * 255)));
  }
}

}  // namespace ved::gui
