// One pass of a boolean makes one solid of all its shells. That would swallow an eyeball, fuse
// pieces that a clip parts, and turn a room outward. So shells that the cut does not touch take no
// part in it, and among the others, those that conflict go to different passes, as in coloring a
// graph.
#include "ops/solid/boolean/shell_plan.hpp"

#include <map>
#include <set>

#include "ops/solid/exact/contacts.hpp"
#include "ops/solid/nesting.hpp"
#include "ved/geometry/predicates.hpp"
#include "ved/model/skin.hpp"

namespace ved::ops {
namespace {

bool holds(const Bounds& outer, const Bounds& inner) {
  return glm::all(glm::lessThanEqual(outer.min, inner.min)) &&
         glm::all(glm::lessThanEqual(inner.max, outer.max));
}

class ShellPlanner {
 public:
  ShellPlanner(const Operands& operands, const ShellTrees& trees, Boolean operation,
               const Progress* progress)
      : operands_(operands),
        shells_(operands.shells),
        trees_(trees),
        operation_(operation),
        progress_(progress),
        points_(operands.dots),
        finder_(points_, operands.triangles),
        notes_(shells_.size()) {
    for (const TriangleId id : watched(IdRange<TriangleId>(operands.triangles.size()), progress)) {
      notes_[operands.shell_ids[id]].dot = operands.triangles[id][0];
    }
  }

  ShellPlan plan() && {
    for (const ShellId id : all()) {
      if (is_kept(id)) meet_other_operands(id);
    }
    find_cavities();
    for (const ShellId id : all()) {
      if (notes_[id].touched) meet_own_operand(id);
    }
    assign_passes();
    for (const ShellId id : all())
      plan_.untouched.push_back(static_cast<char>(is_kept(id) && !notes_[id].touched));
    return std::move(plan_);
  }

 private:
  /// Where two shells touch, in steps of the lattice.
  struct Meeting {
    Bounds place;
    bool parts = false;  ///< Some shape moves them differently there.
  };

  struct ShellNotes {
    DotId dot;  ///< Any of its own.
    bool touched = false;
    Bounds cut;                     ///< Where other operands meet it.
    ShellId outer;                  ///< If it is a cavity, the shell around it.
    std::vector<ShellId> partners;  ///< It is to be fused with these.
    std::vector<ShellId> conflicts;
  };

  IdRange<ShellId> all() const { return IdRange<ShellId>(shells_.size()); }
  bool is_kept(ShellId id) const {
    return operation_ == Boolean::unite || shells_[id].operand == 0;
  }
  bool is_inside_box(ShellId inner, ShellId outer) const {
    return holds(trees_.box(outer), trees_.box(inner));
  }
  bool both_have_shapes(ShellId one, ShellId other) const {
    return is_kept(one) && is_kept(other) && operands_.has_shapes[shells_[one].operand] &&
           operands_.has_shapes[shells_[other].operand];
  }

  /// A cavity counts as the shell around it.
  ShellId body_of(ShellId id) const { return notes_[id].outer.valid() ? notes_[id].outer : id; }

  /// How far two shells may slide against each other, and still count as moving alike.
  double slack_between(ShellId one, ShellId other) const {
    const auto size = [&](ShellId id) {
      return glm::distance(operands_.lattice.position(trees_.box(id).min),
                           operands_.lattice.position(trees_.box(id).max));
    };
    return 1e-3 * std::min(size(one), size(other));
  }

  std::array<Vec3, 3> corners_of(TriangleId id) const {
    const auto [a, b, c] = operands_.triangles[id];
    return {Vec3(operands_.dots[a]), Vec3(operands_.dots[b]), Vec3(operands_.dots[c])};
  }

  bool part_at(const Vec3& place, TriangleId one, TriangleId other, double slack) const {
    const auto on = [&](TriangleId id) {
      return DotOrigin(operands_.triangles[id], barycentric(corners_of(id), place));
    };
    return !operands_.mesh.layers.stay_within(on(one), on(other), Vec3(0), slack);
  }

  Meeting meeting_of(ShellId first, ShellId second) {
    Meeting meeting;
    const bool may_part = both_have_shapes(first, second);
    const double slack = slack_between(first, second);
    trees_.pairs(first, second, [&](TriangleId one, TriangleId other) {
      stop_if_canceled(progress_);
      const auto meet_at = [&](const Vec3& place) {
        meeting.place.add(place);
        meeting.parts = meeting.parts || (may_part && part_at(place, one, other, slack));
      };
      const std::size_t known = finder_.contacts().size();
      const bool is_flush = finder_.meet(one, other, Flush::but_for_rounding);
      if (is_flush && finder_.contacts().size() == known) meet_at(corners_of(one)[0]);
      for (const Contact& contact : std::span(finder_.contacts()).subspan(known)) {
        for (const Spot& end : contact.ends) meet_at(points_.rough(end.point));
      }
    });
    return meeting;
  }

  /// Whether a shape or a joint takes one shell out of the other's box, as a bullet leaves a gun.
  bool escapes(ShellId inner, ShellId outer) {
    if (!both_have_shapes(inner, outer)) return false;
    const Mesh& mesh = operands_.mesh;
    const Dots around = dots_of(mesh, faces_by_shell()[outer]);
    if (const SharedArray<SkinWeights>& skin = skin_of(mesh); !skin.empty()) {
      const ObjectId joint = skin[notes_[inner].dot].influences[0].joint;
      if (std::ranges::none_of(around, [&](DotId dot) { return skin[dot].share_of(joint) > 0; }))
        return true;
    }
    return std::ranges::any_of(mesh.shapes(), [&](const SharedArray<Vec3>& shape) {
      stop_if_canceled(progress_);
      Bounds box;
      for (const DotId dot : around) box.add(mesh.dots[dot] + shape[dot]);
      const Vec3 place = mesh.dots[notes_[inner].dot] + shape[notes_[inner].dot];
      return !holds(box, {place, place});
    });
  }

  const std::vector<Polygons>& faces_by_shell() {
    if (!faces_.empty()) return faces_;
    faces_.resize(shells_.size());
    for (const TriangleId id : IdRange<TriangleId>(operands_.triangles.size())) {
      Polygons& own = faces_[operands_.shell_ids[id]];
      if (own.empty() || own.back() != operands_.polygons[id])
        own.push_back(operands_.polygons[id]);
    }
    return faces_;
  }

  void relate(ShellId one, ShellId other, std::vector<ShellId> ShellNotes::*relation) {
    (notes_[one].*relation).push_back(other);
    (notes_[other].*relation).push_back(one);
  }

  bool may_contain(ShellId outer, ShellId inner) const {
    return !shells_[outer].open && is_inside_box(inner, outer);
  }

  void meet_other_operands(ShellId id) {
    for (const ShellId other : trees_.shells_near(id)) {
      if (shells_[other].operand <= shells_[id].operand) continue;
      const Meeting meeting = meeting_of(id, other);
      const bool meets = !meeting.place.empty();
      bool parts = meeting.parts;
      for (const auto& [one, partner] : {std::pair(id, other), {other, id}}) {
        if (!is_kept(one)) continue;
        const bool contains = !meets && may_contain(one, partner);
        notes_[one].touched = notes_[one].touched || meets || contains;
        notes_[one].cut.add(meeting.place);
        parts = parts || (contains && escapes(partner, one));
      }
      if (!is_kept(other) || !(meets || parts)) continue;
      notes_[id].touched = notes_[other].touched = true;
      relate(id, other, parts ? &ShellNotes::conflicts : &ShellNotes::partners);
      plan_.moves_apart = plan_.moves_apart || parts;
    }
  }

  /// A cavity faces inward, within a shell of its operand that faces outward.
  void find_cavities() {
    for (const ShellId id : all()) {
      if (!notes_[id].touched || shells_[id].facing >= 0) continue;
      for (const ShellId other : trees_.shells_near(id)) {
        const ShellId best = notes_[id].outer;
        if (shells_[other].operand != shells_[id].operand || shells_[other].facing <= 0 ||
            !is_inside_box(id, other) || (best.valid() && !is_inside_box(other, best)))
          continue;
        if (enclosing_shells(operands_.mesh, {faces_by_shell()[id], faces_by_shell()[other]},
                             progress_)[0]
                .valid() ||
            !meeting_of(id, other).place.empty())
          notes_[id].outer = other;
      }
      if (notes_[id].outer.valid()) notes_[notes_[id].outer].touched = true;
      // What stands in a room is not inside a solid, so a union keeps both.
      if (operation_ == Boolean::unite && !notes_[id].outer.valid() && notes_[id].cut.empty())
        notes_[id].touched = false;
    }
  }

  /// Where the cut passes through the overlap of two solids, each would get a wall in one place.
  bool should_fuse(ShellId one, ShellId other, const Meeting& meeting) const {
    const auto is_sound = [&](ShellId id) {
      return shells_[id].facing != 0 && !shells_[id].has_lids;
    };
    return !meeting.parts && is_sound(one) && is_sound(other) &&
           shells_[one].facing == shells_[other].facing &&
           overlap(meeting.place, notes_[one].cut) && overlap(meeting.place, notes_[other].cut);
  }

  void meet_own_operand(ShellId id) {
    for (const ShellId other : trees_.shells_near(id)) {
      if (other <= id || shells_[other].operand != shells_[id].operand || !notes_[other].touched ||
          body_of(id) == body_of(other))
        continue;
      const bool are_solids = !shells_[id].open && !shells_[other].open;
      if (!are_solids && !both_have_shapes(id, other)) continue;
      const Meeting meeting = meeting_of(id, other);
      if (should_fuse(id, other, meeting)) {
        relate(id, other, &ShellNotes::partners);
      } else if (meeting.parts ||
                 (are_solids && (!meeting.place.empty() || is_inside_box(id, other) ||
                                 is_inside_box(other, id)))) {
        relate(id, other, &ShellNotes::conflicts);
      }
    }
  }

  /// Each body joins a partner's pass if it can, and else the first in which nothing conflicts.
  void assign_passes() {
    std::vector<ShellId> bodies;
    for (const ShellId id : all()) {
      if (!notes_[id].touched) continue;
      if (body_of(id) == id) {
        bodies.push_back(id);
      } else {
        for (const auto relation : {&ShellNotes::partners, &ShellNotes::conflicts})
          std::ranges::copy(notes_[id].*relation,
                            std::back_inserter(notes_[body_of(id)].*relation));
      }
    }
    // What rides along has no conflicts, and can follow its partner anywhere.
    std::stable_partition(bodies.begin(), bodies.end(), [&](ShellId id) {
      return operands_.has_shapes[shells_[id].operand] != 0;
    });
    std::map<ShellId, std::uint32_t> passes;
    std::vector<int> facings;  // By pass.
    for (const ShellId id : watched(bodies, progress_)) {
      const auto passes_of = [&](const std::vector<ShellId>& others) {
        std::set<std::uint32_t> found;
        for (const ShellId other : others) {
          if (passes.contains(body_of(other))) found.insert(passes.at(body_of(other)));
        }
        return found;
      };
      const std::set<std::uint32_t> barred = passes_of(notes_[id].conflicts);
      std::set<std::uint32_t> wanted = passes_of(notes_[id].partners);
      std::erase_if(wanted, [&](std::uint32_t pass) { return barred.contains(pass); });
      const int facing = shells_[id].facing;
      std::uint32_t pass = wanted.empty() ? 0 : *wanted.begin();
      while (wanted.empty() && pass < facings.size() &&
             (barred.contains(pass) || facings[pass] * facing < 0))
        ++pass;
      if (pass == facings.size()) facings.push_back(0);
      if (facings[pass] == 0) facings[pass] = facing;
      passes[id] = pass;
    }
    for (const ShellId id : all())
      plan_.passes.push_back(notes_[id].touched ? passes.at(body_of(id)) : 0);
    plan_.pass_count = std::max<std::uint32_t>(facings.size(), 1);
    plan_.faces_inward = !facings.empty() && facings[0] < 0;
  }

  const Operands& operands_;
  const std::vector<OperandShell>& shells_;
  const ShellTrees& trees_;
  Boolean operation_;
  const Progress* progress_;
  ExactPoints points_;
  ContactFinder finder_;
  std::vector<ShellNotes> notes_;
  std::vector<Polygons> faces_;
  ShellPlan plan_;
};

}  // namespace

ShellPlan plan_shells(const Operands& operands, const ShellTrees& trees, Boolean operation,
                      const Progress* progress) {
  // Mostly each operand is one shell, and there is nothing to find out.
  const std::vector<OperandShell>& shells = operands.shells;
  const auto is_plain = [&](ShellId id) {
    if (operation != Boolean::unite) return id == 0 || shells[id].operand > 0;
    return shells[id].operand == id && shells[id].facing > 0 &&
           (id == 0 || !operands.has_shapes[id]);
  };
  if (ids_where<ShellId>(shells.size(), is_plain).size() < shells.size())
    return ShellPlanner(operands, trees, operation, progress).plan();
  return {.untouched = Marks(shells.size()),
          .passes = std::vector<std::uint32_t>(shells.size()),
          .faces_inward = !shells.empty() && shells[0].operand == 0 && shells[0].facing < 0};
}

}  // namespace ved::ops
