#include "io/drawing/svg_document.hpp"

#include <algorithm>

#include "io/drawing/svg_entities.hpp"
#include "ved/base/text.hpp"
#include "ved/io/drawings.hpp"

namespace ved::io::svg {
namespace {

struct OmissionWording {
  std::string_view noun;
  std::string_view sentence;
};

constexpr std::array<OmissionWording, 11> omission_wordings{{
    {"text element", "left out {} (convert text to paths to keep it)"},
    {"image", "left out {}"},
    {"pattern", "left out {}"},
    {"gradient", "gave one color to {}"},
    {"shape", "left out the markers of {}"},
    {"element", "left out the filter or blend mode of {}"},
    {"mask", "left out {} made with an image or a pattern"},
    {"reference", "left out {} to other files or missing elements"},
    {"style rule", "left out {} of an unsupported kind"},
    {"value", "left out {} that could not be read"},
    {"path", "cut {} short at a fault in the data"},
}};

}  // namespace

Document::Document(std::string_view bytes) {
  if (bytes.size() > max_svg_file_bytes)
    fail("an SVG file can have at most {}", counted(max_svg_file_bytes, "byte"));
  if (bytes.starts_with("\x1f\x8b")) fail("it is compressed; save it as plain SVG");
  if (const pugi::xml_parse_result result =
          xml_.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_doctype);
      !result) {
    if (result.status == pugi::status_no_document_element) fail("it is not an SVG file");
    fail("line {}: bad XML: {}", 1 + std::ranges::count(bytes.substr(0, result.offset), '\n'),
         lower_case(result.description()));
  }
  const std::string_view name = root().name();
  prefix_ = name.substr(0, name.find(':') + 1);
  if (tag(root()) != "svg") fail("it is not an SVG file");
  if (const std::size_t external = expand_entities(xml_))
    omissions_[Omission::reference] = external;
  for (pugi::xml_node node = root(); !node.empty(); node = next_in_file(node)) {
    if (const pugi::xml_attribute id = node.attribute("id")) ids_.emplace(id.value(), node);
    if (tag(node) == "style") style_elements_.push_back(node);
  }
}

std::string_view Document::tag(pugi::xml_node element) const {
  const std::string_view name = element.name();
  if (name.substr(0, name.find(':') + 1) != prefix_) return {};
  return name.substr(prefix_.size());
}

pugi::xml_node Document::find(std::string_view reference) const {
  reference = trim(reference);
  const auto found = reference.starts_with('#') ? ids_.find(reference.substr(1)) : ids_.end();
  return found == ids_.end() ? pugi::xml_node() : found->second;
}

void Document::spend(std::size_t steps) {
  if ((steps_ += steps) > 4 * max_svg_file_bytes)
    fail("its references and style rules repeat too much");
}

std::size_t Document::count_of(Omission what) const {
  return omissions_.contains(what) ? omissions_.at(what) : 0;
}

Notes Document::notes() const {
  Notes notes;
  for (const auto& [what, count] : omissions_) {
    const auto& [noun, sentence] = omission_wordings[static_cast<std::size_t>(what)];
    notes.push_back(fmt::format(fmt::runtime(sentence), counted(count, noun)));
  }
  return notes;
}

}  // namespace ved::io::svg
