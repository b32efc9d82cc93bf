#pragma once

#include "gui/backend/fallback_glyphs.hpp"
#include "gui/backend/imgui_versions.hpp"

namespace ved::gui {

struct Colors {
  ImU32 bar;
  ImU32 panel;
  ImU32 well;  ///< Sunken areas: lists and fields.
  ImU32 button;
  ImU32 hover;
  ImU32 border;
  ImU32 text;
  ImU32 faint;
  ImU32 accent;
  ImU32 accent_text;
  ImU32 error;
  ImU32 warning;
  ImU32 good;
  ImU32 view_top;
  ImU32 view_bottom;
};

struct ThemeChoice {
  bool light = false;
  float scale = 1;    ///< Of the interface, in the window's units.
  float density = 1;  ///< Pixels per unit of the window.

  bool operator==(const ThemeChoice&) const = default;
};

class Theme {
 public:
  /// Call between frames. It also loads the letters that the last frame lacked.
  void use(const ThemeChoice& wanted);

  ThemeChoice choice{.scale = 0};
  Colors colors{};
  ImFont* bold = nullptr;
  ImFont* title = nullptr;
  ImFont* mono = nullptr;

 private:
  void load_fonts();

  ImVector<ImWchar> icon_ranges_;
  FallbackGlyphs fallback_;
};

/// A length that follows the interface's scale.
float px(float length);

}  // namespace ved::gui
