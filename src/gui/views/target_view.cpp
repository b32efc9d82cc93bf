#include "gui/views/target_view.hpp"

#include "gui/widgets/widgets.hpp"
#include "ved/model/evaluation.hpp"

namespace ved::gui {

void TargetView::start_picture(Workbench& bench, const Target& target) {
  const Camera camera = bench.views.viewpoint(ViewId::main)
                            .camera(target.size, rotation_xyz(bench.views.spin.angles));
  const RenderOptions options{
      .mode = bench.views.mode,
      .shading = bench.options().shading,
      .background = to_pixel(bench.stage.posed().scene.background.value_or(Rgb()))};
  task_.start(
      [=, this, scene = bench.shown().scene, moment = bench.playback.moment()](Progress& progress) {
        preview_.update(moment.at_rest() ? scene : posed_scene(scene, moment), target, &progress);
        return preview_.draw(camera, options);
      });
}

void TargetView::draw(Ui& ui, const ImRect& box, const Target& target) {
  Workbench& bench = ui.bench;
  const auto take = [&](bool ended) {
    if (ended && task_.result) texture_.upload(std::move(*task_.result), Filter::sharp);
  };
  take(task_.poll());
  // A picture under way is finished first, or a view that keeps turning would never get one.
  if (!task_.busy() && wanted_.changed({bench.views.pictures_drawn(ViewId::main), target})) {
    start_picture(bench, target);
    take(task_.poll(deadline_in(bench.timeouts.for_preview)));
  }
  ui.wants_frame |= task_.busy();

  draw_backdrop(ui, box);
  draw_caption(box, fmt::format("{}  ·  {} × {}{}", target.label, target.size.width,
                                target.size.height, task_.busy() ? "  ·  drawing…" : ""));
  if (task_.error.empty())
    return texture_.draw_within({{box.Min.x, box.Min.y + px(30)}, {box.Max.x, box.Max.y - px(30)}});
  ImGui::GetWindowDrawList()->AddText(nullptr, 0, {box.Min.x + px(10), box.Min.y + px(40)},
                                      caption_ink, sentence(task_.error).c_str(), nullptr,
                                      box.GetWidth() - px(20));
}

}  // namespace ved::gui
