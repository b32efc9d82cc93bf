#include "io/formats/fbx/fbx_element.hpp"

#include <algorithm>
#include <cmath>

#include "ved/base/error.hpp"
#include "ved/base/text.hpp"

namespace ved::io {
namespace {

template <class Kind>
const Kind* value_of_kind(const FbxElement& element, std::size_t place) {
  return place < element.values.size() ? std::get_if<Kind>(&element.values[place]) : nullptr;
}

}  // namespace

const FbxElement& FbxElement::operator[](std::string_view child) const {
  static const FbxElement missing;
  const auto found = std::ranges::find(children, child, &FbxElement::name);
  return found == children.end() ? missing : *found;
}

std::int64_t FbxElement::integer(std::size_t place, std::int64_t fallback) const {
  const auto* whole = value_of_kind<std::int64_t>(*this, place);
  return whole != nullptr ? *whole : fallback;
}

double FbxElement::number(std::size_t place, double fallback) const {
  if (const auto* whole = value_of_kind<std::int64_t>(*this, place))
    return static_cast<double>(*whole);
  const auto* real = value_of_kind<double>(*this, place);
  return real != nullptr ? *real : fallback;
}

std::string_view FbxElement::text(std::size_t place) const {
  const auto* found = value_of_kind<std::string_view>(*this, place);
  return found != nullptr ? *found : std::string_view();
}

std::vector<double> FbxElement::numbers() const {
  if (const auto* array = value_of_kind<FbxArray>(*this, 0)) {
    return array->form == FbxArray::Form::text ? unpack_text_array(array->bytes)
                                               : unpack_binary_array(*array);
  }
  std::vector<double> all(values.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = number(i, NAN);
  return all;
}

void require_fbx_room(std::size_t items, int depth) {
  if (depth > max_fbx_nesting) fail("nesting would pass the limit of {}", max_fbx_nesting);
  if (items > max_fbx_items)
    fail("its elements and values would pass the limit of {}", with_commas(max_fbx_items));
}

std::size_t require_fbx_index(double number, std::size_t count, std::string_view user) {
  if (number >= 0 && number < static_cast<double>(count)) return static_cast<std::size_t>(number);
  fail("{} uses vertex {}, but its mesh has {}", user, number, with_commas(count));
}

}  // namespace ved::io
