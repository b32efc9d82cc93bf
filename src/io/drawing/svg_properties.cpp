#include "io/drawing/svg_properties.hpp"

#include <algorithm>
#include <set>

#include "io/drawing/svg_color.hpp"
#include "io/drawing/svg_scanner.hpp"
#include "io/drawing/svg_transform.hpp"
#include "ved/base/text.hpp"
#include "ved/io/drawings.hpp"

namespace ved::io::svg {
namespace {

bool is_color(std::string_view value) { return parse_color(value).has_value(); }
bool is_url(std::string_view value) { return !url_of(value).empty(); }
bool is_paint(std::string_view value) { return is_url(value) || is_color(value); }
bool is_length(std::string_view value) { return parse_length(value, 1).has_value(); }
bool is_width(std::string_view value) { return parse_length(value, 1).value_or(-1) >= 0; }
bool is_ratio(std::string_view value) { return parse_number(value).value_or(0) >= 1; }
bool is_dashes(std::string_view value) { return parse_dashes(value, 1).has_value(); }
bool is_transform(std::string_view value) { return parse_transform(value, Vec2(1)).has_value(); }
bool is_origin(std::string_view value) { return parse_origin(value, Vec2(1)).has_value(); }
bool is_anything(std::string_view /*value*/) { return true; }

bool is_paint_order(std::string_view value) {
  const std::string lower = lower_case(value);
  return std::ranges::all_of(list_items(lower), [](std::string_view word) {
    return word == "fill" || word == "stroke" || word == "markers";
  });
}

enum class Scope { own, inherited };

struct PropertyKind {
  std::string_view name;
  Scope scope;
  std::string_view initial;
  std::string_view keywords;                  ///< Those that it takes besides the initial value.
  bool (*takes)(std::string_view) = nullptr;  ///< Its other values.

  bool understands(std::string_view value) const {
    const std::string lower = lower_case(value);
    return lower == initial || std::ranges::count(list_items(keywords), lower) > 0 ||
           (takes != nullptr && takes(value));
  }
};

constexpr auto property_kinds = std::to_array<PropertyKind>({
    {"clip-path", Scope::own, "none", "", is_url},
    {"clip-rule", Scope::inherited, "nonzero", "evenodd"},
    {"color", Scope::inherited, "currentcolor", "", is_color},
    {"color-interpolation-filters", Scope::inherited, "linearrgb", "srgb auto"},
    {"display", Scope::own, "inline", "", is_anything},
    {"fill", Scope::inherited, "black", "none currentcolor", is_paint},
    {"fill-opacity", Scope::inherited, "1", "", is_length},
    {"fill-rule", Scope::inherited, "nonzero", "evenodd"},
    {"marker", Scope::inherited, "none", "", is_url},
    {"marker-end", Scope::inherited, "none", "", is_url},
    {"marker-mid", Scope::inherited, "none", "", is_url},
    {"marker-start", Scope::inherited, "none", "", is_url},
    {"mask", Scope::own, "none", "", is_url},
    {"mask-type", Scope::own, "luminance", "alpha"},
    {"mix-blend-mode", Scope::own, "normal", "", is_anything},
    {"opacity", Scope::own, "1", "", is_length},
    {"overflow", Scope::own, "hidden", "visible auto scroll clip"},
    {"paint-order", Scope::inherited, "normal", "", is_paint_order},
    {"stop-color", Scope::own, "black", "currentcolor", is_color},
    {"stop-opacity", Scope::own, "1", "", is_length},
    {"stroke", Scope::inherited, "none", "currentcolor", is_paint},
    {"stroke-dasharray", Scope::inherited, "none", "", is_dashes},
    {"stroke-dashoffset", Scope::inherited, "0", "", is_length},
    {"stroke-linecap", Scope::inherited, "butt", "round square"},
    {"stroke-linejoin", Scope::inherited, "miter", "round bevel"},
    {"stroke-miterlimit", Scope::inherited, "4", "", is_ratio},
    {"stroke-opacity", Scope::inherited, "1", "", is_length},
    {"stroke-width", Scope::inherited, "1", "", is_width},
    {"transform", Scope::own, "none", "", is_transform},
    {"transform-box", Scope::own, "view-box", "fill-box content-box stroke-box border-box"},
    {"transform-origin", Scope::own, "0 0", "", is_origin},
    {"vector-effect", Scope::own, "none", "non-scaling-stroke"},
    {"visibility", Scope::inherited, "visible", "hidden collapse"},
});
static_assert(std::ranges::is_sorted(property_kinds, {}, &PropertyKind::name));

/// Null for an attribute, or for a property that is not read.
const PropertyKind* property_kind(std::string_view name) {
  const auto kind = std::ranges::lower_bound(property_kinds, name, {}, &PropertyKind::name);
  return kind != property_kinds.end() && kind->name == name ? &*kind : nullptr;
}

}  // namespace

Properties::Properties(std::span<const Declaration> declarations, const Properties& parent,
                       Document& document)
    : variables_(parent.variables_) {
  for (const auto& [name, value] : parent.values_) {
    const PropertyKind* kind = property_kind(name);
    const bool is_inherited = kind != nullptr && kind->scope == Scope::inherited;
    if (is_inherited) values_[name] = value;
    document.spend(is_inherited ? 4 + value.size() : 1);
  }
  Values custom;
  for (const auto& [name, value] : declarations) {
    if (name.starts_with("--")) custom[name] = trim(value);
  }
  if (!custom.empty())
    variables_ = std::make_shared<Variables>(Variables{std::move(custom), variables_});

  std::set<const PropertyKind*> understood;
  std::set<const PropertyKind*> unread;
  for (const auto& [name, written] : declarations) {
    const PropertyKind* kind = property_kind(name);
    if (kind == nullptr) values_[name] = trim(written);
    if (kind == nullptr || trim(written).empty()) continue;
    const std::string value(trim(substituted(written, variables_.get(), 0, document).value_or("")));
    const std::string keyword = lower_case(value);
    if (keyword == "inherit" || (keyword == "unset" && kind->scope == Scope::inherited) ||
        (keyword == "currentcolor" && name == "color")) {
      document.spend((values_[name] = parent[name]).size());
    } else if (keyword == "initial" || keyword == "unset") {
      values_.erase(name);
    } else if (!value.empty() && kind->understands(value)) {
      values_[name] = value;
    } else {
      unread.insert(kind);
      continue;
    }
    understood.insert(kind);
  }
  for (const PropertyKind* kind : unread) {
    if (!understood.contains(kind)) document.omit(Omission::value);
  }
}

std::optional<std::string> Properties::substituted(std::string_view text,
                                                   const Variables* variables, int depth,
                                                   Document& document) {
  if (depth > max_svg_nesting) return std::nullopt;
  if (depth > 0) document.spend(64 + text.size());
  const std::string lower = lower_case(text);
  std::string result;
  std::size_t done = 0;
  for (std::size_t start = 0; (start = lower.find("var(", done)) != std::string::npos;) {
    const std::optional<Call> call = call_at(text.substr(start));
    if (!call) return std::nullopt;
    const Variables* owner = variables;
    for (; owner != nullptr && !owner->values.contains(call->first); owner = owner->outer.get())
      document.spend(1);
    std::optional<std::string> value;
    if (owner != nullptr)
      value = substituted(owner->values.find(call->first)->second, owner, depth + 1, document);
    if (!value && call->rest) value = substituted(*call->rest, variables, depth + 1, document);
    if (!value) return std::nullopt;
    document.spend(value->size());
    (result += text.substr(done, start - done)) += *value;
    done = start + call->length;
  }
  return result += text.substr(done);
}

std::string_view Properties::operator[](std::string_view name) const {
  if (const auto found = values_.find(name); found != values_.end()) return found->second;
  const PropertyKind* kind = property_kind(name);
  return kind == nullptr ? std::string_view() : kind->initial;
}

bool Properties::is(std::string_view name, std::string_view keyword) const {
  return lower_case((*this)[name]) == keyword;
}

double Properties::share(std::string_view name) const {
  return std::clamp(parse_length((*this)[name], 1).value_or(1), 0.0, 1.0);
}

std::string_view Properties::link() const {
  if (has("href")) return (*this)["href"];
  for (const auto& [name, value] : values_) {
    if (name.ends_with(":href")) return value;
  }
  return {};
}

std::string_view url_of(std::string_view value) {
  const std::size_t end = value.find(')');
  if (lower_case(value.substr(0, 4)) != "url(" || end == std::string_view::npos) return {};
  std::string_view url = trim(value.substr(4, end - 4));
  if (url.size() >= 2 && (url[0] == '"' || url[0] == '\'')) url = url.substr(1, url.size() - 2);
  return url;
}

std::optional<std::vector<double>> parse_dashes(std::string_view text, double whole) {
  const std::vector<std::string_view> items = list_items(text);
  std::vector<double> dashes;
  for (std::size_t i = 0; i < items.size() * (1 + items.size() % 2); ++i) {
    dashes.push_back(parse_length(items[i % items.size()], whole).value_or(-1));
    if (dashes.back() < 0) return std::nullopt;
  }
  if (std::ranges::all_of(dashes, [](double length) { return length == 0; })) dashes.clear();
  return dashes;
}

}  // namespace ved::io::svg
