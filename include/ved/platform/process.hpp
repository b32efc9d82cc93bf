#pragma once

#include <functional>
#include <optional>

#include "ved/platform/files.hpp"

namespace ved {

/// The file of the running program.
Path own_program();

/// Starts the user's terminal, which outlives us.
void start_terminal(const Path& folder);

/// Starts a program that calls `serve_request`, hands it the request, and returns its answer.
/// Nothing if it crashed or used up its time. Canceling kills it.
std::optional<std::string> ask_program(std::vector<std::string> arguments, std::string_view request,
                                       Progress* progress);

/// The other end, which then ends the process. It has five seconds of processor time.
[[noreturn]] void serve_request(const std::function<std::string(std::string_view request)>& answer);
void allow_more_time(std::size_t seconds);

}  // namespace ved
