#pragma once

#include <algorithm>
#include <vector>

#include "ved/model/mesh.hpp"

namespace ved::ops {

/// Union-find. A set's root is its lowest member.
template <class IdType>
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) {
    parents_.reserve(count);
    for (const IdType id : IdRange<IdType>(count)) parents_.push_back(id);
  }

  IdType root(IdType id) {
    while (parents_[id] != id) id = parents_[id] = parents_[parents_[id]];
    return id;
  }

  void join(IdType first, IdType second) {
    const IdType a = root(first);
    const IdType b = root(second);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  /// `members`, grouped by set.
  std::vector<std::vector<IdType>> groups(const std::vector<IdType>& members) {
    std::vector<std::vector<IdType>> lists;
    std::vector<IdType> list_of_root(parents_.size());
    for (const IdType id : members) {
      IdType& list = list_of_root[root(id)];
      if (!list.valid()) {
        list = IdType(lists.size());
        lists.emplace_back();
      }
      lists[list].push_back(id);
    }
    return lists;
  }

 private:
  std::vector<IdType> parents_;
};

/// The dots of a mesh, in the sets that its polygons link.
inline DisjointSets<DotId> linked_dots(const Mesh& mesh) {
  DisjointSets<DotId> sets(mesh.dot_count());
  for (const PolygonId id : mesh.polygon_ids()) {
    for (const DotId dot : mesh.polygon(id)) sets.join(mesh.polygon(id)[0], dot);
  }
  return sets;
}

}  // namespace ved::ops
