#include "ops/solid/plane/triangulation.hpp"

#include <bit>
#include <deque>

// Vertices are inserted one by one, and flips keep the triangles plump (Lawson). A constraint gets
// its way by flipping the edges that it crosses (Sloan, 1993).

namespace ved::ops {

void Triangulation::start(std::size_t count) {
  const auto half = [](Vertex from, int twin) { return Half{from, HalfEdge(twin), {}}; };
  const Vertex a(0);
  const Vertex b(1);
  const Vertex c(2);
  halves_ = {half(a, 3), half(b, 6), half(c, 9),   half(b, 0), half(a, 11), half({}, 7),
             half(c, 1), half(b, 5), half({}, 10), half(a, 2), half(c, 8),  half({}, 4)};
  leaving_.assign(count, {});
  stand_ins_.assign(count, {});
  for (std::size_t i = 0; i < 3; ++i) leaving_[i] = HalfEdge(i);
  last_ = HalfEdge(0);
  dice_ = 0;
  // From coarse to fine, as vertices come along curves: walks stay short, and flips few.
  for (std::size_t step = std::bit_floor(count); step > 0; step /= 2) {
    for (std::size_t i = step; i + 2 < count; i += 2 * step) insert(Vertex(i + 2));
  }
}

Triangulation::HalfEdge Triangulation::find(Vertex start, Vertex end) const {
  // One of the two may have very many edges.
  for (HalfEdge out = leaving_[start], back = leaving_[end];;
       out = around(out), back = around(back)) {
    if (to(out) == end) return out;
    if (to(back) == start) return twin(back);
  }
}

Triangulation::HalfEdge Triangulation::add_triangle() {
  halves_.resize(halves_.size() + 3);
  return HalfEdge(halves_.size() - 3);
}

void Triangulation::put(HalfEdge half, const Half& value) {
  halves_[half] = value;
  halves_[value.twin].twin = half;
  if (value.from.valid()) leaving_[value.from] = half;
}

void Triangulation::insert(Vertex vertex) {
  HalfEdge half = last_;
  std::array<int, 3> turns{};
  for (int tried = 0; tried < 3;) {
    // Chance keeps the walk from going round in circles.
    dice_ = dice_ * 1664525 + 1013904223;
    if (tried == 0 && (dice_ >> 31) != 0) half = next(half);
    turns[tried] = geometry_.turn(from(half), to(half), vertex);
    if (turns[tried] < 0) {
      half = next(twin(half));
      tried = 0;
    } else {
      half = next(half);
      ++tried;
    }
  }
  HalfEdge on;
  for (int i = 0; i < 3; ++i, half = next(half)) {
    if (turns[i] != 0) continue;
    on = half;
    if (turns[(i + 1) % 3] != 0) continue;
    stand_ins_[vertex] = to(half);
    return;
  }
  on.valid() ? split_edge(on, vertex) : split_triangle(half, vertex);
  relax_around(vertex);
  for (last_ = leaving_[vertex]; is_beyond(last_);) last_ = around(last_);
}

void Triangulation::split_triangle(HalfEdge half, Vertex vertex) {
  const std::array rim{halves_[half], halves_[next(half)], halves_[previous(half)]};
  const std::array bases{half, add_triangle(), add_triangle()};
  for (int i = 0; i < 3; ++i) {
    put(bases[i], rim[i]);
    put(next(bases[i]), {rim[(i + 1) % 3].from, previous(bases[(i + 1) % 3]), {}});
    put(previous(bases[i]), {vertex, next(bases[(i + 2) % 3]), {}});
  }
}

void Triangulation::split_edge(HalfEdge half, Vertex vertex) {
  // This leaves a flat triangle on the edge, which the flip takes away.
  const Label kept = label(half);
  const std::array ends{from(half), to(half)};
  split_triangle(half, vertex);
  flip(half);
  const HalfEdge first = leaving_[vertex];
  HalfEdge spoke = first;
  do {
    if (to(spoke) == ends[0] || to(spoke) == ends[1])
      halves_[spoke].label = halves_[twin(spoke)].label = kept;
    spoke = around(spoke);
  } while (spoke != first);
}

void Triangulation::flip(HalfEdge half) {
  const HalfEdge other = twin(half);
  const std::array rim{halves_[next(half)], halves_[previous(half)], halves_[next(other)],
                       halves_[previous(other)]};
  put(half, {rim[3].from, other, {}});
  put(other, {rim[1].from, half, {}});
  put(next(half), rim[1]);
  put(previous(half), rim[2]);
  put(next(other), rim[3]);
  put(previous(other), rim[0]);
}

bool Triangulation::can_flip(HalfEdge half) {
  const Vertex near = apex(half);
  const Vertex far = apex(twin(half));
  return geometry_.turn(near, from(half), far) > 0 && geometry_.turn(far, to(half), near) > 0;
}

bool Triangulation::should_flip(HalfEdge half) {
  if (label(half).valid() || is_beyond(half) || is_beyond(twin(half))) return false;
  const Vec2 far = geometry_.place(apex(twin(half)));
  const auto lifted = [&](Vertex vertex) {
    const Vec2 offset = geometry_.place(vertex) - far;
    return Vec3(offset, glm::dot(offset, offset));
  };
  const Vec3 terms = lifted(from(half)) * glm::cross(lifted(to(half)), lifted(apex(half)));
  const double noise = 1e-10 * (std::abs(terms.x) + std::abs(terms.y) + std::abs(terms.z));
  return terms.x + terms.y + terms.z > noise && can_flip(half);
}

void Triangulation::relax_around(Vertex vertex) {
  waiting_.clear();
  HalfEdge spoke = leaving_[vertex];
  do {
    waiting_.push_back(next(spoke));
    spoke = around(spoke);
  } while (spoke != leaving_[vertex]);
  while (!waiting_.empty()) {
    const HalfEdge half = waiting_.back();
    waiting_.pop_back();
    if (!should_flip(half)) continue;
    flip(half);
    waiting_.insert(waiting_.end(), {previous(half), next(twin(half))});
  }
}

void Triangulation::relax() {
  // Rounding could make flips undo each other for ever.
  constexpr int most_rounds = 16;
  bool flipped = true;
  for (int round = 0; flipped && round < most_rounds; ++round) {
    flipped = false;
    for (const HalfEdge half : half_edges()) {
      if (twin(half) < half || !should_flip(half)) continue;
      flip(half);
      flipped = true;
    }
  }
}

/// Makes an edge from `start` to the first vertex on the way to `end`, and returns that vertex.
Triangulation::Vertex Triangulation::clear_toward(Vertex start, Vertex end, Label own) {
  HalfEdge half = leaving_[start];
  do {
    if (to(half) == end) return end;
    half = around(half);
  } while (half != leaving_[start]);
  for (;; half = around(half)) {
    if (is_beyond(half)) continue;
    const int right = geometry_.turn(start, to(half), end);
    if (right < 0) continue;
    const int left = geometry_.turn(start, apex(half), end);
    if (left > 0) continue;
    if (right == 0) return to(half);
    if (left == 0) return apex(half);
    break;
  }

  std::deque<std::pair<Vertex, Vertex>> crossed;
  for (half = next(half);;) {
    if (label(half).valid()) {
      end = geometry_.crossing(own, label(half));
      if (!end.valid()) return end;
      leaving_.resize(end + 1);
      stand_ins_.resize(end + 1);
      split_edge(half, end);
      break;
    }
    crossed.emplace_back(from(half), to(half));
    const Vertex ahead = apex(twin(half));
    const int side = ahead == end ? 0 : geometry_.turn(start, end, ahead);
    if (side == 0) {
      end = ahead;
      break;
    }
    half = side > 0 ? next(twin(half)) : previous(twin(half));
  }
  for (; !crossed.empty(); crossed.pop_front()) {
    half = find(crossed.front().first, crossed.front().second);
    if (can_flip(half)) flip(half);
    const Vertex a = from(half);
    const Vertex b = to(half);
    if (a != start && a != end && b != start && b != end &&
        geometry_.turn(start, end, a) != geometry_.turn(start, end, b))
      crossed.emplace_back(a, b);
  }
  return end;
}

bool Triangulation::constrain(Vertex start, Vertex end, Label label) {
  path_.clear();
  end = stand_in(end);
  for (Vertex at = stand_in(start); at != end;) {
    const Vertex reached = clear_toward(at, end, label);
    if (!reached.valid()) return false;
    const HalfEdge half = path_.emplace_back(find(at, reached));
    halves_[half].label = halves_[twin(half)].label = std::min(label, halves_[half].label);
    at = reached;
  }
  return true;
}

}  // namespace ved::ops
