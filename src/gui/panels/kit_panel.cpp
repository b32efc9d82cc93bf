#include <algorithm>
#include <deque>

#include "gui/backend/texture.hpp"
#include "gui/panels/panels.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/io/formats.hpp"
#include "ved/picture/portrait.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved::gui {
namespace {

constexpr const char* kit_folder_setting = "kit folder";
constexpr const char* kit_payload = "kit item";

std::vector<Path> models_in(const Path& folder, std::error_code& error) {
  std::vector<Path> files;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (format_of(entry->path()) && !is_hidden(entry->path()) && FileStamp::of(entry->path()))
      files.push_back(entry->path());
  }
  std::ranges::sort(files, {},
                    [](const Path& file) { return std::pair(lower_case(file.string()), file); });
  return files;
}

void take_up_kit_item(Workbench& bench, const Path& file) {
  bench.prompts.greeting = false;
  bench.playback.go_to_rest();
  bench.job.then([&bench, file] {
    bench.tools.kit_item = file;
    bench.tools.use(ToolKind::kit);
  });
}

class KitPanel : public Panel {
 public:
  void draw(Ui& ui) override {
    const auto kept = ui.bench.settings.dialogs.find(kit_folder_setting);
    const Path folder = kept == ui.bench.settings.dialogs.end() ? Path() : Path(kept->second);
    if (folder_.changed(folder)) list(folder);
    draw_folder_row(ui, folder);
    if (items_.empty()) {
      return wrapped(!problem_.empty() ? problem_
                     : folder.empty()
                         ? "Choose a folder of models. Each can then be dragged onto a "
                           "surface, and the next of its kind is an instance."
                         : "This folder holds no models.",
                     problem_.empty() ? ui.colors().faint : ui.colors().error);
    }
    wrapped("Drag a model onto a surface, or click it and then each place.", ui.colors().faint);
    take_thumbnail(ui);
    const auto columns = static_cast<std::size_t>(std::max(share(1) / px(92), 1.0F));
    const float side = std::floor(share(static_cast<int>(columns)));
    const std::size_t rows = (items_.size() + columns - 1) / columns;
    visible_rows(rows, side + px(20) + ImGui::GetStyle().ItemSpacing.y, [&](std::size_t row) {
      for (std::size_t i = row * columns; i < std::min((row + 1) * columns, items_.size()); ++i) {
        if (i > row * columns) ImGui::SameLine();
        draw_item(ui, i, side);
      }
    });
  }

 private:
  struct Item {
    Path file;
    bool is_read = false;
    std::string error;
    Texture thumbnail;
  };

  void list(const Path& folder) {
    task_.cancel();
    reading_.reset();
    items_.clear();
    std::error_code error;
    for (const Path& file : folder.empty() ? std::vector<Path>() : models_in(folder, error))
      items_.emplace_back().file = file;
    problem_ = error ? "This folder cannot be read: " + error.message() : "";
  }

  void draw_folder_row(Ui& ui, const Path& folder) {
    if (button(ui, fmt::format("{}  Folder…", icon::folder))) {
      choose_file(ui.bench, {.title = "Choose a folder of models",
                             .purpose = FileRequest::Purpose::read_folder,
                             .types = model_file_types(FileRequest::Purpose::read),
                             .suggestion = folder.empty() ? folder : folder / "",
                             .then = [&settings = ui.bench.settings](const Path& chosen) {
                               settings.dialogs[kit_folder_setting] =
                                   (chosen / "").parent_path().string();
                             }});
    }
    if (folder.empty()) return;
    ImGui::SameLine();
    if (icon_button(ui, icon::reset, "Read the folder again", ButtonLook::normal)) list(folder);
    ImGui::SameLine();
    text(fitted_path(folder.string(), share(1)), ui.colors().faint);
  }

  /// One at a time, and only those in sight, so that a large folder opens at once.
  void ask_for_thumbnail(Ui& ui, std::size_t number, float side) {
    ui.wants_frame = true;
    if (reading_) return;
    reading_ = number;
    const int pixels = static_cast<int>(side * ImGui::GetIO().DisplayFramebufferScale.x);
    task_.start([file = items_[number].file, pixels](Progress& progress) {
      return portrait(load_scene(file, &progress).scene, {pixels, pixels});
    });
  }

  void take_thumbnail(Ui& ui) {
    if (!ui.poll(task_) || !reading_) return;
    Item& item = items_[*std::exchange(reading_, std::nullopt)];
    item.is_read = true;
    item.error = task_.error;
    if (task_.result) item.thumbnail.upload(std::move(*task_.result));
  }

  void draw_item(Ui& ui, std::size_t number, float side) {
    const Item& item = items_[number];
    Toolbox& tools = ui.bench.tools;
    if (!item.is_read) ask_for_thumbnail(ui, number, side - px(8));
    const bool in_hand = tools.kind() == ToolKind::kit && tools.kit_item == item.file;
    ImGui::PushID(static_cast<int>(number));
    ImGui::PushStyleColor(ImGuiCol_Button, in_hand ? ui.colors().accent : ui.colors().button);
    const bool clicked = ImGui::Button("##item", {side, side + px(20)});
    ImGui::PopStyleColor();
    ImGui::PopID();
    const ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    if (ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoPreviewTooltip)) {
      if (!in_hand) take_up_kit_item(ui.bench, item.file);
      ImGui::SetDragDropPayload(kit_payload, nullptr, 0);
      ImGui::EndDragDropSource();
    } else if (clicked) {
      in_hand ? tools.use(ToolKind::select) : take_up_kit_item(ui.bench, item.file);
    } else {
      tooltip(item.error.empty() ? item.file.filename().string() : item.error);
    }
    if (!item.thumbnail.empty())
      item.thumbnail.draw_within(
          {{box.Min.x + px(4), box.Min.y + px(4)}, {box.Max.x - px(4), box.Min.y + side - px(4)}});
    const std::string name = fitted_path(item.file.stem().string(), side - px(6));
    ImGui::GetWindowDrawList()->AddText(
        {std::floor(box.GetCenter().x - ImGui::CalcTextSize(name.c_str()).x / 2),
         box.Min.y + side - px(2)},
        item.error.empty() ? ui.colors().text : ui.colors().error, name.c_str());
  }

  Watch<Path> folder_;
  std::deque<Item> items_;
  std::string problem_;
  Task<Image> task_;
  std::optional<std::size_t> reading_;
};

}  // namespace

std::unique_ptr<Panel> make_kit_panel() { return std::make_unique<KitPanel>(); }

bool take_kit_drop(Ui& ui, const Pointer& pointer) {
  if (!ImGui::BeginDragDropTarget()) return false;
  const ImGuiPayload* payload =
      ImGui::AcceptDragDropPayload(kit_payload, ImGuiDragDropFlags_AcceptPeekOnly);
  const bool is_dropped = payload != nullptr && payload->IsDelivery();
  ImGui::EndDragDropTarget();
  Workbench& bench = ui.bench;
  if (payload == nullptr || bench.tools.kind() != ToolKind::kit) return false;
  bench.tools.move(pointer);
  if (!is_dropped) return true;
  bench.tools.press(pointer);
  bench.job.finally([&bench] { bench.tools.use(ToolKind::select); });
  return true;
}

}  // namespace ved::gui
