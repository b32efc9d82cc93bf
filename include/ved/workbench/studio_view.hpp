#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "ved/render/renderer.hpp"
#include "ved/workbench/prompts.hpp"
#include "ved/workbench/task.hpp"

namespace ved {

/// Studio pictures for a view, from another thread: a draft, and then a fine one if nothing has
/// changed meanwhile.
class StudioView {
 public:
  StudioView();
  ~StudioView();

  /// The best picture so far of an evaluated scene, or null. If drafts have been quick, it waits
  /// for one, but no longer than `patience`.
  std::shared_ptr<const Image> picture_of(const Scene& scene, const Camera& camera,
                                          Prompts& prompts, std::chrono::milliseconds patience);

  /// Stops the work, and lets go of its memory.
  void rest();

  bool busy() const { return task_.busy(); }
  void poll(Prompts& prompts, Deadline deadline = {});

 private:
  struct Workshop;
  struct Subject {
    Scene scene;
    Camera camera;
  };
  struct Drawn {
    std::shared_ptr<const Image> image;
    bool is_draft = false;
    std::chrono::duration<double> took{0};
  };

  void start(bool draft);

  std::shared_ptr<Workshop> workshop_;
  std::optional<Subject> subject_;
  std::shared_ptr<const Image> picture_;
  std::chrono::duration<double> draft_took_{0};
  Task<Drawn> task_;
};

}  // namespace ved
