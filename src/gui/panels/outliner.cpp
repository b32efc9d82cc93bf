#include "gui/panels/outliner.hpp"

#include <algorithm>

#include "gui/menus.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/widgets.hpp"

namespace ved::gui {
namespace {

void draw_height_grip(Ui& ui) {
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
  ImGui::InvisibleButton("grip", {share(1), px(9)});
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  const ImVec2 middle = ImRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax()).GetCenter();
  ImGui::GetWindowDrawList()->AddRectFilled(
      {middle.x - px(18), middle.y - px(1)}, {middle.x + px(18), middle.y + px(2)},
      lit ? ui.colors().accent_text : ui.colors().hover, px(2));
  if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
  double& height = ui.bench.settings.outliner_height;
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid())
    height = std::clamp(height + (ImGui::GetMousePos().y - middle.y) / ui.theme.choice.scale, 60.0,
                        2000.0);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
}

void select_objects(Workbench& bench, const Numbers& ids, const char* how = "replace") {
  bench.run(Invocation("select.objects").with("ids", ids).with("how", std::string(how)));
}

/// Takes a row that was dropped on the last item: it, or the selection that it is in, gets a
/// parent.
void take_dropped_row(Workbench& bench, ObjectId parent) {
  if (!ImGui::BeginDragDropTarget()) return;
  if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload("object")) {
    const ObjectId child = *static_cast<const ObjectId*>(payload->Data);
    const Selection& selection = bench.work().selection;
    Invocation adopt("object.parent");
    if (parent.valid()) adopt.args.values["to"] = static_cast<int>(parent);
    if (selection.mode != SelectMode::objects || !selection.parts.contains(child) ||
        selection.parts.contains(parent))
      adopt.args.values["object"] = static_cast<int>(child);
    bench.run(std::move(adopt));
  }
  ImGui::EndDragDropTarget();
}

}  // namespace

std::vector<Outliner::Row> Outliner::rows_of(const Scene& scene,
                                             const std::set<ObjectKey>& folded) {
  std::vector<std::vector<ObjectId>> children(scene.objects.size());
  std::vector<Row> waiting;
  for (std::size_t i = scene.objects.size(); i-- > 0;) {
    const ObjectId parent = scene.objects[i].rig.parent;
    parent.valid() ? children[parent].push_back(ObjectId(i)) : waiting.push_back({ObjectId(i)});
  }
  std::vector<Row> rows;
  while (!waiting.empty()) {
    const Row row = rows.emplace_back(waiting.back());
    waiting.pop_back();
    rows.back().has_children = !children[row.object].empty();
    if (folded.contains(scene.objects[row.object].key)) continue;
    for (const ObjectId child : children[row.object]) waiting.push_back({child, row.depth + 1});
  }
  return rows;
}

std::size_t Outliner::row_of(const Scene& scene, ObjectId id) const {
  for (ObjectId above = id; above.valid(); above = scene.objects[above].rig.parent) {
    if (folded_.contains(scene.objects[above].key)) id = above;
  }
  return std::ranges::find(rows_, id, &Row::object) - rows_.begin();
}

void Outliner::draw(Ui& ui) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(4), px(3)});
  begin_padded_child("objects", {0, px(ui.bench.settings.outliner_height)});
  ImGui::PopStyleVar();
  draw_rows(ui);
  ImGui::EndChild();
  take_dropped_row(ui.bench, {});
  draw_height_grip(ui);
  draw_context_menu(ui);
}

void Outliner::draw_rows(Ui& ui) {
  const Workspace work = ui.bench.work();
  const std::size_t count = work.scene.objects.size();
  if (std::exchange(ui.wants_renaming, false) && count > 0) begin_renaming(work, work.active);
  if (count == 0)
    return wrapped("No objects yet. Add a shape from the Add menu, or draw one.",
                   ui.colors().faint);

  if (listed_.changed(ui.bench.stage.version())) rows_ = rows_of(work.scene, folded_);
  const float row_height = ImGui::GetFrameHeight() + px(1);
  const ObjectId current = work.selection.empty() || work.selection.parts.contains(work.active)
                               ? work.active
                               : work.selection.parts.begin()->first;
  // A row that was just clicked stays under the pointer.
  const bool is_clicked = ImGui::IsWindowHovered() && ImGui::GetIO().MouseDownDurationPrev[0] >= 0;
  if ((followed_.changed({current, count}) && !is_clicked) || (renaming_.valid() && !had_focus_))
    scroll_to_row(row_of(work.scene, current), row_height);
  if (const auto next = stepped_row(ui, row_of(work.scene, current), rows_.size()))
    click(ui.bench, rows_[*next].object);
  if (ImGui::IsWindowHovered() && ui.pressed("Enter")) begin_renaming(work, current);

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(2), px(1)});
  visible_rows(rows_.size(), row_height, [&](std::size_t i) { draw_row(ui, work, rows_[i]); });
  ImGui::PopStyleVar();
}

void Outliner::draw_row(Ui& ui, const Workspace& work, const Row& row) {
  const ObjectId id = row.object;
  const Object& object = work.scene.objects[id];
  if (icon_button(ui, object.hidden ? icon::hidden : icon::shown, object.hidden ? "Show" : "Hide"))
    ui.bench.run(Invocation("object.hide")
                     .with("hidden", !object.hidden)
                     .with("object", static_cast<int>(id)));
  ImGui::SameLine(0, px(2) + px(14) * static_cast<float>(std::min(row.depth, 10)));
  const ImVec2 size(share(1) - (row.has_children ? ImGui::GetFrameHeight() + px(4) : 0),
                    ImGui::GetFrameHeight());
  if (renaming_ == id) return draw_name_field(ui, size.x);

  const bool selected =
      work.selection.mode == SelectMode::objects && work.selection.parts.contains(id);
  push_font(id == work.active ? ui.theme.bold : ImGui::GetFont());
  ImGui::PushStyleColor(ImGuiCol_Text, object.hidden ? ui.colors().faint : ui.colors().text);
  const std::string remark =
      object.instance
          ? fmt::format("  {} {}", icon::instance, work.scene.objects[object.instance->source].name)
      : object.mirror ? "  (live mirror)"
                      : "";
  if (list_row(0, object.name + remark, selected, size)) click(ui.bench, id);
  ImGui::PopStyleColor();
  ImGui::PopFont();
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
    begin_renaming(work, id);
  if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    if (!selected) select_objects(ui.bench, {id});
    anchor_ = id;
    ui.bench.job.then([this] { wants_menu_ = true; });
  }
  take_dropped_row(ui.bench, id);
  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload("object", &id, sizeof id);
    text("Drop it on its parent, or below the rows for none");
    ImGui::EndDragDropSource();
  }
  if (row.has_children) draw_fold_button(ui, object);
}

void Outliner::draw_fold_button(Ui& ui, const Object& object) {
  const bool is_folded = folded_.contains(object.key);
  ImGui::SameLine(0, px(2));
  if (!icon_button(ui, is_folded ? icon::folded : icon::unfolded,
                   is_folded ? "List its children" : "Fold its children away"))
    return;
  if (folded_.erase(object.key) == 0) folded_.insert(object.key);
  listed_ = {};
  anchor_ = {};
  ui.wants_frame = true;
}

void Outliner::click(Workbench& bench, ObjectId id) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!io.KeyShift || !anchor_.valid() || anchor_ >= bench.work().scene.objects.size()) {
    anchor_ = id;
    return select_objects(bench, {id}, io.KeyCtrl || io.KeyShift ? "toggle" : "replace");
  }
  // The row that was clicked comes last, and so is the active one.
  Numbers range{anchor_};
  const std::size_t last = row_of(bench.work().scene, id);
  for (std::size_t row = row_of(bench.work().scene, anchor_); row != last;)
    range.push_back(rows_[row < last ? ++row : --row].object);
  select_objects(bench, range, io.KeyCtrl ? "add" : "replace");
}

void Outliner::draw_context_menu(Ui& ui) {
  if (!ui.shows_progress && std::exchange(wants_menu_, false)) ImGui::OpenPopup("object");
  if (!ImGui::BeginPopup("object")) return;
  const Workspace& work = ui.bench.work();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(14), px(8)});
  if (ImGui::MenuItem("Rename",
                      ui.bench.settings.keymap.main_key(any_command("show.rename")).c_str()) &&
      anchor_ < work.scene.objects.size())
    begin_renaming(work, anchor_);
  if (ImGui::MenuItem("No parent")) ui.bench.run(Invocation("object.parent"));
  draw_command_rows(ui, {"duplicate",  "copy",     "view.frame-selection",
                         "",           "group",    "ungroup",
                         "instance",   "unique",   "",
                         "join",       "separate", "mirror",
                         "drop",       "",         "hide",
                         "isolate",    "reveal",   "",
                         "object.add", "erase"});
  ImGui::PopStyleVar();
  ImGui::EndPopup();
}

void Outliner::begin_renaming(const Workspace& work, ObjectId id) {
  renaming_ = id;
  new_name_ = work.scene.objects[id].name;
  had_focus_ = false;
}

void Outliner::draw_name_field(Ui& ui, float width) {
  ImGui::SetNextItemWidth(width);
  if (!had_focus_ && !ImGui::IsAnyMouseDown()) focus_next_field();
  if (ImGui::InputText("##name", &new_name_, ImGuiInputTextFlags_AutoSelectAll)) {
    ui.propose(Invocation("object.rename")
                   .with("name", new_name_)
                   .with("object", static_cast<int>(renaming_)));
  }
  if (had_focus_ && !ImGui::IsItemActive()) renaming_ = {};
  had_focus_ = ImGui::IsItemActive();
}

}  // namespace ved::gui
