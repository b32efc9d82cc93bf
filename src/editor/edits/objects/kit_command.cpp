#include <algorithm>

#include "editor/edits/groups.hpp"
#include "editor/edits/objects/instancing.hpp"
#include "editor/edits/parameters.hpp"
#include "ved/base/unicode.hpp"
#include "ved/platform/files.hpp"

namespace ved::edits {
namespace {

/// The file's name and its FNV-1a hash. It outlives a move of the kit, and tells namesakes apart.
std::string kit_item_of(const Path& file) {
  constexpr std::size_t most_bytes = std::size_t{1} << 30;
  std::uint32_t hash = 2'166'136'261;
  for (const char byte : read_file(file, most_bytes))
    hash = (hash ^ static_cast<unsigned char>(byte)) * 16'777'619;
  return fmt::format("{} {:08x}", as_utf8(file.filename().string()), hash);
}

void place_kit_item(Edit& edit) {
  Workspace& work = edit.work;
  const std::string file = edit.args.text("file");
  const std::string item = kit_item_of(file);
  const Vec3 at = edit.args.has("at") ? edit.args.vector("at") : work.cursor;
  const Scene old = work.scene;
  const ObjectId source(std::ranges::find(old.objects, item, &Object::kit_item) -
                        old.objects.begin());
  if (source < old.objects.size()) {
    const Contents contents(old);
    Object instance = InstanceMaker(old, contents, source)
                          .make({.offset = at - contents.base_of(std::array{source})});
    instance.rig.parent = {};
    return add_instances(work, {std::move(instance)});
  }
  const Invocation import = completed(Invocation("import").with("file", file).with("at", at));
  Edit importing{work, import.args, edit.notes, edit.progress};
  import.command->edit(importing);
  if (work.selection.empty() || work.scene.objects.size() == old.objects.size()) return;
  work.active = work.selection.parts.begin()->first;
  work.scene.objects[work.active].kit_item = item;
}

}  // namespace

void add_kit_command(CommandTable& table) {
  table.push_back(
      {.id = "kit.place",
       .label = "Place from kit",
       .help = "Stands a model file in the scene. The first of its kind is imported, and each "
               "further one is an instance of that.",
       .parameters = {required(ParameterType::path, "file", "The model."),
                      optional(ParameterType::vector, "at",
                               "Where the middle of its base goes, if not at the cursor.")},
       .edit = place_kit_item});
}

}  // namespace ved::edits
