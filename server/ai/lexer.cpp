#include "ai/lexer.h"

#include <string>
#include <utility>

#include "ai/compiler.h"

namespace lair::ai {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Every byte outside ASCII counts as a letter, so names may be in any script.
bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || static_cast<uint8_t>(c) >= 0x80;
}

Value parse_number(std::string_view digits, size_t offset) {
    constexpr Value kFinestPart = 1'000'000'000;
    Value whole = 0;
    Value fraction = 0;
    Value parts = 0;  // 0 before the point
    for (const char c : digits) {
        if (c == '.' && parts == 0) {
            parts = 1;
        } else if (!is_digit(c)) {
            throw CompileError(offset, "'" + std::string(digits) + "' is not a number");
        } else if (parts == 0) {
            whole = whole * 10 + (c - '0');
            if (whole * kOne > kLargestValue) throw CompileError(offset, "this number is too large");
        } else if (parts < kFinestPart) {
            fraction = fraction * 10 + (c - '0');
            parts *= 10;
        }
    }
    return whole * kOne + (parts == 0 ? 0 : (fraction * kOne + parts / 2) / parts);
}

}  // namespace

Token Lexer::scan(size_t at) const {
    at = text_.find_first_not_of(" \t\r\n", at);
    if (at == std::string_view::npos) return {Token::Type::kEnd, {}, text_.size()};
    const std::string_view rest = text_.substr(at);
    size_t size = 0;
    while (size < rest.size() && (is_letter(rest[size]) || is_digit(rest[size]) || rest[size] == '.')) ++size;
    const std::string_view word = rest.substr(0, size);
    if (is_letter(rest[0])) return {Token::Type::kName, word, at};
    if (size > 0 && word != ".") return {Token::Type::kNumber, word, at, parse_number(word, at)};
    for (const std::string_view sign :
         {"<=", ">=", "==", "!=", "<", ">", "(", ")", ",", "+", "-", "*", "/"}) {
        if (rest.starts_with(sign)) return {Token::Type::kSign, sign, at};
    }
    switch (rest[0]) {
        case '=': throw CompileError(at, "write '==' to compare");
        case '&': throw CompileError(at, "write 'and' in place of '&&'");
        case '|': throw CompileError(at, "write 'or' in place of '||'");
        case '!': throw CompileError(at, "write 'not' in place of '!'");
        case '"':
        case '\'': throw CompileError(at, "write names without quotes");
        default: throw CompileError(at, "unexpected '" + std::string(1, rest[0]) + "'");
    }
}

Token Lexer::take() {
    taken_end_ = next_.offset + next_.text.size();
    return std::exchange(next_, scan(taken_end_));
}

bool Lexer::accept(std::string_view text) {
    if (next_.text != text) return false;
    take();
    return true;
}

void Lexer::expect(std::string_view text) {
    if (!accept(text)) unexpected("'" + std::string(text) + "'");
}

void Lexer::expect_end() const {
    if (next_.type != Token::Type::kEnd) unexpected("the end");
}

void Lexer::unexpected(std::string_view wanted) const {
    const std::string found =
        next_.type == Token::Type::kEnd ? "the end" : "'" + std::string(next_.text) + "'";
    throw CompileError(next_.offset, "expected " + std::string(wanted) + ", found " + found);
}

}  // namespace lair::ai
