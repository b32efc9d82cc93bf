#include "ved/workbench/document.hpp"

#include "ved/editor/script.hpp"
#include "ved/model/shades.hpp"

namespace ved {

Document Document::of(Scene scene, const Path& name) {
  const std::string extension = extension_of(name);
  const bool has_light = extension == ".v10" || extension == ".ved";
  if (!has_light) scene.light = studio_light;
  // An OBJ file can hold shadow colors, and would gain those.
  const bool tints = !has_light && extension != ".obj";
  if (tints) scene.palette = with_shades(scene.palette, Shades::tinted);
  Document document{Editor(std::move(scene))};
  document.given_tints = tints;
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
                            .with("ambient", given_light->ambient)
                            .with("full-front", given_light->full_front)});
  if (given_tints) start += script_of({Invocation("palette.shades")});
  return start + script_of(editor.log());
}

void Document::set_path(const Path& file) {
  path = std::filesystem::absolute(file);
  name = file.filename().string();
  editor.set_folder(path->parent_path());
}

}  // namespace ved
