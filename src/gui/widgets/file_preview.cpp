#include "gui/widgets/file_preview.hpp"

#include "gui/widgets/widgets.hpp"
#include "ved/io/formats.hpp"
#include "ved/io/image_file.hpp"
#include "ved/io/palette_file.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/picture/portrait.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved::gui {
namespace {

Image palette_picture(const Palette& palette, Size size) {
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(palette.size())));
  Image image{size, std::vector<Pixel>(size.area())};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const std::size_t index = y * columns / size.height * columns + x * columns / size.width;
      if (index < palette.size()) image.at(x, y) = to_pixel(palette.ramps[index].color);
    }
  }
  return image;
}

}  // namespace

FilePreview::Result FilePreview::look_into(const Path& path, Size size, Progress& progress) {
  if (format_of(path)) {
    const Scene scene = load_scene(path, &progress).scene;
    const Counts counts = baked_counts(scene);
    return {portrait(scene, size), fmt::format("{}, {}", counted(counts.dots, "dot"),
                                               counted(counts.polygons, "polygon"))};
  }
  if (is_one_of(path, palette_file_types()) && !is_one_of(path, picture_file_types())) {
    const Palette palette = load_palette(path);
    return {palette_picture(palette, size), counted(palette.size(), "color")};
  }
  if (!is_one_of(path, picture_file_types())) return {};
  Image image = decode_photo(read_file(path, max_image_file_bytes));
  std::string caption = fmt::format("{} × {}", image.size.width, image.size.height);
  return {std::move(image), std::move(caption)};
}

void FilePreview::draw(Ui& ui, const Path& path, float side) {
  if (path_.changed(path)) {
    const int pixels = static_cast<int>(side * ImGui::GetIO().DisplayFramebufferScale.x);
    task_.start([path, pixels](Progress& progress) {
      return FileStamp::of(path) ? look_into(path, {pixels, pixels}, progress) : Result();
    });
  }
  if (ui.poll(task_)) texture_.upload(task_.result ? task_.result->image : Image());

  ImGui::BeginGroup();
  const ImRect box = reserve({side, side});
  draw_backdrop(ui, box);
  if (!task_.busy()) texture_.draw_within(box);
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + side);
  if (!task_.busy() && !task_.error.empty()) {
    const std::string folder = (path.parent_path() / "").string();
    text(sentence(task_.error.substr(task_.error.starts_with(folder) ? folder.size() : 0, 150)),
         ui.colors().error);
  } else {
    text(task_.busy() ? "Reading…" : task_.result ? task_.result->caption : "", ui.colors().faint);
  }
  ImGui::PopTextWrapPos();
  ImGui::EndGroup();
}

}  // namespace ved::gui
