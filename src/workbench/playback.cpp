#include <algorithm>

#include "ved/workbench/grid.hpp"
#include "ved/workbench/workbench.hpp"

namespace ved {

double Playback::frame_step() const { return 1.0 / bench_.settings.frame_rate; }

Moment Playback::moment() const {
  const Moment& moment = bench_.shown().moment;
  return time_ && !moment.at_rest() ? Moment{moment.clip, *time_} : moment;
}

void Playback::play() {
  if (bench_.job.busy()) return bench_.job.then([this] { play(); });
  const Workspace& work = bench_.work();
  if (work.moment.at_rest())
    bench_.editor().run(Invocation("clip.use").with("name", work.scene.clips.at(0).name));
  const bool at_end = work.moment.time >= work.scene.clips[work.moment.clip].seconds;
  time_ = at_end ? 0 : work.moment.time;
  playing_ = true;
}

void Playback::scrub(double time) {
  if (bench_.job.busy()) return bench_.job.then([this, time] { scrub(time); });
  const Workspace& work = bench_.work();
  if (work.moment.at_rest()) return;
  playing_ = false;
  time_ = std::clamp(time, 0.0, work.scene.clips[work.moment.clip].seconds);
}

void Playback::stop() {
  if (bench_.job.busy()) return bench_.job.finally([this] { stop(); });
  const Workspace& work = bench_.work();
  double time = time_.value_or(work.moment.time);
  if (!work.moment.at_rest() && playing_) {
    const Clip& clip = work.scene.clips[work.moment.clip];
    time = std::min(snapped(time, frame_step()), clip.seconds);
  }
  forget();
  if (!work.moment.at_rest() && time != work.moment.time)
    bench_.editor().run(Invocation("clip.time").with("at", time));
}

void Playback::forget() {
  playing_ = false;
  time_.reset();
}

void Playback::advance(double seconds) {
  const Workspace& work = bench_.work();
  if (work.moment.at_rest()) forget();
  if (!playing_ || bench_.job.busy()) return;
  const Clip& clip = work.scene.clips[work.moment.clip];
  const double time = time_.value_or(0) + seconds;
  if (clip.loops || time < clip.seconds) {
    time_ = std::fmod(time, clip.seconds);
  } else {
    scrub(clip.seconds);
    stop();
  }
}

void Playback::go_to_rest() {
  if (bench_.work().moment.at_rest()) return;
  forget();
  bench_.editor().run(Invocation("clip.use"));
  bench_.prompts.tell({"this tool changes the rest shape, so you are no longer editing the clip"});
}

}  // namespace ved
