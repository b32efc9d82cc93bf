#pragma once

#include "target/starter/starter_program.hpp"

namespace ved {

/// model.h and model.c.
StarterData c_data(const StarterProgram& program);

}  // namespace ved
