#include "ved/workbench/studio_view.hpp"

#include <thread>

#include "ved/model/evaluation.hpp"
#include "ved/render/finish.hpp"
#include "ved/render/pose_framing.hpp"

namespace ved {

/// Only the task's thread uses it.
struct StudioView::Workshop {
  Objects objects;
  Objects baked;
  PreparedScene prepared;
  Finisher finisher;

  Image draw(Scene scene, const Camera& camera, bool draft, Progress& progress) {
    if (objects != scene.objects) {
      baked = baked_scene(scene).objects;
      objects = scene.objects;
    }
    scene.objects = baked;
    PreparedScene next = prepared;  // A canceled update must leave nothing half done.
    next.update(scene, &progress);
    prepared = std::move(next);
    const bool fits_finer = camera.size.area() * 4 <= max_finished_samples;
    finisher.set_quality(draft ? Quality::draft : Quality::fine);
    return finisher
        .take(prepared, camera, {.antialias = draft || !fits_finer ? 1 : 2},
              {.look = LookKind::studio}, {.y = ground_under(scene)}, &progress)
        .image;
  }
};

StudioView::StudioView() = default;
StudioView::~StudioView() = default;

std::shared_ptr<const Image> StudioView::picture_of(const Scene& scene, const Camera& camera,
                                                    Prompts& prompts,
                                                    std::chrono::milliseconds patience) {
  if (subject_ && subject_->camera == camera && subject_->scene == scene) return picture_;
  subject_ = {scene, camera};
  picture_.reset();
  start(true);
  if (draft_took_ < patience) poll(prompts, deadline_in(patience));
  // Until a draft has been quick again, frames wait for none.
  if (!picture_) draft_took_ = patience;
  return picture_;
}

void StudioView::rest() {
  task_.cancel();
  subject_.reset();
  picture_.reset();
  workshop_.reset();
}

void StudioView::poll(Prompts& prompts, Deadline deadline) {
  prompts.poll(task_, "draw the studio look", deadline);
  if (task_.busy() || !task_.result) return;
  const Drawn drawn = *std::exchange(task_.result, std::nullopt);
  if (!subject_) return;
  picture_ = drawn.image;
  if (!drawn.is_draft) return;
  draft_took_ = drawn.took;
  start(false);
}

void StudioView::start(bool draft) {
  if (!subject_) return;
  if (!workshop_) workshop_ = std::make_shared<Workshop>();
  task_.result.reset();
  task_.start([workshop = workshop_, subject = *subject_, draft](Progress& progress) {
    // A view that is still moving cancels this before it has taken any time from the next draft.
    constexpr int naps_before_refining = 30;
    for (int nap = 0; !draft && nap < naps_before_refining; ++nap) {
      progress.check();
      std::this_thread::sleep_for(std::chrono::milliseconds(3));
    }
    const auto began = std::chrono::steady_clock::now();
    auto image = std::make_shared<const Image>(
        workshop->draw(subject.scene, subject.camera, draft, progress));
    return Drawn{std::move(image), draft, std::chrono::steady_clock::now() - began};
  });
}

}  // namespace ved
