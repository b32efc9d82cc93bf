#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace ved {

/// An element's number. It converts to an index freely, but one kind never passes for another.
template <class Tag>
struct Id {
  std::uint32_t value = std::numeric_limits<std::uint32_t>::max();

  constexpr Id() = default;
  constexpr explicit Id(std::size_t number) : value(static_cast<std::uint32_t>(number)) {}
  constexpr operator std::uint32_t() const { return value; }

  /// False for a default-constructed id, which stands for "none".
  constexpr bool valid() const { return value != Id().value; }
};

using DotId = Id<struct DotTag>;
using PolygonId = Id<struct PolygonTag>;
using EdgeId = Id<struct EdgeTag>;
using ObjectId = Id<struct ObjectTag>;
using ClipId = Id<struct ClipTag>;
using ObjectKey = Id<struct ObjectKeyTag>;

/// The ids from 0 up to a count, for range-based loops.
template <class IdType>
class IdRange {
 public:
  struct Iterator {
    std::uint32_t at;
    IdType operator*() const { return IdType(at); }
    void operator++() { ++at; }
    bool operator==(const Iterator&) const = default;
  };

  explicit IdRange(std::size_t count) : count_(static_cast<std::uint32_t>(count)) {}
  Iterator begin() const { return {0}; }
  Iterator end() const { return {count_}; }
  std::size_t size() const { return count_; }

 private:
  std::uint32_t count_;
};

/// The ids below `count` that pass `test`.
template <class IdType, class Test>
std::vector<IdType> ids_where(std::size_t count, const Test& test) {
  std::vector<IdType> ids;
  for (const IdType id : IdRange<IdType>(count)) {
    if (test(id)) ids.push_back(id);
  }
  return ids;
}

/// Two dots without a direction: `a` is the lower number.
struct Edge {
  DotId a;
  DotId b;

  static constexpr Edge between(DotId from, DotId to) {
    return from < to ? Edge{from, to} : Edge{to, from};
  }
  constexpr DotId other(DotId end) const { return end == a ? b : a; }
  constexpr std::uint64_t key() const { return std::uint64_t{a.value} << 32 | b.value; }
  constexpr bool operator==(const Edge& edge) const { return key() == edge.key(); }
  constexpr bool operator<(const Edge& edge) const { return key() < edge.key(); }
};

/// An element of one object in a scene.
template <class Element>
struct Ref {
  ObjectId object;
  Element element;

  bool operator==(const Ref&) const = default;
};

using DotRef = Ref<DotId>;
using EdgeRef = Ref<Edge>;
using PolygonRef = Ref<PolygonId>;

}  // namespace ved
