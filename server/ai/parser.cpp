#include "ai/parser.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/limits.h"
#include "core/spelling.h"

namespace lair::ai {
namespace {

__extension__ using Wide = __int128;

std::string quoted(std::string_view text) { return "'" + std::string(text) + "'"; }

void require_number(const Expression& expression) {
    if (!expression.is_number())
        throw CompileError(expression.offset, quoted(expression.text) + " is not a number");
}

Value constant_number(const Expression& expression) {
    require_number(expression);
    if (expression.type != Expression::Type::kConstant) {
        throw CompileError(expression.offset, quoted(expression.text) +
                                                  " is a fact; only numbers and parameters can stand here");
    }
    return expression.constant.value;
}

uint8_t comparator(std::string_view sign) {
    if (sign == "<") return Test::kLess;
    if (sign == "<=") return Test::kLess | Test::kEqual;
    if (sign == "==") return Test::kEqual;
    if (sign == "!=") return Test::kLess | Test::kGreater;
    if (sign == ">=") return Test::kGreater | Test::kEqual;
    return sign == ">" ? Test::kGreater : 0;
}

std::string signature(std::string_view name, const std::vector<Parameter>& parameters) {
    std::string text(name);
    for (const Parameter& parameter : parameters) {
        text += &parameter == parameters.data() ? "(" : ", ";
        text += parameter.name;
    }
    return parameters.empty() ? text : text + ")";
}

}  // namespace

bool Expression::is_flag() const {
    if (type == Type::kConstant) return constant.type == Constant::Type::kFlag;
    return type != Type::kFact || fact.scale == Scale::kFlag;
}

bool Expression::is_number() const {
    return type == Type::kConstant ? constant.type == Constant::Type::kNumber : !is_flag();
}

void require_flag(const Expression& expression) {
    if (expression.is_flag()) return;
    throw CompileError(expression.offset, quoted(expression.text) + " is not true or false" +
                                              (expression.is_number() ? "; compare it with a number" : ""));
}

Expression Parser::expression() {
    Expression whole = any();
    lexer_.expect_end();
    return whole;
}

Call Parser::call() {
    if (lexer_.peek().type != Token::Type::kName) lexer_.unexpected("an action");
    const Token name = lexer_.take();
    std::vector<std::string_view> known;
    for (const ActionInfo& action : actions()) {
        known.push_back(action.name);
        if (action.name != name.text) continue;
        const Call call{action.code.run, arguments(name, action.parameters)};
        lexer_.expect_end();
        return call;
    }
    throw CompileError(name.offset, unknown_name("action", name.text, known));
}

Expression Parser::any() { return joined(Expression::Type::kAny, "or", &Parser::all); }
Expression Parser::all() { return joined(Expression::Type::kAll, "and", &Parser::negation); }

Expression Parser::joined(Expression::Type type, std::string_view word, Expression (Parser::*part)()) {
    Expression first = (this->*part)();
    if (lexer_.peek().text != word) return first;
    Expression whole{.type = type, .offset = first.offset};
    whole.parts.push_back(std::move(first));
    while (lexer_.accept(word)) whole.parts.push_back((this->*part)());
    std::for_each(whole.parts.begin(), whole.parts.end(), require_flag);
    whole.text = lexer_.text_since(whole.offset);
    return whole;
}

Expression Parser::nested(Expression (Parser::*part)()) {
    if (++depth_ > limits::kNesting) {
        throw CompileError(lexer_.peek().offset,
                           "nested more than " + std::to_string(limits::kNesting) + " deep");
    }
    Expression inner = (this->*part)();
    --depth_;
    return inner;
}

Expression Parser::negation() {
    Expression whole{.type = Expression::Type::kNot, .offset = lexer_.peek().offset};
    if (!lexer_.accept("not")) return comparison();
    whole.parts.push_back(nested(&Parser::negation));
    require_flag(whole.parts[0]);
    whole.text = lexer_.text_since(whole.offset);
    return whole;
}

Expression Parser::comparison() {
    Expression left = sum();
    const uint8_t accepts = comparator(lexer_.peek().text);
    if (accepts == 0) return left;
    lexer_.take();
    Expression whole{.type = Expression::Type::kComparison, .offset = left.offset, .accepts = accepts};
    whole.parts.push_back(std::move(left));
    whole.parts.push_back(sum());
    if (comparator(lexer_.peek().text) != 0)
        throw CompileError(lexer_.peek().offset, "write two comparisons, joined by 'and'");
    std::for_each(whole.parts.begin(), whole.parts.end(), require_number);
    whole.text = lexer_.text_since(whole.offset);
    return whole;
}

Expression Parser::sum() {
    Expression left = product();
    while (lexer_.peek().text == "+" || lexer_.peek().text == "-") {
        const Token sign = lexer_.take();
        left = arithmetic(left, sign, product());
    }
    return left;
}

Expression Parser::product() {
    Expression left = atom();
    while (lexer_.peek().text == "*" || lexer_.peek().text == "/") {
        const Token sign = lexer_.take();
        left = arithmetic(left, sign, atom());
    }
    return left;
}

Expression Parser::arithmetic(const Expression& left, const Token& sign, const Expression& right) const {
    const Wide a = constant_number(left);
    const Wide b = constant_number(right);
    if (sign.text == "/" && b == 0) throw CompileError(sign.offset, "division by zero");
    Wide result = sign.text == "+" ? a + b : a - b;
    if (sign.text == "*") result = a * b / kOne;
    if (sign.text == "/") result = a * kOne / b;
    if (result > kLargestValue || result < -kLargestValue)
        throw CompileError(sign.offset, "the result is too large");
    return {.offset = left.offset,
            .text = std::string(lexer_.text_since(left.offset)),
            .constant = {.value = static_cast<Value>(result)}};
}

Expression Parser::atom() {
    const Token token = lexer_.peek();
    Expression result;
    if (lexer_.accept("(")) {
        result = nested(&Parser::any);
        lexer_.expect(")");
    } else if (lexer_.accept("-")) {
        result.constant.value = -constant_number(nested(&Parser::atom));
    } else if (token.type == Token::Type::kNumber) {
        result.constant.value = lexer_.take().number;
    } else if (token.type == Token::Type::kName) {
        result = named(lexer_.take());
    } else {
        lexer_.unexpected("a number or a name");
    }
    result.offset = token.offset;
    result.text = lexer_.text_since(token.offset);
    return result;
}

Expression Parser::named(const Token& name) {
    // A world's own names come first, so that a new fact breaks no world.
    if (const auto found = scope_.parameters.find(name.text); found != scope_.parameters.end()) {
        return {.constant = found->second};
    }
    if (name.text == "true" || name.text == "false") {
        return {.constant = {Constant::Type::kFlag, name.text == "true" ? 1 : 0}};
    }
    std::vector<std::string_view> known;
    for (const FactInfo& fact : facts()) {
        known.push_back(fact.name);
        if (fact.name != name.text) continue;
        return {.type = Expression::Type::kFact,
                .fact = {fact.code.read, arguments(name, fact.parameters)[0], fact.scale, fact.code.check},
                .pace = fact.pace};
    }
    for (const auto& parameter : scope_.parameters) known.emplace_back(parameter.first);
    throw CompileError(name.offset, unknown_name("fact or parameter", name.text, known));
}

Arguments Parser::arguments(const Token& name, const std::vector<Parameter>& parameters) {
    const auto need = [&](bool holds) {
        if (!holds) throw CompileError(name.offset, "write this as " + signature(name.text, parameters));
    };
    Arguments values{};
    if (!lexer_.accept("(")) {
        need(parameters.empty());
        return values;
    }
    for (size_t i = 0; i < parameters.size(); ++i) {
        need((i == 0 || lexer_.accept(",")) && lexer_.peek().text != ")");
        const bool is_name = parameters[i].type >= Parameter::Type::kWeapon;
        values.at(i) = is_name ? name_argument(parameters[i]) : number_argument(parameters[i]);
    }
    need(lexer_.accept(")"));
    return values;
}

int32_t Parser::name_argument(const Parameter& parameter) {
    if (lexer_.peek().type != Token::Type::kName) lexer_.unexpected("a name for " + quoted(parameter.name));
    const Token token = lexer_.take();
    const auto found = scope_.parameters.find(token.text);
    const bool is_parameter = found != scope_.parameters.end() && found->second.type == Constant::Type::kName;
    try {
        return scope_.resolve(parameter.type, is_parameter ? found->second.name : std::string(token.text));
    } catch (const std::invalid_argument& cause) {
        throw CompileError(token.offset, cause.what());
    }
}

int32_t Parser::number_argument(const Parameter& parameter) {
    const Expression expression = nested(&Parser::sum);
    const Value value = constant_number(expression);
    const auto check = [&](Value low, Value high) {
        if (value >= low * kOne && value <= high * kOne) return;
        throw CompileError(expression.offset, quoted(expression.text) + " is " + format_value(value) +
                                                  ", but must be from " + std::to_string(low) + " to " +
                                                  std::to_string(high));
    };
    switch (parameter.type) {
        case Parameter::Type::kDistance: check(0, limits::kDistance); return static_cast<int32_t>(value);
        case Parameter::Type::kSpeed:
            check(0, limits::kSpeed);
            return static_cast<int32_t>(value / scope_.tick_rate);
        case Parameter::Type::kSeconds:
            check(0, limits::kSeconds);
            return static_cast<int32_t>((value * scope_.tick_rate + kOne / 2) / kOne);
        default:
            check(-limits::kAmount, limits::kAmount);
            if (value % kOne != 0)
                throw CompileError(expression.offset, quoted(expression.text) + " is not whole");
            return static_cast<int32_t>(value / kOne);
    }
}

}  // namespace lair::ai
