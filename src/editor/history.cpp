#include "ved/editor/history.hpp"

#include "ved/model/error.hpp"

namespace ved {

History::History(std::size_t max_bytes) : max_bytes_(max_bytes) {}

void History::record(std::string label, const Workspace& before, const Workspace& after) {
  drop_undone();
  steps_.push_back({std::move(label), SceneDelta(after.scene, before.scene), before.selection,
                    before.active, revision_, before.moment, after.moment});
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

void History::undo(Workspace& work) {
  if (done_ == 0) fail("nothing to undo");
  cross(steps_[done_ - 1], work);
  work.moment = steps_[--done_].moment_before;
}

void History::redo(Workspace& work) {
  if (done_ == steps_.size()) fail("nothing to redo");
  cross(steps_[done_], work);
  work.moment = steps_[done_++].moment_after;
}

void History::cross(Step& step, Workspace& work) {
  Scene other_side = step.delta.apply(work.scene);
  SceneDelta way_back(other_side, work.scene);
  bytes_ -= step.bytes();
  step.delta = std::move(way_back);
  work.scene = std::move(other_side);
  std::swap(step.selection, work.selection);
  std::swap(step.active, work.active);
  std::swap(step.revision, revision_);
  bytes_ += step.bytes();
}

void History::drop_undone() {
  while (steps_.size() > done_) {
    bytes_ -= steps_.back().bytes();
    steps_.pop_back();
  }
}

}  // namespace ved
