#include "ved/workbench/evaluation.hpp"

#include "ved/base/portable_math.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/workbench/grid.hpp"

namespace ved {
namespace {

/// A number of one digit that leaves room on both sides.
double well_within(double limit) {
  const double decade = decade_of(limit / 3);
  return snapped(std::floor(limit / 3 / decade + 1e-6) * decade, decade);
}

}  // namespace

double decade_of(double value) {
  return portable::pow(10.0, std::floor(portable::log10(value) + 1e-9));
}

double just_within(double limit) {
  const double step = decade_of(limit) / 10;
  return snapped((std::ceil(limit / step - 1e-6) - 1) * step, step);
}

LazyWorkspace basis_of(const Request& request, const Editor& editor) {
  if (request.basis == Basis::before_last) return editor.lazy_before_last();
  const Command& command = *request.invocation.command;
  if (command.revisit == Revisit::none) return [work = editor.work()] { return work; };
  if (const std::string reason = editor.obstacle(command); !reason.empty()) throw Error(reason);
  return editor.history().beyond(command.revisit, editor.work());
}

Evaluation evaluate(const Workspace& work, Invocation invocation, AtLimit at_limit,
                    Progress& progress) {
  // Each object may have a limit of its own.
  constexpr int most_attempts = 50;
  std::optional<double> limit;
  for (int attempts = 1; at_limit != AtLimit::refuse && attempts < most_attempts; ++attempts) {
    try {
      return {evaluate(work, invocation, &progress), limit};
    } catch (const BeyondLimit& error) {
      if (!(error.limit > 1e-6)) throw;
      limit = error.limit;
      invocation.args.values[std::string(invocation.command->traits.pull.value().amount)] =
          at_limit == AtLimit::stop_just_short ? just_within(*limit) : well_within(*limit);
    }
  }
  return {evaluate(work, std::move(invocation), &progress), limit};
}

void Evaluation::prepare(PreparedScene shown, Progress& progress) {
  if (!shown.is_far_from(outcome.work.scene)) return;
  shown.update(evaluated_scene(outcome.work.scene, outcome.work.moment), &progress);
  prepared = std::move(shown);
}

}  // namespace ved
