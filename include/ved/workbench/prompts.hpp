#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ved/base/error.hpp"
#include "ved/editor/command.hpp"
#include "ved/platform/files.hpp"
#include "ved/workbench/task.hpp"

namespace ved {

struct Answer {
  std::string label;
  std::function<void()> then;  ///< May be empty.
};

/// Enter gives the first answer, and Esc the last.
struct Question {
  std::string title;
  std::string text;
  Notes points;
  std::vector<Answer> answers;
};

struct FileType {
  std::string extension;  ///< Lower case, with its dot.
  std::string label;
};

struct FileRequest {
  enum class Purpose { read, write, read_folder, fill_folder };

  std::string title;
  Purpose purpose = Purpose::read;
  std::vector<FileType> types;
  Path suggestion;  ///< Where to start: a file, or a folder with a final slash.
  std::function<void(const Path&)> then;
  bool any_extension = false;  ///< For writing: a name of another type is taken as typed.

  /// For a model's export: the scale chosen for each extension, which the dialog shows and changes.
  std::shared_ptr<std::map<std::string, double>> scales;
};

/// Dialogs and menus that commands ask the window to open.
enum class Dialog {
  file_menu,
  mode_menu,
  view_menu,
  options_menu,
  command_palette,
  key_reference,
  settings,
  about,
  recovery,
  color_chart,
  last_command,
  rename,
  picture_export,
  source_export,
  decimate,
  check_panel,
  target_panel,
  scene_panel,
  kit_panel,
};

struct Message {
  std::string text;
  bool is_error = false;
};

/// What the user is being told or asked.
struct Prompts {
  Message message;
  std::deque<Question> questions;
  std::optional<FileRequest> file_request;
  std::optional<Invocation> form;  ///< A command that waits for its arguments.
  Mesh doomed;                     ///< What the command being previewed would take away.
  std::optional<Dialog> dialog_request;
  bool greeting = false;
  bool quitting = false;

  /// False if the action threw, which then becomes the message.
  bool attempt(const std::function<void()>& action);
  void tell(const Notes& notes);

  /// Polls a background task that has no place of its own to show a failure.
  template <class Result>
  void poll(Task<Result>& task, std::string_view what, Deadline deadline = {}) {
    if (task.poll(deadline) && !task.error.empty())
      message = {fmt::format("could not {}: {}", what, task.error), true};
  }
};

}  // namespace ved
