#pragma once

#include <optional>

#include "ved/editor/editor.hpp"
#include "ved/render/renderer.hpp"

namespace ved {

/// What an edit starts from. The workspace before the last command makes it an adjustment.
enum class Basis { present, before_last };

/// What becomes of a pulled amount that the geometry has no room for.
enum class AtLimit { refuse, stop_just_short, stop_well_short };

struct Request {
  Invocation invocation;
  Basis basis = Basis::present;
  AtLimit at_limit = AtLimit::refuse;
  bool form_on_failure = false;  ///< Its form opens, for other arguments.
};

/// What a request starts from. For an undo or a redo, that is its result already.
LazyWorkspace basis_of(const Request& request, const Editor& editor);

/// An edit that has been worked out on another thread, with all that is slow in showing it.
struct Evaluation {
  Outcome outcome;
  std::optional<double> limit;            ///< That its amount was stopped short of.
  std::optional<PreparedScene> prepared;  ///< Unless the views follow quickly by themselves.

  void prepare(PreparedScene shown, Progress& progress);
};

Evaluation evaluate(const Workspace& work, Invocation invocation, AtLimit at_limit,
                    Progress& progress);

/// The last number of two digits before a limit.
double just_within(double limit);
double decade_of(double value);

}  // namespace ved
