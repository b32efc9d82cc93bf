#include "gui/backend/imgui_versions.hpp"

#include <bit>
#include <cstring>

#include "gui/backend/bitmaps.hpp"

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#elif __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

namespace ved::gui {

namespace {

ImTextureID keep_font_bitmap(int number, Size size, const unsigned char* bytes) {
  Image image{size, std::vector<Pixel>(size.area())};
  std::memcpy(image.pixels.data(), bytes, size.area() * sizeof(Pixel));
  std::shared_ptr<Bitmap>& bitmap = Bitmaps::current().fonts[number];
  if (!bitmap) bitmap = std::make_shared<Bitmap>();
  bitmap->replace(std::move(image));
  return texture_id(Bitmaps::current().name(bitmap));
}

}  // namespace

// Every version has this way to start, and it asks nothing of OpenGL.
void start_back_end(SDL_Window* window) { ImGui_ImplSDL2_InitForOpenGL(window, nullptr); }
void stop_back_end() { ImGui_ImplSDL2_Shutdown(); }
void pass_to_back_end(const SDL_Event& event) { ImGui_ImplSDL2_ProcessEvent(&event); }
void begin_back_end_frame() { ImGui_ImplSDL2_NewFrame(); }

void announce_painter() {
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if IMGUI_VERSION_NUM >= 19200
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#endif
}

void work_without_back_end() {
#if IMGUI_VERSION_NUM < 18700
  // Keyboard focus insists on a space bar.
  ImGui::GetIO().KeyMap[ImGuiKey_Space] = ' ';
#endif
}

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

ImVec2 caret_position() {
#if IMGUI_VERSION_NUM >= 18700
  return ImGui::GetCurrentContext()->PlatformImeData.InputPos;
#else
  return ImGui::GetCurrentContext()->PlatformImePos;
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

// It is a pointer in some versions, and a number in others.
ImTextureID texture_id(std::size_t bitmap_name) { return std::bit_cast<ImTextureID>(bitmap_name); }
std::size_t bitmap_name(const ImDrawCmd& command) {
  return std::bit_cast<std::size_t>(command.GetTexID());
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

// It draws glyphs at the screen's density by itself, when they are first used.
float font_oversize(float /*density*/) { return 1; }
void fonts_changed(float /*density*/) {
  ImGui::GetStyle().FontSizeBase = ImGui::GetIO().Fonts->Fonts[0]->LegacySize;
}

void update_font_bitmaps() {
  for (ImTextureData* font : ImGui::GetPlatformIO().Textures) {
    if (font->Status == ImTextureStatus_WantCreate || font->Status == ImTextureStatus_WantUpdates) {
      font->SetTexID(keep_font_bitmap(font->UniqueID, {font->Width, font->Height}, font->Pixels));
      font->SetStatus(ImTextureStatus_OK);
    } else if (font->Status == ImTextureStatus_WantDestroy && font->UnusedFrames > 0) {
      Bitmaps::current().fonts.erase(font->UniqueID);
      font->SetTexID(ImTextureID_Invalid);
      font->SetStatus(ImTextureStatus_Destroyed);
    }
  }
}

void push_font(ImFont* font) { ImGui::PushFont(font, font->LegacySize); }

#else

// It loads only the ranges that it is given.
void leave_room_for_icons(ImFontConfig& /*config*/) {}

float font_oversize(float density) { return density; }

void fonts_changed(float density) {
  ImGuiIO& io = ImGui::GetIO();
  io.FontGlobalScale = 1 / density;
  io.Fonts->Flags |= ImFontAtlasFlags_NoPowerOfTwoHeight;
  unsigned char* bytes = nullptr;
  Size size;
  io.Fonts->GetTexDataAsRGBA32(&bytes, &size.width, &size.height);
  io.Fonts->SetTexID(keep_font_bitmap(0, size, bytes));
  io.Fonts->ClearTexData();
}

// It has drawn them all by now.
void update_font_bitmaps() {}

void push_font(ImFont* font) { ImGui::PushFont(font); }

#endif

}  // namespace ved::gui
