#include "ved/target/fit.hpp"

#include <utility>

#include "target/fit/mending.hpp"
#include "target/fit/reducing.hpp"
#include "ved/model/evaluation.hpp"
#include "ved/target/document_settings.hpp"

// The steps run from those that cannot be seen to those that can, and stop at the first after which
// the mended model passes. The check alone says what passes, so a new budget needs nothing here.

namespace ved::fit {
namespace {

/// Enough for a model to look like itself. Fewer must gain much more.
constexpr std::size_t ample_colors = 16;

class Fitter {
 public:
  explicit Fitter(Progress* progress) : progress_(progress) {}

  std::optional<Draft> fitted(Draft draft) {
    if (auto result = passing(draft)) return result;
    for (const auto step : {welded, without_unseen_faces, with_faces_merged}) {
      Draft next = step(draft);
      if (next.scene == draft.scene) continue;
      draft = std::move(next);
      if (auto result = passing(draft)) return result;
    }
    const Draft colorful = draft;
    for (std::size_t count = draft.scene.palette.size(); count > 2;) {
      count = count > ample_colors ? std::max(count * 3 / 4, ample_colors) : count * 3 / 4;
      Draft next = with_colors(colorful, count);
      if (next.scene.palette == draft.scene.palette) continue;
      if (count >= ample_colors) {
        if (auto result = passing(next)) return result;
      }
      const double least_gain = count >= ample_colors ? 0.03 : 0.1;
      if (next.load() < draft.load() * (1 - least_gain)) {
        draft = std::move(next);
        if (auto result = passing(draft)) return result;
      } else if (count < ample_colors) {
        break;
      }
    }
    if (auto result = least_decimated(draft)) return result;
    // The colors' own tables may leave no room for a model.
    for (std::size_t count = std::min(draft.scene.palette.size() / 2, ample_colors); count > 0;
         count /= 2) {
      if (auto result = least_decimated(with_colors(colorful, count))) return result;
    }
    return std::nullopt;
  }

  /// Why the last attempt failed.
  const std::string& obstacle() const { return obstacle_; }

 private:
  /// How many steps it will take is not known, so each gets a share of what is left.
  Phase next_phase() {
    const double from = std::exchange(reached_, reached_ + (1 - reached_) / 8);
    return {progress_, from, reached_};
  }

  /// The draft mended, if it then passes.
  std::optional<Draft> passing(const Draft& draft) {
    // Mending is slow on a large model, and takes little away.
    constexpr double hopeless_load = 1.25;
    report(next_phase(), 1);
    load_ = draft.load();
    if (load_ > hopeless_load) {
      obstacle_.clear();
      return std::nullopt;
    }
    Draft result = mended(draft);
    load_ = result.load();
    obstacle_ = result.first_error();
    if (face_count(result) == 0 && face_count(draft) > 0) obstacle_ = "no face would be left";
    return obstacle_.empty() ? std::optional(std::move(result)) : std::nullopt;
  }

  std::optional<Draft> passing_with(const Draft& source, std::size_t faces, std::size_t before) {
    std::optional<Draft> fewer;
    try {
      fewer = decimated(source, faces, next_phase());
    } catch (const Canceled&) {
      throw;
    } catch (const Error&) {
      return std::nullopt;  // So few faces cannot be, which the obstacle of more explains better.
    }
    if (const std::size_t after = face_count(*fewer); after < before) {
      fewer->done.push_back(
          fmt::format("decimated {} to {}", counted(before, "face"), with_commas(after)));
    }
    last_ = fewer;
    return passing(*fewer);
  }

  /// Guesses from the load until a count passes, and then closes in on the largest that does.
  std::optional<Draft> least_decimated(Draft draft) {
    constexpr std::size_t quick_faces = 5000;
    constexpr double near_enough = 0.985;
    if (auto result = passing(draft)) return result;
    last_ = draft;
    const std::size_t before = face_count(draft);
    if (before == 0) return std::nullopt;
    const auto guess = [&](std::size_t failed) {
      return static_cast<std::size_t>(failed * (load_ > 1 ? std::min(1 / load_, 0.98) : 0.9));
    };
    std::size_t faces = guess(before);
    if (const std::size_t ample = std::max(quick_faces, 8 * faces); before > 2 * ample)
      draft = decimated(std::move(draft), ample, next_phase());

    std::optional<Draft> best;
    std::size_t good = 0;
    std::size_t bad = before;
    while (faces > good && good < bad * near_enough) {
      if (auto result = passing_with(draft, faces, before)) {
        best = std::move(result);
        good = faces;
        if (load_ > near_enough) break;
        faces = std::min((good + bad) / 2, static_cast<std::size_t>(good / std::max(load_, 0.25)));
      } else {
        bad = faces;
        faces = best ? (good + bad) / 2 : guess(bad);
      }
    }
    if (!best && obstacle_.empty()) obstacle_ = last_->first_error();
    return best;
  }

  Progress* progress_;
  double reached_ = 0;
  double load_ = 0;            ///< Of the last attempt.
  std::optional<Draft> last_;  ///< The last that was decimated.
  std::string obstacle_;
};

}  // namespace
}  // namespace ved::fit

namespace ved {

Fitted fit_to_target(const Scene& scene, const Path& folder, Progress* progress) {
  const std::optional<Target> target = document_target(scene, folder);
  if (!target) fail("the document has no target; choose one, as in 'fit-target name=gba'");
  return fit_to_budgets(scene, *target, progress);
}

Fitted fit_to_budgets(const Scene& scene, const Target& target, Progress* progress) {
  Phase steps(progress);
  const fit::Draft start{scene, target, {}, steps};
  if (start.load() <= 1 && start.first_error().empty()) return {scene, {}};

  fit::Fitter fitter(progress);
  std::optional<fit::Draft> result = fitter.fitted(start);
  if (!result) fail("the model cannot be made to fit {}: {}", target.label, fitter.obstacle());
  if (const auto scale = result->target.settings.scale; scale && scale != target.settings.scale) {
    keep_setting(result->scene, named_target(scene), "scale", to_text(*scale));
    result->done.push_back("set the export's scale to " + to_text(*scale));
  }
  return {std::move(result->scene), std::move(result->done)};
}

}  // namespace ved
