#pragma once

#include <map>
#include <memory>
#include <optional>

#include "ved/model/evaluation.hpp"
#include "ved/workbench/tool.hpp"

namespace ved {

/// The tool in hand, and the way by which the views' keys and mouse reach it. Those wait for
/// the job under way, and are not lost if it fails.
class Toolbox {
 public:
  explicit Toolbox(Workbench& bench) : bench_(bench), tool_(make_tool(kind_)) {}

  Pivot pivot = Pivot::center;
  Path kit_item;  ///< The model that the kit's tool places.

  /// The hands and feet that the user has pinned or freed. Without a word, feet are pinned.
  std::map<ObjectKey, bool> pins;

  /// Where the selection's center and its pivot are, in the half of a live mirror that was picked.
  Vec3 center_point();
  Vec3 pivot_point();

  /// From the selection to the mirror image or the instance in which it was picked. Motions there
  /// are taken back for commands.
  std::optional<Affine> image() const;
  OccurrenceId picked_occurrence() const { return picked_occurrence_; }
  void set_picked_occurrence(OccurrenceId occurrence) { picked_occurrence_ = occurrence; }

  /// The x, y and z of gizmos and of axis keys: the scene's, or those of the last selected face.
  Mat3 axes();

  /// Zero unless soft selection is on.
  double soft_radius() const;
  void set_soft_radius(double radius);

  /// The side of a painted cell. Until it is set, the first pixel tool chooses one for the model.
  double cell_size() const { return cell_size_.value_or(1); }
  void set_cell_size(std::optional<double> size);

  struct Stamp {
    Path file;
    Image picture;  ///< With a pixel for each cell.
  };
  Stamp stamp;

  /// The last that was used to paint with. The eyedropper goes back to it.
  ToolKind brush() const { return brush_; }

  ToolKind kind() const { return kind_; }
  void use(ToolKind kind);

  /// A key that the tool does not take starts its command.
  void key(const KeyPress& key);
  void press(const Pointer& at);
  void move(const Pointer& to);
  void release(const Pointer& at);
  /// False if the tool has no use for it.
  bool wheel(double notches);
  void pointer_left() { pointer_.reset(); }
  const std::optional<Pointer>& pointer() const { return pointer_; }

  /// A gesture, such as a drag that moves the selection, takes all input until it ends.
  void begin_gesture(std::unique_ptr<Tool> gesture) { gesture_ = std::move(gesture); }
  void end_gesture();
  bool in_gesture() const { return gesture_ != nullptr; }

  std::string hint() const { return (gesture_ ? gesture_ : tool_)->hint(bench_); }
  void sketch(ViewId view, Sketch& marks);
  void update();
  bool busy() const { return (gesture_ ? gesture_ : tool_)->busy(); }

 private:
  using Input = std::function<void(Tool&)>;
  void with_tool(const Input& input);

  /// What ends a gesture also waits for its preview, which decides the amount or refuses it.
  void send(Input input, bool ends_gesture = false);

  Workbench& bench_;
  ToolKind kind_ = ToolKind::select;
  std::shared_ptr<Tool> tool_;
  std::shared_ptr<Tool> gesture_;
  std::optional<Pointer> pointer_;
  std::weak_ptr<Pointer> queued_move_;
  OccurrenceId picked_occurrence_ = first_occurrence;
  Mat3 face_axes_{1};
  std::optional<std::pair<std::uint64_t, OccurrenceId>> axes_key_;  ///< What those were found for.
  double soft_steps_ = 20;  ///< In grid steps, so that it suits the next model too.
  std::optional<double> cell_size_;
  ToolKind brush_ = ToolKind::paint;
  double wheel_rest_ = 0;  ///< A touchpad sends parts of a notch.
};

}  // namespace ved
