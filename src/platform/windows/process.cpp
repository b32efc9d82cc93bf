#include "ved/platform/process.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <future>
#include <thread>
#include <tuple>

#include "platform/windows/command_line.hpp"
#include "platform/windows/win32.hpp"
#include "ved/platform/system.hpp"

namespace ved {
namespace {

struct Pipe {
  Handle reading;
  Handle writing;

  Pipe() {
    HANDLE from = nullptr;
    HANDLE to = nullptr;
    if (CreatePipe(&from, &to, nullptr, 1 << 18) == 0)
      fail("cannot make a pipe: {}", system_cause());
    reading.reset(from);
    writing.reset(to);
  }
};

void send_all(HANDLE pipe, std::string_view bytes) {
  constexpr std::size_t step = 1 << 18;
  DWORD count = 0;
  while (!bytes.empty() &&
         WriteFile(pipe, bytes.data(), std::min(bytes.size(), step), &count, nullptr) != 0)
    bytes.remove_prefix(count);
}

std::string receive_all(HANDLE pipe) {
  std::string bytes;
  std::string block(1 << 18, '\0');
  for (DWORD count = 0; ReadFile(pipe, block.data(), block.size(), &count, nullptr) != 0;)
    bytes.append(block, 0, count);
  return bytes;
}

/// Starts a program that has these two as its input and output, and no other file of ours: one
/// that held another's pipe would keep it from ending. It ends when `job` is closed.
Handle spawn(const std::vector<std::string>& arguments, std::array<HANDLE, 2> streams, HANDLE job) {
  for (HANDLE stream : streams)
    SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> list(size);
  STARTUPINFOEXW start{{.cb = sizeof start,
                        .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                        .hStdInput = streams[0],
                        .hStdOutput = streams[1]},
                       reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list.data())};
  InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            streams.data(), sizeof streams, nullptr, nullptr);
  PROCESS_INFORMATION child{};
  CreateProcessW(nullptr, to_wide(command_line_of(arguments)).data(), nullptr, nullptr, TRUE,
                 EXTENDED_STARTUPINFO_PRESENT | DETACHED_PROCESS, nullptr, nullptr,
                 &start.StartupInfo, &child);
  const DWORD error = GetLastError();
  DeleteProcThreadAttributeList(start.lpAttributeList);
  if (child.hProcess == nullptr) fail("cannot start {}: {}", arguments.at(0), system_cause(error));
  CloseHandle(child.hThread);

  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, child.hProcess);
  return Handle(child.hProcess);
}

/// What the libraries leak or would do at exit is of no interest.
[[noreturn]] void end_at_once(UINT status) {
  TerminateProcess(GetCurrentProcess(), status);
  std::abort();
}

/// A semaphore that counts the seconds of processor time that this process has left.
Handle seconds_left() {
  const std::wstring name = to_wide(fmt::format("ved-seconds-{}", GetCurrentProcessId()));
  return Handle(CreateSemaphoreW(nullptr, 0, MAXLONG, name.c_str()));
}

std::uint64_t seconds_used() {
  FILETIME ignored{};
  FILETIME kernel{};
  FILETIME user{};
  GetProcessTimes(GetCurrentProcess(), &ignored, &ignored, &kernel, &user);
  const auto ticks = [](FILETIME time) {
    return std::uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime;
  };
  return (ticks(kernel) + ticks(user)) / 10'000'000;
}

[[noreturn]] void watch_the_time(HANDLE seconds) {
  for (std::uint64_t paid = seconds_used(); WaitForSingleObject(seconds, 0) == WAIT_OBJECT_0;
       ++paid) {
    while (seconds_used() <= paid) Sleep(100);
  }
  end_at_once(1);
}

LONG WINAPI crash_quietly(EXCEPTION_POINTERS* /*details*/) { end_at_once(1); }

}  // namespace

Path own_program() {
  return filled_by(
      [](wchar_t* text, DWORD room) { return GetModuleFileNameW(nullptr, text, room); });
}

void start_terminal(const Path& folder) {
  const std::string program =
      environment("TERMINAL").value_or(environment("COMSPEC").value_or("cmd.exe"));
  STARTUPINFOW start{.cb = sizeof start};
  PROCESS_INFORMATION child{};
  if (CreateProcessW(nullptr, to_wide(command_line_of({program})).data(), nullptr, nullptr, FALSE,
                     CREATE_NEW_CONSOLE, nullptr, folder.c_str(), &start, &child) == 0) {
    const std::string cause = system_cause();
    fail("cannot start {} in {}: {}; set TERMINAL to your terminal", program, folder.string(),
         cause);
  }
  CloseHandle(child.hThread);
  CloseHandle(child.hProcess);
}

std::optional<std::string> ask_program(std::vector<std::string> arguments, std::string_view request,
                                       Progress* progress) {
  Pipe there;
  Pipe back;
  const Handle job(CreateJobObjectW(nullptr, nullptr));
  const Handle child = spawn(arguments, {there.reading.get(), back.writing.get()}, job.get());
  there.reading.reset();
  back.writing.reset();
  // Nothing interrupts a wait for a pipe but the child's end, so another thread does the talking.
  std::future<std::string> talk = std::async(std::launch::async, [&] {
    send_all(there.writing.get(), request);
    there.writing.reset();
    return receive_all(back.reading.get());
  });
  try {
    do {
      report(progress, 0);
    } while (WaitForSingleObject(child.get(), 50) == WAIT_TIMEOUT);
  } catch (const Canceled&) {
    TerminateProcess(child.get(), 1);
    throw;
  }
  std::string answer = talk.get();
  DWORD status = 1;
  GetExitCodeProcess(child.get(), &status);
  return status == 0 && !answer.empty() ? std::optional(std::move(answer)) : std::nullopt;
}

void serve_request(const std::function<std::string(std::string_view request)>& answer) {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  _set_error_mode(_OUT_TO_STDERR);
  SetUnhandledExceptionFilter(crash_quietly);
  // What a library prints must not get into the answer.
  HANDLE output = nullptr;
  DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_OUTPUT_HANDLE), GetCurrentProcess(),
                  &output, 0, FALSE, DUPLICATE_SAME_ACCESS);
  std::ignore = std::freopen("NUL", "w", stdout);

  const std::string request = receive_all(GetStdHandle(STD_INPUT_HANDLE));
  const Handle seconds = seconds_left();
  allow_more_time(5);
  std::thread(watch_the_time, seconds.get()).detach();
  send_all(output, answer(request));
  end_at_once(0);
}

void allow_more_time(std::size_t seconds) {
  ReleaseSemaphore(seconds_left().get(), static_cast<LONG>(seconds), nullptr);
}

}  // namespace ved
