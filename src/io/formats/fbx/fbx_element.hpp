#pragma once

#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

// The syntax of FBX, which is the same tree of elements in its binary form and as text. Elements
// point into the file's bytes, and arrays are unpacked only when they are asked for.

namespace ved::io {

inline constexpr int max_fbx_nesting = 32;
inline constexpr std::size_t max_fbx_items = 50'000'000;  ///< Elements and their values.

struct FbxArray {
  enum class Form { text, binary, deflated };

  Form form = Form::text;
  char type = 0;          ///< The letter for its numbers, unless it is text.
  std::size_t count = 0;  ///< The same.
  std::string_view bytes;
};

using FbxValue = std::variant<std::int64_t, double, std::string_view, FbxArray>;

struct FbxElement {
  std::string_view name;  ///< Empty if the element is missing.
  std::vector<FbxValue> values;
  std::vector<FbxElement> children;

  explicit operator bool() const { return !name.empty(); }

  /// The first child of that name.
  const FbxElement& operator[](std::string_view child) const;

  // A value that is missing, or of another kind, gives the fallback.

  std::int64_t integer(std::size_t place = 0, std::int64_t fallback = 0) const;
  double number(std::size_t place = 0, double fallback = 0) const;
  std::string_view text(std::size_t place = 0) const;

  /// Its array, or else all of its values.
  std::vector<double> numbers() const;
};

struct FbxFile {
  FbxElement root;
  std::int64_t version = 0;  ///< 7400 is 7.4.
  bool is_text = false;
};

bool is_binary_fbx(std::string_view bytes);
FbxFile parse_binary_fbx(std::string_view bytes);
FbxFile parse_text_fbx(std::string_view text);

std::vector<double> unpack_binary_array(const FbxArray& array);
std::vector<double> unpack_text_array(std::string_view text);

/// For a parser to call for each element and value, with the count so far.
void require_fbx_room(std::size_t items, int depth);

/// Throws unless a number from an array is an index below `count`.
std::size_t require_fbx_index(double number, std::size_t count, std::string_view user);

}  // namespace ved::io
