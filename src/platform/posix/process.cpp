#include "ved/platform/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "platform/posix/system_cause.hpp"
#include "ved/platform/system.hpp"

namespace ved {
namespace {

/// `prepare` adds to the actions on its files. Negative if it fails, with the cause in errno.
template <class Prepare>
pid_t spawn(std::vector<std::string> arguments, const Prepare& prepare) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  prepare(&actions);
  // The window blocks some signals and ignores others, and a child must not inherit that.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSID);
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  return error == 0 ? child : -1;
}

/// Waits a little at a time, so that it can be canceled.
void wait_for(int socket, short event, Progress* progress) {
  constexpr int milliseconds = 50;
  pollfd waiting{socket, event, 0};
  do {
    report(progress, 0);
  } while (poll(&waiting, 1, milliseconds) <= 0);
}

void send_all(int socket, std::string_view bytes, Progress* progress) {
  while (!bytes.empty()) {
    wait_for(socket, POLLOUT, progress);
    const ssize_t count = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count < 0 && errno != EAGAIN) break;
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
  shutdown(socket, SHUT_WR);
}

std::string receive_all(int socket, Progress* progress) {
  std::string bytes;
  for (std::string block(1 << 18, '\0');;) {
    wait_for(socket, POLLIN, progress);
    const ssize_t count = read(socket, block.data(), block.size());
    if (count <= 0) return bytes;
    bytes.append(block, 0, count);
  }
}

void set_time_limit(rlim_t seconds) {
  rlimit limit{};
  getrlimit(RLIMIT_CPU, &limit);
  limit.rlim_cur = std::min(seconds, limit.rlim_max);
  setrlimit(RLIMIT_CPU, &limit);
}

struct Child {
  int socket = -1;
  pid_t process = -1;

  ~Child() {
    close(socket);
    if (process > 0 && kill(process, SIGKILL) == 0) waitpid(process, nullptr, 0);
  }
};

}  // namespace

Path own_program() {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

void start_terminal(const Path& folder) {
  const std::string program = environment("TERMINAL").value_or("x-terminal-emulator");
  const pid_t child = spawn({program}, [&](auto* actions) {
    posix_spawn_file_actions_addchdir_np(actions, folder.c_str());
  });
  if (child < 0)
    fail("cannot start {} in {}: {}; set TERMINAL to your terminal", program, folder.string(),
         system_cause());
  std::thread([child] { waitpid(child, nullptr, 0); }).detach();
}

std::optional<std::string> ask_program(std::vector<std::string> arguments, std::string_view request,
                                       Progress* progress) {
  const std::string program = arguments.at(0);
  std::array<int, 2> ends{-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  Child child{ends[0]};
  if (child.socket >= 0) {
    child.process = spawn(std::move(arguments), [&](auto* actions) {
      posix_spawn_file_actions_adddup2(actions, ends[1], STDIN_FILENO);
      for (const int output : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(actions, output, "/dev/null", O_WRONLY, 0);
    });
  }
  const std::string cause = system_cause();
  close(ends[1]);
  if (child.process < 0) fail("cannot start {}: {}", program, cause);
  send_all(child.socket, request, progress);
  std::string answer = receive_all(child.socket, progress);
  int status = 0;
  waitpid(std::exchange(child.process, -1), &status, 0);
  return status == 0 && !answer.empty() ? std::optional(std::move(answer)) : std::nullopt;
}

void serve_request(const std::function<std::string(std::string_view request)>& answer) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  const std::string request = receive_all(STDIN_FILENO, nullptr);
  set_time_limit(5 + std::clock() / CLOCKS_PER_SEC);
  send_all(STDIN_FILENO, answer(request), nullptr);
  // What the libraries leak or would do at exit is of no interest.
  std::_Exit(0);
}

void allow_more_time(std::size_t seconds) {
  rlimit limit{};
  getrlimit(RLIMIT_CPU, &limit);
  set_time_limit(limit.rlim_cur + seconds);
}

}  // namespace ved
