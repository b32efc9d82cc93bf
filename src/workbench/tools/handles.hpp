#pragma once

#include "workbench/tools/aiming.hpp"

namespace ved {

/// What a selecting tool shows on the selection, to drag it by.
class Handles {
 public:
  virtual ~Handles() = default;

  /// Begins a gesture if the pointer is on a handle.
  virtual bool grab(Workbench& bench, const Pointer& pointer) = 0;

  /// True if the pointer is on a handle.
  virtual bool sketch(Workbench& bench, ViewId view, Sketch& marks) = 0;

  /// As for a `Tool`.
  virtual void update() {}
  virtual bool busy() const { return false; }

  /// The command that a drag on any element pulls, in place of a move or a box.
  virtual const Command* pulled() const { return nullptr; }
};

/// How far the handles reach, in the interface's units.
inline constexpr double handle_length = 80;

/// The wires and arrows of what the last command cut with, if it cut.
std::unique_ptr<Handles> make_cutter_handles();

/// An arrow that pulls the command's amount.
std::unique_ptr<Handles> make_pull_handle(const Command& command);

}  // namespace ved
