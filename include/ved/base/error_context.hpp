#pragma once

#include <new>

#include "ved/base/progress.hpp"

namespace ved {

/// Runs `work`, and puts "PLACE: " before its errors. `place()` is asked only after one, so the
/// code that finds a fault need not know where it is, and sound files pay nothing.
template <class Place, class Work>
auto naming_place(const Place& place, const Work& work) {
  try {
    return work();
  } catch (const Canceled&) {
    throw;
  } catch (const Inconsistent& error) {
    throw Inconsistent("{}: {}", place(), error.what());
  } catch (const Error& error) {
    fail("{}: {}", place(), error.what());
  } catch (const std::bad_alloc&) {
    fail("{}: there is not enough memory", place());
  }
}

}  // namespace ved
