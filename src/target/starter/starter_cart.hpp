#pragma once

#include "target/starter/starter_program.hpp"

namespace ved {

/// model.lua, with the first model in its first clip. The size is the whole cartridge's code,
/// compressed.
StarterData cart_data(const StarterProgram& program);

/// The bytes that PICO-8 needs for this code, or a few more.
std::size_t compressed_cart_size(std::string_view code);

}  // namespace ved
