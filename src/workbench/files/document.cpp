#include "ved/workbench/document.hpp"

#include "ved/editor/script.hpp"

namespace ved {

bool Document::changed_on_disk() const {
  const std::optional<FileStamp> now = path ? FileStamp::of(*path) : std::nullopt;
  return now && now != stamp;
}

std::string Document::script() const {
  // Quoted, so that no file name can end the comment.
  return "# Starts from " + value_text(first_scene) + '\n' + script_of(editor.log());
}

void Document::set_path(const Path& file) {
  path = std::filesystem::absolute(file);
  name = file.filename();
}

}  // namespace ved
