#pragma once

// All that differs between Dear ImGui 1.86 and 1.92 is behind this header, or fallback_glyphs.hpp.

#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <array>

union SDL_Event;
struct SDL_Window;

namespace ved::gui {

/// The mouse as of the event being handled, rather than as of now.
struct MouseState {
  ImVec2 position{-FLT_MAX, -FLT_MAX};
  std::array<bool, 3> buttons{};  ///< Left, right, middle.
  float wheel = 0;
  bool ctrl = false;
  bool alt = false;
  bool shift = false;
};

/// The back end that takes SDL's events. Pixels are up to the `Painter`.
void start_back_end(SDL_Window* window);
void stop_back_end();
void pass_to_back_end(const SDL_Event& event);
void begin_back_end_frame();

/// Call just before ImGui::NewFrame.
void feed_mouse(const MouseState& mouse);

/// What to multiply font sizes by, so that text is sharp at `density` pixels per unit.
float font_oversize(float density);

/// Inter has signs of its own where the icons are, and must not supply those.
void leave_room_for_icons(ImFontConfig& config);

/// Call after the fonts were replaced.
void fonts_changed(float density);

/// Tells what the `Painter` can do. Call it before the first frame.
void announce_painter();

/// Call before painting, for the letters that the frame was the first to use.
void update_font_bitmaps();

/// Lets frames run with no back end, for tests.
void work_without_back_end();

/// For menus and drop-down lists. Enter is up to `activate_focused_item`.
void let_arrows_move_focus(bool on);
void activate_focused_item();

/// Gives the keyboard to the field that is drawn next, from wherever it was.
void focus_next_field();

/// The top of the caret in the field that has the keyboard.
ImVec2 caret_position();

void push_font(ImFont* font);
ImTextureID texture_id(std::size_t bitmap_name);
std::size_t bitmap_name(const ImDrawCmd& command);

void stroke_path(ImDrawList& list, ImU32 color, float width, bool closed);

/// A scrolling area with the style's window padding. End it with ImGui::EndChild.
void begin_padded_child(const char* name, const ImVec2& size, ImGuiWindowFlags flags = 0);

}  // namespace ved::gui
