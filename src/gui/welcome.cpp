#include "gui/welcome.hpp"

#include <algorithm>
#include <numbers>

#include "gui/bars.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/io/formats.hpp"
#include "ved/picture/portrait.hpp"
#include "ved/render/shot.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved {
/// The logo, then the icon.
std::span<const Asset> logo_assets();
}  // namespace ved

namespace ved::gui {
namespace {

Scene scene_in(const Asset& asset) { return parse_scene(asset.bytes, asset.name).scene; }

int screen_pixels(float length) {
  return std::max(static_cast<int>(length * ImGui::GetIO().DisplayFramebufferScale.x), 1);
}

void draw_starts(Ui& ui, float width, std::optional<std::size_t>& chosen) {
  ImGui::BeginGroup();
  const ImVec2 size(width, px(32));
  command_button(ui, "file.new", fmt::format("{}  New object", icon::new_file), ButtonLook::lit,
                 size);
  command_button(ui, "file.open", fmt::format("{}  Open a file…", icon::open), ButtonLook::normal,
                 size);
  command_button(ui, "help.keys", fmt::format("{}  Keys and mouse", icon::keyboard),
                 ButtonLook::normal, size);
  ImGui::Dummy({0, px(4)});
  text("Recent files", ui.theme.bold);
  const std::vector<Path> files = ui.bench.settings.recent_files;
  if (files.empty()) text("None yet. You can drop a file here.", ui.colors().faint);
  const std::size_t count = std::min<std::size_t>(files.size(), 6);
  if (const auto next = stepped_row(ui, chosen, count)) chosen = next;
  for (std::size_t i = 0; i < count; ++i) {
    if (list_row(static_cast<int>(i), files[i].filename().string(), chosen == i, {width, 0}) ||
        (chosen == i && ui.list_pointed_at && ui.pressed("Enter")))
      open_file(ui.bench, files[i]);
    tooltip(files[i].string());
  }
  ImGui::EndGroup();
}

}  // namespace

Image icon_image(int side) { return portrait(scene_in(logo_assets()[1]), {side, side}); }

void Welcome::draw(Ui& ui, const ImRect& box) {
  const Region region("welcome", box, {ui.colors().well, {0, 0}, true});
  const float width = std::min(px(1160), box.GetWidth() - px(40));
  const float left = std::floor((box.GetWidth() - width) / 2);
  ImGui::SetCursorPos({left, std::floor(std::max((box.GetHeight() - px(610)) / 2, px(8)))});
  ImGui::BeginGroup();
  draw_logo(ui, {width, px(210)});
  push_font(ui.theme.title);
  const char* motto = "The editor for flat-shaded polygon objects";
  ImGui::SetCursorPosX(left + std::floor((width - ImGui::CalcTextSize(motto).x) / 2));
  text(motto);
  ImGui::PopFont();
  ImGui::Dummy({0, px(20)});
  draw_starts(ui, px(240), chosen_file_);
  ImGui::SameLine(0, px(32));
  draw_samples(ui, width - px(272));
  ImGui::EndGroup();
  draw_message(ui, box);
}

void Welcome::draw_logo(Ui& ui, const ImVec2& size) {
  // It comes to rest facing the viewer soon after the mouse does, so an idle window is idle.
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0) last_turn_ = std::floor(turns_) + 2;
  constexpr double seconds_a_turn = 6;
  const double before = std::exchange(
      turns_, std::min(turns_ + std::min(io.DeltaTime, 0.1F) / seconds_a_turn, last_turn_));
  ui.wants_frame |= turns_ < last_turn_;

  const Size pixels{screen_pixels(std::min(size.x, px(560))), screen_pixels(size.y)};
  if (!logo_) logo_.emplace(scene_in(logo_assets()[0]));
  if (turns_ != before || logo_texture_.size() != pixels) {
    // Slow while it can be read, and quick through its back.
    const double yaw =
        360 * (turns_ - 0.85 * std::sin(2 * std::numbers::pi * turns_) / (2 * std::numbers::pi)) -
        20;
    const ShotOptions shot{
        .size = pixels, .orbit = {0, 10}, .background = std::nullopt, .antialias = 2};
    logo_texture_.upload(
        take_shot(*logo_, turned(turntable_camera(logo_->scene(), shot), yaw), shot));
  }
  logo_texture_.draw_within(reserve(size));
}

void Welcome::draw_samples(Ui& ui, float width) {
  constexpr std::size_t columns = 9;
  const std::span<const Asset> samples = sample_assets();
  const float side = std::floor(std::max((width - px(10) * (columns - 1)) / columns, px(40)));
  if (portrait_side_.changed(screen_pixels(side))) {
    portraits_.clear();
    for (const Asset& sample : samples)
      portraits_.emplace_back().upload(
          portrait(scene_in(sample), {screen_pixels(side - px(8)), screen_pixels(side - px(8))}));
  }
  ImGui::BeginGroup();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(10), px(10)});
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (i % columns > 0) ImGui::SameLine();
    const std::string name = sentence(samples[i].stem());
    ImGui::PushStyleColor(ImGuiCol_Button, ui.colors().panel);
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0.5F, 0.98F});
    if (ImGui::Button(name.c_str(), {side, side + px(24)})) open_sample(ui.bench, samples[i]);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    const ImVec2 corner = ImGui::GetItemRectMin();
    portraits_[i].draw_within(
        {{corner.x + px(4), corner.y + px(4)}, {corner.x + side - px(4), corner.y + side - px(4)}});
  }
  ImGui::PopStyleVar();
  ImGui::EndGroup();
}

}  // namespace ved::gui
