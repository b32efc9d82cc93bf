#pragma once

#include "ved/editor/workbench.hpp"

namespace ved {

/// A job whose failure is too important for the status line: it opens a dialog with this title.
void start_file_job(Workbench& bench, std::string label, std::string failure_title, Task<Workbench::Finish>::Work work);

}  // namespace ved
