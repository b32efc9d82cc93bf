#include "gui/views/sketch_painter.hpp"

#include "gui/widgets/theme.hpp"

namespace ved::gui {

void paint_sketch(const Sketch& marks, const ImVec2& origin) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const double density = ImGui::GetIO().DisplayFramebufferScale.x;
  const double scale = px(1000) / 1000.0;
  const auto place = [&](const Vec2& pixel) {
    return ImVec2(origin.x + pixel.x / density, origin.y + pixel.y / density);
  };
  constexpr ImU32 shadow = to_pixel({}, 200);

  for (const Sketch::Stroke& stroke : marks.strokes) {
    for (const Vec2& point : stroke.points) list.PathLineTo(place(point));
    if (stroke.shape == Sketch::Shape::filled) {
      // Soft edges would show the seams between one polygon's triangles.
      const ImDrawListFlags flags =
          std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
      list.PathFillConvex(stroke.color);
      list.Flags = flags;
    } else {
      stroke_path(list, stroke.color, stroke.width * scale, stroke.shape == Sketch::Shape::closed);
    }
  }
  for (const Sketch::Disc& disc : marks.discs) {
    if (disc.shape == Sketch::Shape::filled) {
      list.AddCircleFilled(place(disc.center), (disc.radius + 1) * scale, shadow);
      list.AddCircleFilled(place(disc.center), disc.radius * scale, disc.color);
    } else {
      list.AddCircle(place(disc.center), disc.radius * scale, shadow, 0, 3 * scale);
      list.AddCircle(place(disc.center), disc.radius * scale, disc.color, 0, 1.5 * scale);
    }
  }
  for (const Sketch::Label& label : marks.labels) {
    const ImVec2 at(std::floor(place(label.at).x) + px(5), std::floor(place(label.at).y) - px(19));
    const ImVec2 size = ImGui::CalcTextSize(label.text.c_str());
    list.AddRectFilled({at.x - px(2), at.y + px(1)}, {at.x + size.x + px(2), at.y + size.y},
                       to_pixel(Rgb::from_hex(0x14151a), 170), px(3));
    list.AddText(at, label.color, label.text.c_str());
  }
}

}  // namespace ved::gui
