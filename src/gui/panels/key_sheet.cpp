#include "gui/panels/key_sheet.hpp"

#include <algorithm>

#include "gui/panels/outliner.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/base/sorted_unique.hpp"
#include "ved/model/staging.hpp"
#include "ved/workbench/grid.hpp"

namespace ved::gui {
namespace {

/// Stands for the keys of the colors, the light, the background and fades.
constexpr ObjectId scene_row{max_objects};

float names_width() { return px(150); }
float key_row_height() { return px(18); }

/// Each object comes right after its parent's earlier branches, as in the list of objects.
std::vector<ObjectId> keyed_rows(const Workspace& work) {
  std::vector<ObjectId> rows;
  if (!work.scene.clips[work.moment.clip].keys.empty()) rows.push_back(scene_row);
  for (const Outliner::Row& row : Outliner::rows_of(work.scene)) {
    if (work.scene.objects[row.object].rig.motions.contains(work.moment.clip) ||
        work.selection.parts.contains(row.object))
      rows.push_back(row.object);
  }
  return rows;
}

/// The fewest frames between two marks that leave them so much room.
int frames_per_mark(float pixels_per_frame, float room, int frame_rate) {
  for (int frames = 1; frames < frame_rate; ++frames) {
    if (frame_rate % frames == 0 && frames * pixels_per_frame >= room) return frames;
  }
  int frames = frame_rate;
  while (frames * pixels_per_frame < room) frames *= 2;
  return frames;
}

std::vector<double> key_times(const Workspace& work, ObjectId id) {
  if (id == scene_row && !work.moment.at_rest())
    return work.scene.clips[work.moment.clip].keys.times();
  if (id >= work.scene.objects.size()) return {};
  const std::map<ClipId, Motion>& motions = work.scene.objects[id].rig.motions;
  const auto motion = motions.find(work.moment.clip);
  return motion == motions.end() ? std::vector<double>() : motion->second.times();
}

template <class AnyKeys>
Easing easing_at(const AnyKeys& keys, double time) {
  std::optional<Easing> easing;
  for_tracks(keys, [&](const auto& track) {
    const auto key =
        std::ranges::lower_bound(track, time, {}, [](const auto& one) { return one.time; });
    if (!easing && key != track.end() && key->time == time) easing = key->easing;
  });
  return easing.value_or(Easing::linear);
}

/// A square jumps, a diamond runs evenly, a disc is eased, and a ring is smooth.
void draw_key(const ImVec2& at, Easing easing, ImU32 color) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (easing == Easing::step)
    return list.AddRectFilled({at.x - px(4), at.y - px(4)}, {at.x + px(4), at.y + px(4)}, color);
  if (easing == Easing::smooth) return list.AddCircle(at, px(4), color, 12, px(2.5F));
  list.AddCircleFilled(at, px(easing == Easing::eased ? 5 : 6), color,
                       easing == Easing::eased ? 12 : 4);
}

}  // namespace

void KeySheet::draw(Ui& ui) {
  const Workspace work = ui.bench.shown();
  const std::uint64_t version = ui.bench.stage.version();
  const Clip& clip = work.scene.clips[work.moment.clip];
  if (clip_.changed(work.moment.clip)) selected_.clear();
  forget_missing_keys(ui.bench.work());
  scale_ = {ImGui::GetCursorScreenPos().x + names_width() + px(12),
            std::max(share(1) - names_width() - px(40), 1.0F), clip.seconds};
  draw_ruler(ui, clip);

  if (listed_.changed(version)) list_rows(work);
  drawn_.clear();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
  ImGui::BeginChild("rows");
  if (rows_.empty()) {
    ImGui::SetCursorPos({px(8), px(8)});
    text("Click a time above. Then move, rotate or scale something, and it gets a key there.",
         ui.colors().faint);
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  // The summary stays on top, over an empty first row.
  const std::size_t first = rows_.size() > 1 ? 1 : 0;
  const auto active = std::ranges::find(rows_, work.active);
  if (followed_.changed(work.active) && active != rows_.end() && !ImGui::IsWindowHovered())
    ImGui::SetScrollY(static_cast<float>(active - rows_.begin() - 1) * key_row_height());
  visible_rows(first + rows_.size(), key_row_height(), [&](std::size_t i) {
    i < first ? ImGui::Dummy({0, key_row_height()}) : draw_row(ui, work, rows_[i - first]);
  });
  if (first > 0) draw_summary(ui);
  ImGui::PopStyleVar();
  const ImRect box = ImGui::GetCurrentWindow()->InnerRect;
  const float now = scale_.x_of(ui.bench.playback.moment().time);
  ImGui::GetWindowDrawList()->AddLine({now, box.Min.y}, {now, box.Max.y}, ui.colors().accent_text,
                                      px(1));
  take_mouse(ui);
  draw_menu(ui, clip);
  ImGui::EndChild();
}

void KeySheet::list_rows(const Workspace& work) {
  rows_ = keyed_rows(work);
  std::vector<double> times;
  for (const ObjectId id : rows_) std::ranges::copy(key_times(work, id), std::back_inserter(times));
  summary_times_ = sorted_unique(std::move(times));
}

void KeySheet::forget_missing_keys(const Workspace& work) {
  ObjectId known;
  std::vector<double> times;
  std::erase_if(selected_, [&](const Mark& mark) {
    if (std::exchange(known, mark.first) != mark.first) times = key_times(work, known);
    return !std::ranges::binary_search(times, mark.second);
  });
}

void KeySheet::select_mark(const Workspace& work, const Mark& mark) {
  if (mark.first.valid()) return void(selected_.insert(mark));
  for (const ObjectId id : keyed_rows(work)) {
    if (std::ranges::binary_search(key_times(work, id), mark.second))
      selected_.emplace(id, mark.second);
  }
}

bool KeySheet::is_selected(const Mark& mark) const {
  if (mark.first.valid()) return selected_.contains(mark);
  return std::ranges::find(selected_, mark.second, &Mark::second) != selected_.end();
}

void KeySheet::draw_summary(Ui& ui) {
  const ImRect inner = ImGui::GetCurrentWindow()->InnerRect;
  const ImRect box(inner.Min, {inner.Max.x, inner.Min.y + key_row_height()});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(box.Min, box.Max, ui.colors().button);
  list.AddText({box.Min.x + px(6), box.Min.y + px(1)}, ui.colors().text, "All");
  std::erase_if(drawn_, [&](const auto& key) { return key.second.y < box.Max.y; });
  float last = -px(100);
  for (const double time : summary_times_) {
    const ImVec2 at(scale_.x_of(time), box.GetCenter().y);
    drawn_.emplace_back(Mark({}, time), at);
    if (at.x < last + px(3)) continue;
    last = at.x;
    draw_key(at, Easing::linear, is_selected({{}, time}) ? ui.colors().text : posing_color);
  }
}

void KeySheet::draw_ruler(Ui& ui, const Clip& clip) const {
  Playback& playback = ui.bench.playback;
  const double step = playback.frame_step();
  const double time = playback.moment().time;
  ImGui::GetWindowDrawList()->AddText(
      {ImGui::GetCursorScreenPos().x + px(6), ImGui::GetCursorScreenPos().y + px(3)},
      ui.colors().text, fmt::format("Frame {:.0f}  ·  {:.2f} s", time / step, time).c_str());
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + names_width());
  ImGui::InvisibleButton("ruler", {share(1), px(22)});
  const ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid())
    playback.scrub(
        snapped(scale_.time_at(ImGui::GetMousePos().x), ImGui::GetIO().KeyCtrl ? step / 10 : step));
  if (ImGui::IsItemDeactivated()) ui.bench.prompts.attempt([&] { playback.stop(); });

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const int rate = ui.bench.settings.frame_rate;
  const float pixels_per_frame = scale_.width * static_cast<float>(step / clip.seconds);
  const int labeled = frames_per_mark(pixels_per_frame, px(64), rate);
  const int marked = pixels_per_frame >= px(4) ? 1 : labeled;
  for (int frame = 0; frame * step <= clip.seconds * (1 + 1e-9); frame += marked) {
    const float x = std::floor(scale_.x_of(frame * step));
    list.AddLine({x, box.Max.y - px(frame % labeled == 0 ? 10 : 4)}, {x, box.Max.y},
                 ui.colors().faint);
    if (frame % labeled != 0) continue;
    const bool is_second = frame > 0 && frame % rate == 0;
    list.AddText({x + px(4), box.Min.y}, is_second ? ui.colors().text : ui.colors().faint,
                 (is_second ? fmt::format("{} s", frame / rate) : std::to_string(frame)).c_str());
  }
  const float now = scale_.x_of(playback.moment().time);
  list.AddTriangleFilled({now - px(6), box.Max.y - px(9)}, {now + px(6), box.Max.y - px(9)},
                         {now, box.Max.y}, ui.colors().accent_text);
}

/// A band shows when a camera is the one that the clip shows, or when an object that has keys for
/// that is seen.
void KeySheet::draw_spans(const Workspace& work, ObjectId id, float middle) const {
  if (id == scene_row) return;
  const Rig& rig = work.scene.objects[id].rig;
  const Clip& clip = work.scene.clips[work.moment.clip];
  Track<bool> track = rig.motion_in(work.moment.clip).visible;
  if (rig.lens) {
    track = {};
    for (const Cut& cut : cuts_in(work.scene, work.moment.clip))
      track.push_back({cut.time, cut.camera == id});
  }
  const auto band = [&](double from, double to) {
    ImGui::GetWindowDrawList()->AddRectFilled({scale_.x_of(from), middle - px(3)},
                                              {scale_.x_of(to), middle + px(3)},
                                              to_pixel(rgb_of(posing_color), 70));
  };
  if (track.empty()) return;
  const bool starts_on =
      rig.lens ? live_camera(work.scene, {work.moment.clip}) == id : value_at(track, clip, 0, true);
  if (starts_on) band(0, track.front().time);
  for (std::size_t i = 0; i < track.size(); ++i) {
    if (track[i].value)
      band(track[i].time, i + 1 < track.size() ? track[i + 1].time : clip.seconds);
  }
}

void KeySheet::draw_row(Ui& ui, const Workspace& work, ObjectId id) {
  const Object scene{.name = "Colors and light"};
  const Object& object = id == scene_row ? scene : work.scene.objects[id];
  const Motion& motion = object.rig.motion_in(work.moment.clip);
  const float middle = ImGui::GetCursorScreenPos().y + key_row_height() / 2;
  if (list_row(0, object.name, work.selection.parts.contains(id),
               {names_width(), key_row_height()}) &&
      id != scene_row)
    ui.bench.run(Invocation("select.objects").with("ids", Numbers{id}));
  ImGui::GetWindowDrawList()->AddLine({scale_.left, middle}, {scale_.left + scale_.width, middle},
                                      ui.colors().button);
  draw_spans(work, id, middle);
  const std::vector<double> old_times =
      shift_ ? key_times(ui.bench.work(), id) : std::vector<double>();
  for (const double time : key_times(work, id)) {
    const ImVec2 at(scale_.x_of(time), middle);
    drawn_.emplace_back(Mark(id, time), at);
    // While keys are dragged, those at new times are the ones in hand.
    const bool lit =
        shift_ ? !std::ranges::binary_search(old_times, time) : selected_.contains({id, time});
    draw_key(at,
             id == scene_row ? easing_at(work.scene.clips[work.moment.clip].keys, time)
                             : easing_at(motion, time),
             lit ? ui.colors().text : posing_color);
  }
}

void KeySheet::take_mouse(Ui& ui) {
  Workbench& bench = ui.bench;
  const ImGuiIO& io = ImGui::GetIO();
  const bool pointed_at = ImGui::IsWindowHovered() && io.MousePos.x > scale_.left - px(10) &&
                          io.MousePos.x < scale_.left + scale_.width + px(10);
  ui.keys_pointed_at = pointed_at;
  if (pointed_at && ui.pressed("Delete") && !selected_.empty()) bench.run(on_selected("key.erase"));
  if (pointed_at && ui.pressed("Ctrl+A")) {
    for (const ObjectId id : keyed_rows(bench.work())) {
      for (const double time : key_times(bench.work(), id)) selected_.emplace(id, time);
    }
  }
  const bool opens_menu = ImGui::IsMouseClicked(ImGuiMouseButton_Right);
  if (pointed_at && (opens_menu || ImGui::IsMouseClicked(ImGuiMouseButton_Left))) {
    const auto distance = [&](const auto& key) {
      return std::hypot(key.second.x - io.MousePos.x, key.second.y - io.MousePos.y);
    };
    const auto nearest = std::ranges::min_element(drawn_, {}, distance);
    const bool on_key = nearest != drawn_.end() && distance(*nearest) < px(9);
    if (!io.KeyShift && (on_key ? !is_selected(nearest->first) : !opens_menu)) selected_.clear();
    if (on_key) select_mark(bench.work(), nearest->first);
    if (on_key && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
      bench.run(Invocation("clip.time").with("at", nearest->first.second));
    if (opens_menu) return ImGui::OpenPopup("keys");
    drag_ = on_key ? Drag::keys : Drag::box;
  }
  if (drag_ == Drag::none || !ImGui::IsMousePosValid()) return;

  const ImVec2 start = io.MouseClickedPos[ImGuiMouseButton_Left];
  const bool released = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (drag_ == Drag::box) {
    const ImRect box(ImMin(start, io.MousePos), ImMax(start, io.MousePos));
    ImGui::GetWindowDrawList()->AddRect(box.Min, box.Max, ui.colors().accent_text);
    for (const auto& [mark, at] : drawn_) {
      if (released && box.Contains(at)) select_mark(bench.work(), mark);
    }
  } else {
    const double by = snapped(scale_.time_at(io.MousePos.x) - scale_.time_at(start.x),
                              bench.playback.frame_step());
    const auto wanted =
        by == 0 ? std::nullopt
                : std::optional(on_selected(io.KeyCtrl ? "key.copy" : "key.move").with("by", by));
    if (std::exchange(shift_, wanted) != wanted) {
      bench.prompts.attempt([&] {
        bench.playback.stop();
        wanted ? bench.preview.show({*wanted}) : bench.preview.end();
      });
    }
    if (released && shift_) run_shift(bench, *std::exchange(shift_, std::nullopt));
  }
  if (released) drag_ = Drag::none;
}

/// The keys stay selected where they land.
void KeySheet::run_shift(Workbench& bench, const Invocation& shift) {
  bench.run(shift, [this, &bench, shift, seconds = scale_.seconds] {
    for (const auto& [id, old_time] : std::exchange(selected_, {})) {
      const double wanted = old_time + shift.args.number("by");
      const double landed =
          wanted < 0 || wanted > seconds * (1 + 1e-9) ? glm::mod(wanted, seconds) : wanted;
      for (const double time : key_times(bench.work(), id)) {
        if (std::abs(time - landed) < 1e-6) selected_.emplace(id, time);
      }
    }
  });
}

void KeySheet::draw_menu(Ui& ui, const Clip& clip) {
  if (!ImGui::BeginPopup("keys")) return;
  Workbench& bench = ui.bench;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(14), px(8)});
  const bool any = !selected_.empty();
  const auto item = [&](const char* label, const char* key = nullptr) {
    return ImGui::MenuItem(label, key, false, any);
  };
  const double to_now =
      any ? bench.playback.moment().time - std::ranges::min(selected_, {}, &Mark::second).second
          : 0;
  if (item("Copy to the present time", "Ctrl+drag"))
    run_shift(bench, on_selected("key.copy").with("by", to_now));
  if (item("Mirror to the other side"))
    bench.run(on_selected("key.copy").with("by", 0.0).with("mirror", true));
  if (item("Mirror, half a cycle later"))
    bench.run(on_selected("key.copy").with("by", clip.seconds / 2).with("mirror", true));
  ImGui::Separator();
  for (const std::string_view easing : easing_names) {
    if (item(sentence(easing).c_str()))
      bench.run(on_selected("key.ease").with("to", std::string(easing)));
  }
  ImGui::Separator();
  if (item("Erase", "Delete")) bench.run(on_selected("key.erase"));
  ImGui::PopStyleVar();
  ImGui::EndPopup();
}

Invocation KeySheet::on_selected(std::string_view command) const {
  std::string keys;
  for (const auto& [id, time] : selected_)
    keys += fmt::format("{}{}@{}", keys.empty() ? "" : ",",
                        id == scene_row ? "scene" : std::to_string(id.value), to_text(time));
  return Invocation(command).with("keys", keys);
}

}  // namespace ved::gui
