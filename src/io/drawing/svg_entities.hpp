#pragma once

#include <cstddef>
#include <pugixml.hpp>

namespace ved::io::svg {

/// The node after this one, in the order of the file. Null after the last.
pugi::xml_node next_in_file(pugi::xml_node node);

/// Replaces the references to entities that the document's DOCTYPE declares, which pugixml leaves
/// as they are. Those to other files are left out, and their number is returned.
std::size_t expand_entities(pugi::xml_document& xml);

}  // namespace ved::io::svg
