#include "io/codecs.hpp"
#include "io/formats/obj/mtl.hpp"
#include "io/formats/obj/obj_colors.hpp"
#include "io/formats/obj/obj_names.hpp"
#include "io/formats/obj/obj_numbers.hpp"
#include "ved/base/text.hpp"
#include "ved/model/shades.hpp"

namespace ved::io {
namespace {

/// Other OBJ files may use a library that is there already, and so does the old OBJ until it is
/// replaced. So one of ours only ever gains colors, and anyone else's is left alone.
void write_library(const Scene& scene, Output& out) {
  ColorSet wanted;
  for (const ColorIndex index : colors_in_use(scene))
    wanted.insert(scene.palette[index].color.hex());
  if (wanted.empty()) return;

  const Path obj = follow_links(out.path());
  for (int attempt = 1;; ++attempt) {
    const std::string name =
        library_stem(obj) + (attempt == 1 ? "" : fmt::format("-{}", attempt)) + ".mtl";
    const std::optional<std::string> before = side_file_at(obj.parent_path() / name);
    if (!before) continue;
    std::optional<OwnLibrary> library = before->empty() ? OwnLibrary() : as_own_library(*before);
    if (!library || library->colors.size() + wanted.size() > max_materials) continue;
    library->colors.insert(wanted.begin(), wanted.end());
    library->linear = out.dialect().linear_colors;
    if (const std::string text = mtl_text(*library); text != *before)
      out.add_companion(obj.parent_path() / name, text);
    return out.text("mtllib ", name, '\n');
  }
}

/// Without a palette, it names no materials.
void write_obj_polygons(const Mesh& mesh, const ops::Polygons& order, const Palette* palette,
                        std::size_t first_dot, Output& out) {
  const auto color_at = [&](std::size_t i) {
    return (*palette)[mesh.styles[order[i]].color].color;
  };
  out.rows(order.size(), [&](ByteBuffer& row, std::size_t i) {
    if (palette != nullptr && (i == 0 || color_at(i) != color_at(i - 1)))
      row.text("usemtl ", material_name(color_at(i)), '\n');
    const auto corners = mesh.polygon(order[i]);
    row.text(corners.size() == 1 ? 'p' : corners.size() == 2 ? 'l' : 'f');
    for (const DotId dot : corners) row.text(' ', static_cast<std::uint32_t>(first_dot + dot));
    row.text('\n');
  });
}

}  // namespace

void write_obj(const Scene& scene, Output& out) {
  if (out.dialect().colors != ColorStorage::materials)
    return write_obj_with_one_material(scene, out);
  const bool colored = !out.dialect().bare_gray ||
                       with_shades(scene.palette, Shades::black) != default_palette() ||
                       !is_all_plain(scene);
  FaceOrder order = order_by_color(scene);
  if (out.face_order()) order = out.face_order()(scene, std::move(order));
  out.text("# ", written_by_ved);
  if (colored) write_obj_numbers(scene, order, out);
  out.text('\n');
  if (colored && out.is_file()) write_library(scene, out);
  std::size_t first_dot = 1;
  for (const ObjectId id : scene.object_ids()) {
    const Mesh& mesh = scene.objects[id].mesh;
    out.text("o ", obj_name(scene.objects[id].name), '\n');
    out.rows(mesh.dot_count(),
             [&](ByteBuffer& row, std::size_t i) { row.text("v ", mesh.dots[i], '\n'); });
    out.text("s off\n");
    write_obj_polygons(mesh, order[id], colored ? &scene.palette : nullptr, first_dot, out);
    first_dot += mesh.dot_count();
  }
}

}  // namespace ved::io
