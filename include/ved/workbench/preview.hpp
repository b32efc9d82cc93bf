#pragma once

#include "ved/workbench/evaluation.hpp"
#include "ved/workbench/task.hpp"

namespace ved {

class Workbench;

/// Shows an edit's result without taking it. The edit is worked out on another thread, and of the
/// requests that come meanwhile only the newest is kept.
class Preview {
 public:
  explicit Preview(Workbench& bench) : bench_(bench) {}

  /// A quick edit is on show when this returns. Its notes or its failure become the message.
  void show(Request request);
  void end();
  void poll();

  /// The result or, without one, the editor's workspace.
  const Workspace& shown() const;

  /// Differs whenever that may differ for the same workspace of the editor.
  std::uint64_t version() const { return version_; }

  bool busy() const { return next_ || state_ == State::evaluating; }
  bool is_slow() const;
  double fraction() const { return task_.fraction(); }

  /// Whether the newest request has failed.
  bool refused() const { return state_ == State::refused && !next_; }

  /// The limit that an amount has run into since this was last asked.
  std::optional<double> take_limit() { return std::exchange(limit_, std::nullopt); }

  /// What has just been ended, if that was this request, so that running it costs nothing more.
  std::optional<Evaluation> take_ended(const Request& request);

 private:
  enum class State { idle, evaluating, refused };

  struct Result {
    Evaluation evaluation;
    Basis basis;
    std::uint64_t editor_version;
    Mesh removed;
  };

  void launch(const Request& request);
  void finish();
  void hide();

  Workbench& bench_;
  State state_ = State::idle;
  std::optional<Request> next_;
  Deadline slow_from_;
  std::optional<Result> shown_;
  std::optional<Result> ended_;
  std::optional<PreparedScene> before_;  ///< To go back to, where preparing it again would be slow.
  std::optional<double> limit_;
  std::uint64_t version_ = 0;
  Task<Result> task_;
};

}  // namespace ved
