#include "gui/backend/imgui_versions.hpp"

#include <bit>
#include <cstdint>

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#elif __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#endif

namespace ved::gui {

void start_back_ends(SDL_Window* window, void* gl_context) {
  ImGui_ImplSDL2_InitForOpenGL(window, gl_context);
  ImGui_ImplOpenGL3_Init("#version 130");
}

void stop_back_ends() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
}

void pass_to_back_end(const SDL_Event& event) { ImGui_ImplSDL2_ProcessEvent(&event); }

void begin_back_end_frame() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
}

void draw_with_back_end() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

void let_arrows_move_focus(bool on) {
  ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
  flags =
      on ? flags | ImGuiConfigFlags_NavEnableKeyboard : flags & ~ImGuiConfigFlags_NavEnableKeyboard;
  if (on) return;
#if IMGUI_VERSION_NUM >= 19140
  ImGui::SetNavCursorVisible(false);
#else
  ImGui::GetCurrentContext()->NavDisableHighlight = true;
#endif
}

void activate_focused_item() {
#if IMGUI_VERSION_NUM >= 18980
  ImGui::ActivateItemByID(ImGui::GetFocusID());
#else
  ImGui::ActivateItem(ImGui::GetFocusID());
#endif
}

void focus_next_field() {
  ImGui::SetKeyboardFocusHere();
#if IMGUI_VERSION_NUM == 19010
  // 1.90.1 looks for the field only in the panel that had the focus before.
  ImGuiContext& context = *ImGui::GetCurrentContext();
  context.NavFocusScopeId = context.CurrentFocusScopeId;
#endif
}

void stroke_path(ImDrawList& list, ImU32 color, float width, bool closed) {
  const ImDrawFlags flags = closed ? ImDrawFlags_Closed : ImDrawFlags_None;
#if IMGUI_VERSION_NUM >= 19280
  list.PathStroke(color, width, flags);
#else
  list.PathStroke(color, flags, width);
#endif
}

ImTextureID texture_id(unsigned gl_name) {
#if IMGUI_VERSION_NUM >= 19140
  return gl_name;
#else
  return std::bit_cast<ImTextureID>(std::uintptr_t{gl_name});
#endif
}

void begin_padded_child(const char* name, const ImVec2& size, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM >= 19000
  ImGui::BeginChild(name, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
  ImGui::BeginChild(name, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

#if IMGUI_VERSION_NUM >= 18900

// Each frame overwrites the fields of ImGuiIO from a queue of events.
void feed_mouse(const MouseState& mouse) {
  ImGuiIO& io = ImGui::GetIO();
  io.ConfigInputTrickleEventQueue = false;
  io.AddMousePosEvent(mouse.position.x, mouse.position.y);
  for (int button = 0; button < 3; ++button) io.AddMouseButtonEvent(button, mouse.buttons[button]);
  io.AddMouseWheelEvent(0, mouse.wheel);
  io.AddKeyEvent(ImGuiMod_Ctrl, mouse.ctrl);
  io.AddKeyEvent(ImGuiMod_Alt, mouse.alt);
  io.AddKeyEvent(ImGuiMod_Shift, mouse.shift);
}

#else

// Its back end polls the mouse, and so would lose or misplace quick clicks.
void feed_mouse(const MouseState& mouse) {
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = mouse.position;
  for (int button = 0; button < 3; ++button) io.MouseDown[button] = mouse.buttons[button];
  io.MouseWheel = mouse.wheel;
  io.KeyCtrl = mouse.ctrl;
  io.KeyAlt = mouse.alt;
  io.KeyShift = mouse.shift;
}

#endif

#if IMGUI_VERSION_NUM >= 19200

void leave_room_for_icons(ImFontConfig& config) {
  static constexpr std::array<ImWchar, 3> private_use{0xe000, 0xf8ff, 0};
  config.GlyphExcludeRanges = private_use.data();
}

// It draws glyphs at the screen's density, and keeps their texture, by itself.
float font_oversize(float /*density*/) { return 1; }
void fonts_changed(float /*density*/) {
  ImGui::GetStyle().FontSizeBase = ImGui::GetIO().Fonts->Fonts[0]->LegacySize;
}
void work_without_back_ends() {
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
}

void push_font(ImFont* font) { ImGui::PushFont(font, font->LegacySize); }

#else

// It loads only the ranges that it is given.
void leave_room_for_icons(ImFontConfig& /*config*/) {}

float font_oversize(float density) { return density; }

void fonts_changed(float density) {
  ImGuiIO& io = ImGui::GetIO();
  io.FontGlobalScale = 1 / density;
  const bool was_uploaded = io.Fonts->TexID != ImTextureID{};
  if (was_uploaded) ImGui_ImplOpenGL3_DestroyFontsTexture();
  io.Fonts->Build();
  if (was_uploaded) ImGui_ImplOpenGL3_CreateFontsTexture();
}

void work_without_back_ends() {
#if IMGUI_VERSION_NUM < 18700
  // Keyboard focus insists on a space bar.
  ImGui::GetIO().KeyMap[ImGuiKey_Space] = ' ';
#endif
}

void push_font(ImFont* font) { ImGui::PushFont(font); }

#endif

}  // namespace ved::gui
