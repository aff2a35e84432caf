// Splits a condition or a call into names, numbers and signs.
#pragma once

#include <string_view>

#include "expr/compiler.h"

namespace lair::expr {

struct Token {
    enum class Type : uint8_t { kEnd, kName, kNumber, kSign };

    Type type = Type::kEnd;
    std::string_view text;
    size_t offset = 0;
    Value number = 0;
};

// Throws CompileError on what is no token.
class Lexer {
public:
    Lexer(std::string_view text, const Scope& scope) : text_(text), scope_(scope) { take(); }

    const Token& peek() const { return next_; }
    Token take();
    // Takes the next token if it reads `text`.
    bool accept(std::string_view text);
    // Takes the next token, which is a sign, and the name that follows it. That may hold any character, and
    // needs quotes only for a comma or a bracket.
    Token take_sign_and_name();
    void expect(std::string_view text);
    void expect_end() const;
    [[noreturn]] void unexpected(std::string_view wanted) const;

    // From `offset` to the end of the last token taken.
    std::string_view text_since(size_t offset) const { return text_.substr(offset, taken_end_ - offset); }

private:
    Token scan(size_t at) const;

    std::string_view text_;
    const Scope& scope_;
    Token next_;
    size_t taken_end_ = 0;
};

}  // namespace lair::expr
