#include <algorithm>
#include <cmath>

#include "generated/values.h"

namespace apsis::generated {
namespace {

using Bits = __uint128_t;

Wide wrapped(Bits bits, const Type& type) {
  const Bits above_least = (bits - static_cast<Bits>(type.least())) % (Bits{1} << type.bits);
  return static_cast<Wide>(above_least) + type.least();
}

Wide checked(Wide exact, const Type& type, const char* cause = "overflow") {
  if (exact < type.least() || exact > type.most()) {
    throw Trap{cause};
  }
  return exact;
}

Wide wrapping(char symbol, Bits a, Bits b, const Type& type) {
  if (symbol == '*') {
    return wrapped(a * b, type);
  }
  return wrapped(symbol == '+' ? a + b : a - b, type);
}

Wide shifted(char symbol, Wide a, Wide count, const Type& type) {
  if (count < 0 || count >= type.bits) {
    throw Trap{"shift"};
  }
  return symbol == '<' ? wrapped(static_cast<Bits>(a) << count, type) : a >> count;
}

Wide on_integers(std::string_view symbol, Wide a, Wide b, const Type& type) {
  switch (symbol[0]) {
    case '+':
      return checked(a + b, type);
    case '-':
      return checked(a - b, type);
    case '*': {
      Wide product = 0;
      return checked(__builtin_mul_overflow(a, b, &product) ? type.most() + 1 : product, type);
    }
    case '/':
    case '%':
      if (b == 0) {
        throw Trap{"zero"};
      }
      return checked(symbol == "/" ? a / b : a % b, type);
    case '&':
      return symbol == "&" ? a & b : wrapping(symbol[1], a, b, type);
    case '|':
      return a | b;
    case '^':
      return a ^ b;
    default:
      return shifted(symbol[0], a, b, type);
  }
}

template <typename Real>
double on_reals(char symbol, Real a, Real b) {
  switch (symbol) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '/':
      return a / b;
    default:
      return std::fmod(a, b);
  }
}

}  // namespace

Value operate(std::string_view symbol, Value a, const Value& b) {
  if (a.type->kind == Kind::integer) {
    a.integer = on_integers(symbol, a.integer, b.integer, *a.type);
  } else if (a.type->bits == 32) {
    a.real = on_reals(symbol[0], static_cast<float>(a.real), static_cast<float>(b.real));
  } else if (a.type->bits == 64) {
    a.real = on_reals(symbol[0], a.real, b.real);
  }
  a.text += b.text;
  a.items.insert(a.items.end(), b.items.begin(), b.items.end());
  return a;
}

bool compare(std::string_view symbol, const Value& a, const Value& b) {
  if (symbol == "==" || symbol == "!=") {
    return equal(a, b) == (symbol == "==");
  }
  if (symbol[0] == '>') {
    return compare(symbol == ">" ? "<" : "<=", b, a);
  }
  const bool is_less = a.integer < b.integer || a.real < b.real || a.text < b.text;
  return is_less || (symbol == "<=" && equal(a, b));
}

Value convert(const Value& number, TypeRef type) {
  const bool from_integer = number.type->kind == Kind::integer;
  if (type->kind == Kind::real && type->bits == 32) {
    return {.type = type,
            .real = from_integer ? static_cast<float>(number.integer)
                                 : static_cast<float>(number.real)};
  }
  if (type->kind == Kind::real) {
    return {.type = type, .real = from_integer ? static_cast<double>(number.integer) : number.real};
  }
  if (from_integer) {
    return {type, checked(number.integer, *type, "fit")};
  }
  const double finite = std::isnan(number.real) ? 0 : std::clamp(number.real, -1e30, 1e30);
  return {type, std::clamp(static_cast<Wide>(finite), type->least(), type->most())};
}

}  // namespace apsis::generated
