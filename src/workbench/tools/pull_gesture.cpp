#include "workbench/tools/pull_gesture.hpp"

#include <algorithm>

#include "ved/workbench/grid.hpp"
#include "workbench/tools/gesture.hpp"
#include "workbench/tools/snapping.hpp"

namespace ved {
namespace {

/// The first selected edge, from its lower-numbered dot.
std::pair<Vec3, Vec3> first_edge(const Workspace& work) {
  const ObjectId object = work.selection.parts.begin()->first;
  const std::vector<Edge> edges = selected_edges(work.scene, work.selection, object);
  if (edges.empty()) fail("no edge is selected");
  const Mesh& mesh = work.scene.objects[object].mesh;
  return {mesh.dots[edges[0].a], mesh.dots[edges[0].b]};
}

class PullGesture : public Gesture {
 public:
  PullGesture(Workbench& bench, const Command& command, const std::optional<Pointer>& drag_from)
      : Gesture(bench, drag_from),
        opening_(completed(bench.opening(command))),
        pull_(command.traits.pull.value()) {
    trial_.start([work = bench.work(), opening = opening_,
                  find_line = pull_line(bench, command)](Progress& progress) {
      Invocation fitting =
          evaluate(work, opening, AtLimit::stop_well_short, progress).outcome.invocation;
      return Trial{std::move(fitting), find_line(progress)};
    });
    trial_.wait(deadline_in(bench.timeouts.for_preview));
  }

  void update(Workbench& bench) override {
    Gesture::update(bench);
    if (trial_.poll()) {
      if (!trial_.result) {
        bench.open_form(opening_);
        throw Error(trial_.error);
      }
      const std::string amount(pull_.amount);
      opening_.args.values[amount] = trial_.result->fitting.args.at(amount);
      line_ = trial_.result->line;
      show_again(bench);
    }
    note_limit(bench);
  }

  bool busy() const override { return Gesture::busy() || trial_.busy(); }

  void sketch(Workbench& /*bench*/, ViewId view, Sketch& marks) override {
    if (pull_.way == Pull::Way::outward && line_.direction != Vec3(0)) {
      const Vec3 reach = line_.direction * (marks.camera.distance * 4);
      marks.line(line_.origin - reach, line_.origin + reach, to_pixel(rgb_of(hover_pixel), 110), 1);
    }
    if (snapped_to_) marks.dot(snapped_to_->point, 9, hover_pixel, Sketch::Shape::closed);
    if (view == view_ && to_)
      marks.labels.push_back({to_->pixel + Vec2(8, 0), amount_text(), hover_pixel});
  }

  std::string hint(const Workbench& /*bench*/) const override {
    if (busy())
      return fmt::format("{}…|Working out the preview|Type: amount|Esc: cancel",
                         opening_.command->label);
    const std::string counter =
        pull_.count.empty()
            ? ""
            : fmt::format("Wheel: {} {}|", opening_.args.integer(pull_.count), pull_.count);
    return fmt::format("{} by {}|Type: {}|{}{}", opening_.command->label, amount_text(),
                       pull_.way == Pull::Way::slide ? "cuts, or a fraction to slide" : "amount",
                       counter, endings());
  }

 private:
  /// The opening arguments with an amount that there is room for, and the way that it grows.
  struct Trial {
    Invocation fitting;
    Ray line;
  };

  void note_limit(Workbench& bench) {
    if (const std::optional<double> limit = bench.preview.take_limit()) {
      limit_ = limit;
      if (typed_.empty()) amount_ = std::min(amount_, just_within(*limit));
    }
  }

  Request request_for(Invocation invocation) const {
    return {.invocation = std::move(invocation),
            .at_limit = typed_.empty() ? AtLimit::stop_just_short : AtLimit::refuse};
  }

  std::string amount_text() const {
    if (!typed_.empty()) return typed_ + "_";
    return fmt::format("{:g}{}", amount_,
                       limit_ && amount_ >= just_within(*limit_) ? " (the limit)" : "");
  }

  bool count(Workbench& /*bench*/, int notches) override {
    if (pull_.count.empty()) return false;
    const Parameter& counter = find_parameter(*opening_.command, pull_.count);
    opening_.args.values[counter.name] = static_cast<int>(std::clamp<double>(
        opening_.args.integer(counter.name) + notches, counter.min, counter.max));
    limit_.reset();
    return true;
  }

  std::optional<Invocation> invocation(Workbench& bench) override {
    Invocation now = opening_;
    const std::optional<double> typed = parse_number(typed_);
    if (!typed && moved_ && busy()) return std::nullopt;
    amount_ = typed ? *typed : moved_ ? pointer_amount(bench) : opening_.args.number(pull_.amount);
    if (!typed && amount_ == 0 && pull_.way != Pull::Way::slide) return std::nullopt;
    if (!typed && limit_) amount_ = std::min(amount_, just_within(*limit_));
    // A slide is always less than 1, so a whole number can only mean the count.
    if (pull_.way == Pull::Way::slide && amount_ >= 1 && amount_ < 1e9 &&
        amount_ == std::floor(amount_)) {
      now.args.values[std::string(pull_.count)] = static_cast<int>(amount_);
      amount_ = 0;
    }
    return std::move(now).with(std::string(pull_.amount), amount_);
  }

  void preview(Workbench& bench, const Invocation& wanted) override {
    if (busy()) return;
    bench.preview.show(request_for(wanted));
    note_limit(bench);
  }

  void commit(Workbench& bench, Invocation invocation) override {
    bench.remember(invocation);
    bench.run(request_for(std::move(invocation)));
  }

  double pointer_amount(Workbench& bench) {
    const Camera camera = bench.views.camera(view_);
    const double step = mouse_step(bench, *to_);
    const double per_pixel = 1 / camera.pixels_per_unit(line_.origin);
    if (pull_.way == Pull::Way::width) {
      return snapped(glm::distance(from_->pixel, to_->pixel) * per_pixel / 2,
                     std::min(decade_of(step), limit_ ? decade_of(*limit_ / 3) : step));
    }
    if (line_.direction == Vec3(0))
      return snapped((from_->pixel.y - to_->pixel.y) * per_pixel, step);
    snapped_to_ = snap_scene_.spot_under(bench, *to_, bench.options().snap_faces);
    // A face that the line runs along has no one level.
    if (snapped_to_ && snapped_to_->on == Spot::On::face &&
        std::abs(glm::dot(snapped_to_->normal, line_.direction)) < 0.999)
      snapped_to_.reset();
    const double travel =
        snapped_to_ ? glm::dot(snapped_to_->point - line_.origin, line_.direction)
                    : snapped(travel_along(camera, line_, from_->pixel, to_->pixel), step);
    if (pull_.way == Pull::Way::outward) return travel;
    const auto [start, end] = first_edge(bench.work());
    const double room = glm::distance(start, end) / (opening_.args.integer(pull_.count) + 1);
    const double most =
        std::min(room > step ? (std::ceil(room / step - 1e-6) - 1) * step / room : 0.5, 0.99);
    return std::clamp(travel / room, -most, most);
  }

  Invocation opening_;
  Pull pull_;
  Ray line_{Vec3(0), Vec3(0)};
  double amount_ = 0;
  std::optional<double> limit_;  ///< Once the pointer has run into it.
  std::optional<Spot> snapped_to_;
  Task<Trial> trial_;
};

}  // namespace

Task<Ray>::Work pull_line(Workbench& bench, const Command& command) {
  return [&command, work = bench.work(), probe = bench.views.grid_step,
          image = bench.tools.image()](Progress& progress) -> Ray {
    const Pull& pull = command.traits.pull.value();
    Ray line{selected_bounds(work.scene, work.selection).center(), Vec3(0)};
    if (pull.way == Pull::Way::slide) {
      const auto [start, end] = first_edge(work);
      line = {(start + end) / 2.0, unit_or_zero(end - start)};
    } else if (pull.way == Pull::Way::outward) {
      // Which way is out depends on what is selected, and the command knows best.
      const Workspace moved =
          evaluate(work, Invocation(command).with(std::string(pull.amount), probe), &progress).work;
      const Vec3 way = selected_bounds(moved.scene, moved.selection).center() - line.origin;
      if (glm::length(way) > probe / 100) line.direction = glm::normalize(way);
    }
    if (image) return {(*image)(line.origin), unit_or_zero(image->linear * line.direction)};
    return line;
  };
}

void begin_pull(Workbench& bench, const Command& command, const std::optional<Pointer>& drag_from) {
  bench.playback.go_to_rest();
  bench.prompts.attempt(
      [&] { Gesture::begin(bench, std::make_unique<PullGesture>(bench, command, drag_from)); });
  bench.tools.update();
}

}  // namespace ved
