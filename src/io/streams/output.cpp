#include "io/streams/output.hpp"

#include <oneapi/tbb/parallel_pipeline.h>

#include <algorithm>
#include <array>

namespace ved::io {

void Output::blocks(std::size_t count, const Block& block) {
  constexpr std::size_t block_rows = 4096;
  if (count <= block_rows) {
    constexpr std::size_t worth_writing = 1 << 20;
    block(*this, 0, count);
    rows_done_ += count;
    if (bytes().size() >= worth_writing) drain(*this);
    return;
  }

  drain(*this);
  // No more blocks than buffers are under way, and they finish in order, so none is shared.
  // Each has a cache line of its own, or the threads would fight over the buffers' sizes.
  struct alignas(64) Slot : ByteBuffer {};
  std::array<Slot, 8> buffers;
  const auto buffer_of = [&](std::size_t first) -> ByteBuffer& {
    return buffers[first / block_rows % buffers.size()];
  };
  std::size_t next = 0;
  const auto take = [&](tbb::flow_control& flow) {
    if (next >= count) flow.stop();
    return std::exchange(next, next + block_rows);
  };
  const auto fill = [&](std::size_t first) {
    block(buffer_of(first), first, std::min(first + block_rows, count));
    return first;
  };
  const auto write = [&](std::size_t first) {
    rows_done_ += std::min(block_rows, count - first);
    drain(buffer_of(first));
  };
  using tbb::filter_mode;
  tbb::parallel_pipeline(
      buffers.size(), tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, take) &
                          tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, fill) &
                          tbb::make_filter<std::size_t, void>(filter_mode::serial_in_order, write));
}

void Output::drain(ByteBuffer& buffer) {
  report(progress_, std::min(1.0, (rows_done_ + 1.0) / (expected_rows_ + 1.0)));
  if (file_) {
    file_->write(buffer.bytes());
  } else {
    memory_ += buffer.bytes();
  }
  buffer.clear();
}

void Output::add_companion(const Path& path, std::string_view contents) {
  companions_.emplace_back(path).write(contents);
}

std::string Output::commit() {
  drain(*this);
  if (!companions_.empty()) file_->flush();
  for (AtomicFile& companion : companions_) companion.commit();
  if (file_) file_->commit();
  return std::move(memory_);
}

}  // namespace ved::io
