#pragma once

#include <optional>

#include "ved/editor/editor.hpp"
#include "ved/io/formats.hpp"

namespace ved {

struct ExportChoice {
  Path path;
  double scale = 1;
};

struct SourceChoice {
  Path path;
  std::string extension;  ///< The template's, which the path need not have.
};

/// An editor, and the file that it belongs to.
struct Document {
  Editor editor;
  std::optional<Path> path;  ///< Absolute.
  std::string name = "Untitled";
  std::optional<Revision> saved = Revision{};  ///< Nothing if no revision is in the file.
  std::optional<Revision> outdated;            ///< Was in the file, until that became unreadable.
  std::optional<FileStamp> stamp;              ///< Of the file, as last read or written.
  std::optional<FileStamp> declined_stamp;     ///< A change that is not to be reloaded.
  std::optional<FileStamp> noticed_stamp;      ///< A change that may still be under way.
  bool holds_whole_file = true;                ///< False if reading it left something out.
  Dialect dialect;                             ///< Saving keeps it.
  Notes accepted_losses;

  std::string first_scene = "an empty document";  ///< What the editor's log starts from.

  std::optional<Light> given_light;  ///< The window's, for a file that stores none.
  bool given_tints = false;          ///< The window tinted the palette's shades.
  std::optional<ExportChoice> last_export;
  std::optional<SourceChoice> last_source;  ///< No file holds it, so none can pick what is written.

  /// As read from a file of this name, in the window's light unless the format has its own.
  static Document of(Scene scene, const Path& name);
  static Document empty() { return of({}, {}); }

  /// A .V10 file keeps VED's front view and light.
  bool is_classic() const { return extension_of(name) == ".v10"; }
  bool modified() const { return saved != editor.history().revision(); }
  bool has_edits() const {
    return modified() && (saved || outdated != editor.history().revision());
  }
  bool changed_on_disk() const;
  void set_path(const Path& file);

  /// The log as a script, under a comment on what it starts from.
  std::string script() const;
};

}  // namespace ved
