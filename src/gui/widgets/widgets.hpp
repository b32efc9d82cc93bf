#pragma once

#include <span>
#include <string>

#include "gui/ui.hpp"

namespace ved::gui {

/// Of keys, and of the frame around a view in which edits set them.
inline constexpr ImU32 posing_color = to_pixel(Rgb::from_hex(0xf0a030));

/// A fixed part of the window, for as long as it lives.
class Region {
 public:
  struct Look {
    ImU32 color = 0;
    ImVec2 padding{0, 0};
    bool scrolls = false;
    bool keeps_scrollbar = false;  ///< So that its contents never change their width.
  };

  Region(const char* name, const ImRect& box, const Look& look);
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;
  ~Region() { ImGui::End(); }
};

// Text is never taken as a format, and "##" in it is shown.
void text(std::string_view words);
void text(std::string_view words, ImU32 color);
void text(std::string_view words, ImFont* font);
void wrapped(std::string_view words, ImU32 color);

/// Dear ImGui would also break a line after a period or a comma, and so inside a number.
std::string broken_at_spaces(std::string_view words, float width);

/// With a capital first letter, unless it begins with a file's name.
std::string sentence(std::string_view message);

/// Shortened with an ellipsis in front, since the end of a path says most.
std::string fitted_path(std::string_view path, float width);

void tooltip(std::string_view words);
void command_tooltip(const Ui& ui, const Command& command);

/// A heading that folds, with a remark at its right end. True while open.
bool section(Ui& ui, const std::string& title, const std::string& remark = {});

/// Begins a row with a label that shows `help` when pointed at, and gives the next field the rest
/// of it.
void row(const Ui& ui, std::string_view label, std::string_view help = {});

/// The width of each of `count` items that share what is left of the row.
float share(int count);

/// Moves on to where the last `width` of the row begins.
void align_right(float width);

enum class ButtonLook { normal, flat, lit };
bool button(const Ui& ui, const std::string& label, ButtonLook look = ButtonLook::normal,
            float width = 0);
bool icon_button(const Ui& ui, const char* icon, std::string_view help,
                 ButtonLook look = ButtonLook::flat);

/// Runs the command, is lit while that is on, and says why when it cannot run.
void command_button(Ui& ui, std::string_view id, const std::string& label,
                    ButtonLook look = ButtonLook::normal, ImVec2 size = {});
/// Buttons that share a row, each as a command's id and a label.
void command_row(Ui& ui, const std::vector<std::pair<std::string_view, std::string>>& buttons);
void command_checkbox(Ui& ui, std::string_view id);

/// A list's row that shows any text. `number` tells rows apart.
bool list_row(int number, std::string_view words, bool selected, const ImVec2& size = {});

/// Drag it, or click it and type.
bool number_field(const char* id, double& value, double speed, double min = -max_coordinate,
                  double max = max_coordinate);
bool integer_field(const char* id, int& value, int min, int max);
bool slider(const char* id, double& value, double min, double max, const char* format);

/// Three fields that share the row, marked with the axes' colors.
bool vector_field(const char* id, Vec3& value, double speed);
bool color_field(const char* id, Rgb& color);
bool color_picker(const char* id, Rgb& color);
/// As ImGui::BeginCombo, with the chevron that other lists have.
bool begin_choices(const char* id, const std::string& shown);
bool choice_field(const char* id, std::size_t& chosen, std::span<const std::string_view> names);

template <class Enum>
bool enum_field(const char* id, Enum& value, std::span<const std::string_view> names) {
  auto chosen = static_cast<std::size_t>(value);
  const bool changed = choice_field(id, chosen, names);
  value = static_cast<Enum>(chosen);
  return changed;
}

/// Takes up the space, and returns it.
ImRect reserve(const ImVec2& size);

/// The views' background.
void draw_backdrop(const Ui& ui, const ImRect& box);

inline constexpr ImU32 caption_ink = to_pixel(Rgb::from_hex(0xb4b9c8));

/// In the top left corner of a backdrop.
void draw_caption(const ImRect& box, const std::string& words);

/// Call inside a list. While it is pointed at, gives the row that Up or Down leads to.
std::optional<std::size_t> stepped_row(Ui& ui, std::optional<std::size_t> current,
                                       std::size_t count);

/// Scrolls just enough to show a row of such a list.
void scroll_to_row(std::size_t number, float row_height);

/// Calls `draw_row` for those of `count` rows that are in sight.
void visible_rows(std::size_t count, float row_height,
                  const std::function<void(std::size_t)>& draw_row);

}  // namespace ved::gui
