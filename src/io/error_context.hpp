#pragma once

#include <cerrno>
#include <new>
#include <system_error>

#include "ved/io/files.hpp"
#include "ved/model/progress.hpp"
#include "ved/model/text.hpp"

namespace ved::io {

/// Runs `work`, and puts "PLACE: " before its errors. `place()` is asked only after one, so the
/// code that finds a fault need not know where it is, and sound files pay nothing.
template <class Place, class Work>
auto naming_place(const Place& place, const Work& work) {
  try {
    return work();
  } catch (const Canceled&) {
    throw;
  } catch (const Error& error) {
    fail("{}: {}", place(), error.what());
  } catch (const std::bad_alloc&) {
    fail("{}: there is not enough memory", place());
  }
}

template <class Work>
auto naming_file(const Path& path, const Work& work) {
  return naming_place([&] { return path.string(); }, work);
}

/// Why the last system call failed.
inline std::string system_cause() { return lower_case(std::generic_category().message(errno)); }

}  // namespace ved::io
