#include "gui/views/color_chart.hpp"

#include "gui/panels/panels.hpp"
#include "gui/widgets/widgets.hpp"

namespace ved::gui {
namespace {

const Invocation* polygon_just_made(const Workbench& bench) {
  const Invocation* last = bench.editor().adjustable();
  return last != nullptr && last->command->traits.makes_polygon ? last : nullptr;
}

}  // namespace

void ColorChart::open(const Workbench& bench) {
  const Workspace& work = bench.work();
  *this = {};
  open_ = just_opened_ = true;
  marked_ = static_cast<int>(work.scene.palette.wrap(work.color));
  mixed_ = work.scene.palette[work.color].color;
}

bool ColorChart::key(Workbench& bench, const KeyPress& key) {
  const auto count = static_cast<int>(bench.work().scene.palette.size());
  const int step = key.name == "Left"    ? -1
                   : key.name == "Right" ? 1
                   : key.name == "Up"    ? -8
                   : key.name == "Down"  ? 8
                                         : 0;
  if (key.typed >= '0' && key.typed <= '9') {
    typed_ += key.typed;
    if (parse_integer(typed_).value_or(count) >= count) typed_ = key.typed;
    marked_ = static_cast<int>(*parse_integer(typed_)) % count;
  } else if (step != 0) {
    marked_ = ((marked_ + step) % count + count) % count;
    typed_.clear();
  } else if (key.name == "Enter") {
    mixing_ ? choose(bench, mixed_) : choose(bench, marked_);
  } else {
    open_ = false;
    return key.name == "Escape";
  }
  return true;
}

void ColorChart::choose(Workbench& bench, int index) {
  open_ = false;
  const Invocation* made = polygon_just_made(bench);
  // As part of making the polygon, so that one undo takes back both.
  if (made != nullptr) bench.adjust(Invocation(*made).with("color", index));
  bench.choose_color(index, made == nullptr);
}

void ColorChart::choose(Workbench& bench, Rgb color) {
  open_ = false;
  if (polygon_just_made(bench) == nullptr) {
    bench.run(Invocation("color").with("rgb", color));
    return;
  }
  if (!bench.work().scene.palette.find(color)) {
    // The color comes before the polygon, which is made again.
    Invocation made = *polygon_just_made(bench);
    bench.run(Invocation("undo"));
    bench.run(Invocation("palette.add").with("rgb", color));
    bench.run(std::move(made));
  }
  bench.job.then([this, &bench, color] {
    choose(bench, static_cast<int>(bench.work().scene.palette.nearest(color)));
  });
}

void ColorChart::draw(Ui& ui, const ImRect& box) {
  if (!open_) return;
  Workbench& bench = ui.bench;
  ImGui::SetNextWindowPos({box.Max.x - px(10), box.Min.y + px(10)}, ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSize({px(300), 0});
  ImGui::Begin(
      "chart", nullptr,
      ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
  text(polygon_just_made(bench) != nullptr ? "The new polygon's color"
       : bench.work().selection.empty()    ? "The color for new polygons"
                                           : "The selection's color",
       ui.theme.bold);
  if (mixing_) {
    ImGui::SetNextItemWidth(share(1));
    color_picker("##mixed", mixed_);
    if (button(ui, "Use this color", ButtonLook::lit, share(1))) choose(bench, mixed_);
  } else {
    if (const auto index = swatch_grid(ui, marked_, true)) choose(bench, *index);
    ImGui::AlignTextToFramePadding();
    text("Click, or a number and Enter", ui.colors().faint);
    ImGui::SameLine();
    align_right(px(70));
    mixing_ = button(ui, "RGB…", ButtonLook::normal, px(70));
  }
  const bool clicked_outside = ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
                               !ImGui::GetCurrentWindow()->Rect().Contains(ImGui::GetMousePos());
  if (!std::exchange(just_opened_, false) && clicked_outside) open_ = false;
  ImGui::End();
}

}  // namespace ved::gui
