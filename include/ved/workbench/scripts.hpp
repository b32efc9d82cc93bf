#pragma once

#include <memory>

#include "ved/lua/script.hpp"

namespace ved {

class Workbench;

/// The Lua scripts that the window has run, and the user's own tools.
class Scripts {
 public:
  explicit Scripts(Workbench& bench);

  /// Runs a script on the document as one edit, or exports the document with an exporter.
  void open(const Path& file);
  void open(lua::Source source);

  /// Makes a command of each .lua file in the folder. That runs none of them.
  void look_for_tools(const Path& folder);

  /// `all_commands`, and then the tools.
  const CommandList& commands() const { return commands_; }

  /// Whether a script would run again if its file were saved.
  bool watches() const { return watched_.has_value(); }
  void stop_watching() { watched_.reset(); }

  /// Call several times a second. True if the file has changed, and so runs again.
  bool follow_change();

 private:
  /// A script's latest run.
  struct Watched {
    Path file;
    std::optional<FileStamp> stamp;
    TypedValues given;
    Revision before{};
    const lua::Script* script = nullptr;  ///< Of the last run that succeeded.
  };

  /// How a run begins.
  enum class Occasion { opened, tool, saved };

  void run_file(const Path& file, Occasion occasion, const TypedValues& given = {});
  void start(lua::Source source, Occasion occasion, const TypedValues& given);
  const Invocation* replaceable_run() const;

  Workbench& bench_;
  CommandList commands_;
  std::optional<Watched> watched_;

  // Logs and keys point to commands, so none is ever dropped.
  std::vector<std::shared_ptr<lua::Script>> run_;
  std::map<Path, Command> tools_;
};

/// Where users keep their own tools.
Path tools_folder();

/// Asks where the result goes, and writes it there.
void export_with(Workbench& bench, lua::Source exporter, const TypedValues& given = {});

/// Asks the user for a script's file parameter.
void choose_needed_file(Workbench& bench, const lua::FileNeeded& needed, TypedValues given,
                        const std::function<void(const TypedValues&)>& then);

}  // namespace ved
