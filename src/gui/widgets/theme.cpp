#include "gui/widgets/theme.hpp"

#include <algorithm>
#include <cmath>

#include "gui/widgets/icons.hpp"
#include "ved/base/asset.hpp"
#include "ved/base/image.hpp"

namespace ved {
std::span<const Asset> font_assets();
}

namespace ved::gui {
namespace {

/// In the order of `font_assets`.
enum class Face { regular, bold, mono, icons };

/// The style's indent stands for this many unscaled units, which is how `px` knows the scale.
constexpr float indent = 16;

constexpr ImU32 ink(std::uint32_t hex, std::uint8_t alpha = 255) {
  return to_pixel(Rgb::from_hex(hex), alpha);
}

constexpr Colors dark_colors{.bar = ink(0x1b1c22),
                             .panel = ink(0x23252c),
                             .well = ink(0x17181d),
                             .button = ink(0x33363f),
                             .hover = ink(0x434754),
                             .border = ink(0x424652),
                             .text = ink(0xe4e6ec),
                             .faint = ink(0x979cab),
                             .accent = ink(0x7c4ddb),
                             .accent_text = ink(0xc0a0ff),
                             .error = ink(0xff7b72),
                             .warning = ink(0xf0bc50),
                             .good = ink(0x6cd088),
                             .view_top = ink(0x1c1e26),
                             .view_bottom = ink(0x0e0f13)};

constexpr Colors light_colors{.bar = ink(0xe4e5ea),
                              .panel = ink(0xf1f2f5),
                              .well = ink(0xffffff),
                              .button = ink(0xd5d7df),
                              .hover = ink(0xc3c6d2),
                              .border = ink(0xc4c7d0),
                              .text = ink(0x1d1f26),
                              .faint = ink(0x5e6372),
                              .accent = ink(0xbba0f4),
                              .accent_text = ink(0x6430c8),
                              .error = ink(0xc02820),
                              .warning = ink(0x986400),
                              .good = ink(0x1c7c3c),
                              .view_top = ink(0x4c5160),
                              .view_bottom = ink(0x333743)};

ImGuiStyle style_for(const Colors& colors, float scale) {
  ImGuiStyle style;
  style.WindowPadding = {10, 10};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 6};
  style.ItemInnerSpacing = {6, 4};
  style.CellPadding = {3, 2};
  style.ScrollbarSize = 11;
  style.GrabMinSize = 8;

  style.WindowRounding = style.PopupRounding = 6;
  style.FrameRounding = style.ChildRounding = style.GrabRounding = 4;
  style.DisabledAlpha = 0.4F;
  style.ScaleAllSizes(scale);
  style.WindowMinSize = {1, 1};
  style.WindowBorderSize = style.PopupBorderSize = std::floor(std::max(scale, 1.0F));
  style.IndentSpacing = indent * scale;

  const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
  };
  // Newer versions of ImGui have more parts than are named below.
  for (ImGuiCol part = 0; part < ImGuiCol_COUNT; ++part) {
    paint(std::string_view(ImGui::GetStyleColorName(part)).ends_with("Bg") ? colors.well
                                                                           : colors.text,
          {part});
  }
  paint(colors.faint, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  paint(colors.panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg});
  paint(colors.bar, {ImGuiCol_MenuBarBg});
  paint(colors.well, {ImGuiCol_ChildBg, ImGuiCol_FrameBg});
  paint(colors.button,
        {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ScrollbarGrab});
  paint(colors.hover,
        {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrabHovered});
  paint(colors.border, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight,
                        ImGuiCol_TableBorderStrong});
  paint(colors.accent, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab,
                        ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
  paint((colors.accent & 0xffffff) | 0x90000000, {ImGuiCol_Header, ImGuiCol_TextSelectedBg});
  paint(colors.accent_text, {ImGuiCol_CheckMark});
  paint(0, {ImGuiCol_BorderShadow, ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight, ImGuiCol_TableRowBg,
            ImGuiCol_TableRowBgAlt});
  paint(ink(0, 130), {ImGuiCol_ModalWindowDimBg});
  return style;
}

std::string_view font_file(Face face) {
  return font_assets()[static_cast<std::size_t>(face)].bytes;
}

ImFont* add_font(Face face, float size, const ImWchar* ranges, ImFontConfig config = {}) {
  const std::string_view bytes = font_file(face);
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()),
                                                    static_cast<int>(bytes.size()),
                                                    std::round(size), &config, ranges);
}

}  // namespace

void Theme::use(const ThemeChoice& wanted) {
  if (choice == wanted) {
    if (fallback_.find_missing()) load_fonts();
    return;
  }
  choice = wanted;
  colors = choice.light ? light_colors : dark_colors;
  ImGui::GetStyle() = style_for(colors, choice.scale);
  load_fonts();
}

void Theme::load_fonts() {
  // Latin, Greek, Cyrillic and punctuation. Other letters are loaded when they show.
  static constexpr std::array<ImWchar, 7> letters{0x20, 0x17f, 0x370, 0x4ff, 0x2010, 0x2027, 0};
  ImFontGlyphRangesBuilder icons;
  for (const char* character : icon::all) icons.AddText(character);
  icon_ranges_.clear();
  icons.BuildRanges(&icon_ranges_);

  const float unit = choice.scale * font_oversize(choice.density);
  const auto add_with_icons = [&](Face face) {
    ImFontConfig text;
    leave_room_for_icons(text);
    ImFont* font = add_font(face, 16 * unit, letters.data(), text);
    ImFontConfig merged;
    merged.MergeMode = true;
    merged.GlyphOffset.y = std::round(4 * unit);
    add_font(Face::icons, 18 * unit, icon_ranges_.Data, merged);
    fallback_.extend_last_font(font_file(face), std::round(16 * unit));
    return font;
  };
  const auto add_plain = [&](Face face, float size) {
    ImFont* font = add_font(face, size * unit, letters.data());
    fallback_.extend_last_font(font_file(face), std::round(size * unit));
    return font;
  };
  ImGui::GetIO().Fonts->Clear();
  add_with_icons(Face::regular);
  bold = add_with_icons(Face::bold);
  title = add_plain(Face::bold, 20);
  mono = add_plain(Face::mono, 15);
  fonts_changed(choice.density);
  fallback_.add_to_atlas();
}

float px(float length) { return std::round(length * ImGui::GetStyle().IndentSpacing / indent); }

}  // namespace ved::gui
