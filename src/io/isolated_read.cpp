#include "io/isolated_read.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "io/byte_buffer.hpp"
#include "io/byte_reader.hpp"

namespace ved::io {
namespace {

// The child's answer is the length of the rest, an error message, and if that is empty the model.

template <class Array>
void pack_array(ByteBuffer& out, const Array& items) {
  const std::size_t size = items.size() * sizeof(typename Array::value_type);
  out.binary(size);
  out.text(std::string_view(reinterpret_cast<const char*>(items.data()), size));
}

std::string_view unpack_text(ByteReader& in) { return in.take(in.read<std::size_t>()); }

template <class Item>
std::vector<Item> unpack_array(ByteReader& in) {
  const std::string_view bytes = unpack_text(in);
  std::vector<Item> items(bytes.size() / sizeof(Item));
  std::copy_n(bytes.data(), items.size() * sizeof(Item), reinterpret_cast<char*>(items.data()));
  return items;
}

void pack_model(ByteBuffer& out, const Loaded& loaded) {
  pack_array(out, loaded.scene.palette.ramps);
  out.binary(loaded.files_read.size());
  for (const Path& file : loaded.files_read) pack_array(out, file.string());
  out.binary(loaded.notes.size(), loaded.scene.objects.size());
  for (const std::string& note : loaded.notes) pack_array(out, note);
  for (const Object& object : loaded.scene.objects) {
    pack_array(out, object.name);
    pack_array(out, object.mesh.dots);
    pack_array(out, object.mesh.starts);
    pack_array(out, object.mesh.corners);
    pack_array(out, object.mesh.styles);
  }
}

Loaded unpack_model(ByteReader& in) {
  Loaded loaded;
  loaded.scene.palette.ramps = unpack_array<Ramp>(in);
  loaded.files_read.resize(in.read<std::size_t>());
  for (Path& file : loaded.files_read) file = unpack_text(in);
  loaded.notes.resize(in.read<std::size_t>());
  loaded.scene.objects.resize(in.read<std::size_t>());
  for (std::string& note : loaded.notes) note = unpack_text(in);
  for (Object& object : loaded.scene.objects) {
    object.name = unpack_text(in);
    object.mesh = {unpack_array<Vec3>(in), unpack_array<std::uint32_t>(in), unpack_array<DotId>(in),
                   unpack_array<Style>(in)};
    validate(object.mesh);
  }
  return loaded;
}

void send_all(int pipe, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(pipe, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return;
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

template <class Change>
void change_time_limit(const Change& change) {
  rlimit limit{};
  getrlimit(RLIMIT_CPU, &limit);
  limit.rlim_cur = std::min(change(limit.rlim_cur), limit.rlim_max);
  setrlimit(RLIMIT_CPU, &limit);
}

/// Leaves by `_exit`, since the parent's open files and handlers are not the child's to finish.
[[noreturn]] void answer_and_exit(const std::function<Loaded()>& read, int pipe) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const int crash : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGXCPU})
    std::signal(crash, SIG_DFL);
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  constexpr rlim_t least_seconds = 5;
  change_time_limit([](rlim_t /*inherited*/) { return least_seconds; });
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);

  ByteBuffer answer;
  try {
    pack_array(answer, std::string_view());
    pack_model(answer, read());
  } catch (const std::exception& error) {
    answer.clear();
    const bool no_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    pack_array(answer, std::string_view(no_memory ? "there is not enough memory" : error.what()));
  }
  ByteBuffer length;
  length.binary(answer.bytes().size());
  send_all(pipe, length.bytes());
  send_all(pipe, answer.bytes());
  _exit(0);
}

class ReadingChild {
 public:
  explicit ReadingChild(const std::function<Loaded()>& read) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail("cannot start the reader: {}", system_cause());
    pipe_ = ends[0];
    process_ = fork();
    if (process_ == 0) answer_and_exit(read, ends[1]);
    const std::string cause = system_cause();
    close(ends[1]);
    if (process_ > 0) return;
    close(pipe_);
    fail("cannot start the reader: {}", cause);
  }
  ReadingChild(const ReadingChild&) = delete;
  ReadingChild& operator=(const ReadingChild&) = delete;

  ~ReadingChild() {
    close(pipe_);
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }

  std::string receive(std::size_t size, Progress* progress) const {
    constexpr int poll_milliseconds = 50;
    std::string bytes(size, '\0');
    for (std::size_t done = 0; done < size;) {
      report(progress, 1.0 * done / size);
      pollfd waiting{pipe_, POLLIN, 0};
      if (poll(&waiting, 1, poll_milliseconds) <= 0) continue;
      const ssize_t count = ::read(pipe_, bytes.data() + done, size - done);
      if (count <= 0) fail("the file is damaged or too large: its reader crashed or hung");
      done += count;
    }
    return bytes;
  }

 private:
  pid_t process_ = 0;
  int pipe_ = -1;
};

}  // namespace

void allow_time_for(std::size_t file_bytes) {
  constexpr std::size_t bytes_per_second = 100'000;
  change_time_limit([&](rlim_t seconds) { return seconds + file_bytes / bytes_per_second; });
}

Loaded read_isolated(const std::function<Loaded()>& read, Progress* progress) {
  const ReadingChild child(read);
  const auto size = ByteReader(child.receive(sizeof(std::size_t), progress)).read<std::size_t>();
  const std::string answer = child.receive(size, progress);
  ByteReader in(answer);
  const std::string_view error = unpack_text(in);
  if (!error.empty()) fail("{}", error);
  return unpack_model(in);
}

}  // namespace ved::io
