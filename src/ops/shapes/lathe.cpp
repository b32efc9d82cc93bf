#include <algorithm>

#include "ops/chains.hpp"
#include "ops/geometry.hpp"
#include "ops/rewrite.hpp"
#include "ops/tidy/doubles.hpp"
#include "ved/base/error.hpp"
#include "ved/ops/modeling.hpp"

namespace ved::ops {
namespace {

class Turner {
 public:
  Turner(Mesh& mesh, const Lathe& how, Progress* progress)
      : mesh_(mesh),
        how_(how),
        axis_(unit_vector(how.axis)),
        tolerance_(tolerance_of(mesh)),
        progress_(progress),
        table_(mesh, progress),
        styles_(styles_by_edge(mesh, table_)),
        rewrite_(mesh, progress),
        first_copy_(mesh.dot_count()),
        used_up_(mesh.polygon_count()) {}

  Polygons run(const Edges& outline) {
    const Edges rim = use_up_polygons(outline);
    if (rim.empty())
      fail("a lathe needs an outline: lines, edges or a flat polygon, not a closed solid");
    edge_count_ = rim.size();
    const std::size_t quads = rim.size() * how_.segments;
    require_room(mesh_, {quads, quads, 4 * quads});
    for (int step = 0; step <= how_.segments; ++step) {
      turns_.push_back(rotation_about(axis_, how_.degrees * step / how_.segments));
    }
    for (Chain& chain : watched(chains_of(mesh_.dot_count(), rim, {}, progress_), progress_))
      sweep(chain);
    add_lids();
    if (made_.empty()) fail("the outline lies on the axis");
    return rewrite_.apply()(made_, progress_);
  }

 private:
  bool is_full_turn() const { return std::abs(how_.degrees) == 360; }
  double height(DotId dot) const { return glm::dot(rewrite_.dots()[dot] - how_.center, axis_); }
  Vec3 spoke(DotId dot) const { return rewrite_.dots()[dot] - how_.center - axis_ * height(dot); }
  bool on_axis(DotId dot) const { return glm::length(spoke(dot)) <= tolerance_; }

  /// Erases the polygons that are all outline, and returns the outline without their inner edges.
  Edges use_up_polygons(const Edges& outline) {
    Marks listed(table_.size());
    for (const Edge edge : watched(outline, progress_)) {
      if (const EdgeId id = table_.find(edge); id.valid()) listed[id] = 1;
    }
    const Doubles doubles(mesh_, progress_);
    std::vector<std::uint32_t> faces_along(table_.size());
    for (const PolygonId id : watched(polygons_along(mesh_, outline), progress_)) {
      std::vector<EdgeId> sides;
      for (std::size_t corner = mesh_.starts[id]; corner < mesh_.starts[id + 1]; ++corner) {
        if (table_.after_corner(corner).valid()) sides.push_back(table_.after_corner(corner));
      }
      if (!std::all_of(sides.begin(), sides.end(), [&](EdgeId side) { return listed[side]; }))
        continue;
      rewrite_.erase(id);
      used_up_[id] = 1;
      if (!mesh_.is_face(id) || doubles.is_back(id)) continue;
      for (const EdgeId side : sides) ++faces_along[side];
    }
    Edges rim = outline;
    std::erase_if(rim, [&](Edge edge) {
      return table_.find(edge).valid() && faces_along[table_.find(edge)] > 1;
    });
    return rim;
  }

  void require_one_side(const Chain& chain) const {
    Vec3 longest(0);
    for (const DotId dot : chain.dots) {
      if (glm::length(spoke(dot)) > glm::length(longest)) longest = spoke(dot);
    }
    for (const DotId dot : chain.dots) {
      if (!on_axis(dot) && glm::dot(unit_or_zero(spoke(dot)), unit_or_zero(longest)) < -0.999) {
        fail("the outline crosses the {} axis: dot {} is on its far side",
             axis_names[index_of(how_.axis)], dot.value);
      }
    }
  }

  /// In proportion to the volume swept, which is positive if the faces point outward.
  double swept_volume(const Chain& chain) const {
    double sum = 0;
    for (std::size_t i = 0; i < chain.edge_count(); ++i) {
      const double a = glm::length(spoke(chain.dots[i]));
      const double b = glm::length(spoke(chain.after(i)));
      sum += (a * a + a * b + b * b) * (height(chain.after(i)) - height(chain.dots[i]));
    }
    return sum * how_.degrees;
  }

  /// A dot of the outline after some steps of the turn.
  DotId turned(DotId dot, int step) {
    const int copies = how_.segments - (is_full_turn() ? 1 : 0);
    if (step == 0 || step > copies || on_axis(dot)) return dot;
    if (!first_copy_[dot].valid()) {
      first_copy_[dot] = DotId(rewrite_.dots().size());
      for (int i = 1; i <= copies; ++i)
        rewrite_.add_dot(how_.center + turns_[i] * (mesh_.dots[dot] - how_.center), dot);
    }
    return DotId(first_copy_[dot] + step - 1);
  }

  Style style_of(Edge edge) const {
    const EdgeId id = table_.find(edge);
    return id.valid() ? styles_[id] : how_.style;
  }

  void add_face(Dots outline, Style style) {
    drop_doubled_corners(outline);
    if (outline.size() >= 3) made_.push_back(rewrite_.add(outline, style));
  }

  /// If the chain is the rim of a surface that stays, a partial turn carries that surface on, in
  /// its winding and with no wall between.
  bool turn_to_continue_surface(Chain& chain) const {
    if (!chain.closed || is_full_turn()) return false;
    bool runs_with_it = false;
    for (std::size_t i = 0; i < chain.edge_count(); ++i) {
      const EdgeId edge = table_.find(chain.edge(i));
      if (!edge.valid()) return false;
      std::size_t staying = 0;
      for (const auto [face, corner] : table_.uses(edge)) {
        if (used_up_[face]) continue;
        ++staying;
        runs_with_it = mesh_.corners[corner] == chain.dots[i];
      }
      if (staying != 1) return false;
    }
    if (!runs_with_it) chain.reverse();
    return true;
  }

  Dots at_the_far_end(Dots outline) {
    for (DotId& dot : outline) {
      if (dot < mesh_.dot_count()) dot = turned(dot, how_.segments);
    }
    return outline;
  }

  /// The faces that closed the surface go on to its new end. An open one gets a plain cap.
  void add_far_cap(const Chain& chain) {
    for (const EdgeUse& use : table_.uses(table_.find(chain.edge(0)))) {
      if (used_up_[use.polygon]) return lids_.push_back(use.polygon);
    }
    add_face(reversed(at_the_far_end(chain.dots)), style_of(chain.edge(0)));
  }

  void add_lids() {
    while (!lids_.empty()) {
      const PolygonId id = lids_.back();
      lids_.pop_back();
      if (!std::exchange(used_up_[id], 0)) continue;
      add_face(at_the_far_end({mesh_.polygon(id).begin(), mesh_.polygon(id).end()}),
               mesh_.styles[id]);
      for (std::size_t corner = mesh_.starts[id]; corner < mesh_.starts[id + 1]; ++corner) {
        if (!table_.after_corner(corner).valid()) continue;
        for (const EdgeUse& use : table_.uses(table_.after_corner(corner)))
          lids_.push_back(use.polygon);
      }
    }
  }

  void sweep(Chain& chain) {
    require_one_side(chain);
    const auto level_with_start = [&](DotId dot) {
      return std::abs(height(dot) - height(chain.dots[0])) <= tolerance_;
    };
    const bool flat = std::all_of(chain.dots.begin(), chain.dots.end(), level_with_start);
    if (flat && chain.closed) {
      fail("the outline lies flat across the {} axis; choose an axis in its plane",
           axis_names[index_of(how_.axis)]);
    }
    const bool capped = how_.caps && !flat;
    // Two caps at one height would lie on each other.
    if (capped && level_with_start(chain.dots.back())) chain.closed = true;
    const bool continues = turn_to_continue_surface(chain);
    if (!continues && swept_volume(chain) < 0) chain.reverse();

    for (std::size_t i = 0; i < chain.edge_count(); ++i) {
      const DotId a = chain.dots[i];
      const DotId b = chain.after(i);
      report(progress_, 0.8 * edges_done_++ / edge_count_);
      const Style style = style_of(chain.edge(i));
      for (int step = 0; step < how_.segments; ++step) {
        add_face({turned(a, step), turned(a, step + 1), turned(b, step + 1), turned(b, step)},
                 style);
      }
    }
    if (capped && continues) return add_far_cap(chain);
    if (!capped ||
        std::all_of(chain.dots.begin(), chain.dots.end(), [&](DotId dot) { return on_axis(dot); }))
      return;
    add_caps(chain);
  }

  /// The disc, or slice of one, that closes an open end. A slice gets a dot on the axis, first.
  Dots disc_at(DotId end) {
    if (on_axis(end)) return {end};
    Dots disc;
    if (!is_full_turn()) disc.push_back(rewrite_.add_dot(how_.center + axis_ * height(end), end));
    for (int step = 0; step <= how_.segments; ++step) disc.push_back(turned(end, step));
    drop_doubled_corners(disc);
    return disc;
  }

  void add_caps(const Chain& chain) {
    const Style style = style_of(chain.edge(0));
    Dots profile = chain.dots;
    if (!chain.closed) {
      const Dots first = disc_at(chain.dots.front());
      const Dots last = disc_at(chain.dots.back());
      add_face(reversed(first), style);
      add_face(last, style_of(chain.edge(chain.edge_count() - 1)));
      profile.insert(profile.end(), {last[0], first[0]});
    }
    if (is_full_turn()) return;
    add_face(profile, style);
    add_face(reversed(at_the_far_end(profile)), style);
  }

  const Mesh mesh_;
  const Lathe& how_;
  Vec3 axis_;
  double tolerance_;
  Progress* progress_;
  EdgeTable table_;
  std::vector<Style> styles_;
  Rewrite rewrite_;
  Dots first_copy_;  ///< By dot. Its other copies follow that one.
  Marks used_up_;    ///< By polygon.
  Polygons lids_;    ///< The used-up faces that closed the end of a surface.
  std::vector<Mat3> turns_;
  Polygons made_;
  std::size_t edge_count_ = 0;  ///< Of the rim.
  std::size_t edges_done_ = 0;
};

}  // namespace

Polygons lathe(Mesh& mesh, const Edges& outline, const Lathe& how, Progress* progress) {
  if (how.degrees == 0) fail("the angle must not be 0");
  if (std::abs(how.degrees) / how.segments >= 180)
    fail("each segment must turn less than 180 degrees");
  return Turner(mesh, how, progress).run(outline);
}

}  // namespace ved::ops
