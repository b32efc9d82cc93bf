#include "ved/workbench/document.hpp"

#include "ved/editor/script.hpp"

namespace ved {

Document Document::of(Scene scene, const Path& name) {
  const std::string extension = extension_of(name);
  const bool has_light = extension == ".v10" || extension == ".ved";
  if (!has_light) scene.light = studio_light;
  Document document{Editor(std::move(scene))};
  if (!has_light) document.given_light = studio_light;
  return document;
}

bool Document::changed_on_disk() const {
  const std::optional<FileStamp> now = path ? FileStamp::of(*path) : std::nullopt;
  return now && now != stamp;
}

std::string Document::script() const {
  // Quoted, so that no file name can end the comment.
  std::string start = "# Starts from " + value_text(first_scene) + '\n';
  if (given_light)
    start += script_of({Invocation("light")
                            .with("direction", given_light->direction)
                            .with("ambient", given_light->ambient)});
  return start + script_of(editor.log());
}

void Document::set_path(const Path& file) {
  path = std::filesystem::absolute(file);
  name = file.filename().string();
  editor.set_folder(path->parent_path());
}

}  // namespace ved
