// A Lua state in which nothing can run, grow or nest without bound. Its limits count work, so a call is
// stopped at the same instruction on every machine. It is heavy, so only this module includes it.
#pragma once

#include <fmt/core.h>
// Not lua.hpp, whose C linkage is wrong for most systems' C++ build of Lua.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <exception>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "script/fault.h"

namespace lair::script {

// What the module keeps in Lua's registry.
enum RegistryKey : int {
    kModules = LUA_RIDX_LAST + 2,  // by file, what it returned
    kShells,                       // by the contents of a frozen table, that table
    kProxies,                      // by the number of a table of storage, what stands for it
    kRoomProxy,                    // which a file may keep, and so is never dropped
    kProxyMetatable,
    kEventMetatable,
    kEmptyEvent,
    kFirstHandler,
};

class Sandbox {
public:
    Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

    // Calls `body` with `data` as its one argument, and takes what it used off `instructions`. A run within a
    // run shares the limits of the outer one.
    std::optional<Fault> run(lua_CFunction body, void* data, int64_t& instructions);
    // For work that is done outside Lua.
    void charge(int64_t instructions) {
        left_ -= instructions;
        if (left_ < 0) overrun();
    }
    int64_t instructions_left() const { return left_; }
    // An error that `pcall` does not catch.
    [[noreturn]] void abort(std::string cause);
    bool is_nested() const { return depth_ > 1; }
    bool is_aborting() const { return !abort_.empty(); }

    // Calls `function`, and turns its exceptions into Lua's errors. Any but std::invalid_argument is a fault
    // of the server's, and comes out of `run` again.
    int guard(lua_CFunction function);

    size_t memory() const { return memory_; }
    void collect_garbage();

private:
    static void* allocate(void* self, void* block, size_t old_size, size_t size);
    static void count(lua_State* lua, lua_Debug* event);
    static int describe_error(lua_State* lua);
    [[noreturn]] void overrun();
    [[noreturn]] void raise(const std::string& cause);

    size_t memory_ = 0;
    size_t collect_at_ = 0;
    size_t string_bytes_ = 0;  // in this run
    int64_t given_ = 0;
    int64_t left_ = 0;
    int depth_ = 0;
    std::string abort_;
    std::exception_ptr crash_;
    Fault fault_;
    std::unique_ptr<lua_State, void (*)(lua_State*)> lua_;  // last, as closing it calls `allocate`
};

// Every C function that Lua is given is one of these.
template <lua_CFunction Function>
int guarded(lua_State* lua) {
    return Sandbox::of(lua).guard(Function);
}

template <class... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
    throw std::invalid_argument(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

inline void push_text(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}

// For a string or a number, which becomes a string.
inline std::string_view text_at(lua_State* lua, int index) {
    size_t size = 0;
    const char* text = lua_tolstring(lua, index, &size);
    return {text, size};
}

// Sets a field of the table on top.
inline void set_function(lua_State* lua, const char* name, lua_CFunction function) {
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
}

// The line of the innermost script that is running.
Fault place_of_call(lua_State* lua);

}  // namespace lair::script
