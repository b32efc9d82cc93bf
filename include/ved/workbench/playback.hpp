#pragma once

#include <optional>

#include "ved/editor/command.hpp"

namespace ved {

/// The time that the views show while a clip plays or is scrubbed. It is no edit until it stops,
/// and then becomes the workspace's time. Playing, scrubbing and stopping wait for the job under
/// way.
class Playback {
 public:
  explicit Playback(Workbench& bench) : bench_(bench) {}

  /// The seconds from one frame of the timeline to the next.
  double frame_step() const;

  Moment moment() const;
  bool playing() const { return playing_; }

  /// At rest, it enters the first clip.
  void play();
  void scrub(double time);

  /// Stays at the nearest frame.
  void stop();
  void forget();
  void advance(double seconds);

  /// For the tools that work on the rest shape. It says so if that leaves a clip.
  void go_to_rest();

 private:
  Workbench& bench_;
  std::optional<double> time_;
  bool playing_ = false;
};

}  // namespace ved
