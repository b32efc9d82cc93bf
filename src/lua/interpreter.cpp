#include "lua/interpreter.hpp"

#include <cstdlib>

#include "lua/assets.hpp"
#include "lua/code.hpp"

namespace ved::lua {
namespace {

/// Stands before each block of memory. Lua aligns nothing more strictly than this.
using Birth = std::uint64_t;

constexpr int instructions_between_checks = 250;
constexpr std::string_view library_chunk = "=ved";

/// "NAME:LINE: " of the innermost call that is in the user's code, or else empty.
std::string place_in(lua_State* state) {
  lua_Debug call;
  for (int level = 0; lua_getstack(state, level, &call) != 0; ++level) {
    lua_getinfo(state, "Sl", &call);
    if (call.currentline > 0 && call.source != library_chunk)
      return fmt::format("{}:{}: ", call.short_src, call.currentline);
  }
  return {};
}

/// Where the text begins in a message of the form "NAME:LINE: text". Otherwise 0.
std::size_t end_of_place(std::string_view message, std::string_view name) {
  if (!message.starts_with(name) || message.substr(name.size(), 1) != ":") return 0;
  const std::size_t end = message.find_first_not_of("0123456789", name.size() + 1);
  return end != message.npos && message.substr(end, 2) == ": " ? end + 2 : 0;
}

/// Lua would cut a long name short by itself, even within a letter.
std::string name_in_errors(const Source& source) {
  if (source.name.size() < LUA_IDSIZE) return source.name;
  return Path(source.name).filename().string().substr(0, LUA_IDSIZE - 1);
}

int raise_error(lua_State* state, std::string_view message) {
  push_text(state, message);
  return lua_error(state);
}

}  // namespace

Interpreter::Interpreter(Progress* progress)
    : progress_(progress), state_(lua_newstate(allocate, this)) {
  if (state_ == nullptr) throw std::bad_alloc();
}

Interpreter& Interpreter::of(lua_State* state) {
  void* owner = nullptr;
  lua_getallocf(state, &owner);
  return *static_cast<Interpreter*>(owner);
}

void* Interpreter::allocate(void* owner, void* block, std::size_t old_size, std::size_t size) {
  Interpreter& self = *static_cast<Interpreter*>(owner);
  Birth* const old = block == nullptr ? nullptr : static_cast<Birth*>(block) - 1;
  const std::size_t others = self.bytes_ - (old == nullptr ? 0 : old_size);
  if (size == 0) {
    std::free(old);
    self.bytes_ = others;
    return nullptr;
  }
  // A few instructions on large strings take longer than a cancel should.
  constexpr std::size_t large = std::size_t{1} << 20;
  const bool canceled = size > large && self.progress_ != nullptr && self.progress_->canceled();
  if (canceled || size > max_memory_bytes - others) return nullptr;
  auto* const fresh = static_cast<Birth*>(std::realloc(old, sizeof(Birth) + size));
  if (fresh == nullptr) return nullptr;
  if (old == nullptr) *fresh = ++self.births_;
  self.bytes_ = others + size;
  return fresh + 1;
}

std::uint64_t Interpreter::birth_of(lua_State* state, int index) {
  const bool is_own_block =
      lua_istable(state, index) || (lua_isfunction(state, index) && !lua_iscfunction(state, index));
  return is_own_block ? static_cast<const Birth*>(lua_topointer(state, index))[-1] : 0;
}

void Interpreter::look_for_cancel(lua_State* state, lua_Debug* /*where*/) {
  Interpreter& self = of(state);
  try {
    stop_if_canceled(self.progress_);
  } catch (const std::exception&) {
    if (!self.ending_) self.ending_ = std::current_exception();
  }
  if (!self.ending_) return;
  // So that no loop around a pcall goes on.
  lua_sethook(state, look_for_cancel, LUA_MASKCOUNT, 1);
  raise_error(state, "stopped");
}

int Interpreter::call(lua_State* state) {
  Interpreter& self = of(state);
  std::string message = "stopped";
  try {
    if (!self.ending_)
      return (*static_cast<Function*>(lua_touserdata(state, lua_upvalueindex(1))))(state);
  } catch (const Canceled&) {
    self.ending_ = std::current_exception();
  } catch (const FileNeeded&) {
    self.ending_ = std::current_exception();
  } catch (const Error& error) {
    message = error.what();
  } catch (const std::exception&) {
    self.ending_ = std::current_exception();
  }
  return raise_error(state, place_in(state) + message);
}

void Interpreter::push(Function function) {
  lua_pushlightuserdata(state_, &functions_.emplace_back(std::move(function)));
  lua_pushcclosure(state_, call, 1);
}

void Interpreter::set_field(const char* name, Function function) {
  push(std::move(function));
  lua_setfield(state_, -2, name);
}

void Interpreter::run_library(std::string_view file) {
  const std::string_view text = lua_library_file(file);
  int status = luaL_loadbufferx(state_, text.data(), text.size(), library_chunk.data(), "t");
  if (status == LUA_OK) {
    lua_pushvalue(state_, -2);
    status = lua_pcall(state_, 1, 0, 0);
  }
  if (status != LUA_OK) throw BrokenInvariant(lua_tostring(state_, -1));
}

std::string Interpreter::run(const Source& source) {
  std::string text = with_portable_powers(without_byte_order_mark(source.text));
  if (text.starts_with("#!")) text.replace(0, 2, "--");
  // A coroutine keeps its calls after an error, so even running out of memory has a line.
  lua_State* const thread = lua_newthread(state_);
  lua_sethook(thread, look_for_cancel, LUA_MASKCOUNT, instructions_between_checks);
  const std::string chunk = '=' + name_in_errors(source);
  int status = luaL_loadbufferx(thread, text.data(), text.size(), chunk.c_str(), "t");
  int results = 0;
  if (status == LUA_OK) status = lua_resume(thread, state_, 0, &results);
  if (ending_) std::rethrow_exception(ending_);
  stop_if_canceled(progress_);
  if (status == LUA_YIELD) fail("{}attempt to yield from outside a coroutine", place_in(thread));
  if (status != LUA_OK) throw_error_of(thread, source);
  const bool gives_text = results > 0 && lua_type(thread, -results) == LUA_TSTRING;
  return gives_text ? std::string(text_at(thread, -results)) : "";
}

void Interpreter::throw_error_of(lua_State* thread, const Source& source) {
  // Nothing here may allocate in Lua, whose memory may be full.
  std::string message = fmt::format("the error is a {}, and no text", luaL_typename(thread, -1));
  if (lua_type(thread, -1) == LUA_TSTRING) message = text_at(thread, -1);
  if (lua_type(thread, -1) == LUA_TNUMBER) message = to_text(lua_tonumber(thread, -1));
  if (message == "not enough memory")
    message = fmt::format("a script can use at most {} MiB of memory",
                          with_commas(max_memory_bytes >> 20));
  for (const std::string_view absent : {"io", "os", "require", "dofile", "loadfile", "package"}) {
    if (message.ends_with(fmt::format("a nil value (global '{}')", absent)))
      message += "; a script has no programs or modules, and only the files that it is given";
  }
  const std::string name = name_in_errors(source);
  message.erase(0, end_of_place(message, library_chunk.substr(1)));
  if (end_of_place(message, name) > 0) throw Error(message);
  const std::string place = place_in(thread);
  throw Error((place.empty() ? name + ": " : place) + message);
}

bool compiles(std::string_view text) {
  const Interpreter lua(nullptr);
  return luaL_loadbufferx(lua.state(), text.data(), text.size(), "=", "t") == LUA_OK;
}

void push_text(lua_State* state, std::string_view text) {
  lua_pushlstring(state, text.data(), text.size());
}

std::string_view text_at(lua_State* state, int index) {
  std::size_t size = 0;
  const char* const letters = luaL_checklstring(state, index, &size);
  return {letters, size};
}

}  // namespace ved::lua
