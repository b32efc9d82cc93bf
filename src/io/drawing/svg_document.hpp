#pragma once

#include <map>
#include <pugixml.hpp>
#include <unordered_map>

#include "ved/base/error.hpp"

namespace ved::io::svg {

/// What a drawing can have that a solid cannot, or that is not read.
enum class Omission {
  text,
  image,
  pattern,
  gradient,
  marker,
  effect,
  picture_mask,
  reference,
  rule,
  value,
  path_data,
};

/// The elements of a file, and the account that is kept while they are read.
class Document {
 public:
  explicit Document(std::string_view bytes);

  pugi::xml_node root() const { return xml_.document_element(); }
  const std::vector<pugi::xml_node>& style_elements() const { return style_elements_; }

  /// Without the prefix that the root has. Empty for what belongs to another namespace.
  std::string_view tag(pugi::xml_node element) const;

  /// The element of "#id". Null for anything else: no other file is read.
  pugi::xml_node find(std::string_view reference) const;

  /// Counts bytes read and rules tried, since `use` and style sheets can multiply them. Throws an
  /// Error when there have been too many.
  void spend(std::size_t steps);

  void omit(Omission what) { ++omissions_[what]; }
  std::size_t count_of(Omission what) const;
  Notes notes() const;

  /// For a second look at elements, whose omissions must not count twice.
  template <class Read>
  void quietly(const Read& read) {
    const auto before = omissions_;
    read();
    omissions_ = before;
  }

 private:
  pugi::xml_document xml_;
  std::string_view prefix_;
  std::unordered_map<std::string_view, pugi::xml_node> ids_;
  std::vector<pugi::xml_node> style_elements_;
  std::size_t steps_ = 0;
  std::map<Omission, std::size_t> omissions_;
};

}  // namespace ved::io::svg
