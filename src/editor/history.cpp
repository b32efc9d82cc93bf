#include "ved/editor/history.hpp"

namespace ved {

History::History(std::size_t max_bytes) : max_bytes_(max_bytes) {}

void History::record(std::string label, const Workspace& before, const Workspace& after) {
  drop_undone();
  steps_.push_back({std::move(label), std::make_shared<SceneDelta>(after.scene, before.scene),
                    before.selection, before.active, revision_, before.moment, after.moment});
  bytes_ += steps_.back().bytes();
  revision_ = Revision{++revisions_made_};
  while (bytes_ > max_bytes_ && steps_.size() > 1) {
    bytes_ -= steps_.front().bytes();
    steps_.pop_front();
  }
  done_ = steps_.size();
}

void History::retract() {
  revision_ = steps_[--done_].revision;
  drop_undone();
}

LazyWorkspace History::beyond(Revisit way, Workspace work) const {
  const Step& step = steps_.at(way == Revisit::undo ? done_ - 1 : done_);
  work.animation_bounds = {};
  work.selection = step.selection;
  work.active = step.active;
  work.moment = way == Revisit::undo ? step.moment_before : step.moment_after;
  return [work = std::move(work), delta = step.delta] {
    Workspace crossed = work;
    crossed.scene = delta->apply(work.scene);
    return crossed;
  };
}

void History::cross(Revisit way, const Workspace& from, const Workspace& to) {
  auto way_back = std::make_shared<SceneDelta>(to.scene, from.scene);
  Selection left = from.selection;
  Step& step = steps_[way == Revisit::undo ? --done_ : done_++];
  bytes_ -= step.bytes();
  step.delta = std::move(way_back);
  step.selection = std::move(left);
  step.active = from.active;
  std::swap(step.revision, revision_);
  bytes_ += step.bytes();
}

std::size_t History::Step::bytes() const {
  constexpr std::size_t map_node = 48;
  return delta->bytes() + selection.size() * sizeof(Edge) +
         selection.parts.size() * (map_node + sizeof(Picked));
}

void History::drop_undone() {
  while (steps_.size() > done_) {
    bytes_ -= steps_.back().bytes();
    steps_.pop_back();
  }
}

}  // namespace ved
