#pragma once

#include <vector>

#include "render/pipeline/view.hpp"

namespace ved::render {

/// A selection, sorted into clusters. It is kept from frame to frame.
class SelectedClusters {
 public:
  /// Does nothing if the selection and the clusters are the same as last time.
  void update(const PreparedScene& scene, const Numbering& numbering, const Selection& selection);

  SelectMode mode() const { return selection_.mode; }
  std::size_t size() const { return size_; }
  bool has_object(const Placement& placement) const {
    return has_occurrence(placement.id, placement.occurrence);
  }

  /// The cluster's selected dots in dots mode. Otherwise its edges that are selected, or belong to
  /// something that is.
  std::span<const std::uint16_t> in(const VisibleCluster& visible) const;

  /// By polygon number, 1 for those that are selected or in a selected object.
  const std::vector<std::uint8_t>& polygons() const { return polygons_; }

 private:
  using Places = std::vector<std::uint16_t>;

  bool has_occurrence(ObjectId object, OccurrenceId occurrence) const;
  void choose_occurrences(const Scene& scene);
  void mark_object(const PreparedScene& scene, ObjectId object, const Picked& picked);

  Selection selection_;
  std::size_t size_ = 0;
  std::shared_ptr<const char> layout_;
  Numbering numbering_;
  std::vector<std::vector<Places>> places_;  ///< By object and cluster.
  std::vector<std::uint8_t> polygons_;
  std::vector<std::vector<bool>> occurrences_;  ///< By object, in objects mode. Empty for none.
};

}  // namespace ved::render
