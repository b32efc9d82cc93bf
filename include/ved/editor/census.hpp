#pragma once

#include <memory>
#include <string>

#include "ved/model/scene.hpp"

namespace ved {

/// What commands need to know of all objects together. It remembers the last objects that it was
/// asked about, and reads only those that differ. Its copies share that memory, on any threads.
class Census {
 public:
  Census();

  Counts counts(const Objects& objects) const;
  bool has_instances(const Objects& objects) const;

  /// False only if no object has a painted face.
  bool may_have_paint(const Objects& objects) const;

  /// Renames each newcomer whose name is taken by then: "Cube" becomes "Cube 3" beside "Cube 2".
  void name_apart(const Objects& objects, std::vector<Object>& newcomers) const;

  bool operator==(const Census& /*other*/) const { return true; }  ///< No answer depends on which.

 private:
  struct Records;
  std::shared_ptr<Records> records_;
};

}  // namespace ved
