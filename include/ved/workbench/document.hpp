#pragma once

#include <optional>

#include "ved/editor/editor.hpp"
#include "ved/io/formats.hpp"

namespace ved {

/// An editor, and the file that it belongs to.
struct Document {
  Editor editor;
  std::optional<Path> path;  ///< Absolute.
  std::string name = "Untitled";
  std::optional<Revision> saved = Revision{};  ///< Nothing if no revision is in the file.
  std::optional<FileStamp> stamp;              ///< Of the file, as last read or written.
  std::optional<FileStamp> declined_stamp;     ///< A change that the user chose not to reload.
  bool holds_whole_file = true;                ///< False if reading it left something out.
  Dialect dialect;                             ///< Saving keeps it.
  Notes accepted_losses;

  std::string first_scene = "an empty document";  ///< What the editor's log starts from.

  bool modified() const { return saved != editor.history().revision(); }
  bool changed_on_disk() const;
  void set_path(const Path& file);

  /// The log as a script, under a comment on what it starts from.
  std::string script() const;
};

}  // namespace ved
