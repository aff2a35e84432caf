// Splits a condition or a call into names, numbers and signs.
#pragma once

#include <string_view>

#include "ai/program.h"

namespace lair::ai {

// The largest number that an expression may hold or reach.
inline constexpr Value kLargestValue = (Value{1} << 31) * kOne;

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
    explicit Lexer(std::string_view text) : text_(text) { take(); }

    const Token& peek() const { return next_; }
    Token take();
    // Takes the next token if it reads `text`.
    bool accept(std::string_view text);
    void expect(std::string_view text);
    void expect_end() const;
    [[noreturn]] void unexpected(std::string_view wanted) const;

    // From `offset` to the end of the last token taken.
    std::string_view text_since(size_t offset) const { return text_.substr(offset, taken_end_ - offset); }

private:
    Token scan(size_t at) const;

    std::string_view text_;
    Token next_;
    size_t taken_end_ = 0;
};

}  // namespace lair::ai
