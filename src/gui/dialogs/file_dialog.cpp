#include <algorithm>
#include <tuple>

#include "gui/dialogs/dialogs.hpp"
#include "gui/widgets/file_preview.hpp"
#include "gui/widgets/icons.hpp"
#include "gui/widgets/widgets.hpp"
#include "ved/io/formats.hpp"
#include "ved/platform/system.hpp"
#include "ved/workbench/file_flow.hpp"

namespace ved::gui {
namespace {

bool is_folder(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

class FileDialog : public Modal {
 public:
  explicit FileDialog(FileRequest request)
      : request_(std::move(request)), name_(request_.suggestion.filename().string()) {
    enter(request_.suggestion.parent_path());
  }

  Look look() const override { return {request_.title, 760}; }

  bool draw(Ui& ui) override {
    draw_folder_bar(ui);
    bool accepted = draw_entries(ui);
    ImGui::SameLine(0, px(10));
    preview_.draw(ui, typed_path(), std::min(px(240), list_height() - px(40)));
    const bool naming = draw_name_row(ui);
    if (request_.scales) draw_scale_row(ui);
    text(problem_, ui.colors().error);
    const auto chosen = answer_buttons(ui,
                                       {writes()                            ? "Save"
                                        : reads_folder() && !is_on_folder() ? "Use this folder"
                                                                            : "Open",
                                        "Cancel"},
                                       naming);
    accepted = accepted || chosen == 0;
    if (!accepted) return !chosen;
    const std::optional<Path> path = checked_choice();
    if (path) ui.bench.prompts.attempt([&] { request_.then(*path); });
    refocus_ = true;
    return !path;
  }

 private:
  struct Entry {
    bool is_file;
    std::string sort_key;
    std::string name;

    bool operator<(const Entry& other) const {
      return std::tie(is_file, sort_key, name) <
             std::tie(other.is_file, other.sort_key, other.name);
    }
  };

  bool reads_folder() const { return request_.purpose == FileRequest::Purpose::read_folder; }
  bool writes() const { return request_.purpose != FileRequest::Purpose::read && !reads_folder(); }
  bool wants_folder() const { return request_.purpose == FileRequest::Purpose::fill_folder; }
  bool is_on_folder() const { return highlighted_ && !entries_[*highlighted_].is_file; }
  static float list_height() { return fitting_height(340, 280); }

  void enter(const Path& folder) {
    folder_ = normal_path(folder / "").parent_path();
    entries_.clear();
    highlighted_.reset();
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder_, error), end; entry != end;
         entry.increment(error)) {
      const std::string name = entry->path().filename().string();
      const bool is_file = !is_folder(entry->path());
      if (!is_hidden(entry->path()) &&
          (!is_file || request_.types.empty() || is_one_of(name, request_.types)))
        entries_.push_back({is_file, lower_case(name), name});
    }
    std::sort(entries_.begin(), entries_.end());
    problem_ = error ? "This folder cannot be read: " + error.message() : "";
  }

  Path typed_path() const {
    if (name_ == "~" || name_.starts_with("~/"))
      return home_folder() / name_.substr(std::min<std::size_t>(name_.size(), 2));
    return folder_ / name_;
  }

  void draw_folder_bar(Ui& ui) {
    if (icon_button(ui, icon::up, "The folder above", ButtonLook::normal))
      enter(folder_.parent_path());
    ImGui::SameLine();
    if (icon_button(ui, icon::home, "Home", ButtonLook::normal)) enter(home_folder());
    ImGui::SameLine();
    if (icon_button(ui, icon::recent, "Folders of recent files", ButtonLook::normal))
      ImGui::OpenPopup("recent");
    if (ImGui::BeginPopup("recent")) {
      std::set<Path> folders{document_folder(ui.bench)};
      for (const Path& file : ui.bench.settings.recent_files) folders.insert(file.parent_path());
      int number = 0;
      for (const Path& folder : folders) {
        if (!list_row(number++, fitted_path(folder.string(), px(420)), false, {px(426), 0}))
          continue;
        enter(folder);
        ImGui::CloseCurrentPopup();
      }
      ImGui::EndPopup();
    }
    if (!drives_.empty()) draw_drive_choice();
    ImGui::SameLine(0, px(12));
    text(fitted_path(folder_.string(), share(1)));
  }

  void draw_drive_choice() {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(64));
    if (!ImGui::BeginCombo("##drive", folder_.root_name().string().c_str())) return;
    for (const Path& drive : drives_) {
      const Path letter = drive.root_name();
      if (ImGui::Selectable(letter.string().c_str(), letter == folder_.root_name())) enter(drive);
    }
    ImGui::EndCombo();
  }

  /// True if an entry was double-clicked.
  bool draw_entries(Ui& ui) {
    begin_padded_child("entries", {share(1) - px(250), list_height()});
    const float row_height = ImGui::GetTextLineHeightWithSpacing();
    if ((ui.pressed("Down") || ui.pressed("Up")) && !entries_.empty()) {
      const std::size_t step = ui.pressed("Down") ? 1 : entries_.size() - 1;
      highlight(highlighted_ ? (*highlighted_ + step) % entries_.size() : 0);
      scroll_to_row(*highlighted_, row_height);
      // A field that has the focus would put its own text back.
      ImGui::ClearActiveID();
      refocus_ = true;
    }
    if (entries_.empty()) text("No folders or matching files here.", ui.colors().faint);
    bool opened = false;
    visible_rows(entries_.size(), row_height, [&](std::size_t i) {
      list_row(
          0,
          fmt::format("{}  {}", entries_[i].is_file ? icon::file : icon::folder, entries_[i].name),
          highlighted_ == i);
      if (!ImGui::IsItemClicked()) return;
      opened = highlighted_ == i && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
      highlight(i);
    });
    ImGui::EndChild();
    return opened;
  }

  void highlight(std::size_t entry) {
    highlighted_ = entry;
    problem_.clear();
    if (entries_[entry].is_file || !writes()) name_ = entries_[entry].name;
  }

  void draw_scale_row(Ui& ui) {
    const std::string& extension = request_.types[type_].extension;
    double& scale = (*request_.scales)[extension];
    ImGui::AlignTextToFramePadding();
    text("Scale", ui.colors().faint);
    ImGui::SameLine(px(66));
    ImGui::SetNextItemWidth(px(110));
    double typed = scale;
    if (number_field("##scale", typed, scale < 1 ? 0.001 : 0.01, 0.001, 1e6) && typed > 0)
      scale = typed;
    const Vec3 size = ui.bench.stage.scene_bounds().size() * scale;
    ImGui::SameLine(0, px(12));
    text(fmt::format(
             "{} wide, {} high and {} deep, in {}", brief_text(size.x), brief_text(size.y),
             brief_text(size.z),
             name_of(unit_names, format_of("model" + extension).value_or(FormatInfo()).unit)),
         ui.colors().faint);
  }

  /// True while the name is being typed.
  bool draw_name_row(Ui& ui) {
    ImGui::AlignTextToFramePadding();
    text("Name", ui.colors().faint);
    ImGui::SameLine(px(66));
    ImGui::SetNextItemWidth(share(1) - (writes() && !wants_folder() ? px(250) : 0));
    if (std::exchange(refocus_, false) || appearing) focus_next_field();
    if (ImGui::InputTextWithHint("##name", "A file's name, or any path", &name_,
                                 ImGuiInputTextFlags_AutoSelectAll)) {
      highlighted_.reset();
      problem_.clear();
    }
    const bool naming = ImGui::IsItemActive() || ImGui::IsItemDeactivated();
    if (!writes() || wants_folder()) return naming;

    std::vector<std::string> labels;
    for (const FileType& type : request_.types) {
      if (is_one_of(name_, {type})) type_ = labels.size();
      labels.push_back(fmt::format("{} ({})", type.label, type.extension));
    }
    ImGui::SameLine(0, px(10));
    ImGui::SetNextItemWidth(share(1));
    if (choice_field("##type", type_,
                     std::vector<std::string_view>(labels.begin(), labels.end())) &&
        is_one_of(name_, request_.types)) {
      name_ = Path(name_).replace_extension(request_.types[type_].extension).string();
    }
    return naming;
  }

  /// The file to go on with. A folder is entered instead, and a bad name is explained.
  std::optional<Path> checked_choice() {
    if (is_on_folder()) {
      if (!writes()) name_.clear();
      enter(folder_ / entries_[*highlighted_].name);
      return std::nullopt;
    }
    Path path = normal_path(typed_path());
    if (wants_folder() || (reads_folder() && is_folder(path))) return path;
    if (reads_folder() && FileStamp::of(path)) return path.parent_path();
    if (is_folder(path)) {
      name_ = writes() ? request_.suggestion.filename().string() : "";
      enter(path);
      return std::nullopt;
    }
    if (writes() && !request_.any_extension && !is_one_of(path, request_.types))
      path += request_.types[type_].extension;
    if (writes() && !path.has_extension()) path += request_.types[type_].extension;
    if (writes() ? is_folder(path.parent_path()) : FileStamp::of(path).has_value()) return path;
    problem_ = writes() ? "There is no folder " + path.parent_path().string()
                        : "There is no file " + path.string();
    return std::nullopt;
  }

  FileRequest request_;
  std::string name_;
  Path folder_;
  std::vector<Path> drives_ = drives();
  std::vector<Entry> entries_;
  std::optional<std::size_t> highlighted_;
  std::size_t type_ = 0;
  std::string problem_;
  bool refocus_ = false;
  FilePreview preview_;
};

}  // namespace

std::unique_ptr<Modal> make_file_dialog(FileRequest request) {
  return std::make_unique<FileDialog>(std::move(request));
}

}  // namespace ved::gui
