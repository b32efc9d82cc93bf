#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace ved::ops::retarget {

/// What a name tells of a bone. "mixamorig:LeftForeArm" has the words left, fore and arm.
class BoneName {
 public:
  explicit BoneName(std::string_view name);

  /// Whether a word, or two in a row, spell one of these.
  bool says(std::initializer_list<std::string_view> terms) const;

  int side() const;  ///< 1 for left, -1 for right, or else 0.

  bool is_control() const;    ///< A handle for the animator, such as an IK target.
  bool is_end() const;        ///< It only marks where its parent ends.
  bool is_accessory() const;  ///< It may be shaped like a limb or a head, but is none.

  bool operator==(const BoneName&) const = default;

 private:
  std::vector<std::string> words_;
};

}  // namespace ved::ops::retarget
